use crate::{LiquidKind, Reacted};
use tilewright_grid::CellPos;

/// What a step did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepReport {
    /// The number of cells that the step has served, which is what its budget limits.
    pub served: u32,
    /// The number of wet cells that are still active. At 0, nothing moves until something is woken.
    pub active: u64,
    /// The cells that the reaction between lava and water has emptied, sorted by x and then y.
    pub hardened: Vec<CellPos>,
    /// The units of liquid that were in blocked cells and found no room next to them.
    pub lost: u64,
    /// Every reaction that has happened, in order.
    pub reactions: Vec<Reacted>,
    /// One entry for each kind whose total has changed. The totals of all other kinds are the same
    /// as before.
    pub balances: Vec<Balance>,
}

/// Why the total of one kind has changed in a step, in units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Balance {
    /// The kind whose total has changed.
    pub kind: LiquidKind,
    /// The units that were in blocked cells, and found no room next to them.
    pub lost: u64,
    /// The units that have dried up.
    pub evaporated: u64,
    /// The units that reactions have used up.
    pub used: u64,
    /// The units that reactions have made.
    pub made: u64,
}

impl StepReport {
    pub(crate) fn balance_of(&mut self, kind: LiquidKind) -> &mut Balance {
        match self.balances.iter().position(|balance| balance.kind == kind) {
            Some(place) => &mut self.balances[place],
            None => {
                self.balances.push_mut(Balance { kind, lost: 0, evaporated: 0, used: 0, made: 0 })
            }
        }
    }
}
