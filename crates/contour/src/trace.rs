//! Walks outlines a whole straight run at a time, by counting bits.
//!
//! A *face* is a side of a solid cell that meets air. The walk keeps solid on its right, so it
//! heads clockwise from the side that it is on: right along tops, down along right sides.

use crate::outline::Span;
use crate::{Corner, Ghosts, Outlines};
use fearless_simd::dispatch;
use tilewright_grid::{CHUNK_SIDE, Halo, LocalPos, Mask, Side, machine};

impl Outlines {
    /// Traces a chunk as if it stood alone, which gives closed loops only.
    pub fn trace_loops(&mut self, solid: &Mask) {
        self.clear();
        if !solid.is_empty() {
            // Dispatching enables the CPU's instructions for counting and shifting bits, which
            // matter here as much as its vectors.
            dispatch!(machine::simd(), _ => Walker::new(&Halo::isolated(solid)).walk_loops(self));
        }
    }

    /// Traces only the edges that face air, looking across the chunk's borders. A surface that
    /// goes on in the next chunk becomes an open chain, so no edge is buried in a seam.
    pub fn trace_chains(&mut self, solid: &Halo) {
        self.clear();
        if solid.is_full() || solid.center().is_empty() {
            return;
        }
        dispatch!(machine::simd(), _ => {
            let mut walker = Walker::new(solid);
            walker.walk_chains(self);
            walker.walk_loops(self);
        });
    }

    fn clear(&mut self) {
        self.corners.clear();
        self.spans.clear();
    }
}

/// One side of a cell, which may lie just outside the chunk.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Face {
    x: i32,
    y: i32,
    side: Side,
}

impl Face {
    #[inline(always)]
    fn ending_at(corner: Corner, side: Side) -> Face {
        let end = Face { x: 0, y: 0, side }.end();
        Face { x: (corner.x - end.x).into(), y: (corner.y - end.y).into(), side }
    }

    #[inline(always)]
    fn moved(self, toward: Side) -> Face {
        Face { x: self.x + toward.dx(), y: self.y + toward.dy(), ..self }
    }

    #[inline(always)]
    fn on(self, side: Side) -> Face {
        Face { side, ..self }
    }

    #[inline(always)]
    fn start(self) -> Corner {
        let (x, y) = (
            matches!(self.side, Side::Right | Side::Down),
            matches!(self.side, Side::Down | Side::Left),
        );
        Corner { x: self.x as i8 + i8::from(x), y: self.y as i8 + i8::from(y) }
    }

    #[inline(always)]
    fn end(self) -> Corner {
        self.on(self.side.clockwise()).start()
    }

    #[inline(always)]
    fn is_in_chunk(self) -> bool {
        ((self.x | self.y) as u32) < CHUNK_SIDE as u32
    }
}

struct Walker<'a> {
    solid: &'a Halo,
    /// For each side, its faces. Left and right are transposed, so that a straight run is always
    /// consecutive bits. Top faces are cleared as they are walked, so any that is left starts a loop.
    faces: [Mask; 4],
}

/// The corner that a walk has reached. It is not a field of [`Walker`], since the compiler would
/// then keep it in memory and not in registers.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Position {
    x: u32,
    y: u32,
}

impl Position {
    #[inline(always)]
    fn corner(self) -> Corner {
        Corner { x: self.x as i8, y: self.y as i8 }
    }
}

/// Where a walk goes from the end of a straight run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    /// Right or down.
    Forward,
    /// Left or up.
    Back,
    /// Out of the chunk, from a face on this side.
    Leave(Side),
}

/// The coordinate of the corners on a chunk's right and bottom borders.
const LAST: u32 = CHUNK_SIDE as u32;

impl<'a> Walker<'a> {
    #[inline(always)]
    fn new(solid: &'a Halo) -> Self {
        let center = solid.center();
        let faces = [
            center & !solid.beside(Side::Up),
            (center & !solid.beside(Side::Right)).transposed(),
            center & !solid.beside(Side::Down),
            (center & !solid.beside(Side::Left)).transposed(),
        ];
        Self { solid, faces }
    }

