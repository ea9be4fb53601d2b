//! Framing any cells of one chunk, for every kind of terrain and on every grid of four-sided cells.

use crate::fit::ring;
use crate::{CellState, Terrains};
use std::borrow::Borrow;
use tilewright_grid::{CHUNK_SIDE, CellPos, ChunkPos, Layout, LocalPos, Mask, Plane, Tile};

const MARGIN: usize = Sheet::MARGIN as usize;
const SIDE: usize = CHUNK_SIDE + 2 * MARGIN;

/// One chunk of one layer. The default is a chunk of which nothing is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    /// The tiles.
    pub tiles: Plane<Tile>,
    /// The values.
    pub values: Plane<u32>,
    /// The cells that are inside the map and loaded. The others count as connected.
    pub known: Mask,
    /// The cells to frame.
    pub marked: Mask,
}

/// Which cells are framed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reach {
    /// The marked ones.
    Marked,
    /// Those, and the cells whose tile depends on one of them.
    Neighbors,
}

impl Sheet {
    /// No tile depends on a cell that is more columns or rows away. It takes a staggered grid to
    /// reach this far.
    pub const MARGIN: u32 = 2;

    /// What a cell holds.
    #[inline]
    pub fn get(&self, cell: LocalPos) -> CellState {
        CellState { tile: self.tiles.get(cell), value: self.values.get(cell) }
    }

    /// Replaces what the known ones among `cells` hold, and marks them.
    #[inline]
    pub fn rewrite(
        &mut self,
        cells: &Mask,
        mut change: impl FnMut(LocalPos, CellState) -> CellState,
    ) {
        let cells = *cells & self.known;
        if cells.is_empty() {
            return;
        }
        self.marked = self.marked | cells;
        self.tiles.edit(|tiles| {
            self.values.edit(|values| {
                for cell in cells.cells() {
                    let (tile, value) = (&mut tiles[cell.index()], &mut values[cell.index()]);
                    let new = change(cell, CellState { tile: *tile, value: *value });
                    (*tile, *value) = (new.tile, new.value);
                }
            });
        });
    }
}

/// A chunk and the margin round it, row by row.
struct Window {
    tiles: [Tile; SIDE * SIDE],
    values: [u32; SIDE * SIDE],
    known: [bool; SIDE * SIDE],
    /// Bit `x` of row `y`.
    marked: [u64; SIDE],
}

impl Window {
    const EMPTY: Window = Window {
        tiles: [Tile::EMPTY; SIDE * SIDE],
        values: [0; SIDE * SIDE],
        known: [false; SIDE * SIDE],
        marked: [0; SIDE],
    };

    /// Copies in what the window shows of the chunk that lies `dx`, `dy` chunks from its own.
    #[inline(always)]
    fn lay(&mut self, sheet: &Sheet, dx: i32, dy: i32) {
        let span = |step| match step {
            -1 => (CHUNK_SIDE - MARGIN..CHUNK_SIDE, 0),
            0 => (0..CHUNK_SIDE, MARGIN),
            _ => (0..MARGIN, MARGIN + CHUNK_SIDE),
        };
        let ((columns, left), (rows, top)) = (span(dx), span(dy));
        for (y, row) in rows.zip(top..) {
            let marked = u64::from(sheet.marked.rows[y] >> columns.start);
            self.marked[row] |= (marked & ((1 << columns.len()) - 1)) << left;
            for (x, at) in columns.clone().zip(row * SIDE + left..) {
                let cell = LocalPos::new(x, y);
                (self.tiles[at], self.values[at]) = (sheet.tiles.get(cell), sheet.values.get(cell));
                self.known[at] = sheet.known.get(cell);
            }
        }
    }

    #[inline(always)]
    fn get(&self, at: usize) -> Option<CellState> {
        self.known[at].then(|| CellState { tile: self.tiles[at], value: self.values[at] })
    }

    fn is_marked(&self, at: usize) -> bool {
        self.marked[at / SIDE] >> (at % SIDE) & 1 != 0
    }

    /// The chunk's cells that have a marked one within the margin.
    fn near_marked(&self) -> Mask {
        Mask::from_rows(|y| {
            let rows = self.marked[y..=y + 2 * MARGIN].iter().fold(0, |all, row| all | row);
            (0..=2 * MARGIN).fold(0, |all, shift| all | (rows >> shift) as u32)
        })
    }
}

impl Terrains {
    /// The sheet of `chunk` with its terrain tiles chosen again. `sheet_at` gives that chunk and
    /// the eight round it; the result is the same whether or not those are framed yet.
    pub fn frame_sheet<S: Borrow<Sheet>>(
        &self,
        layout: Layout,
        chunk: ChunkPos,
        reach: Reach,
        sheet_at: impl Fn(ChunkPos) -> S,
    ) -> Sheet {
        let mut window = Window::EMPTY;
        let mut sheet = sheet_at(chunk).borrow().clone();
        window.lay(&sheet, 0, 0);
        for CellPos { x, y } in ring(Layout::default(), CellPos::default()) {
            window.lay(sheet_at(chunk.offset(x, y)).borrow(), x, y);
        }
        // The way to a cell's ring depends only on whether its column and its row are odd.
        let steps = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| {
            let step = |to: CellPos| (to.y - y) as isize * SIDE as isize + (to.x - x) as isize;
            ring(layout, CellPos::new(x, y)).map(step)
        });
        let marked = sheet.marked;
        let cells = if reach == Reach::Marked { marked } else { window.near_marked() };
        sheet.rewrite(&(cells & *sheet.tiles.occupied()), |cell, own| {
            let at = (cell.y() + MARGIN) * SIDE + cell.x() + MARGIN;
            let steps = &steps[cell.y() % 2 * 2 + cell.x() % 2];
            let beside = |place: usize| at.wrapping_add_signed(steps[place]);
            let is_due = marked.get(cell)
                || (0..8).any(|place| window.is_marked(beside(place)) && self.sees(own, place));
            if is_due { self.fit(chunk.cell(cell), own, |n| window.get(beside(n))) } else { own }
        });
        Sheet { marked, ..sheet }
    }
}
