use crate::data::DataPlanes;
use crate::planes::{ChunkContents, PlaneCells};
use crate::rules::RULE_PAINT;
use crate::{Data, DataValue, LiveMap, MapError};
use std::num::NonZeroU32;
use std::sync::Arc;
use tilewright_autotile::{CellState, TerrainId};
use tilewright_grid::{
    CellPos, CellRect, ChunkPos, GridView, LocalPos, Mask, Plane, StateHasher, Tile,
};
use tilewright_liquid::Liquid;
use tilewright_store::{FreeTile, LayerChunk, LayerId, PlaneId};

/// A chunk that a [`ChunkSource`](super::ChunkSource) fills. It starts empty.
///
/// Cells are given in the map's coordinates, and writes to the cells of other chunks are ignored.
/// So a thing that straddles a border can be drawn whole into each of its chunks.
#[derive(Clone, Debug)]
pub struct NewChunk {
    position: ChunkPos,
    seed: u64,
    map: Arc<LiveMap>,
    layers: Vec<LayerChunk>,
    liquid: Plane<Liquid>,
    data: DataPlanes,
    /// The free tiles with their layers, in the order in which they were added.
    free: Vec<(LayerId, FreeTile)>,
    /// The error from the first write that named a layer or a terrain of another map.
    refusal: Option<MapError>,
}

impl NewChunk {
    pub(in crate::state) fn new(map: Arc<LiveMap>, seed: u64, position: ChunkPos) -> NewChunk {
        let empty = |(id, _)| {
            let mut layer = LayerChunk::default();
            layer.paint = Plane::uniform(if map.is_auto_layer(id) { RULE_PAINT } else { 0 });
            layer
        };
        let (layers, data) = (map.layers().map(empty).collect(), map.data.clone());
        NewChunk {
            position,
            seed,
            map,
            layers,
            liquid: Plane::default(),
            data,
            free: Vec::new(),
            refusal: None,
        }
    }

    /// The chunk's position.
    #[inline]
    pub fn position(&self) -> ChunkPos {
        self.position
    }

    /// The chunk's cells.
    pub fn rect(&self) -> CellRect {
        CellRect::of_chunk(self.position)
    }

    /// The world's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The map with nothing loaded, for looking up its layers, tilesets, terrains and kinds of
    /// data.
    #[inline]
    pub fn map(&self) -> &LiveMap {
        &self.map
    }