    /// Walks the surfaces that come in from another chunk, which they do at a border cell.
    #[inline(always)]
    fn walk_chains(&mut self, out: &mut Outlines) {
        for side in Side::ALL {
            // A surface comes straight in at the start of a line, or turns in on the outermost line.
            let (first_bit, outermost) = match side {
                Side::Up => (0, 0),
                Side::Right => (0, CHUNK_SIDE - 1),
                Side::Down => (CHUNK_SIDE - 1, CHUNK_SIDE - 1),
                Side::Left => (CHUNK_SIDE - 1, 0),
            };
            let faces = &self.faces[side as usize].rows;
            let outer = faces[outermost];
            let outer = outer & !if first_bit == 0 { outer << 1 } else { outer >> 1 };
            let lines = Mask::row_from_fn(|line| faces[line] >> first_bit & 1 != 0);
            for line in Mask::columns(lines | u32::from(outer != 0) << outermost) {
                for along in Mask::columns(if line == outermost { outer } else { 1 << first_bit }) {
                    let first = face_at(LocalPos::new(along, line), side);
                    let before = self.adjoining(first, side.anticlockwise());
                    if !before.is_in_chunk() {
                        self.walk_chain(before, first, out);
                    }
                }
            }
        }
    }

    /// Walks one open chain from the face `first` until it leaves the chunk. `before` is the face
    /// in the neighbouring chunk that leads to `first`.
    #[inline(always)]
    fn walk_chain(&mut self, before: Face, first: Face, out: &mut Outlines) {
        let (start, corner) = (out.corners.len() as u16, first.start());
        let mut at = Position { x: corner.x as u32, y: corner.y as u32 };
        let mut is_on_row = matches!(first.side, Side::Up | Side::Down);
        let mut heads_forward = matches!(first.side, Side::Up | Side::Right);
        out.corners.push(corner);
        let side = loop {
            let turn = if is_on_row {
                self.walk_row(&mut at, heads_forward)
            } else {
                self.walk_column(&mut at, heads_forward)
            };
            out.corners.push(at.corner());
            if let Turn::Leave(side) = turn {
                break side;
            }
            (is_on_row, heads_forward) = (!is_on_row, turn == Turn::Forward);
        };
        let after = self.adjoining(Face::ending_at(at.corner(), side), side.clockwise());
        let ghosts = Some(Ghosts { before: before.start(), after: after.end() });
        out.spans.push(Span { start, end: out.corners.len() as u16, ghosts });
    }

    /// Walks the closed loops that are left. Every loop has a top face, and the lowest set bit of a
    /// row starts a run.
    #[inline(always)]
    fn walk_loops(&mut self, out: &mut Outlines) {
        // The vector is moved out of `out` meanwhile, so that its length can stay in a register.
        let mut corners = std::mem::take(&mut out.corners);
        let tops = &self.faces[Side::Up as usize].rows;
        for y in Mask::columns(Mask::row_from_fn(|y| tops[y] != 0)) {
            while let tops @ 1.. = self.faces[Side::Up as usize].rows[y] {
                let start = corners.len() as u16;
                self.walk_loop(Position { x: tops.trailing_zeros(), y: y as u32 }, &mut corners);
                out.spans.push(Span { start, end: corners.len() as u16, ghosts: None });
            }
        }
        out.corners = corners;
    }

    /// Walks one closed loop from the left end of a run of top faces, along a row and a column in
    /// turn.
    #[inline(always)]
    fn walk_loop(&mut self, first: Position, corners: &mut Vec<Corner>) {
        let (mut at, mut heads_right) = (first, true);
        loop {
            let from = at.corner();
            let heads_down = self.walk_row(&mut at, heads_right) == Turn::Forward;
            corners.extend([from, at.corner()]);
            heads_right = self.walk_column(&mut at, heads_down) == Turn::Forward;
            // Back at its first corner, the loop is closed unless the walk came down and heads
            // left, round another cell that touches this corner. A walk that came up always closes
            // it, but cannot report heading right, since the first top faces are cleared by now.
            if at == first && (heads_right || !heads_down) {
                return;
            }
        }
    }

