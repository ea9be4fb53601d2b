//! The main phase of a step, in which liquid falls and spreads sideways.

use crate::cell_set::{Batch, ChunkCells, rows_upward};
use crate::row::Row;
use crate::simd;
use crate::workspace::{WorkingCopy, Workspace};
use tilewright_grid::{CHUNK_SIDE, Mask, Side};

const LAST: usize = CHUNK_SIDE - 1;

/// Lets each cell of a batch fall and spread, bottom row first. `neighborhoods` is scratch space.
pub(crate) fn serve(
    batch: &Batch,
    workspace: &mut Workspace<'_>,
    neighborhoods: &mut Vec<Neighborhood>,
) {
    for band in batch.bands() {
        neighborhoods.clear();
        neighborhoods.extend(band.iter().map(|part| Neighborhood::open(part, workspace)));
        let copies = workspace.copies();
        for y in rows_upward() {
            for neighborhood in &*neighborhoods {
                if neighborhood.cells.rows[y] != 0 {
                    serve_row(copies, neighborhood, y);
                }
            }
        }
    }
}

/// The cells to serve in one chunk, with the indices of the working copies that they can flow into.
/// Where no cell touches a border, the index for that side is the chunk's own and is never used.
#[derive(Debug)]
pub(crate) struct Neighborhood {
    cells: Mask,
    own: usize,
    left: usize,
    right: usize,
    below: usize,
}

impl Neighborhood {
    fn open(part: &ChunkCells, workspace: &mut Workspace<'_>) -> Neighborhood {
        let own = workspace.open(part.chunk);
        let cells = part.cells & !workspace.copies()[own].blocked;
        let columns = cells.rows.iter().fold(0, |all, row| all | row);
        let mut open = |side, border: u32| match border {
            0 => own,
            _ => workspace.open(part.chunk.neighbor(side)),
        };
        let (left, right) = (open(Side::Left, columns & 1), open(Side::Right, columns >> LAST));
        Neighborhood { own, left, right, below: open(Side::Down, cells.rows[LAST]), cells }
    }
}

/// Serves row `y` of one chunk. The cell beyond each end of the row is copied into the row's
/// padding first, and copied back if it changes.
#[inline]
fn serve_row(copies: &mut [WorkingCopy], neighborhood: &Neighborhood, y: usize) {
    let cells = neighborhood.cells.rows[y];
    if cells & 1 != 0 {
        copies[neighborhood.own].rows[y][0] = copies[neighborhood.left].rows[y][CHUNK_SIDE];
    }
    if cells >> LAST != 0 {
        copies[neighborhood.own].rows[y][CHUNK_SIDE + 1] = copies[neighborhood.right].rows[y][1];
    }

    let (row, floor, floor_changed) = if y < LAST {
        let copy = &mut copies[neighborhood.own];
        let (upper, lower) = copy.rows.split_at_mut(y + 1);
        (&mut upper[y], &mut lower[0], &mut copy.changed.rows[y + 1])
    } else {
        let [own, below] = copies
            .get_disjoint_mut([neighborhood.own, neighborhood.below])
            .expect("a chunk with cells in its last row has opened the chunk below");
        (&mut own.rows[y], &mut below.rows[0], &mut below.changed.rows[0])
    };
    let changes = flow_row(row, floor, cells);
    *floor_changed |= changes.floor;

    copies[neighborhood.own].changed.rows[y] |= (changes.row >> 1) as u32;
    if changes.row & 1 != 0 {
        copies[neighborhood.left].rows[y][CHUNK_SIDE] = copies[neighborhood.own].rows[y][0];
        copies[neighborhood.left].changed.rows[y] |= 1 << LAST;
    }
    if changes.row >> (CHUNK_SIDE + 1) != 0 {
        copies[neighborhood.right].rows[y][1] = copies[neighborhood.own].rows[y][CHUNK_SIDE + 1];
        copies[neighborhood.right].changed.rows[y] |= 1;
    }
}

#[derive(Default)]
struct Changes {
    /// One bit for each entry of the [`Row`], including the padding at both ends.
    row: u64,
    /// One bit for each cell of the row below.
    floor: u32,
}

/// Applies the flow rule to `cells`, from left to right: each falls into `floor`, the row below,
/// and then shares with its lower neighbours.
#[inline]
fn flow_row(row: &mut Row, floor: &mut Row, mut cells: u32) -> Changes {
    // When many cells are active, skip those before the first one that can move.
    if cells & cells >> 4 & cells >> 8 != 0 {
        let first = (cells & simd::movable(row, floor)).trailing_zeros();
        cells &= u32::MAX.unbounded_shl(first);
    }

    let mut changes = Changes::default();
    for x in Mask::columns(cells) {
        let (kind, before) = (u32::from(row[x + 1] & 0xFF00), u32::from(row[x + 1] & 0xFF));
        // Gives a cell's amount, or more than 255 if the cell is blocked or holds another kind.
        let amount_in = |code: u16| if code == 0 { 0 } else { u32::from(code) ^ kind };
        let code = |amount: u32| (kind | amount) as u16;

        let mut here = before;
        let below = amount_in(floor[x + 1]);
        if below < 255 {
            let fallen = here.min(255 - below);
            floor[x + 1] = code(below + fallen);
            changes.floor |= 1 << x;
            here -= fallen;
        }

        let (left, right) = (amount_in(row[x]), amount_in(row[x + 2]));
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
