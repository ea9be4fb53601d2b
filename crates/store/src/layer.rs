use crate::free::FreeTiles;
use crate::solids::SolidTest;
use crate::{FreeTile, LayerInfo, Solids, Stamp, TileInfo};
use std::hash::{Hash, Hasher};
use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};
use tilewright_grid::{CellPos, ChunkMap, ChunkPos, Field, Mask, Plane, StateHasher, Tile};

/// Identifies one layer of a map. It is also valid in any other map that has a layer of the same
/// name at the same index, such as a clone or another copy from the same file.
///
/// In any other map it names no layer. Calls that can fail then give
/// [`EditError::ForeignLayer`](crate::EditError::ForeignLayer), and the others find no cells and
/// change nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LayerId {
    index: u32,
    name_hash: u32,
}

/// Only the index is hashed. That is faster, and enough to tell the layers of one map apart.
impl Hash for LayerId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index().hash(state);
    }
}

impl LayerId {
    #[inline]
    pub(crate) fn new(index: usize, layer: &Layer) -> LayerId {
        LayerId { index: index as u32, name_hash: layer.name_hash }
    }

    /// The layer's index in the map, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// What a layer does in collision, light and the other algorithms. They go by the role, and never
/// by the layer's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The layer is only drawn.
    #[default]
    Decoration,
    /// The wall behind the world, which keeps sky light out.
    Backdrop,
    /// The layer collides. Its [`Solids`] rule says which cells are solid, which by default are
    /// those with a tile.
    Colliding,
}

impl Role {
    /// The role that an imported layer gets from its name, in any letter case: `solid` collides,
    /// `ground` is a backdrop, and any other is decoration.
    pub fn from_name(layer: &str) -> Role {
        match layer.to_ascii_lowercase().as_str() {
            "solid" => Role::Colliding,
            "ground" => Role::Backdrop,
            _ => Role::Decoration,
        }
    }
}

/// All that one layer has in one chunk. A clone copies no cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerChunk {
    /// The tiles.
    pub tiles: Plane<Tile>,
    /// The values.
    pub values: Plane<u32>,
    /// The Wang paint.
    pub paint: Plane<u32>,
    /// The tints, as [`Layer::tints`] has them.
    pub tints: Plane<u32>,
    /// The free tiles, by depth.
    pub free_tiles: Option<Arc<[FreeTile]>>,
}

impl LayerChunk {
    /// The cells in which two chunks differ, for each of [`PlaneId::of_layer`](crate::PlaneId::of_layer).
    pub(crate) fn differing_cells(&self, other: &LayerChunk) -> [Mask; 4] {
        let free = [self, other].map(|chunk| chunk.free_tiles.as_deref().unwrap_or_default());
        [
            self.tiles.differing_cells(&other.tiles) | FreeTile::differing_cells(free[0], free[1]),
            self.values.differing_cells(&other.values),
            self.paint.differing_cells(&other.paint),
            self.tints.differing_cells(&other.tints),
        ]
    }
}

impl From<Plane<Tile>> for LayerChunk {
    fn from(tiles: Plane<Tile>) -> LayerChunk {
        LayerChunk { tiles, ..LayerChunk::default() }
    }
}

/// One named layer of cells. Each cell has a tile, a *value* as in an IntGrid, a tint and *paint*.
/// Wang sets use the paint to record which colour the cell was painted with.
#[derive(Clone, Debug)]
pub struct Layer {
    /// A copy of the name in `info`, which saves a look-up by name one indirection.
    name: Arc<str>,
    /// The hash that tells this layer's [`LayerId`] from that of another map's layer at the same
    /// index.
    name_hash: u32,
    pub(crate) info: Arc<LayerInfo>,
    pub(crate) role: Role,
    pub(crate) solids: SolidTest,
    pub(crate) tiles: Field<Tile>,
    pub(crate) values: Field<u32>,
    pub(crate) paint: Field<u32>,
    pub(crate) tints: Field<u32>,
    pub(crate) free: FreeTiles,
    /// The shapes and materials of values.
    pub(crate) value_infos: Arc<BTreeMap<u32, TileInfo>>,
    /// The stamp of every chunk that `stamps` does not list.
    first_stamp: Stamp,
    stamps: ChunkMap<Stamp>,
}

impl Layer {
    /// An empty decoration layer at sorting order 0.
    ///
    /// It does not collide, whatever its name, until [`with_role`](Layer::with_role) says so.
    pub fn new(name: &str) -> Layer {
        LayerInfo::new(name).into()
    }

