//! Every tile's convex parts and material, worked out once for each definition of a map.

use super::fault::Location;
use super::outline::{TilePlacement, snap};
use super::properties::CollisionProperties;
use super::{CollisionFault, Flaw};
use crate::{Layer, LayerId, Map, Object, Role, TileInfo, Tileset};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use tilewright_grid::{Bounds, CellPos, Flips, Mask, Plane, Solidity, Tile, Vec2};

/// The table is built by the first query, and shared by the clones of a map.
#[derive(Clone, Debug, Default)]
pub(crate) struct CollisionCache(Arc<OnceLock<CollisionTable>>);

impl Map {
    #[inline]
    pub(super) fn collision_table(&self) -> &CollisionTable {
        self.collision_cache.0.get_or_init(|| CollisionTable::new(self))
    }
}

/// A convex part of a collision shape, with the properties of that shape.
#[derive(Debug)]
pub(super) struct Part {
    pub(super) corners: Vec<Vec2>,
    pub(super) properties: CollisionProperties,
}

#[derive(Debug, Default)]
pub(super) struct TileCollision {
    pub(super) properties: CollisionProperties,
    /// The parts for each of [`all_flips`]. A tile without parts fills its cell.
    parts: [Vec<Part>; 16],
}

impl TileCollision {
    #[inline]
    pub(super) fn parts(&self, tile: Tile) -> &[Part] {
        &self.parts[(tile.bits() >> 28) as usize]
    }
}

/// All 16 combinations of flips, in the order of a tile's top four bits.
pub(super) fn all_flips() -> [Flips; 16] {
    std::array::from_fn(|bits| Tile::from_bits((bits as u32) << 28 | 1).flips())
}

#[derive(Debug)]
pub(super) struct LayerCollision {
    pub(super) id: LayerId,
    pub(super) properties: CollisionProperties,
    pub(super) offset: Vec2,
    /// Whether the layer has its own material or an offset. Then none of its cells is plain,
    /// whatever the tile.
    pub(super) affects_every_cell: bool,
    /// The values that have shapes or a material. They override the tiles in their cells.
    pub(super) values: FxHashMap<u32, ValueCollision>,
}

#[derive(Debug)]
pub(super) struct ValueCollision {
    pub(super) properties: CollisionProperties,
    /// The value's parts. If there are none, a cell uses those of its tile. A coarse IntGrid cell
    /// has all its parts in its bottom-left map cell.
    pub(super) parts: Vec<Part>,
}

/// What a solid cell holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CellContents {
    pub(super) tile: Tile,
    pub(super) value: u32,
}

impl LayerCollision {
    pub(super) fn without_properties(id: LayerId) -> LayerCollision {
        let (properties, offset, values) = Default::default();
        LayerCollision { id, properties, offset, affects_every_cell: false, values }
    }

    /// Reads a cell. Its value is left at 0 if no value of this layer affects collision.
    #[inline]
    pub(super) fn contents(&self, layer: &Layer, cell: CellPos) -> CellContents {
        let value = if self.values.is_empty() { 0 } else { layer.values.get(cell) };
        CellContents { tile: layer.tiles.get(cell), value }
    }

    /// The cells of a chunk whose values have shapes or a material.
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
pub(super) struct CollisionTable {
    /// The colliding layers.
    pub(super) layers: Vec<LayerCollision>,
    /// The tiles that have shapes or properties of their own, by id.
    tiles: FxHashMap<u32, TileCollision>,
    /// The id ranges of the tilesets that have collision properties, which hold for their tiles
    /// that `tiles` does not list.
    tilesets: Vec<(Range<u32>, TileCollision)>,
    /// A range that holds every id of `tiles` and `tilesets`.
    described_ids: Range<u32>,
    /// The corners of a whole cell.
    pub(super) cell: Vec<Vec2>,
    /// A box that contains every piece, measured from the corner of its cell. `None` if every solid
    /// cell is plain.
    pub(super) reach: Option<Bounds>,
    /// Whether anything is a trigger or one-way.
    pub(super) has_passable_parts: bool,
    pub(super) faults: Vec<CollisionFault>,
}

impl CollisionTable {
    fn new(map: &Map) -> CollisionTable {
        let layout = map.layout;
        let cell = layout.outline().flat_map(|at| snap(layout, at / layout.units_per_pixel()));
        let mut table = CollisionTable { cell: cell.collect(), ..CollisionTable::default() };
        map.tilesets.iter().for_each(|set| table.add_tileset(map, set));
        for (id, layer) in map.layers().filter(|(_, layer)| layer.role() == Role::Colliding) {
            table.add_layer(map, id, layer);
        }
        table.reach = table.find_reach();
        let ranges = table
            .tiles
            .keys()
            .map(|&id| id..id + 1)
            .chain(table.tilesets.iter().map(|(ids, _)| ids.clone()));
        table.described_ids =
            ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
        table
    }