    /// A pseudo-random number from 0 up to 1. It depends only on the seed, `salt` and `cell`, which
    /// may be any cell of the world.
    #[inline]
    pub fn random(&self, cell: CellPos, salt: u32) -> f64 {
        let bits = StateHasher::of(&(self.seed, cell.x, cell.y, salt, self.seed));
        (bits >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Smooth noise made from [`NewChunk::random`], with hills and hollows about `size` cells
    /// apart.
    pub fn noise(&self, cell: CellPos, size: NonZeroU32, salt: u32) -> f64 {
        let split = |at: i32| {
            let (at, size) = (i64::from(at), i64::from(size.get()));
            let part = at.rem_euclid(size) as f64 / size as f64;
            (at.div_euclid(size) as i32, part * part * (3.0 - 2.0 * part))
        };
        let ((x, across), (y, down)) = (split(cell.x), split(cell.y));
        let at = |dx, dy| self.random(CellPos::new(x, y).offset(dx, dy), salt);
        let blend = |from: f64, to: f64, part: f64| from + (to - from) * part;
        blend(blend(at(0, 0), at(1, 0), across), blend(at(0, 1), at(1, 1), across), down)
    }

    /// Writes a tile. On an auto-layer it takes the place of what the rules lay, unless it is empty.
    #[inline]
    pub fn set(&mut self, layer: LayerId, cell: CellPos, tile: Tile) {
        let is_left_to_rules = tile.is_empty() && self.map.is_auto_layer(layer);
        self.set_state(
            layer,
            cell,
            CellState { tile, paint: if is_left_to_rules { RULE_PAINT } else { 0 } },
        );
    }

    /// Writes a terrain, or clears the cell for `None`. Its tile is chosen later.
    #[inline]
    pub fn set_terrain(&mut self, layer: LayerId, cell: CellPos, terrain: Option<TerrainId>) {
        if self.accepts(self.map.check_terrain(terrain)) {
            self.set_state(layer, cell, self.map.terrains().unframed_state(terrain));
        }
    }

    /// Writes a cell's value. LDtk's rules lay the tiles of auto-layers from these values.
    #[inline]
    pub fn set_value(&mut self, layer: LayerId, cell: CellPos, value: u32) {
        if !self.accepts(self.map.check_layer(layer)) {
            return;
        }
        for cell in self.map.value_cells(layer, cell).intersection(self.rect()).cells() {
            self.layers[layer.index()].values.set(cell.local(), value);
        }
    }

    /// Adds a free tile to its cell. The cell's own tile becomes that of its topmost free tile.
    pub fn add_free_tile(&mut self, layer: LayerId, tile: FreeTile) {
        if self.accepts(self.map.check_layer(layer)) {
            self.free.extend(self.local(tile.cell).map(|_| (layer, tile)));
        }
    }

    /// Writes a cell's liquid, which wakes when the chunk is loaded. It does nothing for a kind that
    /// [`NewChunk::map`] lacks.
    pub fn set_liquid(&mut self, cell: CellPos, liquid: Liquid) {
        if let Some(local) = self.local(cell).filter(|_| self.map.can_hold(liquid)) {
            self.liquid.set(local, liquid);
        }
    }

    /// A cell's data, as written so far. `None` for a cell of another chunk, or for data that the
    /// map did not define before it was made endless.
    #[inline]
    pub fn data<T: DataValue>(&self, data: Data<T>, cell: CellPos) -> Option<T> {
        self.local(cell).and_then(|_| self.data.get(data, cell))
    }

    /// Writes a cell's data.
    #[inline]
    pub fn set_data<T: DataValue>(
        &mut self,
        data: Data<T>,
        cell: CellPos,
        value: T,
    ) -> Result<(), MapError> {
        self.local(cell).map_or(Ok(()), |_| self.data.set(data, cell, value).map(drop))
    }

    /// Gives every cell of a rectangle the same data.
    pub fn fill_data<T: DataValue>(
        &mut self,
        data: Data<T>,
        rect: CellRect,
        value: T,
    ) -> Result<(), MapError> {
        self.data.write(data, self.position, &rect.mask_in(self.position), |_| value).map(drop)
    }

    /// Writes a rectangle of data, with one value for each cell.
    pub fn write_data<T: DataValue>(
        &mut self,
        data: Data<T>,
        values: GridView<'_, T>,
    ) -> Result<(), MapError> {
        let value_at = |cell| values.get(cell).expect("it is in the rectangle");
        self.data
            .write(data, self.position, &values.rect().mask_in(self.position), value_at)
            .map(drop)
    }

    /// Replaces the contents of `out` with the data of a rectangle, row by row. Cells of other
    /// chunks have the default.
    pub fn read_data<T: DataValue>(
        &self,
        data: Data<T>,
        rect: CellRect,
        out: &mut Vec<T>,
    ) -> Result<(), MapError> {
        self.data.read(data, rect, out)
    }

    /// Writes a cell's tile and its Wang paint. An erased cell loses its value too.
    #[inline]
    pub(super) fn set_state(&mut self, layer: LayerId, cell: CellPos, state: CellState) {
        let is_own = self.accepts(self.map.check_layer(layer));
        let Some(local) = self.local(cell).filter(|_| is_own) else { return };
        let own = &mut self.layers[layer.index()];
        own.tiles.set(local, state.tile);
        own.paint.set(local, state.paint);
        if state.tile.is_empty() {
            own.values.set(local, 0);
        }
        self.free.retain(|(id, free)| (*id, free.cell) != (layer, cell));
    }

    /// Copies a cell's data from a map, for each plane that both define in the same way.
    pub(super) fn copy_data(&mut self, from: &LiveMap, source: CellPos, cell: CellPos) {
        if self.local(cell).is_some() {
            self.data.copy_cell(&from.data, source, cell);
        }
    }

    /// Returns whether a check has passed. If it has not, the whole chunk is refused when it is
    /// finished.
    #[inline]
    fn accepts(&mut self, check: Result<(), impl Into<MapError>>) -> bool {
        check.map_err(|error| _ = self.refusal.get_or_insert(error.into())).is_ok()
    }

    pub(in crate::state) fn finish(mut self) -> Result<ChunkContents, MapError> {
        if let Some(refusal) = self.refusal {
            return Err(refusal);
        }
        self.free.sort_by_key(|(layer, free)| (*layer, free.depth));
        for list in self.free.chunk_by(|a, b| a.0 == b.0) {
            let layer = &mut self.layers[list[0].0.index()];
            for (_, free) in list {
                layer.tiles.set(free.cell.local(), free.tile);
                if layer.paint.get(free.cell.local()) == RULE_PAINT {
                    layer.paint.set(free.cell.local(), 0);
                }
            }
            layer.free_tiles = Some(list.iter().map(|&(_, free)| free).collect());
        }
        let map = &self.map;
        let layers = map.layers().zip(self.layers).flat_map(|((id, _), layer)| {
            let LayerChunk { tiles, values, paint, free_tiles, .. } = layer;
            let all = [
                PlaneCells::Tiles(tiles, free_tiles),
                PlaneCells::U32(values),
                PlaneCells::U32(paint.clone()),
            ];
            let planes = PlaneId::of_layer(id).into_iter().zip(all);
            planes
                .map(move |(plane, cells)| (plane, map.without_art(plane, cells, |_| Some(&paint))))
        });
        let data =
            self.data.ids().map(|id| (PlaneId::Data(id), self.data.field(id).cells(self.position)));
        let planes = layers.chain([(PlaneId::Liquid, PlaneCells::Liquid(self.liquid))]).chain(data);
        Ok(ChunkContents::new(planes.map(|(plane, cells)| (plane, cells.compacted())), Mask::FULL))
    }

    #[inline]
    fn local(&self, cell: CellPos) -> Option<LocalPos> {
        (cell.chunk() == self.position).then(|| cell.local())
    }
}
