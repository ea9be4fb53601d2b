use crate::{LiquidKind, Reacted};
use tilewright_grid::CellPos;

/// What a step did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepReport {
    /// The cells that had their turn.
    pub served: u32,
    /// The wet cells that are still active. At 0, nothing moves until something is woken.
    pub active: u64,
    /// The cells that the reaction between lava and water has emptied, sorted by x and then y.
    pub hardened: Vec<CellPos>,
    /// The units of liquid that were in blocked cells and found no room next to them.
    pub lost: u64,
    /// Every reaction that has happened, in order.
    pub reactions: Vec<Reacted>,
    /// One for each kind whose total has changed. No other has.
    pub balances: Vec<Balance>,
}

/// Why the total of one kind has changed in a step, in units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Balance {
    /// The kind.
    pub kind: LiquidKind,
    /// What was in blocked cells, and found no room next to them.
    pub lost: u64,
    /// What has dried up.
    pub evaporated: u64,
    /// What reactions have used up.
    pub used: u64,
    /// What reactions have made.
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
