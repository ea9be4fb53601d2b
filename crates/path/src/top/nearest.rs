//! The cell of a region that is nearest to one outside it.

use super::grid::{BEYOND, Grid, offsets_around};
use super::regions::RegionId;
use crate::moves::offset_between;
use tilewright_grid::{CellPos, CellRect};

/// A cell that may be the nearest. Of two, the better sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    squared_to_goal: u128,
    squared_to_start: u128,
    cell: CellPos,
}

impl Grid {
    /// The cell of a region that is nearest to `goal`. A tie goes to the cell nearest to `start`,
    /// which must be in the region.
    pub(super) fn nearest_in(&self, region: RegionId, start: CellPos, goal: CellPos) -> CellPos {
        let squared = |from, to| self.moves.squared(offset_between(from, to));
        let candidate = |cell| Candidate {
            squared_to_goal: squared(cell, goal),
            squared_to_start: squared(cell, start),
            cell,
        };
        let look_in = |best: Candidate, slot: u32| {
            let chunk = self.chunk(slot);
            if slot == BEYOND
                || least_squared(CellRect::of_chunk(chunk.position), goal) > best.squared_to_goal
                || chunk.parts.list.iter().all(|part| part.region != region)
            {
                return best;
            }
            let runs = chunk.parts.runs(&chunk.cells.open);
            let own =
                runs.filter(|&(_, index)| chunk.parts.list[usize::from(index)].region == region);
            let cells = own.flat_map(|(ends, _)| {
                let [first, last] = ends.map(|end| chunk.position.cell(end));
                // Along a row of hexagons, the nearest lies half a cell further back for each row down.
                let slant =
                    if self.layout.has_hexagons() { offset_between(first, goal)[1] / 2 } else { 0 };
                let nearest = |nudge: i64| {
                    (i64::from(goal.x) + slant + nudge).clamp(first.x.into(), last.x.into())
                };
                [-1, 0, 1].map(|nudge| CellPos::new(nearest(nudge) as i32, first.y))
            });
            cells.map(candidate).fold(best, Candidate::min)
        };
        let near = [[0, 0]].into_iter().chain(offsets_around().filter(|&offset| offset != [0, 0]));
        let best = near
            .map(|[dx, dy]| self.slot_of(goal.chunk().offset(dx, dy)))
            .fold(candidate(start), look_in);
        // No cell of any other chunk is nearer than 28 cells.
        if best.squared_to_goal < 28 * 28 {
            best
        } else {
            self.slots.values().copied().fold(best, look_in)
        }
        .cell
    }
}

/// A lower bound on the squared distance from a cell to a rectangle, on squares and on hexagons
/// alike.
fn least_squared(rect: CellRect, cell: CellPos) -> u128 {
    let apart = |at: i32, lines: std::ops::Range<i32>| {
        u128::from(at.abs_diff(at.clamp(lines.start, lines.end - 1)))
    };
    apart(cell.x, rect.columns()).max(apart(cell.y, rect.rows())).pow(2) * 3 / 4
}
