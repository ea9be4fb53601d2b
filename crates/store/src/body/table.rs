//! Every tile's convex parts and material, worked out once for each definition of a map.

use super::collision_properties::CollisionProperties;
use super::fault::Place;
use super::outline::{Fit, snap};
use super::{CollisionFault, Flaw};
use crate::{Layer, LayerId, Map, Object, Role, TileInfo, Tileset};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use tilewright_grid::{Bounds, CellPos, Flips, Mask, Plane, Solidity, Tile, Vec2};

/// Filled at the first question, and shared by the clones of a map.
#[derive(Clone, Debug, Default)]
pub(crate) struct BodyCache(Arc<OnceLock<Table>>);

impl Map {
    #[inline]
    pub(super) fn body_table(&self) -> &Table {
        self.bodies.0.get_or_init(|| Table::new(self))
    }
}

#[derive(Debug)]
pub(super) struct Part {
    pub(super) corners: Vec<Vec2>,
    pub(super) notes: CollisionProperties,
}

#[derive(Debug, Default)]
pub(super) struct TileBody {
    pub(super) notes: CollisionProperties,
    /// For each of [`all_flips`]. With no part the tile fills its cell.
    parts: [Vec<Part>; 16],
}

impl TileBody {
    #[inline]
    pub(super) fn parts(&self, tile: Tile) -> &[Part] {
        &self.parts[(tile.bits() >> 28) as usize]
    }
}

/// In the order of a tile's top four bits.
pub(super) fn all_flips() -> [Flips; 16] {
    std::array::from_fn(|bits| Tile::from_bits((bits as u32) << 28 | 1).flips())
}

#[derive(Debug)]
pub(super) struct LayerBody {
    pub(super) id: LayerId,
    pub(super) notes: CollisionProperties,
    pub(super) offset: Vec2,
    /// Whether even a tile with no body of its own is a piece here.
    pub(super) is_special: bool,
    /// The values that say something. They count for more than the tiles of their cells.
    pub(super) values: FxHashMap<u32, ValueBody>,
}

#[derive(Debug)]
pub(super) struct ValueBody {
    pub(super) notes: CollisionProperties,
    /// With none the cell has those of its tile. A coarse cell has them all in its bottom left cell.
    pub(super) parts: Vec<Part>,
}

/// What a solid cell holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Filling {
    pub(super) tile: Tile,
    pub(super) value: u32,
}

impl LayerBody {
    pub(super) fn silent(id: LayerId) -> LayerBody {
        let (notes, offset, values) = Default::default();
        LayerBody { id, notes, offset, is_special: false, values }
    }

    /// The value is read only if it can count.
    #[inline]
    pub(super) fn filling(&self, layer: &Layer, cell: CellPos) -> Filling {
        let value = if self.values.is_empty() { 0 } else { layer.values.get(cell) };
        Filling { tile: layer.tiles.get(cell), value }
    }

    /// The cells of a chunk whose values say something.
    #[inline]
    pub(super) fn described_cells(&self, values: impl FnOnce() -> Plane<u32>) -> Mask {
        if self.values.is_empty() {
            Mask::EMPTY
        } else {
            values().select(|value| self.values.contains_key(&value))
        }
    }
}

/// The size of the cells that a layer's values fill, in pixels.
pub(super) fn value_size(map: &Map, layer: LayerId) -> Vec2 {
    let own = map.level_part(layer, 0).filter(|_| map.has_coarse_values(layer));
    own.map_or(map.tile_size().into(), |part| Vec2::new(1.0, 1.0) * f64::from(part.grid.side))
}

#[derive(Debug, Default)]
pub(super) struct Table {
    /// The colliding layers.
    pub(super) layers: Vec<LayerBody>,
    /// By id. Tiles that say nothing are not listed.
    tiles: FxHashMap<u32, TileBody>,
    /// For the other tiles of the tilesets that say something.
    tilesets: Vec<(Range<u32>, TileBody)>,
    /// The corners of a whole cell.
    pub(super) cell: Vec<Vec2>,
    pub(super) reach: Option<Bounds>,
    /// Whether anything is a trigger or one-way.
    pub(super) has_open_parts: bool,
    pub(super) faults: Vec<CollisionFault>,
}