    /// The empty layer that a map returns for a [`LayerId`] of another map.
    #[cold]
    pub(crate) fn none() -> &'static Layer {
        static NONE: LazyLock<Layer> = LazyLock::new(|| Layer::new(""));
        &NONE
    }

    /// This layer with another name, looks and properties.
    pub fn with_info(self, info: LayerInfo) -> Layer {
        let name_hash = StateHasher::of(&info.name) as u32;
        Layer { name: info.name.as_str().into(), name_hash, info: info.into(), ..self }
    }

    /// This layer in another role.
    pub fn with_role(self, role: Role) -> Layer {
        Layer { role, ..self }
    }

    /// This layer as a colliding one, in which these cells are solid.
    pub fn with_solids(self, solids: Solids) -> Layer {
        Layer { role: Role::Colliding, solids: SolidTest::new(solids, &[]), ..self }
    }

    /// This layer at another sorting order.
    pub fn with_sorting_order(mut self, sorting_order: i32) -> Layer {
        Arc::make_mut(&mut self.info).sorting_order = sorting_order;
        self
    }

    /// This layer with other tiles.
    pub fn with_tiles(self, tiles: impl Into<Field<Tile>>) -> Layer {
        Layer { tiles: tiles.into(), ..self }
    }

    /// This layer with other values.
    pub fn with_values(self, values: impl Into<Field<u32>>) -> Layer {
        Layer { values: values.into(), ..self }
    }

    /// This layer with other Wang paint.
    pub fn with_paint(self, paint: impl Into<Field<u32>>) -> Layer {
        Layer { paint: paint.into(), ..self }
    }

    /// This layer with other tints, in the form that [`Layer::tints`] gives.
    pub fn with_tints(self, tints: impl Into<Field<u32>>) -> Layer {
        Layer { tints: tints.into(), ..self }
    }

    /// This layer with nothing in any cell.
    pub fn emptied(self) -> Layer {
        let (tiles, values, paint, tints, free) = Default::default();
        Layer { tiles, values, paint, tints, free, ..self }
    }

    /// This layer with other free tiles. Each of their cells gets the topmost as its tile.
    pub fn with_free_tiles(mut self, tiles: Vec<FreeTile>) -> Layer {
        self.free = FreeTiles::new(tiles);
        self.free.iter().for_each(|free| self.tiles.set(free.cell, free.tile));
        self
    }

    /// The name.
    #[inline]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The looks and the properties.
    #[inline]
    pub fn info(&self) -> &LayerInfo {
        &self.info
    }

    /// What the layer does in collision, light and the other algorithms.
    #[inline]
    pub fn role(&self) -> Role {
        self.role
    }

    /// Which of its cells are solid if it collides.
    pub fn solids(&self) -> &Solids {
        &self.solids.rule
    }

    /// Where the layer is drawn: higher orders cover lower ones.
    #[inline]
    pub fn sorting_order(&self) -> i32 {
        self.info.sorting_order
    }

    /// The committed tiles.
    #[inline]
    pub fn tiles(&self) -> &Field<Tile> {
        &self.tiles
    }

    /// The committed values.
    #[inline]
    pub fn values(&self) -> &Field<u32> {
        &self.values
    }

    /// The committed Wang paint. Only the map's terrains know what its numbers mean.
    #[inline]
    pub fn paint(&self) -> &Field<u32> {
        &self.paint
    }

    /// The committed tints, encoded as numbers, with 0 for no tint. [`Layer::tint`] gives a cell's
    /// tint as a colour.
    #[inline]
    pub fn tints(&self) -> &Field<u32> {
        &self.tints
    }

    /// The free tiles of a chunk, by depth.
    #[inline]
    pub fn free_tiles(&self, chunk: ChunkPos) -> &[FreeTile] {
        self.free.get(chunk).map_or(&[], |list| list)
    }

    /// Like [`Layer::free_tiles`], but as a shared list that the caller can keep. `None` if there
    /// are no free tiles.
    pub fn shared_free_tiles(&self, chunk: ChunkPos) -> Option<Arc<[FreeTile]>> {
        self.free.get(chunk).cloned()
    }

    /// An upper bound on how far any free tile is shifted along either axis, in map pixels.
    pub fn free_reach(&self) -> u16 {
        self.free.reach
    }

    /// The number of tiles, counting every tile of a stack.
    pub fn tile_count(&self) -> u64 {
        let count = |(chunk, plane): (_, &Plane<Tile>)| {
            let (mut plain, free) = (*plane.occupied(), self.free_tiles(chunk));
            free.iter().for_each(|free| plain.set(free.cell.local(), false));
            u64::from(plain.count()) + free.len() as u64
        };
        self.tiles.planes().map(count).sum()
    }

    /// The cells of a chunk that are solid by the rule [`Layer::solids`], whatever the layer's
    /// role.
    #[inline]
    pub fn solid_cells(&self, chunk: ChunkPos) -> Mask {
        let test = &self.solids;
        match test.rule {
            Solids::Tiles => Some(*self.tiles.occupied(chunk)),
            _ if test.reads_values() => self
                .values
                .plane(chunk)
                .map(|plane| plane.select(|value| test.is_solid_value(value))),
            _ => self.tiles.plane(chunk).map(|plane| plane.select(|tile| test.is_solid_tile(tile))),
        }
        .unwrap_or_default()
    }

    /// Whether a cell is solid by the rule [`Layer::solids`], whatever the layer's role.
    #[inline]
    pub fn is_solid(&self, cell: CellPos) -> bool {
        if self.solids.reads_values() {
            self.solids.is_solid_value(self.values.get(cell))
        } else {
            self.solids.is_solid_tile(self.tiles.get(cell))
        }
    }

    /// [`Layer::is_solid`] for a cell whose tile has been read already.
    #[inline]
    pub(crate) fn holds_solid(&self, tile: Tile, cell: CellPos) -> bool {
        if self.solids.reads_values() {
            self.is_solid(cell)
        } else {
            self.solids.is_solid_tile(tile)
        }
    }

    /// The chunks that hold anything, in no particular order. One may come more than once.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        let numbers = self.values.planes().chain(self.paint.planes()).chain(self.tints.planes());
        let with_numbers = numbers.map(|(chunk, _)| chunk);
        self.tiles.planes().map(|(chunk, _)| chunk).chain(with_numbers)
    }

    /// Everything that the layer holds in a chunk.
    pub fn chunk(&self, chunk: ChunkPos) -> LayerChunk {
        LayerChunk {
            tiles: self.tiles.plane_or_empty(chunk),
            values: self.values.plane_or_empty(chunk),
            paint: self.paint.plane_or_empty(chunk),
            tints: self.tints.plane_or_empty(chunk),
            free_tiles: self.shared_free_tiles(chunk),
        }
    }

    /// The stamp of a chunk, or `None` if it holds nothing.
    #[inline]
    pub fn stamp(&self, chunk: ChunkPos) -> Option<Stamp> {
        self.holds(chunk).then(|| self.stamps.get(chunk).copied().unwrap_or(self.first_stamp))
    }

    #[inline]
    fn holds(&self, chunk: ChunkPos) -> bool {
        self.tiles.plane(chunk).is_some()
            || self.values.plane(chunk).is_some()
            || self.paint.plane(chunk).is_some()
            || self.tints.plane(chunk).is_some()
    }

    pub(crate) fn replace_chunk(&mut self, chunk: ChunkPos, contents: LayerChunk, stamp: Stamp) {
        self.tiles.set_plane(chunk, contents.tiles);
        self.values.set_plane(chunk, contents.values);
        self.paint.set_plane(chunk, contents.paint);
        self.tints.set_plane(chunk, contents.tints);
        self.free.set(chunk, contents.free_tiles);
        self.restamp(chunk, stamp);
    }

    /// Gives every chunk a stamp that no other map has seen.
    pub(crate) fn restamp_all(&mut self) {
        self.first_stamp = Stamp::next();
        self.stamps = ChunkMap::new();
    }

    pub(crate) fn restamp(&mut self, chunk: ChunkPos, stamp: Stamp) {
        if self.holds(chunk) {
            self.stamps.insert(chunk, stamp);
        } else {
            self.stamps.remove(chunk);
        }
    }
}

/// An empty decoration layer.
impl From<LayerInfo> for Layer {
    fn from(info: LayerInfo) -> Layer {
        Layer {
            name: info.name.as_str().into(),
            name_hash: StateHasher::of(&info.name) as u32,
            info: info.into(),
            role: Role::default(),
            solids: SolidTest::default(),
            tiles: Field::new(),
            values: Field::new(),
            paint: Field::new(),
            tints: Field::new(),
            value_infos: Arc::default(),
            free: FreeTiles::default(),
            first_stamp: Stamp::next(),
            stamps: ChunkMap::new(),
        }
    }
}
