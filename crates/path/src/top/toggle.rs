//! The quick way for the usual edit: one cell, well inside its chunk, that neither joins nor parts anything.

use super::grid::Grid;
use crate::moves::{Moves, WAYS, place_around, ways_in};
use tilewright_grid::{LocalPos, Mask};

/// The places in a square of 3x3 of the ring round its middle, clockwise from the top left.
const RING: [usize; 8] = [0, 1, 2, 5, 8, 7, 6, 3];

/// Whether the open cells that share an edge with the middle are all joined along the ring, and there are any.
fn is_one_arc(around: usize) -> bool {
    let ring = RING.iter().rev().fold(0u8, |ring, place| ring << 1 | (around >> place & 1) as u8);
    let beside = ring & 0b1010_1010;
    let joined_to_last = beside & ring.rotate_left(1) & ring.rotate_left(2);
    ring == u8::MAX || (beside & !joined_to_last).count_ones() == 1
}

impl Grid {
    /// Opens or closes the `changed` cells if they are such an edit, and returns whether they are.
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
        let way = ways_in(Moves::Four.allowed(around)).next().expect("the arc has a cell");
        let beside = LocalPos::new(
            cell.x().wrapping_add_signed(WAYS[way][0] as isize),
            cell.y().wrapping_add_signed(WAYS[way][1] as isize),
        );
        let (place, is_opened) =
            (chunk.parts.place_at(beside), around >> place_around(0, 0) & 1 == 0);
        chunk.toggle(cell);
        chunk.parts.replace_row(cell, chunk.cells.open.rows[cell.y()], place);
        let part = &mut chunk.parts.list[usize::from(place)];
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
