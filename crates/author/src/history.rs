use crate::patch::Patch;
use tilewright_world::LiveMap;

/// What one undo step has changed.
#[derive(Debug)]
pub(crate) enum Change {
    Cells(Patch),
    /// A step that replaced the whole map, as a change to its size, layers or terrains does. Each
    /// edit under LDtk's rules, or of a layer with free tiles, is such a step too. This holds the map that is not current, which undo and redo swap with the current one. The two
    /// share the cells that did not move.
    Whole(Box<LiveMap>),
}

#[derive(Debug)]
struct Step {
    /// Identifies the state after this step. The state before any step is 0.
    serial: u64,
    change: Change,
}

/// The steps that can be undone and redone, and which of their states is on disk.
#[derive(Debug, Default)]
pub(crate) struct History {
    steps: Vec<Step>,
    /// The number of steps that are applied. Those after them can be redone.
    done: usize,
    /// The serial of the newest step. None is used twice, even after its step has been discarded.
    last_serial: u64,
    /// The serial of the state that is on disk.
    saved_serial: u64,
}

impl History {
    pub(crate) fn push(&mut self, change: Change) {
        self.steps.truncate(self.done);
        self.last_serial += 1;
        self.steps.push(Step { serial: self.last_serial, change });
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

    pub(crate) fn is_saved(&self) -> bool {
        self.saved_serial == self.serial()
    }

    pub(crate) fn mark_saved(&mut self) {
        self.saved_serial = self.serial();
    }

    fn serial(&self) -> u64 {
        self.steps[..self.done].last().map_or(0, |step| step.serial)
    }
}
