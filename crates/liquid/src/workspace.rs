//! Private copies of the chunks that a step moves liquid in.

use crate::row::Row;
use crate::{Liquid, LiquidKind, simd};
use rustc_hash::FxHashMap;
use std::fmt;
use tilewright_grid::{CHUNK_SIDE, CellPos, ChunkPos, Field, Mask};

/// A function that gives the cells of a chunk that liquid cannot enter.
pub(crate) type Blockers<'a> = &'a mut dyn FnMut(ChunkPos) -> Mask;

/// A working copy is kept for this many steps after its last use, because slow liquids need theirs
/// only in some steps.
const KEPT_STEPS: u64 = 8;

/// The working copy of one chunk. Between steps it holds the same liquid as the chunk.
pub(crate) struct WorkingCopy {
    chunk: ChunkPos,
    pub(crate) rows: [Row; CHUNK_SIDE],
    pub(crate) blocked: Mask,
    pub(crate) changed: Mask,
    /// The last step that opened this copy, or `None` if the chunk has been written from outside
    /// since then.
    opened: Option<u64>,
    /// This is false only if the chunk is known to hold nothing but water.
    may_hold_non_water: bool,
}

impl WorkingCopy {
    const BLANK: WorkingCopy = WorkingCopy {
        chunk: ChunkPos::new(0, 0),
        rows: [[0; _]; _],
        blocked: Mask::EMPTY,
        changed: Mask::EMPTY,
        opened: None,
        may_hold_non_water: false,
    };
}

/// The working copies of the chunks where liquid has moved lately.
#[derive(Default)]
pub(crate) struct WorkingCopies {
    list: Vec<WorkingCopy>,
    index: FxHashMap<ChunkPos, usize>,
    /// The indices of the copies that this step has opened.
    open: Vec<usize>,
    /// Counts the steps that had work.
    step: u64,
}

impl WorkingCopies {
    /// Marks a chunk's working copy as out of date, after the chunk was written from outside.
    #[inline]
    pub(crate) fn invalidate(&mut self, chunk: ChunkPos) {
        if let Some(&index) = self.index.get(&chunk) {
            self.list[index].opened = None;
            self.open.retain(|&open| open != index);
        }
    }

    /// Returns false only if the chunk is known to hold nothing but water.
    #[inline]
    pub(crate) fn may_hold_non_water(&self, chunk: ChunkPos) -> bool {
        let copy = self.index.get(&chunk).map(|&index| &self.list[index]);
        copy.is_none_or(|copy| copy.opened.is_none() || copy.may_hold_non_water)
    }

    /// Ends the step by writing the changed copies back to `liquid`. Once all are written,
    /// `on_change` gets each chunk's changed cells, together with the updated liquid.
    pub(crate) fn commit(
        &mut self,
        liquid: &mut Field<Liquid>,
        mut on_change: impl FnMut(ChunkPos, &Mask, &Field<Liquid>),
    ) {
        let has_non_water = self.open.iter().any(|&index| self.list[index].may_hold_non_water);
        self.open.retain(|&index| !self.list[index].changed.is_empty());
        for &index in &self.open {
            let copy = &mut self.list[index];
            liquid.edit_plane(copy.chunk, |plane| simd::copy_out(&copy.rows, plane));
            copy.may_hold_non_water =
                has_non_water && simd::holds_non_water(liquid.plane(copy.chunk));
        }
        for index in self.open.drain(..) {
            let copy = &mut self.list[index];
            on_change(copy.chunk, &copy.changed, liquid);
            copy.changed = Mask::EMPTY;
        }
        self.step += 1;
        if self.step.is_multiple_of(KEPT_STEPS) {
            self.drop_unused();
        }
    }

    fn drop_unused(&mut self) {
        for index in (0..self.list.len()).rev() {
            if self.list[index].opened.is_none_or(|opened| opened + KEPT_STEPS < self.step) {
                self.index.remove(&self.list.swap_remove(index).chunk);
                self.index.extend(self.list.get(index).map(|moved| (moved.chunk, index)));
            }
        }
        self.list.shrink_to(4 * self.list.len());
    }
}

/// A clone starts empty, since a snapshot needs no working copies.
impl Clone for WorkingCopies {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for WorkingCopies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WorkingCopies").finish_non_exhaustive()
    }
}