    #[inline]
    pub(super) fn tile(&self, tile: Tile) -> Option<&TileCollision> {
        let of_tileset = || self.tilesets.iter().find(|(ids, _)| ids.contains(&tile.id()));
        self.tiles.get(&tile.id()).or_else(|| Some(&of_tileset()?.1))
    }

    /// Whether a solid cell of a layer is plain with this tile in it.
    #[inline]
    pub(super) fn is_plain(&self, layer: &LayerCollision, tile: Tile) -> bool {
        let is_plain = |collision: &TileCollision| {
            collision.parts(tile).is_empty() && !collision.properties.changes_material()
        };
        !layer.affects_every_cell
            && (!self.described_ids.contains(&tile.id()) || self.tile(tile).is_none_or(is_plain))
    }

    /// The cells of a chunk whose tiles are plain on a layer.
    pub(super) fn plain_tiles(&self, layer: &LayerCollision, tiles: &Plane<Tile>) -> Mask {
        if layer.affects_every_cell {
            return Mask::EMPTY;
        }
        // One pass in vectors rules most tiles out, and only the rest are looked up.
        let (first, count) = (self.described_ids.start, self.described_ids.len() as u32);
        let mut plain = tiles.select(|tile| tile.id().wrapping_sub(first) >= count);
        (!plain).cells().for_each(|at| plain.set(at, self.is_plain(layer, tiles.get(at))));
        plain
    }

    /// Like [`CollisionTable::is_plain`], but takes the cell's value into account too.
    #[inline]
    pub(super) fn is_plain_with(
        &self,
        layer: &LayerCollision,
        CellContents { tile, value }: CellContents,
    ) -> bool {
        self.is_plain(layer, tile) && (value == 0 || !layer.values.contains_key(&value))
    }

    /// The parts of a solid cell, and the properties that they all inherit. A cell without parts is
    /// filled.
    #[inline]
    pub(super) fn parts<'a>(
        &'a self,
        layer: &'a LayerCollision,
        CellContents { tile, value }: CellContents,
    ) -> (&'a [Part], CollisionProperties) {
        let (of_tile, of_value) = (self.tile(tile), layer.values.get(&value));
        let properties =
            of_tile.map_or(layer.properties, |collision| collision.properties.or(layer.properties));
        let own = of_value.map(|collision| &collision.parts[..]).filter(|parts| !parts.is_empty());
        let parts = own.or(of_tile.map(|collision| collision.parts(tile))).unwrap_or_default();
        (parts, of_value.map_or(properties, |collision| collision.properties.or(properties)))
    }

    fn read_properties(
        &mut self,
        properties: &crate::Properties,
        location: Location<'_>,
    ) -> CollisionProperties {
        let properties =
            CollisionProperties::read(properties, |flaw| self.faults.push(location.fault(flaw)));
        self.has_passable_parts |= properties.material().solidity != Solidity::Solid;
        properties
    }

    fn add_layer(&mut self, map: &Map, id: LayerId, layer: &Layer) {
        let properties =
            self.read_properties(&layer.info().properties, Location::Layer(layer.name()));
        let offset = map.pixels_to_units(layer.info().offset) / map.layout.units_per_pixel();
        let offset = snap(map.layout, offset).unwrap_or_else(|flaw| {
            self.faults.push(Location::Offset(layer.name()).fault(flaw));
            Vec2::ZERO
        });
        let affects_every_cell = properties.changes_material() || offset != Vec2::ZERO;
        let values = layer
            .value_infos
            .iter()
            .map(|(&value, info)| (value, self.value_collision(map, id, value, info)));
        let values = values.collect();
        self.layers.push(LayerCollision { id, properties, offset, affects_every_cell, values });
    }

