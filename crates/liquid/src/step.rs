//! One step, from start to end.

use crate::cell_set::Batch;
use crate::vector::Kinds;
use crate::workspace::{Blockers, Workspace, Written};
use crate::{Liquid, LiquidGrid, LiquidKind, flow, level};
use rustc_hash::FxHashMap;
use tilewright_grid::{CellPos, ChunkPos, Halo, Mask, Side};

const MAX_BUDGET: u32 = 10_000_000;

/// How a step runs. Start from the default and set fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepOptions {
    /// The most cells to serve, from 1 to 10,000,000. The default is 20,000.
    ///
    /// The rest wait, and each is served before any cell is served again, on a step when its kind
    /// is due. A cell whose kind is not due costs nothing.
    pub budget: u32,
    /// Whether pools come to rest flat within one unit, as they do by default. Without it they
    /// may rest on a slope of one unit a cell.
    ///
    /// After movement, each horizontal run of cells that cannot fall, and that holds a served
    /// cell, shares its liquid evenly with the open cell at either end. A run that is flat already
    /// tops itself up from the liquid lying on it. Nothing ever climbs.
    ///
    /// A run costs its length from what the served cells have left of the budget. Once that is used
    /// up the other runs wait, but a step always levels one.
    pub level: bool,
}

impl Default for StepOptions {
    fn default() -> Self {
        Self { budget: 20_000, level: true }
    }
}

impl StepOptions {
    /// Refuses options that a step would refuse.
    pub fn check(&self) -> Result<(), BudgetError> {
        (1..=MAX_BUDGET)
            .contains(&self.budget)
            .then_some(())
            .ok_or(BudgetError { found: self.budget })
    }
}

/// A [`StepOptions::budget`] that is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`budget` must be in 1..={MAX_BUDGET}, found {found}")]
pub struct BudgetError {
    found: u32,
}

/// What a step did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepReport {
    /// The cells that had their turn.
    pub served: u32,
    /// The wet cells that are still active. At 0, nothing moves until something is woken.
    pub active: u64,
    /// The cells whose lava met water and is gone, sorted by x and then y.
    pub hardened: Vec<CellPos>,
    /// The units of liquid that were in blocked cells and found no room next to them.
    pub lost: u64,
}

/// Working memory, which a snapshot does not copy.
#[derive(Debug, Default)]
pub(crate) struct Buffers {
    batches: Vec<Batch>,
    reaches: Vec<flow::Reach>,
    /// The chunks that were active in this step and may hold lava.
    stirred: Vec<ChunkPos>,
}

impl Clone for Buffers {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl LiquidGrid {
    /// Advances one step. `blockers` gives the cells of a chunk that liquid cannot enter, which
    /// should include those outside the map. It may be asked for a chunk again, and is not asked
    /// at all while the liquid rests.
    ///
    /// 1. Woken liquid in a blocked cell is pushed down, left, right and up, as far as those cells
    ///    have room.
    /// 2. Active cells whose kind is due are served, bottom row first, left to right. A cell
    ///    falls as far as the cell below has room, then shares evenly with the sides that hold at
    ///    least 2 less, and keeps the remainder.
    /// 3. Pools are levelled, if [`StepOptions::level`] is set.
    /// 4. Lava with water on any of its four sides is removed and reported.
    ///
    /// A cell that changes wakes itself and its four neighbours for the next step.
    ///
    /// # Errors
    /// If the budget is out of range. Nothing has changed then.
    pub fn step(
        &mut self,
        blockers: impl FnMut(ChunkPos) -> Mask,
        options: &StepOptions,
    ) -> Result<StepReport, BudgetError> {
        self.step_reporting(blockers, options, |_, _| {})
    }

    /// [`step`](Self::step), which also tells `written` of the cells whose liquid it replaced.
    /// A chunk may come more than once, and so may a cell that ends as it began.
    pub fn step_reporting(
        &mut self,
        mut blockers: impl FnMut(ChunkPos) -> Mask,
        options: &StepOptions,
        mut written: impl FnMut(ChunkPos, &Mask),
    ) -> Result<StepReport, BudgetError> {
        options.check()?;
        let mut within_world =
            |chunk: ChunkPos| if chunk.is_in_world() { blockers(chunk) } else { Mask::FULL };
        Ok(self.advance(&mut within_world, options, &mut written))
    }

