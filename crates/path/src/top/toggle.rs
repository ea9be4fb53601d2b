//! A fast path for the usual edit: one cell, away from its chunk's border, that neither connects
//! nor separates anything.

use super::grid::Grid;
use crate::moves::{DIRECTIONS, Moves, directions_in, index_around};
use tilewright_grid::{LocalPos, Mask};

/// The indices in a square of 3x3 of the ring round its middle, clockwise from the top left.
const RING: [usize; 8] = [0, 1, 2, 5, 8, 7, 6, 3];

/// Whether at least one open cell shares an edge with the middle, and all such cells are connected
/// along the ring.
fn is_one_arc(around: usize) -> bool {
    let ring = RING.iter().rev().fold(0u8, |ring, index| ring << 1 | (around >> index & 1) as u8);
    let beside = ring & 0b1010_1010;
    let joined_to_last = beside & ring.rotate_left(1) & ring.rotate_left(2);
    ring == u8::MAX || (beside & !joined_to_last).count_ones() == 1
}

impl Grid {
    /// Opens or closes the `changed` cell if the fast path applies, and returns whether it did.
    pub(super) fn try_toggle(&mut self, slot: u32, changed: &Mask) -> bool {
        let mut cells = changed.cells();
        let (Some(cell), None) = (cells.next(), cells.next()) else { return false };
        let chunk = &mut self.chunks[slot as usize];
        let around = chunk.open_around(cell);
        if self.moves == Moves::Six
            || ![cell.x(), cell.y()].iter().all(|at| (1..31).contains(at))
            || chunk.link_ends.get(cell)
            || chunk.rim.get(cell)
            || !is_one_arc(around)
        {
            return false;
        }
        let direction =
            directions_in(Moves::Four.allowed(around)).next().expect("the arc has a cell");
        let beside = LocalPos::new(
            cell.x().wrapping_add_signed(DIRECTIONS[direction][0] as isize),
            cell.y().wrapping_add_signed(DIRECTIONS[direction][1] as isize),
        );
        let (index, is_opened) =
            (chunk.parts.index_at(beside), around >> index_around(0, 0) & 1 == 0);
        chunk.toggle(cell);
        chunk.parts.replace_row(cell, chunk.cells.open.rows[cell.y()], index);
        let part = &mut chunk.parts.list[usize::from(index)];
        (part.any_cell, part.size) =
            (beside, if is_opened { part.size + 1 } else { part.size - 1 });
        self.regions.toggle(
            part.region,
            self.layout.from_lattice(chunk.position.cell(cell)),
            is_opened,
        );
        true
    }
}
