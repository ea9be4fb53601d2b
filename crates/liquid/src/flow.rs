//! Falling and spreading.

use crate::cell_set::{Batch, Patch, rows_upward};
use crate::row::Row;
use crate::vector;
use crate::workspace::{WorkingCopy, Workspace};
use tilewright_grid::{CHUNK_SIDE, Mask, Side};

const LAST: usize = CHUNK_SIDE - 1;

/// Serves the cells of a batch.
pub(crate) fn serve(batch: &Batch, workspace: &mut Workspace<'_>, reaches: &mut Vec<Reach>) {
    for band in batch.bands() {
        reaches.clear();
        reaches.extend(band.iter().map(|patch| Reach::open(patch, workspace)));
        let copies = workspace.copies();
        for y in rows_upward() {
            for reach in &*reaches {
                if reach.cells.rows[y] != 0 {
                    serve_row(copies, reach, y);
                }
            }
        }
    }
}

/// A patch with the working copies that it can flow into. On a border that it does not touch, its own
/// working copy stands in for the neighbour and is never used as one.
#[derive(Debug)]
pub(crate) struct Reach {
    cells: Mask,
    own: usize,
    left: usize,
    right: usize,
    below: usize,
}

impl Reach {
    fn open(patch: &Patch, workspace: &mut Workspace<'_>) -> Reach {
        let own = workspace.open(patch.chunk);
        let cells = patch.cells & !workspace.copies()[own].blocked;
        let columns = cells.rows.iter().fold(0, |all, row| all | row);
        let mut open = |side, border: u32| match border {
            0 => own,
            _ => workspace.open(patch.chunk.neighbor(side)),
        };
        let (left, right) = (open(Side::Left, columns & 1), open(Side::Right, columns >> LAST));
        Reach { own, left, right, below: open(Side::Down, cells.rows[LAST]), cells }
    }
}

/// Serves row `y` of a patch, with the cells beside the row lent to its ends.
#[inline]
fn serve_row(copies: &mut [WorkingCopy], reach: &Reach, y: usize) {
    let cells = reach.cells.rows[y];
    if cells & 1 != 0 {
        copies[reach.own].rows[y][0] = copies[reach.left].rows[y][CHUNK_SIDE];
    }
    if cells >> LAST != 0 {
        copies[reach.own].rows[y][CHUNK_SIDE + 1] = copies[reach.right].rows[y][1];
    }

    let (row, floor, floor_changed) = if y < LAST {
        let copy = &mut copies[reach.own];
        let (upper, lower) = copy.rows.split_at_mut(y + 1);
        (&mut upper[y], &mut lower[0], &mut copy.changed.rows[y + 1])
    } else {
        let [own, below] = copies
            .get_disjoint_mut([reach.own, reach.below])
            .expect("a patch with cells in its last row has opened the chunk below");
        (&mut own.rows[y], &mut below.rows[0], &mut below.changed.rows[0])
    };
    let changes = flow_row(row, floor, cells);
    *floor_changed |= changes.floor;

    copies[reach.own].changed.rows[y] |= (changes.row >> 1) as u32;
    if changes.row & 1 != 0 {
        copies[reach.left].rows[y][CHUNK_SIDE] = copies[reach.own].rows[y][0];
        copies[reach.left].changed.rows[y] |= 1 << LAST;
    }
    if changes.row >> (CHUNK_SIDE + 1) != 0 {
        copies[reach.right].rows[y][1] = copies[reach.own].rows[y][CHUNK_SIDE + 1];
        copies[reach.right].changed.rows[y] |= 1;
    }
}

#[derive(Default)]
struct Changes {
    /// A bit for each place of the [`Row`], the lent ones included.
    row: u64,
    /// A bit for each cell below.
    floor: u32,
}

/// The rule itself, for the given cells from left to right.
#[inline]
fn flow_row(row: &mut Row, floor: &mut Row, mut cells: u32) -> Changes {
    // In a wide stretch, pass over the cells before the first that can move.
    if cells & cells >> 4 & cells >> 8 != 0 {
        let first = (cells & vector::restless(row, floor)).trailing_zeros();
        cells &= u32::MAX.unbounded_shl(first);
    }

    let mut changes = Changes::default();
    for x in Mask::columns(cells) {
        let (kind, before) = (u32::from(row[x + 1] & 0xFF00), u32::from(row[x + 1] & 0xFF));
        // More than 255 for a cell that is blocked or of another kind.
        let held = |code: u16| if code == 0 { 0 } else { u32::from(code) ^ kind };
        let code = |amount: u32| (kind | amount) as u16;

        let mut here = before;
        let below = held(floor[x + 1]);
        if below < 255 {
            let fallen = here.min(255 - below);
            floor[x + 1] = code(below + fallen);
            changes.floor |= 1 << x;
            here -= fallen;
        }

        let (left, right) = (held(row[x]), held(row[x + 2]));
        // Bits 0, 1 and 2 are the left cell, this one and the right one.
        let mut changed = 0;
        match (left + 2 <= here, right + 2 <= here) {
            (false, false) if here == before => continue,
            (false, false) => {}
            (true, false) => {
                let share = (here + left) / 2;
                (row[x], here, changed) = (code(share), here + left - share, 0b001);
            }
            (false, true) => {
                let share = (here + right) / 2;
                (row[x + 2], here, changed) = (code(share), here + right - share, 0b100);
            }
            (true, true) => {
                let total = here + left + right;
                let share = total / 3;
                if share > 0 {
                    (row[x], row[x + 2], here) = (code(share), code(share), total - 2 * share);
                    changed = u64::from(share != left) | u64::from(share != right) << 2;
                }
            }
        }
        row[x + 1] = if here == 0 { 0 } else { code(here) };
        changes.row |= (changed | u64::from(here != before) << 1) << x;
    }
    changes
}