impl Table {
    fn new(map: &Map) -> Table {
        let layout = map.layout;
        let cell = layout.outline().flat_map(|at| snap(layout, at / layout.units_per_pixel()));
        let mut table = Table { cell: cell.collect(), ..Table::default() };
        map.tilesets.iter().for_each(|set| table.add_tileset(map, set));
        for (id, layer) in map.layers().filter(|(_, layer)| layer.role() == Role::Colliding) {
            table.add_layer(map, id, layer);
        }
        table.reach = table.find_reach();
        table
    }

    #[inline]
    pub(super) fn body(&self, tile: Tile) -> Option<&TileBody> {
        let of_tileset = || self.tilesets.iter().find(|(ids, _)| ids.contains(&tile.id()));
        self.tiles.get(&tile.id()).or_else(|| Some(&of_tileset()?.1))
    }

    /// Whether a solid cell of a layer is plain with this tile in it.
    #[inline]
    pub(super) fn is_plain(&self, layer: &LayerBody, tile: Tile) -> bool {
        let is_plain = |body: &TileBody| body.parts(tile).is_empty() && !body.notes.matters();
        !layer.is_special && self.body(tile).is_none_or(is_plain)
    }

    /// [`Table::is_plain`], with the cell's value too.
    #[inline]
    pub(super) fn is_plain_with(
        &self,
        layer: &LayerBody,
        Filling { tile, value }: Filling,
    ) -> bool {
        self.is_plain(layer, tile) && (value == 0 || !layer.values.contains_key(&value))
    }

