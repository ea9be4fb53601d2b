//! One step, from start to end.

use crate::buffers::Buffers;
use crate::cell_editor::CellEditor;
use crate::cell_set::{Batch, CellSet};
use crate::limits::MAX_BUDGET;
use crate::liquid::KindSet;
use crate::surroundings::{Blockers, InWorld, Surroundings};
use crate::workspace::Workspace;
use crate::{Liquid, LiquidError, LiquidGrid, StepReport, flow, level, simd};
use std::mem;
use tilewright_grid::{ChunkPos, Mask, Side};

/// How a step runs. Start from the default and set fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepOptions {
    /// The most cells to serve, from 1 to 10,000,000. The default is 20,000.
    ///
    /// Cells over the budget wait, and each is served before any cell is served again, in a step
    /// when its kind is due. A cell whose kind is not due costs nothing.
    pub budget: u32,
    /// Whether pools come to rest flat within one unit, as they do by default. Without it they
    /// may rest on a slope of one unit a cell.
    ///
    /// After movement, each horizontal run of cells that cannot fall, and that holds a served
    /// cell, shares its liquid evenly with the open cell at either end. A run that is flat already
    /// tops itself up from the liquid lying on it.
    ///
    /// Each run's length counts against the part of the budget that the served cells have left
    /// over. Once that is used up the other runs wait, but a step always levels at least one.
    pub level: bool,
}

impl Default for StepOptions {
    fn default() -> Self {
        Self { budget: 20_000, level: true }
    }
}

impl StepOptions {
    /// Refuses options that a step would refuse.
    pub fn check(&self) -> Result<(), LiquidError> {
        (1..=MAX_BUDGET)
            .contains(&self.budget)
            .then_some(())
            .ok_or(LiquidError::Budget { found: self.budget })
    }
}

impl LiquidGrid {
    /// Advances the liquid by one step. `blockers` gives the cells of a chunk that liquid cannot
    /// enter; see [`Surroundings::blockers`].
    ///
    /// 1. Woken liquid in a blocked cell is pushed down, left, right and up, as far as those cells
    ///    have room.
    /// 2. Active cells whose kind is due are served, bottom row first, left to right. A cell
    ///    falls as far as the cell below has room, then shares evenly with the sides that hold at
    ///    least 2 less, and keeps the remainder.
    /// 3. Pools are levelled, if [`StepOptions::level`] is set.
    /// 4. Where kinds meet, the denser sinks, and a smaller amount is pushed aside or up.
    /// 5. Kinds with pressure move toward one level, and films of those that evaporate dry up.
    /// 6. The reactions run, in their order.
    ///
    /// A cell that changes wakes itself and its four neighbours for the next step.
    ///
    /// # Errors
    /// If the budget is out of range. Nothing has changed then.
    pub fn step(
        &mut self,
        blockers: impl FnMut(ChunkPos) -> Mask,
        options: &StepOptions,
    ) -> Result<StepReport, LiquidError> {
        self.step_in(&mut Blockers(blockers), options)
    }

    /// Does what [`step`](Self::step) does, with terrain that can react or that needs to know which
    /// cells have changed.
    pub fn step_in(
        &mut self,
        surroundings: &mut impl Surroundings,
        options: &StepOptions,
    ) -> Result<StepReport, LiquidError> {
        options.check()?;
        self.schedule.count_step();
        if mem::replace(&mut self.schedule.rules, self.liquids.fingerprint()) != self.schedule.rules
        {
            self.wake_all();
        }
        Ok(if self.schedule.is_idle() {
            StepReport::default()
        } else {
            self.advance(&mut InWorld(surroundings), options)
        })
    }