/// A view of the liquid and the terrain together, which copies each chunk in when it is first
/// needed.
pub(crate) struct Workspace<'a> {
    copies: &'a mut WorkingCopies,
    liquid: &'a Field<Liquid>,
    blockers: Blockers<'a>,
    /// The last working copy opened, which is usually the next one wanted.
    recent: Option<(ChunkPos, usize)>,
}

impl<'a> Workspace<'a> {
    pub(crate) fn new(
        copies: &'a mut WorkingCopies,
        liquid: &'a Field<Liquid>,
        blockers: Blockers<'a>,
    ) -> Self {
        Self { copies, liquid, blockers, recent: None }
    }

    pub(crate) fn copies(&mut self) -> &mut [WorkingCopy] {
        &mut self.copies.list
    }

    /// Makes a chunk's working copy ready for this step, and returns its index.
    #[inline]
    pub(crate) fn open(&mut self, chunk: ChunkPos) -> usize {
        if let Some((recent, index)) = self.recent
            && recent == chunk
        {
            return index;
        }
        let WorkingCopies { list, index, step, .. } = &mut *self.copies;
        let index = *index.entry(chunk).or_insert_with(|| {
            list.push(WorkingCopy { chunk, ..WorkingCopy::BLANK });
            list.len() - 1
        });
        if list[index].opened != Some(*step) {
            self.refresh(index);
        }
        self.recent = Some((chunk, index));
        index
    }

    /// Brings a working copy up to date. Usually nothing has changed since the last step, and no
    /// cells are copied.
    fn refresh(&mut self, index: usize) {
        let copy = &mut self.copies.list[index];
        let blocked = (self.blockers)(copy.chunk);
        if copy.opened.is_none() || !(blocked ^ copy.blocked).is_empty() {
            let plane = self.liquid.plane(copy.chunk);
            simd::copy_in(plane, &blocked, &mut copy.rows);
            (copy.blocked, copy.may_hold_non_water) = (blocked, simd::holds_non_water(plane));
        }
        copy.opened = Some(self.copies.step);
        self.copies.open.push(index);
    }

    /// The cells of a chunk that liquid cannot enter.
    #[inline]
    pub(crate) fn blocked(&mut self, chunk: ChunkPos) -> &Mask {
        let index = self.open(chunk);
        &self.copies.list[index].blocked
    }

    /// A cell's liquid. A blocked cell has no kind.
    #[inline]
    fn get(&mut self, cell: CellPos) -> Liquid {
        let (copy, local) = (self.open(cell.chunk()), cell.local());
        Liquid(self.copies.list[copy].rows[local.y()][local.x() + 1])
    }

    /// The kind in a cell, unless it is dry or blocked.
    pub(crate) fn kind_at(&mut self, cell: CellPos) -> Option<LiquidKind> {
        self.get(cell).kind()
    }

    /// The amount in a cell, if `kind` can enter it.
    #[inline]
    pub(crate) fn amount_for(&mut self, cell: CellPos, kind: LiquidKind) -> Option<u8> {
        self.get(cell).amount_for(kind)
    }

    /// The codes in the row of a cell, across its chunk.
    #[inline]
    pub(crate) fn row(&mut self, cell: CellPos) -> &[u16; CHUNK_SIDE] {
        let copy = self.open(cell.chunk());
        let [_, codes @ .., _] = &self.copies.list[copy].rows[cell.local().y()];
        codes
    }

    /// Replaces the row of a cell, across its chunk. Blocked cells must stay as they are.
    #[inline]
    pub(crate) fn set_row(&mut self, cell: CellPos, new: [u16; CHUNK_SIDE]) {
        let (copy, y) = (self.open(cell.chunk()), cell.local().y());
        let copy = &mut self.copies.list[copy];
        let [_, codes @ .., _] = &mut copy.rows[y];
        copy.changed.rows[y] |= Mask::row_from_fn(|x| codes[x] != new[x]);
        *codes = new;
    }

    /// Writes a cell that is not blocked.
    #[inline]
    pub(crate) fn set(&mut self, cell: CellPos, liquid: Liquid) {
        let (copy, local) = (self.open(cell.chunk()), cell.local());
        let copy = &mut self.copies.list[copy];
        if std::mem::replace(&mut copy.rows[local.y()][local.x() + 1], liquid.0) != liquid.0 {
            copy.changed.set(local, true);
        }
    }
}
