//! Straight lines between cells, for paths at any angle.

use super::grid::Grid;
use crate::cost::{FLAG_BITS, STRAIGHT};
use crate::moves::{WAYS, offset_between, ways_in};
use crate::{CellCost, Cost, Path};
use tilewright_grid::CellPos;

/// The most columns or rows that one line crosses.
const MAX_LINE: u64 = 1 << 18;

impl Grid {
    /// The cost of the cell that a step enters, and the step's length, if one may step between two cells.
    fn step(&self, from: CellPos, to: CellPos) -> Option<(CellCost, u64)> {
        let steps =
            self.moves.allowed(self.chunk(self.slot_of(from.chunk())).open_around(from.local()));
        let way = ways_in(steps).find(|&way| from.offset(WAYS[way][0], WAYS[way][1]) == to)?;
        Some((self.cost_at(to)?, self.moves.length(way)))
    }

    pub(super) fn leads_to(&self, from: CellPos, to: CellPos) -> bool {
        self.step(from, to).is_some()
            || self.links.cost(from, to).is_some()
            || self.is_line_free(from, to, CellCost::MAX)
    }

    /// Whether a walker that fills a cell can go straight from one to another, and touch only open
    /// cells that cost no more than `most` after the first.
    fn is_line_free(&self, from: CellPos, to: CellPos, most: CellCost) -> bool {
        let [dx, dy] = offset_between(from, to);
        let is_steep = dy.abs() > dx.abs();
        let [long, short] = if is_steep { [dy, dx] } else { [dx, dy] };
        let (length, width) = (long.unsigned_abs(), short.unsigned_abs());
        let is_free = |along: u64, aside: u64| {
            let (along, aside) =
                (along as i32 * long.signum() as i32, aside as i32 * short.signum() as i32);
            let cell = if is_steep { from.offset(aside, along) } else { from.offset(along, aside) };
            cell == from || self.cost_at(cell).is_some_and(|cost| cost <= most)
        };
        // It is in a column from when it leaves the middle of the one before until it is in that of the next.
        let is_column_free = |along: u64| {
            let (first, last) = (
                along.saturating_sub(1) * width / length,
                ((along + 1).min(length) * width).div_ceil(length),
            );
            (first..=last).all(|aside| is_free(along, aside))
        };
        length == 0 || length <= MAX_LINE && (0..=length).all(is_column_free)
    }

    /// Leaves out the cells that a straight line can stand for. Lines keep to cells that cost no more
    /// than those that they replace, and count at the cost of those.
    pub(super) fn straighten(&self, path: &mut Path) {
        let (cells, mut total) = (&mut path.cells, 0);
        let walked = |pair: &[CellPos]| {
            let (cost, length) = self.step(pair[0], pair[1])?;
            self.links
                .cost(pair[0], pair[1])
                .is_none_or(|link| link.0 >= cost.times(length))
                .then_some(cost)
        };
        let (mut kept, mut start, mut same_until) = (0, 0, 0);
        while start + 1 < cells.len() {
            let (from, mut end) = (cells[start], start + 1);
            if let Some(cost) = walked(&cells[start..]) {
                if same_until <= start {
                    same_until = start
                        + cells[start..]
                            .windows(2)
                            .take_while(|pair| walked(pair) == Some(cost))
                            .count();
                }
                end = furthest(end, same_until, |end| self.is_line_free(from, cells[end], cost));
                let squared = self.moves.squared(offset_between(from, cells[end]));
                total += cost.times(
                    ((squared * u128::from(STRAIGHT >> FLAG_BITS).pow(2)).isqrt() as u64)
                        << FLAG_BITS,
                );
            } else {
                total += self.links.cost(from, cells[end]).unwrap_or_default().0;
            }
            (kept, start) = (kept + 1, end);
            cells[kept] = cells[end];
        }
        cells.truncate(kept + 1);
        path.cost = Cost(total).min(path.cost);
    }
}

/// A high number from `good` to `most` that passes a test, found in few tries. `good` counts as passing.
fn furthest(mut good: usize, most: usize, passes: impl Fn(usize) -> bool) -> usize {
    let (mut stride, mut is_growing) = (1, true);
    while stride > 0 && good < most {
        let next = (good + stride).min(most);
        if passes(next) {
            good = next;
        } else {
            is_growing = false;
        }
        stride = if is_growing { stride * 2 } else { stride / 2 };
    }
    good
}
