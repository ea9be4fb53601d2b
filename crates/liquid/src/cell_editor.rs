//! Reading and writing single cells during a step. This is slower than working on copies of whole
//! chunks, so only the phases that are rarely needed use it.

use crate::{Liquid, LiquidGrid, LiquidKind, StepReport, Surroundings};
use rustc_hash::FxHashMap;
use tilewright_grid::{CellPos, ChunkPos, Mask};

/// Edits a grid cell by cell, and tells the surroundings which cells it has written.
pub(crate) struct CellEditor<'a> {
    pub(crate) grid: &'a mut LiquidGrid,
    pub(crate) surroundings: &'a mut dyn Surroundings,
    pub(crate) report: &'a mut StepReport,
    blockers: FxHashMap<ChunkPos, Mask>,
    /// The chunk that was written last, and those of its written cells that the surroundings have
    /// not been told of yet.
    written: (ChunkPos, Mask),
}

impl<'a> CellEditor<'a> {
    pub(crate) fn new(
        grid: &'a mut LiquidGrid,
        surroundings: &'a mut dyn Surroundings,
        report: &'a mut StepReport,
    ) -> CellEditor<'a> {
        CellEditor {
            grid,
            surroundings,
            report,
            blockers: FxHashMap::default(),
            written: Default::default(),
        }
    }

    #[inline]
    pub(crate) fn get(&self, cell: CellPos) -> Liquid {
        self.grid.get(cell)
    }

    pub(crate) fn set(&mut self, cell: CellPos, liquid: Liquid) {
        if self.get(cell) != liquid {
            self.grid.set(cell, liquid);
            if self.written.0 != cell.chunk() {
                self.report_written();
            }
            self.written.0 = cell.chunk();
            self.written.1.set(cell.local(), true);
        }
    }

    fn report_written(&mut self) {
        if !self.written.1.is_empty() {
            self.surroundings.written(self.written.0, &std::mem::take(&mut self.written.1));
        }
    }

    #[inline]
    pub(crate) fn blocked_cells(&mut self, chunk: ChunkPos) -> &Mask {
        self.blockers.entry(chunk).or_insert_with(|| self.surroundings.blockers(chunk))
    }

    #[inline]
    pub(crate) fn is_blocked(&mut self, cell: CellPos) -> bool {
        self.blocked_cells(cell.chunk()).get(cell.local())
    }

    /// Returns the amount in a cell that `kind` can enter: one that is not blocked, and is dry or
    /// holds that kind.
    #[inline]
    pub(crate) fn amount_for(&mut self, cell: CellPos, kind: LiquidKind) -> Option<u8> {
        self.get(cell).amount_for(kind).filter(|_| !self.is_blocked(cell))
    }

    /// Moves some of a cell's liquid to one that has room for it.
    pub(crate) fn pour(&mut self, from: CellPos, to: CellPos, amount: u8) {
        let source = self.get(from);
        let Some(kind) = source.kind() else { return };
        self.set(to, Liquid::new(kind, self.get(to).amount() + amount));
        self.set(from, Liquid::new(kind, source.amount() - amount));
    }

    pub(crate) fn swap(&mut self, a: CellPos, b: CellPos) {
        let [first, second] = [a, b].map(|cell| self.get(cell));
        self.set(a, second);
        self.set(b, first);
    }

    /// Shifts the liquid in a straight line of cells by one cell toward the `dry` cell at its end.
    /// That leaves `first` empty.
    pub(crate) fn shift(&mut self, first: CellPos, mut dry: CellPos) {
        while dry != first {
            let before = dry.offset((first.x - dry.x).signum(), (first.y - dry.y).signum());
            self.swap(before, dry);
            dry = before;
        }
    }

    pub(crate) fn wake(&mut self, cell: CellPos) {
        self.grid.schedule.wake(cell, &self.grid.cells);
    }
}

impl Drop for CellEditor<'_> {
    fn drop(&mut self) {
        self.report_written();
    }
}
