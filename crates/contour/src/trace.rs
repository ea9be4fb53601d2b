//! Walks outlines a whole straight run at a time, by counting bits.
//!
//! A *face* is a side of a solid cell that meets air. The walk keeps solid on its right, so it
//! heads clockwise from the side that it is on: right along tops, down along right sides. The
//! faces of each side are kept as if the chunk were turned to bring that side to the top. Every run
//! then heads right and every turn follows one rule, so the walk has no branch to mispredict.

use crate::outline::Span;
use crate::{Corner, Ghosts, Outlines};
use fearless_simd::dispatch;
use tilewright_grid::{CHUNK_SIDE, Halo, Mask, Side, machine};

const SIDE: u32 = CHUNK_SIDE as u32;

impl Outlines {
    /// Traces a chunk as if it stood alone, which gives closed loops only.
    pub fn trace_loops(&mut self, solid: &Mask) {
        self.trace_chains(&Halo::isolated(solid));
    }

    /// Traces only the edges that face air, looking across the chunk's borders. A surface that
    /// goes on in the next chunk becomes an open chain, so no edge is buried in a seam.
    pub fn trace_chains(&mut self, solid: &Halo) {
        self.corners.clear();
        self.spans.clear();
        // Dispatching enables the CPU's instructions for counting and shifting bits, which
        // matter here as much as its vectors.
        dispatch!(machine::simd(), _ => {
            if let Some(mut walker) = Walker::new(solid) {
                walker.walk_chains(self);
                walker.walk_loops(self);
            }
        });
    }
}

/// A corner of the lattice on the way along one side, in the chunk as it is turned for that side.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    /// The side's number in [`Side::ALL`].
    side: u32,
    x: u32,
    y: u32,
}

impl Place {
    /// The same corner in the chunk as it really lies.
    #[inline(always)]
    fn corner(self) -> Corner {
        let Place { side, x, y } = self;
        let (x, y) = if side & 1 == 0 { (x, y) } else { (SIDE - y, x) };
        let (x, y) = if side & 2 == 0 { (x, y) } else { (SIDE - x, SIDE - y) };
        Corner { x: x as i8, y: y as i8 }
    }

    #[inline(always)]
    fn outward(self) -> Side {
        Side::ALL[self.side as usize % 4]
    }
}

#[inline(always)]
fn moved(corner: Corner, toward: Side) -> Corner {
    Corner { x: corner.x + toward.dx() as i8, y: corner.y + toward.dy() as i8 }
}

struct Walker<'a> {
    solid: &'a Halo,
    /// The faces of each side, turned.
    faces: [Mask; 4],
    /// The faces that have not been walked yet. Only the tops are read, since every loop has one.
    unwalked: [Mask; 4],
}

impl<'a> Walker<'a> {
    /// `None` if there are no faces.
    #[inline(always)]
    fn new(solid: &'a Halo) -> Option<Self> {
        let center = solid.center();
        let (tops, bottoms) =
            (center & !solid.beside(Side::Up), center & !solid.beside(Side::Down));
        let (lefts, rights) =
            (center & !solid.beside(Side::Left), center & !solid.beside(Side::Right));
        if (tops | rights | bottoms | lefts).is_empty() {
            return None;
        }
        let upside_down = |mask: Mask| Mask::from_rows(|y| mask.rows[CHUNK_SIDE - 1 - y]);
        let faces = [
            tops,
            upside_down(rights.transposed()),
            Mask::from_rows(|y| bottoms.rows[CHUNK_SIDE - 1 - y].reverse_bits()),
            upside_down(lefts).transposed(),
        ];
        Some(Self { solid, faces, unwalked: faces })
    }

    /// Walks the surfaces that come in from another chunk: side by side, and for each by its rows
    /// or its columns.
    #[inline(always)]
    fn walk_chains(&mut self, out: &mut Outlines) {
        for side in 0..4 {
            let rows = self.faces[side as usize].rows;
            // A run may come straight in at the left, or turn in from above.
            let at_left = (0..SIDE).fold(0u32, |all, y| all | (rows[y as usize] & 1) << y) & !1;
            let mut starts = u64::from(rows[0] & !(rows[0] << 1)) | u64::from(at_left) << SIDE;
            // The order goes by the chunk as it really lies, so some of the turned rows and columns count down.
            let (rows_fall, columns_fall) = (side == 1 || side == 2, side >= 2);
            while starts != 0 {
                let (top, left) = (starts as u32, (starts >> SIDE) as u32);
                let first =
                    |bits: u32, falls| if falls { bits.ilog2() } else { bits.trailing_zeros() };
                let (x, y) = match left != 0 && (top == 0 || rows_fall) {
                    true => (0, first(left, rows_fall)),
                    false => (first(top, columns_fall), 0),
                };
                starts &= !(1 << if y == 0 { x } else { SIDE + y });
                self.walk_chain(Place { side, x, y }, out);
            }
        }
    }

