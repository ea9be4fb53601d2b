//! Recording the cells that a stroke changes, so that it can be undone and redone.

use std::collections::BTreeMap;
use tilewright_grid::{ChunkPos, LocalPos, Mask};
use tilewright_store::{LayerChunk, LayerId};
use tilewright_world::{Clip, ClipCell, LiveMap, Region, WriteOptions};

/// The chunks that an open stroke has touched, as they were before it.
#[derive(Debug)]
pub(crate) struct Recording {
    pub(crate) layer: LayerId,
    /// Each chunk's contents before the stroke, and the cells that the stroke has touched in it.
    chunks: BTreeMap<ChunkPos, (LayerChunk, Mask)>,
}

impl Recording {
    pub(crate) fn new(layer: LayerId) -> Recording {
        Recording { layer, chunks: BTreeMap::new() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// Adds `cells` to the recording. Call it while their edit is still queued, because it reads
    /// the old contents from the committed map.
    pub(crate) fn add_cells(&mut self, map: &LiveMap, cells: &Region) {
        for (chunk, cells) in cells.masks() {
            let untouched = || (map.layer(self.layer).chunk(chunk), Mask::EMPTY);
            let (_, touched) = self.chunks.entry(chunk).or_insert_with(untouched);
            *touched = *touched | *cells;
        }
    }

    /// Compares the recording with the map as it is now. Returns `None` if every cell is as it was.
    pub(crate) fn finish(self, map: &LiveMap) -> Option<Patch> {
        let layer = map.layer(self.layer);
        let compare = |(chunk, (before, touched))| {
            ChunkPatch::new(chunk, touched, before, layer.chunk(chunk))
        };
        let chunks: Vec<_> = self.chunks.into_iter().filter_map(compare).collect();
        (!chunks.is_empty()).then_some(Patch { layer: self.layer, chunks })
    }
}

/// Which state of a patch to bring back: the one before its stroke, or the one after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PatchSide {
    Before,
    After,
}

#[derive(Debug)]
struct ChunkPatch {
    chunk: ChunkPos,
    cells: Mask,
    /// The contents of each of `cells` before and after the stroke, indexed by [`PatchSide`].
    states: Box<[[ClipCell; 2]]>,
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
        let states = cells.cells().map(states).collect();
        (!cells.is_empty()).then_some(ChunkPatch { chunk, cells, states })
    }
}

/// The cells of one layer that a stroke changed, from before and after it.
#[derive(Debug)]
pub(crate) struct Patch {
    layer: LayerId,
    chunks: Vec<ChunkPatch>,
}

impl Patch {
    /// Queues the edits that give the cells their contents from before or after the stroke.
    pub(crate) fn queue(&self, map: &mut LiveMap, side: PatchSide) {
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use tilewright_grid::{CellPos, CellRect, PixelSize, Tile};
    use tilewright_store::{Atlas, Extent, Layer, Map};

    #[test]
    fn a_patch_holds_only_the_cells_that_end_up_changed() {
        let atlas = Atlas::new("tiles.png", 4, 4, PixelSize::new(8, 8)).unwrap();
        let builder = Map::builder(Extent::Bounded(CellRect::sized(4096, 1024))).tileset(atlas);
        let mut map = LiveMap::from(builder.layer(Layer::new("solid")).build().unwrap());
        let layer = map.layer_id("solid").unwrap();

        // Paint 12 cells, and erase 2 of them again.
        let mut recording = Recording::new(layer);
        for (width, tile) in [(12, Tile::from(7)), (2, Tile::EMPTY)] {
            let row = CellRect::new(CellPos::new(100, 500), width, 1).unwrap();
            let changed = map.fill_rect(layer, row, tile).unwrap();
            recording.add_cells(&map, &changed);
            map.commit();
        }
        let patch = recording.finish(&map).unwrap();
        assert_eq!(patch.chunks.iter().map(|chunk| chunk.states.len()).sum::<usize>(), 10);
    }
}
