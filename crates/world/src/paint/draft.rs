//! An edit of many cells is drafted on copies of the chunks, framed there, and queued once.

use crate::{LiveMap, Region};
use std::collections::BTreeMap;
use tilewright_autotile::{CellState, Reach, Sheet};
use tilewright_grid::{CHUNK_AREA, CellValue, ChunkPos, LocalPos, Mask, Plane};
use tilewright_store::{LayerId, Map};

/// Changes to one layer that are not queued yet. Every tile in it has been checked.
pub(super) struct Draft {
    layer: LayerId,
    /// Each chunk as the pending view has it, and as it is to be.
    sheets: BTreeMap<ChunkPos, [Sheet; 2]>,
    marked: Region,
    /// A write replaces a cell's free tiles even when it repeats the topmost.
    replaced: Region,
}

/// A chunk as the queued edits will leave it.
pub(super) fn pending_sheet(map: &Map, layer: LayerId, chunk: ChunkPos) -> Sheet {
    let (tiles, values) = (map.tiles_pending(layer, chunk), map.values_pending(layer, chunk));
    Sheet { tiles, values, known: map.known_cells(chunk), marked: Mask::EMPTY }
}

impl Draft {
    pub(super) fn new(layer: LayerId) -> Draft {
        Draft { layer, sheets: BTreeMap::new(), marked: Region::new(), replaced: Region::new() }
    }

    /// Marks the known ones among `cells` for framing, and returns their sheet if there are any.
    pub(super) fn mark(&mut self, map: &Map, chunk: ChunkPos, cells: &Mask) -> Option<&mut Sheet> {
        let cells = Some(*cells & map.known_cells(chunk)).filter(|cells| !cells.is_empty())?;
        self.marked.insert_mask(chunk, &cells);
        let sheet = self.sheet(map, chunk);
        sheet.marked = sheet.marked | cells;
        Some(sheet)
    }

    /// Replaces what the known ones among `cells` hold, and marks them.
    #[inline]
    pub(super) fn write(
        &mut self,
        map: &Map,
        chunk: ChunkPos,
        cells: &Mask,
        change: impl FnMut(LocalPos, CellState) -> CellState,
    ) {
        let Some(sheet) = self.mark(map, chunk, cells) else { return };
        sheet.rewrite(cells, change);
        let free = map.layer(self.layer).free_tiles(chunk).iter().map(|free| free.cell);
        self.replaced.extend(free.filter(|cell| cells.get(cell.local())));
    }

    fn sheet(&mut self, map: &Map, chunk: ChunkPos) -> &mut Sheet {
        let fetch = || {
            let sheet = pending_sheet(map, self.layer, chunk);
            [sheet.clone(), sheet]
        };
        &mut self.sheets.entry(chunk).or_insert_with(fetch)[1]
    }
}

impl LiveMap {
    /// Frames a draft if there is a `reach`, queues it, and returns the cells that this changes.
    pub(super) fn queue(&mut self, mut draft: Draft, reach: Option<Reach>) -> Region {
        let margin = if reach == Some(Reach::Neighbors) { Sheet::MARGIN } else { 0 };
        if reach.is_some() {
            for chunk in draft.marked.chunks_within(margin + Sheet::MARGIN) {
                draft.sheet(&self.map, chunk);
            }
        }
        let (mut changed, unknown) = (Region::new(), Sheet::default());
        let sheet_at = |chunk| draft.sheets.get(&chunk).map_or(&unknown, |[_, sheet]| sheet);
        for chunk in draft.marked.chunks_within(margin) {
            let [before, drafted] = &draft.sheets[&chunk];
            let frame = |reach| self.terrains.frame_sheet(self.layout(), chunk, reach, sheet_at);
            let framed = reach.map(frame);
            let after = framed.as_ref().unwrap_or(drafted);
            let tiles = differing(&before.tiles, &after.tiles) | draft.replaced.mask(chunk);
            let cells = tiles | differing(&before.values, &after.values);
            if !cells.is_empty() {
                self.queue_sheet(draft.layer, chunk, [&tiles, &cells], [before, after]);
                changed.insert_mask(chunk, &cells);
            }
        }
        changed
    }

    fn queue_sheet(
        &mut self,
        layer: LayerId,
        chunk: ChunkPos,
        [with_new_tile, changed]: [&Mask; 2],
        [before, after]: [&Sheet; 2],
    ) {
        let uniform = [after.tiles.get(LocalPos::new(0, 0)); CHUNK_AREA];
        self.map
            .set_in_chunk(layer, chunk, with_new_tile, after.tiles.dense().unwrap_or(&uniform))
            .expect("the tiles of a draft and of the terrains are checked");
        // The values come second, since an empty tile has just cleared its own.
        let with_value = *changed & (*before.values.occupied() | *after.values.occupied());
        self.map.set_values_in_chunk(layer, chunk, &with_value, |cell| after.values.get(cell));
        self.liquid.wake_around_cells(chunk, changed);
    }
}

fn differing<T: CellValue>(before: &Plane<T>, after: &Plane<T>) -> Mask {
    let first = |plane: &Plane<T>| plane.get(LocalPos::new(0, 0));
    match (before.dense(), after.dense()) {
        (Some(old), Some(new)) => Mask::from_fn(|cell| old[cell.index()] != new[cell.index()]),
        (Some(_), None) => before.select(|value| value != first(after)),
        (None, _) => after.select(|value| value != first(before)),
    }
}
