//! One step, from start to end.

use crate::buffers::Buffers;
use crate::cell_set::{Batch, CellSet};
use crate::editing::Editing;
use crate::limits::MAX_BUDGET;
use crate::liquid::KindSet;
use crate::surroundings::{Blockers, InWorld, Surroundings};
use crate::workspace::Workspace;
use crate::{Liquid, LiquidError, LiquidGrid, LiquidKind, StepReport, flow, level, vector};
use std::mem;
use tilewright_grid::{ChunkPos, Mask, Side};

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
    /// tops itself up from the liquid lying on it.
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
    pub fn check(&self) -> Result<(), LiquidError> {
        (1..=MAX_BUDGET)
            .contains(&self.budget)
            .then_some(())
            .ok_or(LiquidError::Budget { found: self.budget })
    }
}

impl LiquidGrid {
    /// Advances one step, among the cells that `blockers` gives; see [`Surroundings::blockers`].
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

    /// [`step`](Self::step), for terrain that reacts or wants to know what has changed.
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
            Editing::new(self, surroundings, &mut report).push_out();
        }
        self.note_stirred();
        let [pressed, drying] = [
            self.liquids.among(self.kinds_held, |kind| kind.pressure),
            self.liquids.among(self.kinds_held, |kind| kind.evaporation > 0),
        ];
        let needs_served = options.level
            || self.kinds_held.has_several()
            || pressed.with(drying) != KindSet::default();

        let (Buffers { batches, reaches, .. }, blockers) =
            (&mut self.buffers, &mut |chunk| surroundings.blockers(chunk));
        let batches = self.schedule.take_turns(
            (&self.cells, &self.copies, &self.liquids),
            options.budget,
            batches,
        );
        report.served = batches.iter().map(Batch::len).sum::<u64>() as u32;
        let mut workspace = Workspace::new(&mut self.copies, &self.cells, blockers);
        batches.iter().for_each(|batch| flow::serve(batch, &mut workspace, reaches));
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

        let mut editing = Editing::new(self, surroundings, &mut report);
        if editing.grid.kinds_held.has_several() {
            editing.layer(&served);
        }
        // By name, so that the order of their definitions does not show.
        let mut pressed: Vec<_> = pressed
            .kinds()
            .filter(|&kind| editing.grid.liquids.is_due(kind, editing.grid.schedule.step))
            .collect();
        pressed.sort_by_key(|&kind| editing.grid.liquids.name(kind));
        pressed.into_iter().for_each(|kind| editing.equalize(kind, &served));
        editing.evaporate(drying, &served);
        editing.run_reactions();
        drop(editing);

        self.schedule.tidy(&self.cells);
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

impl Editing<'_> {
    /// Empties the woken cells that are blocked.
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
                all | vector::cells_of(self.grid.cells.plane(chunk), kind)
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
