//! The pieces in and round a chunk, looked up once and indexed by where they lie.

use crate::space::Space;
use crate::vector::touch;
use tilewright_grid::{Bounds, CHUNK_SIDE, Obstacles, Piece, Vec2};

/// The area is cut into this many strips along each axis.
const STRIPS: usize = CHUNK_SIDE;

/// Finds the pieces that touch a box, among those that touch a larger area.
pub(crate) struct PieceIndex<'a> {
    origin: Vec2,
    strips_per_pixel: Vec2,
    pieces: Vec<(Bounds, Piece<'a>)>,
    /// One entry for every 64 pieces.
    groups: Vec<Group>,
}

struct Group {
    columns: Axis,
    rows: Axis,
}

/// For each strip along one axis, a bit for each piece of a group.
struct Axis {
    /// The pieces that start in the strip or before it.
    started: [u64; STRIPS],
    /// The pieces that end in the strip or after it.
    unfinished: [u64; STRIPS],
}

impl Axis {
    /// Takes the first and the last strip of each piece.
    fn new(spans: impl Iterator<Item = [usize; 2]>) -> Axis {
        let (mut started, mut unfinished) = ([0; STRIPS], [0; STRIPS]);
        for (bit, [first, last]) in spans.enumerate() {
            started[first] |= 1 << bit;
            unfinished[last] |= 1 << bit;
        }
        for strip in 1..STRIPS {
            started[strip] |= started[strip - 1];
            unfinished[STRIPS - 1 - strip] |= unfinished[STRIPS - strip];
        }
        Axis { started, unfinished }
    }

    #[inline]
    fn reaching(&self, [first, last]: [usize; 2]) -> u64 {
        self.started[last] & self.unfinished[first]
    }
}

impl<'a> PieceIndex<'a> {
    pub(crate) fn new(space: &Space<'a, impl Obstacles>, area: Bounds) -> Self {
        let (size, strips) = (area.size(), STRIPS as f64);
        let mut index = PieceIndex {
            origin: area.min,
            strips_per_pixel: Vec2::new(strips / size.x, strips / size.y),
            pieces: Vec::with_capacity(64),
            groups: Vec::new(),
        };
        space.pieces_in(area, |piece| index.pieces.push((piece.bounds(), piece)));
        let group = |pieces: &[(Bounds, Piece<'_>)]| Group {
            columns: Axis::new(pieces.iter().map(|&(bounds, _)| index.columns(bounds))),
            rows: Axis::new(pieces.iter().map(|&(bounds, _)| index.rows(bounds))),
        };
        index.groups = index.pieces.chunks(64).map(group).collect();
        index
    }

    /// Visits what [`Space::pieces_in`] does, in the same order, if `area` is within the index's.
    #[inline]
    pub(crate) fn pieces_in(&self, area: Bounds, mut visit: impl FnMut(Bounds, &Piece<'a>)) {
        let (columns, rows) = (self.columns(area), self.rows(area));
        for (group, pieces) in self.groups.iter().zip(self.pieces.chunks(64)) {
            let mut candidates = group.columns.reaching(columns) & group.rows.reaching(rows);
            while candidates != 0 {
                let (bounds, piece) = &pieces[candidates.trailing_zeros() as usize];
                candidates &= candidates - 1;
                if touch(*bounds, area) {
                    visit(*bounds, piece);
                }
            }
        }
    }

    #[inline]
    fn columns(&self, area: Bounds) -> [usize; 2] {
        [area.min.x, area.max.x].map(|x| strip((x - self.origin.x) * self.strips_per_pixel.x))
    }

    #[inline]
    fn rows(&self, area: Bounds) -> [usize; 2] {
        [area.min.y, area.max.y].map(|y| strip((y - self.origin.y) * self.strips_per_pixel.y))
    }
}

/// What is outside the area counts as part of the outermost strip.
#[inline]
fn strip(position: f64) -> usize {
    (position as i32).clamp(0, STRIPS as i32 - 1) as usize
}
