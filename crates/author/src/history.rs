use crate::patch::Patch;
use tilewright_world::LiveMap;

#[derive(Debug)]
pub(crate) enum Change {
    Cells(Patch),
    /// The map from the other side of a change to its size, layers or terrains. It shares the cells
    /// that did not move.
    Whole(Box<LiveMap>),
}

#[derive(Debug)]
struct Step {
    /// Names the state after it. The state before any step is 0.
    serial: u64,
    change: Change,
}

/// The steps that can be undone and redone, and which of their states is on disk.
#[derive(Debug, Default)]
pub(crate) struct History {
    steps: Vec<Step>,
    done: usize,
    issued: u64,
    saved: u64,
}

impl History {
    pub(crate) fn push(&mut self, change: Change) {
        self.steps.truncate(self.done);
        self.issued += 1;
        self.steps.push(Step { serial: self.issued, change });
        self.done += 1;
    }

    pub(crate) fn step_back(&mut self) -> Option<&mut Change> {
        self.done = self.done.checked_sub(1)?;
        Some(&mut self.steps[self.done].change)
    }

    pub(crate) fn step_forward(&mut self) -> Option<&mut Change> {
        let step = self.steps.get_mut(self.done)?;
        self.done += 1;
        Some(&mut step.change)
    }

    pub(crate) fn done(&self) -> usize {
        self.done
    }

    pub(crate) fn undone(&self) -> usize {
        self.steps.len() - self.done
    }

    pub(crate) fn cell_count(&self) -> u64 {
        let count = |step: &Step| match &step.change {
            Change::Cells(patch) => patch.cell_count(),
            Change::Whole(_) => 0,
        };
        self.steps.iter().map(count).sum()
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.saved == self.serial()
    }

    pub(crate) fn mark_saved(&mut self) {
        self.saved = self.serial();
    }

    fn serial(&self) -> u64 {
        self.steps[..self.done].last().map_or(0, |step| step.serial)
    }
}
