use crate::LiveMap;
use crate::state::chunk::Contents;
use std::num::NonZeroU32;
use std::sync::Arc;
use tilewright_autotile::{CellState, TerrainId};
use tilewright_grid::{CellPos, CellRect, ChunkPos, LocalPos, Mask, StateHasher, Tile};
use tilewright_liquid::Liquid;
use tilewright_store::{FreeTile, LayerId};

/// A chunk that a [`ChunkSource`](super::ChunkSource) fills. It starts empty.
///
/// Cells are the map's, and writes to those of other chunks are passed over. So a thing that
/// straddles a border can be drawn whole into each of its chunks.
#[derive(Clone, Debug)]
pub struct NewChunk {
    position: ChunkPos,
    seed: u64,
    map: Arc<LiveMap>,
    contents: Contents,
    /// With their layers, in the order of writing.
    free: Vec<(LayerId, FreeTile)>,
}

impl NewChunk {
    pub(in crate::state) fn new(map: Arc<LiveMap>, seed: u64, position: ChunkPos) -> NewChunk {
        NewChunk { position, seed, contents: Contents::empty(&map), map, free: Vec::new() }
    }

    /// Which chunk it is.
    #[inline]
    pub fn position(&self) -> ChunkPos {
        self.position
    }

    /// Its cells.
    pub fn rect(&self) -> CellRect {
        CellRect::of_chunk(self.position)
    }

    /// The world's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The map without any cells, for its layers, tilesets and terrains.
    #[inline]
    pub fn map(&self) -> &LiveMap {
        &self.map
    }

    /// A number from 0 up to 1 that follows from the seed, any cell of the world and `salt` alone.
    #[inline]
    pub fn random(&self, cell: CellPos, salt: u32) -> f64 {
        let bits = StateHasher::of(&(self.seed, cell.x, cell.y, salt, self.seed));
        (bits >> 11) as f64 / (1u64 << 53) as f64
    }

    /// [`NewChunk::random`] made smooth, with hills and hollows about `size` cells apart.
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

    /// Writes a tile.
    #[inline]
    pub fn set(&mut self, layer: LayerId, cell: CellPos, tile: Tile) {
        self.rewrite(layer, cell, |map, under| map.terrains().overwritten(under, tile));
    }

    /// Writes a terrain, or clears the cell for `None`. Its tile is chosen later.
    #[inline]
    pub fn set_terrain(&mut self, layer: LayerId, cell: CellPos, terrain: Option<TerrainId>) {
        self.rewrite(layer, cell, |map, under| map.terrains().coated(under, terrain));
    }

    /// Writes a cell's value.
    #[inline]
    pub fn set_value(&mut self, layer: LayerId, cell: CellPos, value: u32) {
        if let Some(local) = self.local(cell) {
            self.contents.layers[layer.index()].values.set(local, value);
        }
    }

    /// Lays a free tile on its cell, which takes the tile of its topmost one.
    pub fn add_free_tile(&mut self, layer: LayerId, tile: FreeTile) {
        self.free.extend(self.local(tile.cell).map(|_| (layer, tile)));
    }

    /// Writes a cell's liquid, which wakes when the chunk is loaded.
    pub fn set_liquid(&mut self, cell: CellPos, liquid: Liquid) {
        if let Some(local) = self.local(cell) {
            self.contents.liquid.set(local, liquid);
        }
    }

    pub(in crate::state) fn finish(mut self) -> Contents {
        self.free.sort_by_key(|(layer, free)| (*layer, free.depth));
        for list in self.free.chunk_by(|a, b| a.0 == b.0) {
            let layer = &mut self.contents.layers[list[0].0.index()];
            list.iter().for_each(|(_, free)| layer.tiles.set(free.cell.local(), free.tile));
            layer.free_tiles = Some(list.iter().map(|&(_, free)| free).collect());
        }
        for layer in &mut self.contents.layers {
            layer.tiles.compact();
            layer.values.compact();
        }
        self.contents.liquid.compact();
        Contents { active: Mask::FULL, ..self.contents }
    }

    #[inline]
    fn local(&self, cell: CellPos) -> Option<LocalPos> {
        (cell.chunk() == self.position).then(|| cell.local())
    }

    #[inline]
    fn rewrite(
        &mut self,
        layer: LayerId,
        cell: CellPos,
        change: impl FnOnce(&LiveMap, CellState) -> CellState,
    ) {
        let Some(local) = self.local(cell) else { return };
        let own = &mut self.contents.layers[layer.index()];
        let state = change(
            &self.map,
            CellState { tile: own.tiles.get(local), value: own.values.get(local) },
        );
        own.tiles.set(local, state.tile);
        own.values.set(local, state.value);
        self.free.retain(|(id, free)| (*id, free.cell) != (layer, cell));
    }
}
