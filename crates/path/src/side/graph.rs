//! Lists the cells that one step may lead to or from, so that a search can run on a side view.

use super::{SideCell, SideNavigator};
use crate::search::{ActiveSearch, Graph, Node};
use crate::{Beyond, CellCost};
use std::ops::RangeInclusive;
use tilewright_grid::{CellPos, ChunkPos};

impl SideNavigator {
    fn columns_near(&self, cell: CellPos) -> RangeInclusive<i32> {
        let reach = self.options.jump_reach.max(1) as i32;
        cell.x - reach..=cell.x + reach
    }

    /// The first row of a column that is not empty, starting two rows above or below `cell`. No
    /// fall gets past that row. `direction` is 1 for down, and -1 for up.
    fn first_blocked_row(&self, cell: CellPos, direction: i32) -> i32 {
        let is_empty = |cell| match self.cell(cell) {
            SideCell::Absent => self.options.beyond != Beyond::NotLoaded,
            other => matches!(other, SideCell::Air(_)),
        };
        let most = self.options.max_fall as i32 + 2;
        cell.y
            + direction
                * (2..most).find(|rows| !is_empty(cell.offset(0, direction * rows))).unwrap_or(most)
    }

    /// The rows of a column that a step from a cell may end in.
    fn rows_after(&self, cell: CellPos, x: i32) -> RangeInclusive<i32> {
        cell.y - self.options.jump_height.max(1) as i32 - 1
            ..=self.first_blocked_row(CellPos::new(x, cell.y), 1)
    }

    /// The rows that a step to a cell may start in.
    fn rows_before(&self, cell: CellPos) -> RangeInclusive<i32> {
        self.first_blocked_row(cell, -1) - 1..=cell.y + self.options.jump_height.max(1) as i32 + 1
    }

    /// Whether a step from a cell may end where nothing is loaded.
    pub(super) fn is_near_unloaded(&self, cell: CellPos) -> bool {
        let is_absent =
            |x| self.rows_after(cell, x).any(|y| self.cell(CellPos::new(x, y)) == SideCell::Absent);
        self.options.beyond == Beyond::NotLoaded && self.columns_near(cell).any(is_absent)
    }
}

impl Graph for SideNavigator {
    fn cheapest(&self) -> CellCost {
        self.low_costs.keys().next().copied().unwrap_or_default()
    }

    fn slot(&self, _: ChunkPos) -> u32 {
        0
    }

    /// Nobody stands in empty air, so a search ends where the floors do.
    fn is_endless(&self, _: u32) -> bool {
        false
    }

    fn expand<const BACK: bool>(
        &self,
        search: &mut ActiveSearch<'_, Self, BACK>,
        node: Node,
        cost: u64,
    ) {
        let cell = search.cell(node);
        let Some(own) = self.footing(cell) else { return };
        let rows_before = BACK.then(|| self.rows_before(cell));
        let near = self.columns_near(cell).flat_map(|x| {
            rows_before
                .clone()
                .unwrap_or_else(|| self.rows_after(cell, x))
                .map(move |y| CellPos::new(x, y))
        });
        for other in near
            .chain(self.links.from(cell).map(|(to, _)| to))
            .filter_map(|near| self.footing(near))
        {
            if let Some(step) =
                if BACK { self.step_between(other, own) } else { self.step_between(own, other) }
            {
                search.offer_hop(cell, other.cell, cost + step.cost.0);
            }
        }
    }
}
