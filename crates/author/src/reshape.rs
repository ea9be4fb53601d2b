//! Changes to a map's layers and terrains.

use crate::rebuild::{layers_of, rebuild};
use crate::{Author, ReshapeError};
use tilewright_autotile::{Terrain, TerrainId, TerrainKind, Terrains};
use tilewright_store::{Layer, LayerId};
use tilewright_world::{LiveMap, MapError, Region};

/// Each of these changes is one undo step. After one, an older id of a layer or a terrain may refer
/// to a different layer or terrain.
impl Author {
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

    /// Gives a terrain another definition, which may have another name. If its tiles or the way it
    /// joins have changed, every cell that has the terrain is painted again.
    pub fn redefine_terrain(
        &mut self,
        terrain: TerrainId,
        new: Terrain,
    ) -> Result<(), ReshapeError> {
        let (map, old) = (self.map(), own_terrain(self.map(), terrain)?);
        if new == *old {
            return Ok(());
        }
        // The new terrain is first checked as the last one, so that an error names the other
        // terrain as the owner of a shared tile.
        let others = own_terrains(map).filter(|other| other.name() != old.name());
        Terrains::new(others.chain([new.clone()]))?;
        let all =
            own_terrains(map).map(|it| if it.name() == old.name() { new.clone() } else { it });
        let terrains = Terrains::new(all)?.with_auto_layers(map.terrains().auto_layers());
        let mut rebuilt = rebuild(map.builder_like(map.extent()), layers_of(map), terrains)?;
        if (new.frames(), new.connect()) != (old.frames(), old.connect()) {
            let renewed = rebuilt.terrains().id(new.name()).expect("it has just been added");
            for (id, layer) in map.layers().filter(|&(id, _)| !map.is_auto_layer(id)) {
                for (chunk, tiles) in layer.tiles().planes() {
                    let mut cells = Region::new();
                    cells.insert_mask(
                        chunk,
                        &tiles.select(|tile| map.terrains().terrain_of(tile) == Some(terrain)),
                    );
                    rebuilt.paint(id, &cells, renewed)?;
                }
            }
        }
        self.replace(rebuilt);
        Ok(())
    }

    /// Removes a terrain. Its cells keep their tiles.
    pub fn remove_terrain(&mut self, terrain: TerrainId) -> Result<(), ReshapeError> {
        let removed = own_terrain(self.map(), terrain)?;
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

/// Returns a terrain, unless it is a Wang colour, which belongs to its tileset.
fn own_terrain(map: &LiveMap, id: TerrainId) -> Result<&Terrain, ReshapeError> {
    let terrain = map.terrains().get(id).ok_or(MapError::ForeignTerrain)?;
    if terrain.kind() == TerrainKind::Wang {
        return Err(ReshapeError::WangColor(terrain.name().to_owned()));
    }
    Ok(terrain)
}

fn own_terrains(map: &LiveMap) -> impl Iterator<Item = Terrain> {
    let all = map.terrains().iter().map(|(_, terrain)| terrain);
    all.filter(|terrain| terrain.kind() != TerrainKind::Wang).cloned()
}
