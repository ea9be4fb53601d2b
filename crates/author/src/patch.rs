//! What a stroke changed, and no other cell.

use crate::reshape;
use std::collections::BTreeMap;
use std::sync::Arc;
use tilewright_grid::{ChunkPos, LocalPos, Mask};
use tilewright_store::{FreeTile, Layer, LayerChunk, LayerId};
use tilewright_world::{Clip, ClipCell, LiveMap, Region, WriteOptions};

/// The chunks that an open stroke has touched, as they were before it.
#[derive(Debug)]
pub(crate) struct Recording {
    pub(crate) layer: LayerId,
    chunks: BTreeMap<ChunkPos, (LayerChunk, Mask)>,
}

impl Recording {
    pub(crate) fn new(layer: LayerId) -> Recording {
        Recording { layer, chunks: BTreeMap::new() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// Call it while the edit of `cells` is still queued.
    pub(crate) fn note(&mut self, map: &LiveMap, cells: &Region) {
        for (chunk, cells) in cells.masks() {
            let untouched = || (map.layer(self.layer).chunk(chunk), Mask::EMPTY);
            let (_, touched) = self.chunks.entry(chunk).or_insert_with(untouched);
            *touched = *touched | *cells;
        }
    }

    /// `None` if every cell is as it was.
    pub(crate) fn finish(self, map: &LiveMap) -> Option<Patch> {
        let layer = map.layer(self.layer);
        let compare = |(chunk, (before, touched))| {
            ChunkPatch::new(chunk, touched, before, layer.chunk(chunk))
        };
        let chunks: Vec<_> = self.chunks.into_iter().filter_map(compare).collect();
        (!chunks.is_empty()).then_some(Patch { layer: self.layer, chunks })
    }
}

/// Which side of a patch to bring back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Before,
    After,
}

#[derive(Debug)]
struct ChunkPatch {
    chunk: ChunkPos,
    cells: Mask,
    /// For each of `cells`, by [`Side`].
    states: Box<[[ClipCell; 2]]>,
    /// The chunk's free tiles from before, if the stroke removed any.
    free_tiles: Option<Arc<[FreeTile]>>,
}

impl ChunkPatch {
    fn new(chunk: ChunkPos, touched: Mask, before: LayerChunk, after: LayerChunk) -> Option<Self> {
        let states = |cell: LocalPos| {
            [&before, &after].map(|side| ClipCell {
                tile: side.tiles.get(cell),
                value: side.values.get(cell),
                paint: side.paint.get(cell),
            })
        };
        let mut cells = Mask::EMPTY;
        for cell in touched.cells() {
            let [old, new] = states(cell);
            cells.set(cell, old != new);
        }
        let free_tiles =
            before.free_tiles.clone().filter(|_| before.free_tiles != after.free_tiles);
        let free_cells =
            free_tiles.iter().flat_map(|list| list.iter()).map(|free| free.cell.local());
        free_cells.filter(|&cell| touched.get(cell)).for_each(|cell| cells.set(cell, true));
        let states = cells.cells().map(states).collect();
        (!cells.is_empty()).then_some(ChunkPatch { chunk, cells, states, free_tiles })
    }
}

/// The cells of one layer that a stroke changed, from before and after it.
#[derive(Debug)]
pub(crate) struct Patch {
    pub(crate) layer: LayerId,
    chunks: Vec<ChunkPatch>,
}

impl Patch {
    pub(crate) fn cell_count(&self) -> u64 {
        self.chunks.iter().map(|chunk| chunk.states.len() as u64).sum()
    }

    /// Queues one side.
    pub(crate) fn queue(&self, map: &mut LiveMap, side: Side) {
        for patch in &self.chunks {
            let mut cells = Region::new();
            cells.insert_mask(patch.chunk, &patch.cells);
            let mut states = patch.states.iter().map(|sides| sides[side as usize]);
            Clip::new(cells, |_| states.next().unwrap_or_default())
                .and_then(|clip| {
                    map.paste(self.layer, clip.origin(), &clip, WriteOptions::default())
                })
                .expect("one chunk of this map's own tiles is an edit that it takes");
        }
    }

    /// `map` with the free tiles that the stroke removed, if it removed any. No edit can add those,
    /// so it takes a new map.
    pub(crate) fn with_free_tiles(&self, map: &LiveMap) -> Option<LiveMap> {
        let lost =
            self.chunks.iter().filter_map(|old| Some((old.chunk, old.free_tiles.as_deref()?)));
        let mut lists: BTreeMap<ChunkPos, &[FreeTile]> = lost.collect();
        if lists.is_empty() {
            return None;
        }
        let layer = map.layer(self.layer);
        for chunk in layer.chunks() {
            lists.entry(chunk).or_insert_with(|| layer.free_tiles(chunk));
        }
        let mut layers: Vec<Layer> = reshape::layers_of(map).collect();
        layers[self.layer.index()] =
            layer.clone().with_free_tiles(lists.into_values().flatten().copied().collect());
        let rebuilt =
            reshape::rebuild(map.builder_like(map.extent()), layers, map.terrains().clone());
        Some(rebuilt.expect("the map has held these tiles before"))
    }
}
