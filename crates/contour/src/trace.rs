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
        if solid.center().is_empty() {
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
    /// For each side, the faces not walked yet. Left and right are transposed, so that a straight
    /// run is always consecutive bits.
    faces: [Mask; 4],
}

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
                Side::Up => (1, 0),
                Side::Right => (1, CHUNK_SIDE - 1),
                Side::Down => (1 << (CHUNK_SIDE - 1), CHUNK_SIDE - 1),
                Side::Left => (1 << (CHUNK_SIDE - 1), 0),
            };
            let faces = &self.faces[side as usize].rows;
            let mut candidates = Mask::from_rows(|line| faces[line] & first_bit);
            let outer = faces[outermost];
            candidates.rows[outermost] =
                outer & !if first_bit == 1 { outer << 1 } else { outer >> 1 };
            for at in candidates.cells() {
                let first = face_at(at, side);
                let before = self.adjoining(first, side.anticlockwise());
                if before.is_in_chunk() {
                    continue;
                }
                let (start, mut face) = (out.corners.len() as u16, first);
                while face.is_in_chunk() {
                    out.corners.push(face.start());
                    face = self.walk_run(face);
                }
                out.corners.push(face.start());
                let ghosts = Some(Ghosts { before: before.start(), after: face.end() });
                out.spans.push(Span { start, end: out.corners.len() as u16, ghosts });
            }
        }
    }

    /// Walks the closed loops that are left. Every loop has a top face, and the lowest set bit of a
    /// row starts a run.
    #[inline(always)]
    fn walk_loops(&mut self, out: &mut Outlines) {
        // The vector is moved out of `out` meanwhile, so that its length can stay in a register.
        let mut corners = std::mem::take(&mut out.corners);
        for y in 0..CHUNK_SIDE {
            while let tops @ 1.. = self.faces[Side::Up as usize].rows[y] {
                let start = corners.len() as u16;
                self.walk_loop(tops.trailing_zeros(), y as u32, &mut corners);
                out.spans.push(Span { start, end: corners.len() as u16, ghosts: None });
            }
        }
        out.corners = corners;
    }

    /// Walks one loop from corner to corner, a horizontal run and a vertical one at a time. It
    /// clears only top faces, which is enough to find the next loop.
    #[inline(always)]
    fn walk_loop(&mut self, first_x: u32, first_y: u32, corners: &mut Vec<Corner>) {
        let [tops, rights, bottoms, lefts] = &mut self.faces;
        let line = |index: u32| index as usize % CHUNK_SIDE;
        // How far a run of set bits goes up from a lattice line, or down from it.
        let above = |bits: u32, from: u32| (u64::from(bits) >> from).trailing_ones();
        let below = |bits: u32, from: u32| ((u64::from(bits) << (32 - from)) as u32).leading_ones();
        let (mut x, mut y, mut heads_right) = (first_x, first_y, true);
        loop {
            let from = Corner { x: x as i8, y: y as i8 };
            // Turning right is tried first, which keeps cells that meet at a corner apart.
            let heads_down = if heads_right {
                let run = above(tops.rows[line(y)], x);
                tops.rows[line(y)] &= !((((1u64 << run) - 1) << x) as u32);
                x += run;
                rights.rows[line(x - 1)] >> y & 1 != 0
            } else {
                x -= below(bottoms.rows[line(y - 1)], x);
                lefts.rows[line(x)] >> (y - 1) & 1 == 0
            };
            corners.extend([from, Corner { x: x as i8, y: y as i8 }]);
            heads_right = if heads_down {
                y += above(rights.rows[line(x - 1)], y);
                bottoms.rows[line(y - 1)] >> (x - 1) & 1 == 0
            } else {
                y -= below(lefts.rows[line(x)], y);
                // The first run is cleared by now, so it cannot be seen as the way on.
                if (x, y) == (first_x, first_y) {
                    return;
                }
                tops.rows[line(y)] >> x & 1 != 0
            };
            if heads_right && (x, y) == (first_x, first_y) {
                return;
            }
        }
    }

    /// Walks the straight run that starts at `face`, and returns the face after it.
    #[inline(always)]
    fn walk_run(&mut self, face: Face) -> Face {
        let heading = face.side.clockwise();
        let last = match face.side {
            Side::Up | Side::Down => Face { x: self.take_run(face.side, face.y, face.x), ..face },
            Side::Left | Side::Right => {
                Face { y: self.take_run(face.side, face.x, face.y), ..face }
            }
        };
        self.adjoining(last, heading)
    }

    /// Clears the run of faces that starts at bit `from` of `line`, and returns its last bit.
    #[inline(always)]
    fn take_run(&mut self, side: Side, line: i32, from: i32) -> i32 {
        let bits = &mut self.faces[side as usize].rows[line as usize % CHUNK_SIDE];
        let rising = matches!(side, Side::Up | Side::Right);
        let up = from + (*bits >> from).trailing_ones() as i32 - 1;
        let down = from - (*bits << (31 - from)).leading_ones() as i32 + 1;
        let (low, high) = if rising { (from, up) } else { (down, from) };
        *bits &= !(u32::MAX << low & u32::MAX >> (31 - high));
        if rising { up } else { down }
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