    fn advance(
        &mut self,
        surroundings: &mut dyn Surroundings,
        options: &StepOptions,
    ) -> StepReport {
        let mut report = StepReport::default();
        if self.has_trapped_cells(surroundings) {
            CellEditor::new(self, surroundings, &mut report).push_out();
        }
        self.collect_reacting_chunks();
        let [pressurized, drying] = [
            self.liquids.filter_kinds(self.kinds_held, |kind| kind.pressure),
            self.liquids.filter_kinds(self.kinds_held, |kind| kind.evaporation > 0),
        ];
        let needs_served = options.level
            || self.kinds_held.has_several()
            || pressurized.with(drying) != KindSet::default();

        let (Buffers { batches, neighborhoods, .. }, blockers) =
            (&mut self.buffers, &mut |chunk| surroundings.blockers(chunk));
        let batches = self.schedule.take_batches(
            (&self.cells, &self.copies, &self.liquids),
            options.budget,
            batches,
        );
        report.served = batches.iter().map(Batch::len).sum::<u64>() as u32;
        let mut workspace = Workspace::new(&mut self.copies, &self.cells, blockers);
        batches.iter().for_each(|batch| flow::serve(batch, &mut workspace, neighborhoods));
        let (served, spare) = (
            CellSet::of_batches(if needs_served { batches } else { &[] }),
            options.budget - report.served,
        );
        let waiting =
            if options.level { level::level(&served, spare, &mut workspace) } else { Vec::new() };
        self.copies.commit(&mut self.cells, |chunk, changed, liquid| {
            self.schedule.wake_changed(chunk, changed, liquid);
            surroundings.written(chunk, changed);
        });
        waiting.into_iter().for_each(|cell| self.schedule.wake(cell, &self.cells));

        let mut editor = CellEditor::new(self, surroundings, &mut report);
        if editor.grid.kinds_held.has_several() {
            editor.sort_by_density(&served);
        }
        // Kinds go in order of their names, so that the result does not depend on the order in
        // which they were defined.
        let mut pressurized: Vec<_> = pressurized
            .kinds()
            .filter(|&kind| editor.grid.liquids.is_due(kind, editor.grid.schedule.step))
            .collect();
        pressurized.sort_by_key(|&kind| editor.grid.liquids.name(kind));
        pressurized.into_iter().for_each(|kind| editor.equalize(kind, &served));
        editor.evaporate(drying, &served);
        editor.run_reactions();
        drop(editor);

        self.schedule.prune(&self.cells);
        if self.schedule.is_idle() {
            (self.copies, self.buffers) = Default::default();
        }
        StepReport { active: self.schedule.len(), ..report }
    }

    fn has_trapped_cells(&mut self, surroundings: &mut dyn Surroundings) -> bool {
        let blockers = &mut |chunk| surroundings.blockers(chunk);
        let mut workspace = Workspace::new(&mut self.copies, &self.cells, blockers);
        self.schedule
            .woken
            .chunks()
            .any(|(at, cells)| !(*cells & *workspace.blocked(at)).is_empty())
    }
}

impl CellEditor<'_> {
    /// Pushes the liquid out of woken cells that are blocked. Whatever finds no room next to them
    /// is lost.
    fn push_out(&mut self) {
        for cell in
            Batch::select(&self.grid.schedule.woken, |chunk| self.surroundings.blockers(chunk))
                .cells()
        {
            let Some(kind) = self.get(cell).kind() else { continue };
            for to in
                [Side::Down, Side::Left, Side::Right, Side::Up].map(|side| cell.neighbor(side))
            {
                if let Some(held) = self.amount_for(to, kind) {
                    self.pour(cell, to, self.get(cell).amount().min(u8::MAX - held));
                }
            }
            if let lost @ 1.. = u64::from(self.get(cell).amount()) {
                self.set(cell, Liquid::NONE);
                self.report.lost += lost;
                self.report.balance_of(kind).lost += lost;
            }
        }
    }

    fn evaporate(&mut self, kinds: KindSet, served: &CellSet) {
        let cells_in = |chunk| {
            kinds.kinds().fold(Mask::EMPTY, |all, kind| {
                all | simd::cells_of(self.grid.cells.plane(chunk), kind)
            })
        };
        for cell in (kinds != KindSet::default())
            .then(|| Batch::select(served, cells_in))
            .iter()
            .flat_map(Batch::cells)
        {
            let film = self.get(cell);
            if let Some(kind) = film
                .kind()
                .filter(|&kind| film.amount() <= self.grid.liquids.properties(kind).evaporation)
                && self.get(cell.neighbor(Side::Up)) == Liquid::NONE
                && self.is_blocked(cell.neighbor(Side::Down))
            {
                self.set(cell, Liquid::NONE);
                self.report.balance_of(kind).evaporated += u64::from(film.amount());
            }
        }
    }
}