    fn advance(
        &mut self,
        blockers: Blockers<'_>,
        options: &StepOptions,
        written: Written<'_>,
    ) -> StepReport {
        self.schedule.count_step();
        if self.schedule.is_idle() {
            return StepReport::default();
        }
        let lost = self.push_out(blockers, written);
        self.note_stirred();

        let Buffers { batches, reaches, .. } = &mut self.buffers;
        let batches =
            self.schedule.take_turns((&self.cells, &self.sheets), options.budget, batches);
        let served = batches.iter().map(Batch::len).sum::<u64>() as u32;
        let mut workspace = Workspace::new(&mut self.sheets, &self.cells, blockers);
        batches.iter().for_each(|batch| flow::serve(batch, &mut workspace, reaches));
        let spare = options.budget - served;
        let waiting =
            if options.level { level::level(batches, spare, &mut workspace) } else { Vec::new() };
        self.sheets.commit(&mut self.cells, &mut self.schedule, written);
        waiting.into_iter().for_each(|cell| self.schedule.wake(cell, &self.cells));

        self.note_stirred();
        let hardened = self.harden(written);

        self.schedule.tidy(&self.cells);
        if self.schedule.is_idle() {
            (self.sheets, self.buffers) = Default::default();
        }
        StepReport { served, active: self.schedule.len(), hardened, lost }
    }

    fn set_reporting(&mut self, cell: CellPos, liquid: Liquid, written: Written<'_>) {
        if self.get(cell) != liquid {
            self.set(cell, liquid);
            written(cell.chunk(), &Mask::of_cell(cell.local()));
        }
    }

    fn note_stirred(&mut self) {
        let woken = self.schedule.woken.chunks().map(|(chunk, _)| chunk);
        self.buffers.stirred.extend(woken.filter(|&chunk| self.sheets.may_hold_slow(chunk)));
    }

    /// Empties the woken cells that are blocked, and returns the amount that had nowhere to go.
    fn push_out(&mut self, blockers: Blockers<'_>, written: Written<'_>) -> u64 {
        let mut workspace = Workspace::new(&mut self.sheets, &self.cells, &mut *blockers);
        if self
            .schedule
            .woken
            .chunks()
            .all(|(at, cells)| (*cells & *workspace.blocked(at)).is_empty())
        {
            return 0;
        }
        let trapped = Batch::select(&self.schedule.woken, &mut *blockers);
        let mut terrain = FxHashMap::default();
        let mut lost = 0;
        for cell in trapped.cells() {
            let liquid = self.get(cell);
            let Some(kind) = liquid.kind() else { continue };
            let mut left = liquid.amount();
            for to in [Side::Down, Side::Left, Side::Right, Side::Up].map(|s| cell.neighbor(s)) {
                let blocked = terrain.entry(to.chunk()).or_insert_with(|| blockers(to.chunk()));
                if let Some(held) = self.get(to).open_to(kind)
                    && !blocked.get(to.local())
                {
                    let moved = left.min(u8::MAX - held);
                    self.set_reporting(to, Liquid::new(kind, held + moved), written);
                    left -= moved;
                }
            }
            self.set_reporting(cell, Liquid::NONE, written);
            lost += u64::from(left);
        }
        lost
    }

    /// Removes the lava that touches water. Whatever brought the two together woke the lava, so
    /// it lies in one of the stirred chunks.
    fn harden(&mut self, written: Written<'_>) -> Vec<CellPos> {
        let kinds = |chunk| Kinds::of(self.cells.plane(chunk));
        let mut hardened = Vec::new();
        self.buffers.stirred.sort_unstable();
        self.buffers.stirred.dedup();
        for chunk in self.buffers.stirred.drain(..) {
            let own = kinds(chunk);
            let lava = own.cells(LiquidKind::Lava);
            if lava.is_empty() {
                continue;
            }
            let is_touched =
                |next| Side::ALL.iter().any(|&s| chunk.neighbor(s) == next && lava.touches(s));
            let water = Halo::gather(chunk, |next| match next {
                _ if next == chunk => own.cells(LiquidKind::Water),
                _ if is_touched(next) => kinds(next).cells(LiquidKind::Water),
                _ => Mask::EMPTY,
            });
            let wetted = Side::ALL.iter().fold(Mask::EMPTY, |all, &side| all | water.beside(side));
            let cells = lava & wetted;
            if !cells.is_empty() {
                hardened.extend(cells.cells().map(|local| chunk.cell(local)));
                written(chunk, &cells);
            }
        }
        hardened.sort_unstable_by_key(|cell| (cell.x, cell.y));
        hardened.iter().for_each(|&cell| self.set(cell, Liquid::NONE));
        hardened
    }
}