    /// Walks along tops to the right, or along bottoms to the left, as far as they go.
    #[inline(always)]
    fn walk_row(&mut self, at: &mut Position, heads_right: bool) -> Turn {
        let ([tops, rights, bottoms, lefts], y) = (&mut self.faces, at.y);
        // Turning right is tried first, which keeps cells that meet at a corner apart.
        if heads_right {
            let run = run_from(tops.rows[row_index(y)], at.x);
            tops.rows[row_index(y)] &= !((((1u64 << run) - 1) << at.x) as u32);
            at.x += run;
            match rights.rows[row_index(at.x - 1)] >> y & 1 {
                1 => Turn::Forward,
                _ if at.x < LAST && y > 0 => Turn::Back,
                _ => Turn::Leave(Side::Up),
            }
        } else {
            at.x -= run_before(bottoms.rows[row_index(y - 1)], at.x);
            match lefts.rows[row_index(at.x)] >> (y - 1) & 1 {
                1 => Turn::Back,
                _ if at.x > 0 && y < LAST => Turn::Forward,
                _ => Turn::Leave(Side::Down),
            }
        }
    }

    /// Walks down right sides, or up left sides, as far as they go.
    #[inline(always)]
    fn walk_column(&self, at: &mut Position, heads_down: bool) -> Turn {
        let ([tops, rights, bottoms, lefts], x) = (&self.faces, at.x);
        if heads_down {
            at.y += run_from(rights.rows[row_index(x - 1)], at.y);
            match bottoms.rows[row_index(at.y - 1)] >> (x - 1) & 1 {
                1 => Turn::Back,
                _ if x < LAST && at.y < LAST => Turn::Forward,
                _ => Turn::Leave(Side::Right),
            }
        } else {
            at.y -= run_before(lefts.rows[row_index(x)], at.y);
            match tops.rows[row_index(at.y)] >> x & 1 {
                1 => Turn::Forward,
                _ if x > 0 && at.y > 0 => Turn::Back,
                _ => Turn::Leave(Side::Left),
            }
        }
    }

    /// The next face of the surface, past the end of `face` that points `toward` one side.
    #[inline(always)]
    fn adjoining(&self, face: Face, toward: Side) -> Face {
        let straight = face.moved(toward);
        let diagonal = straight.moved(face.side);
        if !self.solid.get(straight.x, straight.y) {
            face.on(toward)
        } else if self.solid.get(diagonal.x, diagonal.y) {
            diagonal.on(toward.clockwise().clockwise())
        } else {
            straight
        }
    }
}

/// The face for a bit of [`Walker::faces`].
#[inline(always)]
fn face_at(bit: LocalPos, side: Side) -> Face {
    let (along, line) = (bit.x() as i32, bit.y() as i32);
    match side {
        Side::Up | Side::Down => Face { x: along, y: line, side },
        Side::Left | Side::Right => Face { x: line, y: along, side },
    }
}

/// Turns a coordinate below 32 into an index of a mask's rows. The remainder changes nothing, but
/// lets the compiler drop the bounds check.
#[inline(always)]
fn row_index(coordinate: u32) -> usize {
    coordinate as usize % CHUNK_SIDE
}

/// How many bits in a row are set, from bit `at` upward.
#[inline(always)]
fn run_from(bits: u32, at: u32) -> u32 {
    (u64::from(bits) >> at).trailing_ones()
}

/// How many bits in a row are set, downward from the one below bit `at`.
#[inline(always)]
fn run_before(bits: u32, at: u32) -> u32 {
    ((u64::from(bits) << (32 - at)) as u32).leading_ones()
}
