//! Shadowcasting in one sector, on many cells of a row at a time.

use crate::bits::READ_BITS;
use crate::sector::{Beam, Slope};

/// The cells of a sector. Bit 0 is the cell in `column`, and there are [`READ_BITS`] at most.
pub(crate) trait Rows {
    /// The walls among `count` cells. Higher bits may be anything.
    fn walls(&self, column: i32, depth: i32, count: i32) -> u64;

    fn light(&mut self, column: i32, depth: i32, cells: u64);
}

/// A beam that waits to be followed from a row on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    beam: Beam,
    depth: i32,
}

/// Lights what a beam falls on. `reaches` has for each depth the furthest column within the radius.
#[inline(always)]
pub(crate) fn cast(rows: &mut impl Rows, beam: Beam, reaches: &[i32], waiting: &mut Vec<Branch>) {
    waiting.push(Branch { beam, depth: 1 });
    while let Some(Branch { mut beam, depth }) = waiting.pop() {
        for (&reach, depth) in reaches.iter().skip(depth as usize).zip(depth..) {
            match cast_row(rows, beam, depth, reach, waiting) {
                Some(rest) => beam = rest,
                None => break,
            }
        }
    }
}

/// Returns the last of the beams that get through a row. The others wait.
#[inline(always)]
fn cast_row(
    rows: &mut impl Rows,
    beam: Beam,
    depth: i32,
    reach: i32,
    waiting: &mut Vec<Branch>,
) -> Option<Beam> {
    let [first, last] = beam.columns(depth);
    let [first, last] = [first.max(-reach), last.min(reach)];
    let (mut start, mut column, mut was_wall) = (beam.start, first, None);
    while column <= last {
        let count = (last - column + 1).min(READ_BITS);
        let all = (1 << count) - 1;
        let walls = rows.walls(column, depth, count) & all;
        // An open cell at either end is seen only if the beam has its centre.
        let hidden = u64::from(column == first && beam.starts_past_center(first, depth))
            | u64::from(column + count > last && beam.ends_before_center(last, depth))
                << (count - 1);
        rows.light(column, depth, walls | all & !hidden);
        let mut edges = (walls ^ (walls << 1 | was_wall.unwrap_or(walls & 1))) & all;
        while edges != 0 {
            let bit = edges.trailing_zeros();
            let edge = Slope::before(column + bit as i32, depth);
            if walls >> bit & 1 == 1 {
                waiting.push(Branch { beam: Beam { start, end: edge }, depth: depth + 1 });
            } else {
                start = edge;
            }
            edges &= edges - 1;
        }
        (column, was_wall) = (column + count, Some(walls >> (count - 1)));
    }
    (was_wall == Some(0)).then_some(Beam { start, end: beam.end })
}
