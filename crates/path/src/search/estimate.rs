//! The heuristic of A*. It is never above the real cost from a cell to the goal, and no step lowers
//! it by more than the step's own cost.

use crate::CellCost;
use crate::links::Links;
use crate::moves::{Moves, offset_between};
use tilewright_grid::{CellPos, CellRect};

/// The most shortcut entrances that are kept apart. If there are more, one rectangle stands for
/// them all.
const MAX_ENTRANCES: usize = 8;

#[derive(Debug)]
pub(crate) struct Estimate {
    moves: Moves,
    cheapest: CellCost,
    pub(crate) goal: CellPos,
    /// The starts of the *shortcuts*: links that cost less than the distance between their ends.
    entrances: Vec<CellRect>,
    /// A lower bound on the cost from the start of any shortcut to the goal.
    after_entrance: u64,
}

impl Default for Estimate {
    fn default() -> Estimate {
        let (cheapest, goal, entrances, after_entrance) = Default::default();
        Estimate { moves: Moves::Eight, cheapest, goal, entrances, after_entrance }
    }
}

impl Estimate {
    pub(crate) fn aim(&mut self, goal: CellPos, moves: Moves, cheapest: CellCost, links: &Links) {
        (self.goal, self.moves, self.cheapest, self.after_entrance) =
            (goal, moves, cheapest, u64::MAX);
        self.entrances.clear();
        for ([from, to], cost) in links.all() {
            if cost.0 < self.between(from, to) {
                self.after_entrance = self.after_entrance.min(cost.0 + self.between(to, goal));
                self.entrances.push(CellRect::of_cell(from));
            }
        }
        if self.entrances.len() > MAX_ENTRANCES {
            let all = self.entrances.drain(..).fold(CellRect::default(), CellRect::union);
            self.entrances.push(all);
        }
    }

    #[inline]
    fn between(&self, from: CellPos, to: CellPos) -> u64 {
        self.cheapest.times(self.moves.distance(offset_between(from, to)))
    }

    #[inline(always)]
    pub(crate) fn from(&self, cell: CellPos) -> u64 {
        let direct = self.between(cell, self.goal);
        if self.entrances.is_empty() { direct } else { direct.min(self.by_shortcut(cell)) }
    }

    #[inline(never)]
    fn by_shortcut(&self, cell: CellPos) -> u64 {
        let to_entrance = |rect: &CellRect| {
            let (columns, rows) = (rect.columns(), rect.rows());
            let [x, y] = [
                cell.x.clamp(columns.start, columns.end - 1),
                cell.y.clamp(rows.start, rows.end - 1),
            ];
            self.between(cell, CellPos::new(x, y))
        };
        self.entrances.iter().map(to_entrance).min().unwrap_or(0) + self.after_entrance
    }

    /// A key that sorts the cells which a search has reached, with the one nearest to the goal
    /// first.
    pub(crate) fn nearness(&self, cell: CellPos, cost: u64) -> impl Ord + use<> {
        (self.moves.squared(offset_between(cell, self.goal)), cost, cell)
    }
}
