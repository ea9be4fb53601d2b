//! Shadowcasting in one sector, on many cells of a row at a time.

use crate::bits::READ_BITS;
use crate::sector::{Beam, Edge, Slope};

/// The cells of a sector. Bit 0 is the cell in `column`, and there are [`READ_BITS`] at most.
pub(crate) trait Rows {
    /// The walls among `count` cells. Higher bits may be anything.
    fn walls(&self, column: i32, depth: i32, count: i32) -> u64;

    fn light(&mut self, column: i32, depth: i32, cells: u64);
}

/// The directions in which nothing has blocked sight before a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    start: Edge,
    end: Edge,
    depth: i32,
}

/// Lights what a beam falls on. `reaches` has for each depth the furthest column within the radius.
#[inline(always)]
pub(crate) fn cast(rows: &mut impl Rows, beam: Beam, reaches: &[i32], waiting: &mut Vec<Branch>) {
    waiting.push(Branch { start: Edge::new(beam.start), end: Edge::new(beam.end), depth: 1 });
    while let Some(mut branch) = waiting.pop() {
        while let Some(&reach) = reaches.get(branch.depth as usize)
            && let Some(start) = cast_row(rows, branch, reach, waiting)
        {
            (branch.start, branch.depth) = (start, branch.depth + 1);
        }
    }
}

/// Returns the new start of the beam that keeps the old end, if one gets through. The others wait.
#[inline(always)]
fn cast_row(
    rows: &mut impl Rows,
    branch: Branch,
    reach: i32,
    waiting: &mut Vec<Branch>,
) -> Option<Edge> {
    let Branch { mut start, end, depth } = branch;
    // An open cell at either end is seen only if the beam has its centre.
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
        rows.light(column, depth, walls | all & !hidden);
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
