//! An edit of many cells is drafted on copies of the chunks, framed there, and queued once.

use crate::{LiveMap, Region};
use std::collections::BTreeMap;
use tilewright_autotile::{CellState, LayerCells, Reach};
use tilewright_grid::{CHUNK_AREA, ChunkPos, LocalPos, Mask, Plane};
use tilewright_store::{LayerId, Map};

/// Changes to one layer that are not queued yet. Every tile in it has been checked.
pub(super) struct Draft {
    layer: LayerId,
    /// Two copies of each chunk: as the queued edits leave it, and as the draft changes it.
    chunks: BTreeMap<ChunkPos, [LayerCells; 2]>,
    /// The values that a chunk is to have, where those may change.
    values: BTreeMap<ChunkPos, Plane<u32>>,
    /// The cells to frame.
    marked: Region,
    /// The written cells that have free tiles. A write removes those even if it repeats the topmost
    /// one, so these cells always count as changed.
    replaced: Region,
}

/// A chunk as the queued edits will leave it.
pub(super) fn pending_cells(map: &Map, layer: LayerId, chunk: ChunkPos) -> LayerCells {
    let (tiles, paint) = (map.tiles_pending(layer, chunk), map.paint_plane_pending(layer, chunk));
    LayerCells { tiles, paint, known: map.known_cells(chunk), marked: Mask::EMPTY }
}

impl Draft {
    pub(super) fn new(layer: LayerId) -> Draft {
        let (chunks, values, marked, replaced) = Default::default();
        Draft { layer, chunks, values, marked, replaced }
    }

    /// Marks for framing those of `cells` that are inside the map and loaded.
    pub(super) fn mark(&mut self, map: &Map, chunk: ChunkPos, cells: &Mask) {
        let cells = *cells & map.known_cells(chunk);
        if !cells.is_empty() {
            self.marked.insert_mask(chunk, &cells);
            let copy = self.chunk_mut(map, chunk);
            copy.marked = copy.marked | cells;
        }
    }

    /// Replaces the tile and paint of those of `cells` that are inside the map and loaded, and
    /// marks them for framing. A cell that is erased loses its value too.
    #[inline]
    pub(super) fn write(
        &mut self,
        map: &Map,
        chunk: ChunkPos,
        cells: &Mask,
        mut state_at: impl FnMut(LocalPos) -> CellState,
    ) {
        if (*cells & map.known_cells(chunk)).is_empty() {
            return;
        }
        self.mark(map, chunk, cells);
        let copy = self.chunk_mut(map, chunk);
        copy.rewrite(cells, |cell, _| state_at(cell));
        let erased = *cells & !*copy.tiles.occupied();
        if !(erased & *map.values_pending(self.layer, chunk).occupied()).is_empty() {
            self.write_values(map, chunk, &erased, |_| 0);
        }
        let free = map.layer(self.layer).free_tiles(chunk).iter().map(|free| free.cell);
        self.replaced.extend(free.filter(|cell| cells.get(cell.local())));
    }

    /// Replaces the values of cells that have been written.
    pub(super) fn write_values(
        &mut self,
        map: &Map,
        chunk: ChunkPos,
        cells: &Mask,
        value_at: impl FnMut(LocalPos) -> u32,
    ) {
        let values =
            self.values.entry(chunk).or_insert_with(|| map.values_pending(self.layer, chunk));
        values.set_cells(&(*cells & map.known_cells(chunk)), value_at);
    }

    fn chunk_mut(&mut self, map: &Map, chunk: ChunkPos) -> &mut LayerCells {
        let fetch = || {
            let copy = pending_cells(map, self.layer, chunk);
            [copy.clone(), copy]
        };
        &mut self.chunks.entry(chunk).or_insert_with(fetch)[1]
    }
}

impl LiveMap {
    /// Frames a draft if there is a `reach`, queues it, and returns the cells that this changes.
    pub(super) fn queue(&mut self, mut draft: Draft, reach: Option<Reach>) -> Region {
        let margin = if reach == Some(Reach::Neighbors) { LayerCells::MARGIN } else { 0 };
        if reach.is_some() {
            for chunk in draft.marked.chunks_within(margin + LayerCells::MARGIN) {
                draft.chunk_mut(&self.map, chunk);
            }
        }
        let (mut changed, unknown) = (Region::new(), LayerCells::default());
        let cells_at = |chunk| draft.chunks.get(&chunk).map_or(&unknown, |[_, copy]| copy);
        for chunk in draft.marked.chunks_within(margin) {
            let [before, drafted] = &draft.chunks[&chunk];
            let frame = |reach| self.terrains.frame_chunk(self.layout(), chunk, reach, cells_at);
            let framed = reach.map(frame);
            let cells = self.queue_chunk(&draft, chunk, before, framed.as_ref().unwrap_or(drafted));
            changed.insert_mask(chunk, &cells);
        }
        for (chunk, cells) in
            draft.marked.masks().filter(|_| reach.is_some() && !changed.is_empty())
        {
            let cells = if margin > 0 { *cells } else { changed.mask(chunk) };
            self.report_paint(draft.layer, chunk, cells);
        }
        self.catch_up();
        changed
    }

    /// Queues the differences between two states of a chunk, and returns the cells that change.
    fn queue_chunk(
        &mut self,
        draft: &Draft,
        chunk: ChunkPos,
        before: &LayerCells,
        after: &LayerCells,
    ) -> Mask {
        let (layer, old_values) = (draft.layer, self.map.values_pending(draft.layer, chunk));
        let values = draft.values.get(&chunk).unwrap_or(&old_values);
        let with_new_tile = before.tiles.differing_cells(&after.tiles) | draft.replaced.mask(chunk);
        let changed = with_new_tile
            | before.paint.differing_cells(&after.paint)
            | old_values.differing_cells(values);
        if changed.is_empty() {
            return changed;
        }
        let uniform = [after.tiles.get(LocalPos::new(0, 0)); CHUNK_AREA];
        self.map
            .set_in_chunk(layer, chunk, &with_new_tile, after.tiles.dense().unwrap_or(&uniform))
            .expect("the tiles of a draft and of the terrains are checked");
        // Paint and values are written after the tiles, because writing an empty tile clears them.
        let with_paint = changed & (*before.paint.occupied() | *after.paint.occupied());
        self.map.set_paint_in_chunk(layer, chunk, &with_paint, |cell| after.paint.get(cell));
        let with_value = changed & (*old_values.occupied() | *values.occupied());
        self.map.set_values_in_chunk(layer, chunk, &with_value, |cell| values.get(cell));
        changed
    }
}
