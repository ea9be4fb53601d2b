//! Shadowcasting in one sector, on many cells of a row at a time.

use crate::bits::READ_BITS;
use crate::sector::{Beam, Edge, Slope};

/// Access to the rows of a sector. In each mask, bit 0 is the cell in `column`, and there are at
/// most [`READ_BITS`] cells.
pub(crate) trait SectorRows {
    /// The walls among `count` cells. Higher bits may be anything.
    fn walls(&self, column: i32, depth: i32, count: i32) -> u64;

    /// Marks cells as seen.
    fn mark_seen(&mut self, column: i32, depth: i32, cells: u64);
}

/// A beam that is still to be cast: the directions in which nothing has blocked sight before the
/// row `depth`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    start: Edge,
    end: Edge,
    depth: i32,
}

/// Marks what a beam falls on as seen. For each depth, `reaches` has the furthest column that is
/// within the radius.
#[inline(always)]
pub(crate) fn cast(
    rows: &mut impl SectorRows,
    beam: Beam,
    reaches: &[i32],
    waiting: &mut Vec<Branch>,
) {
    waiting.push(Branch { start: Edge::new(beam.start), end: Edge::new(beam.end), depth: 1 });
    while let Some(mut branch) = waiting.pop() {
        while let Some(&reach) = reaches.get(branch.depth as usize)
            && let Some(start) = cast_row(rows, branch, reach, waiting)
        {
            (branch.start, branch.depth) = (start, branch.depth + 1);
        }
    }
}

/// Casts a beam over one row, where walls may split it. If a part gets through at the beam's end,
/// the new start of that part is returned. The other parts are added to `waiting`.
#[inline(always)]
fn cast_row(
    rows: &mut impl SectorRows,
    branch: Branch,
    reach: i32,
    waiting: &mut Vec<Branch>,
) -> Option<Edge> {
    let Branch { mut start, end, depth } = branch;
    // An open cell at either end is seen only if its centre is in the beam.
    let ((first, misses_first), (last, misses_last)) = (start.first(depth), end.last(depth));
    let (mut hides_first, hides_last) =
        (misses_first & (first >= -reach), misses_last & (last <= reach));
    let (mut column, last, mut was_wall) = (first.max(-reach), last.min(reach), None);
    while column <= last {
        let count = (last - column + 1).min(READ_BITS);
        let all = (1 << count) - 1;
        let walls = rows.walls(column, depth, count) & all;
        let hidden =
            u64::from(hides_first) | u64::from(hides_last & (column + count > last)) << (count - 1);
        rows.mark_seen(column, depth, walls | all & !hidden);
        let mut edges = (walls ^ (walls << 1 | was_wall.unwrap_or(walls & 1))) & all;
        while edges != 0 {
            let bit = edges.trailing_zeros();
            let edge = Edge::new(Slope::before(column + bit as i32, depth));
            if walls >> bit & 1 == 1 {
                waiting.push(Branch { start, end: edge, depth: depth + 1 });
            } else {
                start = edge;
            }
            edges &= edges - 1;
        }
        (column, was_wall, hides_first) = (column + count, Some(walls >> (count - 1)), false);
    }
    (was_wall == Some(0)).then_some(start)
}
