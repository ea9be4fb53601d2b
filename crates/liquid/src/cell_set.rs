use crate::simd;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use tilewright_grid::{CellPos, ChunkPos, Mask};

/// A set of cells, stored as one mask for each chunk.
///
/// Every step rewrites the whole set, so it is a plain hash table: copy-on-write pages would only
/// slow it down.
#[derive(Clone, Debug, Default)]
pub(crate) struct CellSet {
    /// No mask is empty.
    masks: FxHashMap<ChunkPos, Mask>,
}

impl CellSet {
    pub(crate) fn is_empty(&self) -> bool {
        self.masks.is_empty()
    }

    pub(crate) fn len(&self) -> u64 {
        self.masks.values().map(|cells| u64::from(simd::count(cells))).sum()
    }

    pub(crate) fn chunk_count(&self) -> usize {
        self.masks.len()
    }

    /// Returns each chunk with its cells. The order is the hash table's, so no result may depend on
    /// it.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = (ChunkPos, &Mask)> {
        self.masks.iter().map(|(&chunk, cells)| (chunk, cells))
    }

    pub(crate) fn cells_in(&self, chunk: ChunkPos) -> Mask {
        self.masks.get(&chunk).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn add_row(&mut self, chunk: ChunkPos, y: usize, cells: u32) {
        if cells != 0 {
            self.masks.entry(chunk).or_default().rows[y] |= cells;
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, chunk: ChunkPos, cells: Mask) {
        if !cells.is_empty() {
            self.masks.entry(chunk).and_modify(|held| *held = *held | cells).or_insert(cells);
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, chunk: ChunkPos, cells: &Mask) {
        if let Some(held) = self.masks.get_mut(&chunk) {
            *held = *held & !*cells;
            if held.is_empty() {
                self.masks.remove(&chunk);
            }
        }
    }

    /// Keeps the cells that are in the mask that `kept` gives for their chunk.
    pub(crate) fn retain<'a>(&mut self, kept: impl Fn(ChunkPos) -> &'a Mask) {
        self.masks.retain(|&chunk, cells| {
            *cells = *cells & *kept(chunk);
            !cells.is_empty()
        });
        // A clone copies the whole table, so it must not stay as large as the last flood.
        self.masks.shrink_to(4 * self.masks.len());
    }
}

impl CellSet {
    /// Collects the cells of all the batches into one set.
    pub(crate) fn of_batches(batches: &[Batch]) -> CellSet {
        let mut all = CellSet::default();
        batches.iter().flat_map(Batch::chunks).for_each(|part| all.add(part.chunk, part.cells));
        all
    }
}

/// Some cells of one chunk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChunkCells {
    pub(crate) chunk: ChunkPos,
    pub(crate) cells: Mask,
}

/// Cells sorted in the order in which a step serves them: bottom row first, left to right.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    /// Sorted with the bottom row of chunks first, and then from left to right. No entry is empty.
    chunks: Vec<ChunkCells>,
    len: u64,
    /// Scratch space for sorting the chunks.
    order: Vec<ChunkPos>,
}

impl Batch {
    /// Selects the cells of `set` that are in the mask that `chosen` gives for their chunk.
    pub(crate) fn select(set: &CellSet, mut chosen: impl FnMut(ChunkPos) -> Mask) -> Batch {
        let mut batch = Batch::default();
        batch.refill(set, |chunk| Some(chosen(chunk)));
        batch
    }

    /// Does what [`Batch::select`] does, but reuses this batch's memory. If `chosen` returns
    /// `None`, all of that chunk's cells are selected.
    pub(crate) fn refill(
        &mut self,
        set: &CellSet,
        mut chosen: impl FnMut(ChunkPos) -> Option<Mask>,
    ) {
        self.order.clear();
        self.order.extend(set.masks.keys());
        self.order.sort_unstable_by_key(|chunk| (Reverse(chunk.y), chunk.x));
        self.chunks.clear();
        self.len = 0;
        for &chunk in &self.order {
            let all = &set.masks[&chunk];
            let cells = chosen(chunk).map_or(*all, |chosen| chosen & *all);
            let count = simd::count(&cells);
            self.chunks.extend((count > 0).then_some(ChunkCells { chunk, cells }));
            self.len += u64::from(count);
        }
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    pub(crate) fn chunks(&self) -> &[ChunkCells] {
        &self.chunks
    }

    /// Groups the chunks into bands, which are rows of chunks. A row of cells runs through every
    /// chunk of its band.
    pub(crate) fn bands(&self) -> impl Iterator<Item = &[ChunkCells]> {
        self.chunks.chunk_by(|a, b| a.chunk.y == b.chunk.y)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = CellPos> {
        self.rows().flat_map(|(first, columns)| {
            Mask::columns(columns).map(move |x| first.offset(x as i32, 0))
        })
    }

    /// Each row of each chunk in the order of serving, as its first cell and a bit for each selected column.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (CellPos, u32)> {
        let row = |part: &ChunkCells, y: usize| {
            (part.chunk.origin().offset(0, y as i32), part.cells.rows[y])
        };
        self.bands().flat_map(move |band| {
            rows_upward().flat_map(move |y| band.iter().map(move |part| row(part, y)))
        })
    }

    /// Keeps the first `count` cells.
    pub(crate) fn truncate(&mut self, mut count: u32) {
        self.len = self.len.min(count.into());
        for band in self.chunks.chunk_by_mut(|a, b| a.chunk.y == b.chunk.y) {
            for y in rows_upward() {
                for row in band.iter_mut().map(|part| &mut part.cells.rows[y]) {
                    if row.count_ones() > count {
                        *row = Mask::columns(*row).take(count as usize).map(|x| 1 << x).sum();
                    }
                    count -= row.count_ones();
                }
            }
        }
        self.chunks.retain(|part| !part.cells.is_empty());
    }
}

/// The rows of a chunk from the bottom up, which is the order in which a step serves them.
pub(crate) fn rows_upward() -> impl Iterator<Item = usize> {
    (0..tilewright_grid::CHUNK_SIDE).rev()
}
