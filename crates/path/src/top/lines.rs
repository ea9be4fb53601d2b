//! Straight lines between cells, for paths at any angle.

use super::grid::Grid;
use crate::cost::{FLAG_BITS, STRAIGHT};
use crate::moves::{DIRECTIONS, directions_in, offset_between};
use crate::{CellCost, Cost, Path};
use tilewright_grid::CellPos;

/// The most columns or rows that one line crosses.
const MAX_LINE: u64 = 1 << 18;

impl Grid {
    /// If a walker can step from one cell to the other: the cost of the cell that it enters, and
    /// the step's length.
    fn step(&self, from: CellPos, to: CellPos) -> Option<(CellCost, u64)> {
        let steps =
            self.moves.allowed(self.chunk(self.slot_of(from.chunk())).open_around(from.local()));
        let direction = directions_in(steps).find(|&direction| {
            from.offset(DIRECTIONS[direction][0], DIRECTIONS[direction][1]) == to
        })?;
        Some((self.cost_at(to)?, self.moves.length(direction)))
    }

    pub(super) fn leads_to(&self, from: CellPos, to: CellPos) -> bool {
        self.step(from, to).is_some()
            || self.links.cost(from, to).is_some()
            || self.is_line_free(from, to, CellCost::MAX)
    }

    /// Whether a walker as large as a cell can go in a straight line from one cell to another.
    /// Every cell that it touches, except the first, must be open and cost no more than `most`.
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
        // The walker overlaps a column from when it leaves the middle of the previous column until
        // it reaches the middle of the next.
        let is_column_free = |along: u64| {
            let (first, last) = (
                along.saturating_sub(1) * width / length,
                ((along + 1).min(length) * width).div_ceil(length),
            );
            (first..=last).all(|aside| is_free(along, aside))
        };
        length == 0 || length <= MAX_LINE && (0..=length).all(is_column_free)
    }

    /// Removes the cells of a path that a straight line can replace. A line crosses only cells that
    /// cost no more than the cells that it replaces, and is charged at the cost of those.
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

/// Finds a high number from `good` to `most` that passes a test, in few tries. `good` is taken to
/// pass.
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
