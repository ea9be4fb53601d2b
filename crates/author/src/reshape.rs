//! Changes to a map's size, layers and terrains.

use crate::rebuild::{layers_of, rebuild};
use crate::{Author, ReshapeError};
use tilewright_autotile::{Terrain, TerrainId, TerrainKind, Terrains};
use tilewright_grid::{
    Axis, CellPos, CellRect, CellValue, Field, GridView, Layout, Orientation, Stagger,
};
use tilewright_store::{BuildError, Extent, FreeTile, Layer, LayerId, Map};
use tilewright_world::{LiveMap, MapError};

/// Each of these changes is one undo step. After one, an older id of a layer or a terrain may refer
/// to a different layer or terrain.
impl Author {
    /// Crops or extends the map to the rectangle `kept`, whose cells move so that the map still
    /// starts at the same cell. Parts of `kept` outside the old map are empty. Objects and image
    /// layers stay where they are.
    pub fn resize(&mut self, kept: CellRect) -> Result<(), ReshapeError> {
        let map = self.map();
        let Extent::Bounded(old) = map.extent() else { return Err(ReshapeError::Unbounded) };
        if kept.is_empty() {
            return Err(ReshapeError::Empty);
        } else if kept == old {
            return Ok(());
        }
        let rect = CellRect::new(old.origin(), kept.width(), kept.height()).ok();
        let rect = rect.filter(|&rect| CellRect::WORLD.encloses(rect.union(kept)));
        let rect = rect.ok_or(BuildError::TooLarge)?;
        let (from, to) = (kept.origin(), old.origin());
        let by = CellPos::new(to.x - from.x, to.y - from.y);
        let lines = |stagger: Stagger| if stagger.axis == Axis::X { by.x } else { by.y };
        if map.layout().orientation().stagger().is_some_and(|stagger| lines(stagger) % 2 != 0) {
            return Err(ReshapeError::OddShift);
        }
        let builder = map.builder_like(Extent::Bounded(rect)).layout(layout_for(map, rect));
        let layers = map.layers().map(|(_, layer)| cropped(layer, kept, by));
        let mut terrains = map.terrains().clone();
        if by != CellPos::default() {
            // The levels of an LDtk project stay where they are, so their rules would no longer
            // line up with the cells.
            terrains = terrains.with_auto_layers([]);
        }
        self.replace(rebuild(builder, layers, terrains)?);
        Ok(())
    }

    /// Adds a layer after the others.
    pub fn add_layer(&mut self, layer: Layer) -> Result<(), ReshapeError> {
        self.rebuild_with(
            layers_of(self.map()).chain([layer]).collect(),
            self.map().terrains().clone(),
        )
    }

    /// Removes a layer with its cells.
    pub fn remove_layer(&mut self, layer: LayerId) -> Result<(), ReshapeError> {
        self.map().check_layer(layer)?;
        let mut layers: Vec<_> = layers_of(self.map()).collect();
        layers.remove(layer.index());
        self.rebuild_with(layers, self.map().terrains().clone())
    }

    /// Adds a terrain. No cell changes until it is painted.
    pub fn define_terrain(&mut self, terrain: Terrain) -> Result<(), ReshapeError> {
        self.map().layout().require_four_sides()?;
        let mut terrains = self.map().terrains().clone();
        terrains.add(terrain)?;
        self.rebuild_with(layers_of(self.map()).collect(), terrains)
    }

    /// Removes a terrain. Its cells keep their tiles.
    pub fn remove_terrain(&mut self, terrain: TerrainId) -> Result<(), ReshapeError> {
        let removed = self.map().terrains().get(terrain).ok_or(MapError::ForeignTerrain)?;
        if removed.kind() == TerrainKind::Wang {
            return Err(ReshapeError::WangColor(removed.name().to_owned()));
        }
        let kept = own_terrains(self.map()).filter(|other| other.name() != removed.name());
        let terrains = Terrains::new(kept)?.with_auto_layers(self.map().terrains().auto_layers());
        self.rebuild_with(layers_of(self.map()).collect(), terrains)
    }

    /// The terrains that belong in the map's file: all but those of its tilesets' Wang sets.
    pub fn own_terrains(&self) -> Terrains {
        let own = Terrains::new(own_terrains(self.map())).expect("they come from one set");
        own.with_auto_layers(self.map().terrains().auto_layers())
    }

    fn rebuild_with(&mut self, layers: Vec<Layer>, terrains: Terrains) -> Result<(), ReshapeError> {
        self.replace(rebuild(self.map().builder_like(self.map().extent()), layers, terrains)?);
        Ok(())
    }
}

fn own_terrains(map: &LiveMap) -> impl Iterator<Item = Terrain> {
    let all = map.terrains().iter().map(|(_, terrain)| terrain);
    all.filter(|terrain| terrain.kind() != TerrainKind::Wang).cloned()
}

/// Returns the layout for a map that is resized to `rect`. Only an isometric layout changes,
/// because the position of its top corner depends on the number of rows.
fn layout_for(map: &Map, rect: CellRect) -> Layout {
    let old = map.layout();
    let Orientation::Isometric { .. } = old.orientation() else { return old };
    Layout::new(Orientation::Isometric { rows: rect.height() }, map.tile_size())
        .and_then(|layout| layout.with_cell_size(old.cell_size()))
        .expect("the cells are those of a layout")
}

/// Returns the part of a layer that lies in `kept`, moved by `by`.
fn cropped(layer: &Layer, kept: CellRect, by: CellPos) -> Layer {
    let chunks = layer.tiles().planes().map(|(chunk, _)| chunk);
    let free =
        chunks.flat_map(|chunk| layer.free_tiles(chunk)).filter(|free| kept.contains(free.cell));
    let free = free.map(|free| FreeTile { cell: free.cell.offset(by.x, by.y), ..*free });
    layer
        .clone()
        .with_tiles(cropped_field(layer.tiles(), kept, by))
        .with_values(cropped_field(layer.values(), kept, by))
        .with_paint(cropped_field(layer.paint(), kept, by))
        .with_tints(cropped_field(layer.tints(), kept, by))
        .with_free_tiles(free.collect())
}

fn cropped_field<T: CellValue>(field: &Field<T>, kept: CellRect, by: CellPos) -> Field<T> {
    let (mut moved, mut values) = (Field::new(), Vec::new());
    let parts = field.planes().map(|(chunk, _)| CellRect::of_chunk(chunk).intersection(kept));
    for part in parts.filter(|part| !part.is_empty()) {
        field.read(part, &mut values);
        let place = CellRect::new(part.origin().offset(by.x, by.y), part.width(), part.height());
        let place = place.expect("it lies in the new map");
        moved.write(GridView::new(place, &values).expect("there is a value for each cell"));
    }
    moved
}