    /// Walks on from the start of a run at the chunk's border, if the surface before it is in another chunk.
    #[inline(always)]
    fn walk_chain(&mut self, first: Place, out: &mut Outlines) {
        let (outward, from) = (first.outward(), first.corner());
        let back = outward.anticlockwise();
        let turns_in = self.is_solid(from, back, outward);
        if !self.is_solid(from, back, back.anticlockwise()) || first.x != 0 && !turns_in {
            return;
        }
        let start = out.corners.len() as u16;
        let last = self.walk(first, &mut out.corners);
        let (to, ahead) = (last.corner(), last.outward().clockwise());
        out.corners.push(to);
        let before = moved(from, if turns_in { outward } else { back });
        let after = moved(
            to,
            if self.is_solid(to, ahead, last.outward()) { last.outward() } else { ahead },
        );
        out.spans.push(Span {
            start,
            end: out.corners.len() as u16,
            ghosts: Some(Ghosts { before, after }),
        });
    }

    /// Walks the closed loops that are left. The lowest set bit of a row of tops starts a run.
    #[inline(always)]
    fn walk_loops(&mut self, out: &mut Outlines) {
        let has_tops = |y: u32| u32::from(self.unwalked[0].rows[y as usize] != 0) << y;
        for y in Mask::columns((0..SIDE).fold(0, |all, y| all | has_tops(y))) {
            while let tops @ 1.. = self.unwalked[0].rows[y] {
                let start = out.corners.len() as u16;
                self.walk(
                    Place { side: 0, x: tops.trailing_zeros(), y: y as u32 },
                    &mut out.corners,
                );
                out.spans.push(Span { start, end: out.corners.len() as u16, ghosts: None });
            }
        }
    }

    /// Adds the start of each run, until the surface closes or leaves the chunk. Returns the end of the last run.
    #[inline(always)]
    fn walk(&mut self, first: Place, corners: &mut Vec<Corner>) -> Place {
        let (mut at, mut row) = (first, self.row(first));
        loop {
            corners.push(at.corner());
            let Place { side, x, y } = at;
            let run = (u64::from(row) >> x).trailing_ones();
            self.unwalked[side as usize % 4].rows[y as usize % CHUNK_SIDE] &=
                !((((1u64 << run) - 1) << x) as u32);
            let end = x + run;
            // Turning right is tried first, which keeps cells that meet at a corner apart.
            let right = Place { side: (side + 1) % 4, x: y, y: SIDE - end };
            let left = Place { side: (side + 3) % 4, x: SIDE - y, y: end };
            // Both rows are read before the choice, since each step waits for the one before.
            let rows = [self.row(right), self.row(left)];
            let pick =
                |right, left| std::hint::select_unpredictable(rows[0] >> y & 1 != 0, right, left);
            at = Place {
                side: pick(right.side, left.side),
                x: pick(right.x, left.x),
                y: pick(right.y, left.y),
            };
            row = pick(rows[0], rows[1]);
            let differs = (at.side ^ first.side) | (at.x ^ first.x) | (at.y ^ first.y);
            if (at.x | at.y) >= SIDE || differs == 0 {
                return Place { side, x: end, y };
            }
        }
    }

    #[inline(always)]
    fn row(&self, at: Place) -> u32 {
        self.faces[at.side as usize % 4].rows[at.y as usize % CHUNK_SIDE]
    }

    /// Whether the cell is solid that lies toward two sides of a corner.
    #[inline(always)]
    fn is_solid(&self, corner: Corner, one: Side, other: Side) -> bool {
        let (x, y) = ((one.dx() + other.dx()).min(0), (one.dy() + other.dy()).min(0));
        self.solid.get(i32::from(corner.x) + x, i32::from(corner.y) + y)
    }
}
