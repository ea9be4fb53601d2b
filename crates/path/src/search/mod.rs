//! What the searches of both navigators share.

mod estimate;
mod field;
mod flood;
mod frontier;
mod pages;

pub(crate) use estimate::Estimate;
pub use field::FlowField;
pub(crate) use flood::{ActiveSearch, Flood, Graph};
pub(crate) use frontier::Frontier;
pub(crate) use pages::Node;

use crate::top::Jumps;
use crate::{Cost, Step};
use tilewright_grid::CellPos;

/// How to search. Start from the default and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathOptions {
    /// The most cells that the search may visit. On endless open ground it also gives up after
    /// about a hundred thousand empty cells in a line.
    pub budget: Option<u32>,
    /// Whether a search that cannot reach the goal returns a path to the nearest cell that it can
    /// reach.
    pub nearest: bool,
    /// Whether the path has only the cells where it turns, joined by lines at any angle. A
    /// [`SideNavigator`](crate::SideNavigator) ignores it.
    pub any_angle: bool,
}

impl PathOptions {
    pub(crate) fn cell_budget(self) -> u64 {
        self.budget.map_or(u64::MAX, u64::from)
    }
}

/// A route from one cell to another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    pub(crate) cells: Vec<CellPos>,
    pub(crate) steps: Vec<Step>,
    pub(crate) cost: Cost,
}

impl Path {
    /// The path's cells, including both ends.
    pub fn cells(&self) -> &[CellPos] {
        &self.cells
    }

    /// For a path in a side view, how to get from each cell to the next. It is empty for other
    /// paths.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The path's total cost.
    pub fn cost(&self) -> Cost {
        self.cost
    }
}

/// The working memory of a search, and its last path. Keep one for each thread: a search then
/// allocates only if it is the largest so far.
#[derive(Debug, Default)]
pub struct Search {
    pub(crate) flood: Flood,
    pub(crate) jumps: Jumps,
    pub(crate) estimate: Estimate,
    pub(crate) path: Path,
}

impl Search {
    /// A search that has no memory yet.
    pub fn new() -> Search {
        Search::default()
    }
}
