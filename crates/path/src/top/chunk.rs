//! The cells of one chunk, and the tables derived from them that searches read.

use super::Ground;
use super::parts::Parts;
use crate::CellCost;
use tilewright_grid::{CHUNK_AREA, ChunkPos, Halo, LocalPos, Mask};

/// The [`Ground`] of each cell of a chunk.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cells {
    /// The cells that are not [`Ground::Absent`].
    pub(super) known: Mask,
    pub(super) open: Mask,
    /// The cost of each cell, which is 1 for a cell that is not open. `None` if every cost is 1.
    pub(super) costs: Option<Box<[CellCost; CHUNK_AREA]>>,
}

/// The lowest and the highest cost of some open cells.
pub(super) type CostRange = [CellCost; 2];

impl Cells {
    pub(super) const PLAIN: Cells = Cells { known: Mask::FULL, open: Mask::FULL, costs: None };

    #[inline(always)]
    pub(super) fn cost(&self, cell: LocalPos) -> CellCost {
        self.costs.as_ref().map_or(CellCost::ONE, |costs| costs[cell.index()])
    }

    #[inline]
    pub(super) fn set(&mut self, cell: LocalPos, ground: Ground) {
        self.known.set(cell, ground != Ground::Absent);
        self.open.set(cell, matches!(ground, Ground::Open(_)));
        let cost = if let Ground::Open(cost) = ground { cost } else { CellCost::ONE };
        if cost != self.cost(cell) {
            self.costs.get_or_insert_with(|| Box::new([CellCost::ONE; CHUNK_AREA]))[cell.index()] =
                cost;
        }
    }

    /// Frees the array of costs if every cost is 1.
    pub(super) fn compact(&mut self) {
        self.costs.take_if(|costs| **costs == [CellCost::ONE; CHUNK_AREA]);
    }

    pub(super) fn cost_range(&self) -> Option<CostRange> {
        let Some(costs) = &self.costs else {
            return (!self.open.is_empty()).then_some([CellCost::ONE; 2]);
        };
        let ranges = self.open.cells().map(|cell| [costs[cell.index()]; 2]);
        ranges.reduce(|[least, most], [cost, _]| [least.min(cost), most.max(cost)])
    }
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Chunk {
    /// For each straight direction, and each row or column that runs that way: the cells where a
    /// jump ends, because they are blocked, have a link, or are just past a corner. Bit 0 is the
    /// first cell that the jump comes to.
    pub(super) stops: [Mask; 4],
    /// The open cells, with rows and columns exchanged.
    pub(super) open_columns: Mask,
    pub(super) cells: Cells,
    /// The slots of the square of 3x3 chunks round it.
    pub(super) around: [u32; 9],
    /// The open cells with the ring of cells round the chunk, stored by rows and by columns.
    halos: [Halo; 2],
    pub(super) link_ends: Mask,
    /// The cells that share an edge with one that is absent.
    pub(super) rim: Mask,
    pub(super) parts: Parts,
    pub(super) position: ChunkPos,
}

impl Chunk {
    /// A chunk whose cells are all absent.
    pub(super) fn absent(position: ChunkPos, around: [u32; 9]) -> Chunk {
        let (open_columns, cells, link_ends, rim, parts) = Default::default();
        let (stops, halos) = ([Mask::FULL; 4], [Halo::isolated(&Mask::EMPTY); 2]);
        Chunk { stops, open_columns, cells, around, halos, link_ends, rim, parts, position }
    }

    /// The open cells of the square of 3x3 round one, row by row.
    #[inline(always)]
    pub(super) fn open_around(&self, cell: LocalPos) -> usize {
        let three = |dy: i32| (self.halos[0].row(cell.y() as i32 + dy) >> cell.x() & 7) as usize;
        three(-1) | three(0) << 3 | three(1) << 6
    }

    /// Whether a cell is open, given by its place in one of the lines of [`Chunk::stops`].
    #[inline(always)]
    pub(super) fn is_open_along(&self, direction: usize, line: usize, index: u32) -> bool {
        let lines = if direction.is_multiple_of(2) { &self.cells.open } else { &self.open_columns };
        lines.rows[line % 32] >> (if direction < 2 { index } else { 31 - index }) & 1 == 1
    }

    /// Stores the open cells in and round the chunk, by rows and by columns, and works out
    /// [`Chunk::stops`] from them.
    pub(super) fn set_surroundings(&mut self, by_rows: Halo, by_columns: Halo) {
        self.halos = [by_rows, by_columns];
        let link_columns =
            if self.link_ends.is_empty() { Mask::EMPTY } else { self.link_ends.transposed() };
        for (direction, links) in [&self.link_ends, &link_columns].into_iter().enumerate() {
            let halo = &self.halos[direction];
            self.stops[direction] =
                Mask::from_rows(|line| stops(halo, line, false) | links.rows[line]);
            self.stops[direction + 2] =
                Mask::from_rows(|line| (stops(halo, line, true) | links.rows[line]).reverse_bits());
        }
    }

    /// Opens or closes a cell that is not at the chunk's border. It updates every table except
    /// `parts`.
    pub(super) fn toggle(&mut self, cell: LocalPos) {
        let turned = LocalPos::new(cell.y(), cell.x());
        self.cells.open.set(cell, !self.cells.open.get(cell));
        self.open_columns.set(turned, self.cells.open.get(cell));
        self.halos[0].toggle(cell);
        self.halos[1].toggle(turned);
        if !self.link_ends.is_empty() {
            return self.set_surroundings(self.halos[0], self.halos[1]);
        }
        for (direction, own_line) in [cell.y(), cell.x()].into_iter().enumerate() {
            for line in own_line - 1..own_line + 2 {
                self.stops[direction].rows[line] = stops(&self.halos[direction], line, false);
                self.stops[direction + 2].rows[line] =
                    stops(&self.halos[direction], line, true).reverse_bits();
            }
        }
    }
}

/// The cells of a row that are blocked, or are just past a corner for a walker that goes right, or
/// left with `goes_left`.
#[inline(always)]
fn stops(halo: &Halo, y: usize, goes_left: bool) -> u32 {
    let past_corner =
        |side: u64| (side >> 1) as u32 & !((side >> (2 * u32::from(goes_left))) as u32);
    let y = y as i32;
    !((halo.row(y) >> 1) as u32) | past_corner(halo.row(y - 1)) | past_corner(halo.row(y + 1))
}