    fn add_tileset(&mut self, map: &Map, set: &Tileset) {
        let shared = self.read_properties(&set.info().properties, Location::Tileset(set));
        if shared != CollisionProperties::default() {
            self.tilesets.push((
                set.ids(),
                TileCollision { properties: shared, ..TileCollision::default() },
            ));
        }
        for (index, info) in set.tiles().filter(|&(index, _)| set.has(index)) {
            let properties =
                self.read_properties(&info.properties, Location::Tile(set, index)).or(shared);
            let parts = self.cut_shapes(map, set, index, info);
            if properties != shared || parts.iter().any(|parts| !parts.is_empty()) {
                self.tiles.insert(set.first_id + index, TileCollision { properties, parts });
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
        } else if let Err(flaw) = check_shape_count(&info.shapes) {
            self.faults.push(Location::Shapes(set, index).fault(flaw));
            return parts;
        }
        let placement = TilePlacement::new(map.layout, set, index, map.tile_size().into());
        for (number, shape) in info.shapes.iter().enumerate() {
            let location = Location::Shape(set, index, number);
            let properties = self.read_properties(&shape.properties, location);
            match polygons_by_flips(&placement, shape) {
                Ok(by_flips) => parts.iter_mut().zip(by_flips).for_each(|(parts, polygons)| {
                    parts.extend(polygons.into_iter().map(|corners| Part { corners, properties }));
                }),
                Err(flaw) => self.faults.push(location.fault(flaw)),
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
        part.properties == CollisionProperties::default()
            && part.corners.len() == self.cell.len()
            && self.cell.iter().all(|corner| part.corners.contains(corner))
    }

    /// Flaws in the shapes are ignored here, because a value's shapes were checked when they were
    /// set.
    fn value_collision(
        &mut self,
        map: &Map,
        layer: LayerId,
        value: u32,
        info: &TileInfo,
    ) -> ValueCollision {
        let (location, size) =
            (Location::Value(map.layer(layer).name(), value), value_size(map, layer));
        let (whole, placement) = (
            [Object::rectangle(Bounds::from_min_size(Vec2::ZERO, size))],
            TilePlacement::of_value(map.layout, size),
        );
        let shapes = if info.shapes.is_empty() && map.has_coarse_values(layer) {
            &whole[..]
        } else {
            &info.shapes
        };
        let mut parts = Vec::new();
        for shape in shapes {
            let (properties, polygons) = (
                self.read_properties(&shape.properties, location),
                placement.polygons(shape, Flips::NONE),
            );
            parts
                .extend(polygons.into_iter().flatten().map(|corners| Part { corners, properties }));
        }
        ValueCollision { properties: self.read_properties(&info.properties, location), parts }
    }

    fn find_reach(&self) -> Option<Bounds> {
        let tiles =
            || self.tiles.values().chain(self.tilesets.iter().map(|(_, collision)| collision));
        let of_values = || {
            self.layers
                .iter()
                .flat_map(|layer| layer.values.values())
                .map(|collision| &collision.parts)
        };
        let parts = || tiles().flat_map(|collision| &collision.parts).chain(of_values()).flatten();
        let corners = || parts().flat_map(|part| &part.corners);
        let has_pieces = corners().next().is_some()
            || tiles().any(|collision| collision.properties.changes_material())
            || self.layers.iter().any(|layer| layer.affects_every_cell || !layer.values.is_empty());
        let tile = Bounds::around(corners().chain(&self.cell).copied()).filter(|_| has_pieces)?;
        self.layers.iter().map(|layer| tile.moved(layer.offset)).reduce(Bounds::union)
    }
}

/// A shape's convex polygons under each of [`all_flips`].
pub(super) fn polygons_by_flips(
    placement: &TilePlacement,
    shape: &Object,
) -> Result<Vec<Vec<Vec<Vec2>>>, Flaw> {
    all_flips().into_iter().map(|flips| placement.polygons(shape, flips)).collect()
}

/// Refuses more shapes than one tile may have.
pub(super) fn check_shape_count(shapes: &[Object]) -> Result<(), Flaw> {
    if shapes.len() > super::outline::MAX_SHAPES { Err(Flaw::Shapes(shapes.len())) } else { Ok(()) }
}