    /// The parts of a solid cell, of which it has none if it is filled, and what they all share.
    #[inline]
    pub(super) fn parts<'a>(
        &'a self,
        layer: &'a LayerBody,
        Filling { tile, value }: Filling,
    ) -> (&'a [Part], CollisionProperties) {
        let (of_tile, of_value) = (self.body(tile), layer.values.get(&value));
        let notes = of_tile.map_or(layer.notes, |body| body.notes.or(layer.notes));
        let own = of_value.map(|body| &body.parts[..]).filter(|parts| !parts.is_empty());
        let parts = own.or(of_tile.map(|body| body.parts(tile))).unwrap_or_default();
        (parts, of_value.map_or(notes, |body| body.notes.or(notes)))
    }

    fn read_notes(
        &mut self,
        properties: &crate::Properties,
        place: Place<'_>,
    ) -> CollisionProperties {
        let notes =
            CollisionProperties::read(properties, |flaw| self.faults.push(place.fault(flaw)));
        self.has_open_parts |= notes.material().solidity != Solidity::Solid;
        notes
    }

    fn add_layer(&mut self, map: &Map, id: LayerId, layer: &Layer) {
        let notes = self.read_notes(&layer.info().properties, Place::Layer(layer.name()));
        let offset = map.pixels_to_units(layer.info().offset) / map.layout.units_per_pixel();
        let offset = snap(map.layout, offset).unwrap_or_else(|flaw| {
            self.faults.push(Place::Offset(layer.name()).fault(flaw));
            Vec2::ZERO
        });
        let is_special = notes.matters() || offset != Vec2::ZERO;
        let values = layer
            .value_infos
            .iter()
            .map(|(&value, info)| (value, self.value_body(map, id, value, info)));
        let values = values.collect();
        self.layers.push(LayerBody { id, notes, offset, is_special, values });
    }

    fn add_tileset(&mut self, map: &Map, set: &Tileset) {
        let shared = self.read_notes(&set.info().properties, Place::Tileset(set));
        if shared != CollisionProperties::default() {
            self.tilesets.push((set.ids(), TileBody { notes: shared, ..TileBody::default() }));
        }
        for (index, info) in set.tiles().filter(|&(index, _)| set.has(index)) {
            let notes = self.read_notes(&info.properties, Place::Tile(set, index)).or(shared);
            let parts = self.cut_shapes(map, set, index, info);
            if notes != shared || parts.iter().any(|parts| !parts.is_empty()) {
                self.tiles.insert(set.first_id + index, TileBody { notes, parts });
            }
        }
    }

    fn cut_shapes(
        &mut self,
        map: &Map,
        set: &Tileset,
        index: u32,
        info: &TileInfo,
    ) -> [Vec<Part>; 16] {
        let mut parts: [Vec<Part>; 16] = Default::default();
        if info.shapes.is_empty() {
            return parts;
        } else if let Err(flaw) = check_together(&info.shapes) {
            self.faults.push(Place::Shapes(set, index).fault(flaw));
            return parts;
        }
        let fit = Fit::new(map.layout, set, index, map.tile_size().into());
        for (number, shape) in info.shapes.iter().enumerate() {
            let place = Place::Shape(set, index, number);
            let notes = self.read_notes(&shape.properties, place);
            match cut(&fit, shape) {
                Ok(by_flips) => parts.iter_mut().zip(by_flips).for_each(|(parts, polygons)| {
                    parts.extend(polygons.into_iter().map(|corners| Part { corners, notes }));
                }),
                Err(flaw) => self.faults.push(place.fault(flaw)),
            }
        }
        // Authors often draw a rectangle over the whole tile, and that is a plain cell.
        for parts in &mut parts {
            if matches!(&parts[..], [only] if self.fills_cell(only)) {
                parts.clear();
            }
        }
        parts
    }

    fn fills_cell(&self, part: &Part) -> bool {
        part.notes == CollisionProperties::default()
            && part.corners.len() == self.cell.len()
            && self.cell.iter().all(|corner| part.corners.contains(corner))
    }

    /// What was set for a value has been checked.
    fn value_body(&mut self, map: &Map, layer: LayerId, value: u32, info: &TileInfo) -> ValueBody {
        let (place, size) = (Place::Value(map.layer(layer).name(), value), value_size(map, layer));
        let (whole, fit) = (
            [Object::rectangle(Bounds::from_min_size(Vec2::ZERO, size))],
            Fit::of_value(map.layout, size),
        );
        let shapes = if info.shapes.is_empty() && map.has_coarse_values(layer) {
            &whole[..]
        } else {
            &info.shapes
        };
        let mut parts = Vec::new();
        for shape in shapes {
            let (notes, polygons) =
                (self.read_notes(&shape.properties, place), fit.polygons(shape, Flips::NONE));
            parts.extend(polygons.into_iter().flatten().map(|corners| Part { corners, notes }));
        }
        ValueBody { notes: self.read_notes(&info.properties, place), parts }
    }

    fn find_reach(&self) -> Option<Bounds> {
        let bodies = || self.tiles.values().chain(self.tilesets.iter().map(|(_, body)| body));
        let of_values =
            || self.layers.iter().flat_map(|layer| layer.values.values()).map(|body| &body.parts);
        let parts = || bodies().flat_map(|body| &body.parts).chain(of_values()).flatten();
        let corners = || parts().flat_map(|part| &part.corners);
        let has_pieces = corners().next().is_some()
            || bodies().any(|body| body.notes.matters())
            || self.layers.iter().any(|layer| layer.is_special || !layer.values.is_empty());
        let tile = Bounds::around(corners().chain(&self.cell).copied()).filter(|_| has_pieces)?;
        self.layers.iter().map(|layer| tile.moved(layer.offset)).reduce(Bounds::union)
    }
}

/// A shape's convex polygons under each of [`all_flips`].
pub(super) fn cut(fit: &Fit, shape: &Object) -> Result<Vec<Vec<Vec<Vec2>>>, Flaw> {
    all_flips().into_iter().map(|flips| fit.polygons(shape, flips)).collect()
}

/// What may be wrong with a tile's shapes as a whole.
pub(super) fn check_together(shapes: &[Object]) -> Result<(), Flaw> {
    if shapes.len() > super::outline::MAX_SHAPES { Err(Flaw::Shapes(shapes.len())) } else { Ok(()) }
}
