//! Private copies of the chunks that a step moves liquid in.

use crate::schedule::Schedule;
use crate::{Liquid, LiquidKind, vector};
use rustc_hash::FxHashMap;
use std::fmt;
use tilewright_grid::{CHUNK_SIDE, CellPos, ChunkPos, Field, Mask};

/// Set in the code of a blocked cell, which makes it another kind to every liquid.
pub(crate) const BLOCKED: u16 = 0x8000;

/// The terrain: the cells of a chunk that liquid cannot enter.
pub(crate) type Blockers<'a> = &'a mut dyn FnMut(ChunkPos) -> Mask;

/// Is told of the cells of a chunk that a step has written.
pub(crate) type Written<'a> = &'a mut dyn FnMut(ChunkPos, &Mask);

/// The codes of one row of a chunk, between two spare places for the cells beside it.
pub(crate) type Row = [u16; CHUNK_SIDE + 2];

/// The steps that a sheet outlives its last use, since slow liquids need theirs only in some.
const KEPT_STEPS: u64 = 8;

/// The working copy of one chunk. Between steps it holds what the chunk does.
pub(crate) struct Sheet {
    chunk: ChunkPos,
    pub(crate) rows: [Row; CHUNK_SIDE],
    pub(crate) blocked: Mask,
    pub(crate) changed: Mask,
    /// The step that opened it last, or `None` if the chunk was written to since.
    opened: Option<u64>,
    /// False if it surely holds nothing but water.
    may_hold_others: bool,
}

impl Sheet {
    const BLANK: Sheet = Sheet {
        chunk: ChunkPos::new(0, 0),
        rows: [[0; _]; _],
        blocked: Mask::EMPTY,
        changed: Mask::EMPTY,
        opened: None,
        may_hold_others: false,
    };
}

/// The sheets of the chunks where liquid has moved lately.
#[derive(Default)]
pub(crate) struct Sheets {
    list: Vec<Sheet>,
    index: FxHashMap<ChunkPos, usize>,
    /// Those that this step has opened.
    open: Vec<usize>,
    /// Counts the steps that had work.
    step: u64,
}

impl Sheets {
    /// Says that a chunk was written to from outside.
    #[inline]
    pub(crate) fn forget(&mut self, chunk: ChunkPos) {
        if let Some(&index) = self.index.get(&chunk) {
            self.list[index].opened = None;
            self.open.retain(|&open| open != index);
        }
    }

    /// False if the chunk surely holds nothing but water.
    #[inline]
    pub(crate) fn may_hold_others(&self, chunk: ChunkPos) -> bool {
        let sheet = self.index.get(&chunk).map(|&index| &self.list[index]);
        sheet.is_none_or(|sheet| sheet.opened.is_none() || sheet.may_hold_others)
    }

    /// Writes back what changed, and wakes it. That ends the step.
    pub(crate) fn commit(
        &mut self,
        liquid: &mut Field<Liquid>,
        schedule: &mut Schedule,
        written: Written<'_>,
    ) {
        let has_others = self.open.iter().any(|&index| self.list[index].may_hold_others);
        self.open.retain(|&index| !self.list[index].changed.is_empty());
        for &index in &self.open {
            let sheet = &mut self.list[index];
            liquid.edit_plane(sheet.chunk, |plane| vector::copy_out(&sheet.rows, plane));
            sheet.may_hold_others = has_others && vector::holds_others(liquid.plane(sheet.chunk));
        }
        for index in self.open.drain(..) {
            let sheet = &mut self.list[index];
            schedule.wake_changed(sheet.chunk, &sheet.changed, liquid);
            written(sheet.chunk, &sheet.changed);
            sheet.changed = Mask::EMPTY;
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

/// A snapshot needs no buffers.
impl Clone for Sheets {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Sheets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheets").finish_non_exhaustive()
    }
}

/// Liquid and terrain together, copied in a chunk at a time as they are needed.
pub(crate) struct Workspace<'a> {
    sheets: &'a mut Sheets,
    liquid: &'a Field<Liquid>,
    blockers: Blockers<'a>,
    /// The last sheet opened, which is usually the next one wanted.
    recent: Option<(ChunkPos, usize)>,
}

impl<'a> Workspace<'a> {
    pub(crate) fn new(
        sheets: &'a mut Sheets,
        liquid: &'a Field<Liquid>,
        blockers: Blockers<'a>,
    ) -> Self {
        Self { sheets, liquid, blockers, recent: None }
    }

    pub(crate) fn sheets(&mut self) -> &mut [Sheet] {
        &mut self.sheets.list
    }

    /// The index of a chunk's sheet.
    #[inline]
    pub(crate) fn open(&mut self, chunk: ChunkPos) -> usize {
        if let Some((recent, index)) = self.recent
            && recent == chunk
        {
            return index;
        }
        let Sheets { list, index, step, .. } = &mut *self.sheets;
        let index = *index.entry(chunk).or_insert_with(|| {
            list.push(Sheet { chunk, ..Sheet::BLANK });
            list.len() - 1
        });
        if list[index].opened != Some(*step) {
            self.refresh(index);
        }
        self.recent = Some((chunk, index));
        index
    }

    /// Readies a sheet for this step. Mostly it is as the last step left it.
    fn refresh(&mut self, index: usize) {
        let sheet = &mut self.sheets.list[index];
        let blocked = (self.blockers)(sheet.chunk);
        if sheet.opened.is_none() || !(blocked ^ sheet.blocked).is_empty() {
            let plane = self.liquid.plane(sheet.chunk);
            vector::copy_in(plane, &blocked, &mut sheet.rows);
            (sheet.blocked, sheet.may_hold_others) = (blocked, vector::holds_others(plane));
        }
        sheet.opened = Some(self.sheets.step);
        self.sheets.open.push(index);
    }

    /// The cells of a chunk that liquid cannot enter.
    #[inline]
    pub(crate) fn blocked(&mut self, chunk: ChunkPos) -> &Mask {
        let index = self.open(chunk);
        &self.sheets.list[index].blocked
    }

    /// A cell's liquid. A blocked cell has no kind.
    #[inline]
    fn get(&mut self, cell: CellPos) -> Liquid {
        let (sheet, local) = (self.open(cell.chunk()), cell.local());
        Liquid(self.sheets.list[sheet].rows[local.y()][local.x() + 1])
    }

    /// The kind in a cell, unless it is dry or blocked.
    pub(crate) fn kind_at(&mut self, cell: CellPos) -> Option<LiquidKind> {
        self.get(cell).kind()
    }

    /// The amount in a cell, if it is open to `kind`.
    #[inline]
    pub(crate) fn amount_at(&mut self, cell: CellPos, kind: LiquidKind) -> Option<u8> {
        self.get(cell).open_to(kind)
    }

    /// Writes a cell that is not blocked.
    #[inline]
    pub(crate) fn set(&mut self, cell: CellPos, liquid: Liquid) {
        let (sheet, local) = (self.open(cell.chunk()), cell.local());
        let sheet = &mut self.sheets.list[sheet];
        if std::mem::replace(&mut sheet.rows[local.y()][local.x() + 1], liquid.0) != liquid.0 {
            sheet.changed.set(local, true);
        }
    }
}
