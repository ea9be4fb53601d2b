//! Cells that fall, and slide into piles.

use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use tilewright_grid::{CHUNK_SIDE, CellPos, ChunkPos, Halo, Mask};

const LAST: usize = CHUNK_SIDE - 1;
const NO_COPY: usize = usize::MAX;

/// What a chunk holds, to a [`Sand`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grains {
    /// The cells that fall.
    pub falling: Mask,
    /// Those of them that also slide.
    pub sliding: Mask,
    /// The cells that nothing can enter, which should include those outside the map. Falling cells count anyway.
    pub blocked: Mask,
}

/// The grains of one chunk that a step has moved one row down, by the cells that they were in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GrainMoves {
    /// The chunk.
    pub chunk: ChunkPos,
    /// Those that went to the left, straight down, and to the right.
    pub ways: [Mask; 3],
    /// The cells of this chunk that any grain has come to.
    pub arrived: Mask,
}

impl GrainMoves {
    /// The cells that grains have left. Others may have come to them.
    #[inline]
    pub fn left(&self) -> Mask {
        self.ways[0] | self.ways[1] | self.ways[2]
    }

    /// Where each grain was, and where it is now.
    pub fn cells(&self) -> impl Iterator<Item = [CellPos; 2]> {
        let of_way = |(cells, dx): (&Mask, i32)| cells.cells().map(move |cell| (cell, dx));
        self.ways
            .iter()
            .zip(-1..)
            .flat_map(of_way)
            .map(|(cell, dx)| [self.chunk.cell(cell), self.chunk.cell(cell).offset(dx, 1)])
    }

    /// The cells of a chunk that some of the grains have come to. `ways_of` gives the
    /// [`GrainMoves::ways`] of just those.
    pub fn arrivals(chunk: ChunkPos, ways_of: impl Fn(ChunkPos) -> [Mask; 3]) -> Mask {
        (0..3).fold(Mask::EMPTY, |all, way| {
            let from = Halo::gather(chunk, |near| {
                if near.y <= chunk.y { ways_of(near)[way] } else { Mask::EMPTY }
            });
            all | Mask::from_rows(|y| (from.row(y as i32 - 1) >> (2 - way)) as u32)
        })
    }
}

/// Moves the grains of a grid that stays yours.
///
/// A step goes from the bottom row up. In each row, every grain that has a free cell below falls. Then
/// the others slide one cell down to one side, and then to the other, where that cell and the one
/// beside them are free. The first side changes with each row and each step.
///
/// It looks only at chunks where something may move. That changes no result, so there is nothing to
/// save: wake all chunks after a load.
///
/// ```
/// use tilewright_grid::{CellPos, CellRect, ChunkPos, LocalPos, Mask};
/// use tilewright_liquid::{Grains, Sand};
///
/// let (pit, home, mut sand) = (CellRect::sized(3, 3), ChunkPos::new(0, 0), Sand::new());
/// let mut cells = Mask::from_fn(|cell| cell.x() == 1 && cell.y() < 3);
/// sand.wake(home, &cells);
/// for step in 1..=3 {
///     let grains = |chunk| {
///         let own = if chunk == home { cells } else { Mask::EMPTY };
///         Grains { falling: own, sliding: own, blocked: !pit.mask_in(chunk) }
///     };
///     for moves in sand.step(step, grains) {
///         cells = cells & !moves.left() | moves.arrived;
///     }
/// }
/// assert_eq!(cells, Mask::from_fn(|cell| cell.x() < 3 && cell.y() == 2));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sand {
    awake: BTreeSet<ChunkPos>,
    copies: Vec<WorkingCopy>,
    places: FxHashMap<ChunkPos, usize>,
    /// The working copies of the row of chunks that is being served.
    band: Vec<usize>,
    moves: Vec<GrainMoves>,
}

/// The working copy of one chunk.
#[derive(Clone, Debug)]
struct WorkingCopy {
    /// Those that have not moved yet.
    falling: Mask,
    sliding: Mask,
    free: Mask,
    moves: GrainMoves,
    /// The working copies beside and below it, row by row, as far as they have been asked for.
    near: [usize; 6],
    is_in_band: bool,
}

impl Sand {
    /// Sand at rest.
    pub fn new() -> Sand {
        Sand::default()
    }

    /// Says that some cells have changed. Resting grains do not look for themselves.
    pub fn wake(&mut self, chunk: ChunkPos, cells: &Mask) {
        let all = cells.rows.iter().fold(0, |all, row| all | row);
        self.wake_beside(chunk, all);
        self.wake_beside(chunk.offset(0, -1), cells.rows[0]);
    }

    /// Wakes a chunk if any of some columns are set, and its neighbour if one at that border is.
    fn wake_beside(&mut self, chunk: ChunkPos, columns: u32) {
        let touched = [columns & 1, columns, columns >> LAST]
            .into_iter()
            .zip(-1..)
            .filter(|&(bits, _)| bits != 0);
        self.awake.extend(touched.map(|(_, dx)| chunk.offset(dx, 0)));
    }

    /// Takes the step with this number, and returns the moves for you to make. `grains` is asked once
    /// for each chunk that is needed.
    pub fn step(&mut self, step: u64, mut grains: impl FnMut(ChunkPos) -> Grains) -> &[GrainMoves] {
        self.copies.clear();
        self.places.clear();
        while let Some(&lowest) = self.awake.last() {
            self.band.clear();
            while let Some(chunk) = self.awake.last().copied().filter(|chunk| chunk.y == lowest.y) {
                self.awake.pop_last();
                let copy = self.open(chunk, &mut grains);
                self.enter_band(copy);
            }
            (0..CHUNK_SIDE).rev().for_each(|y| self.serve_row(y, step, &mut grains));
            for place in 0..self.band.len() {
                let GrainMoves { chunk, ways, .. } = &self.copies[self.band[place]].moves;
                self.wake_beside(
                    chunk.offset(0, -1),
                    ways.iter().fold(0, |all, way| all | way.rows[0]),
                );
            }
        }
        self.moves.clear();
        let moves = self.copies.iter().map(|copy| copy.moves);
        self.moves.extend(moves.filter(|moves| !(moves.left() | moves.arrived).is_empty()));
        self.awake.extend(
            self.moves.iter().filter(|moves| !moves.arrived.is_empty()).map(|moves| moves.chunk),
        );
        if self.moves.is_empty() {
            *self = Sand::default();
        }
        &self.moves
    }

    fn open(&mut self, chunk: ChunkPos, grains: &mut impl FnMut(ChunkPos) -> Grains) -> usize {
        *self.places.entry(chunk).or_insert_with(|| {
            let Grains { falling, sliding, blocked } = if chunk.is_in_world() {
                grains(chunk)
            } else {
                Grains { blocked: Mask::FULL, ..Grains::default() }
            };
            let (free, moves) =
                (!(blocked | falling), GrainMoves { chunk, ..GrainMoves::default() });
            self.copies.push(WorkingCopy {
                falling,
                sliding,
                free,
                moves,
                near: [NO_COPY; 6],
                is_in_band: false,
            });
            self.copies.len() - 1
        })
    }

    #[inline(always)]
    fn near(
        &mut self,
        copy: usize,
        [dx, dy]: [i32; 2],
        grains: &mut impl FnMut(ChunkPos) -> Grains,
    ) -> usize {
        let place = (3 * dy + dx + 1) as usize;
        if self.copies[copy].near[place] == NO_COPY {
            self.copies[copy].near[place] =
                self.open(self.copies[copy].moves.chunk.offset(dx, dy), grains);
        }
        self.copies[copy].near[place]
    }

    #[inline]
    fn enter_band(&mut self, place: usize) {
        let copy = &mut self.copies[place];
        if !std::mem::replace(&mut copy.is_in_band, true) && !copy.falling.is_empty() {
            self.band.push(place);
        }
    }

    /// A cell that a grain leaves helps no other in its row, so the order of the working copies does not matter.
    fn serve_row(&mut self, y: usize, step: u64, grains: &mut impl FnMut(ChunkPos) -> Grains) {
        let (count, mut stuck) = (self.band.len(), 0);
        for place in 0..count {
            let own = self.band[place];
            if self.copies[own].falling.rows[y] != 0 {
                let below = if y == LAST { self.near(own, [0, 1], grains) } else { own };
                let fallen = self.copies[own].falling.rows[y]
                    & self.copies[below].free.rows[(y + 1) % CHUNK_SIDE];
                self.arrive(below, y, fallen);
                self.leave(own, y, 0, fallen, grains);
                stuck |= self.copies[own].falling.rows[y] & self.copies[own].sliding.rows[y];
            }
        }
        if stuck != 0 {
            let first = if (step ^ y as u64) & 1 == 0 { -1 } else { 1 };
            for dx in [first, -first] {
                (0..count).for_each(|place| self.slide(self.band[place], y, dx, grains));
            }
        }
    }

    #[inline(always)]
    fn slide(
        &mut self,
        own: usize,
        y: usize,
        dx: i32,
        grains: &mut impl FnMut(ChunkPos) -> Grains,
    ) {
        let stuck = self.copies[own].falling.rows[y] & self.copies[own].sliding.rows[y];
        if stuck == 0 {
            return;
        }
        let (dy, next_y) = (i32::from(y == LAST), (y + 1) % CHUNK_SIDE);
        let below = if y == LAST { self.near(own, [0, 1], grains) } else { own };
        let free = self.copies[own].free.rows[y] & self.copies[below].free.rows[next_y];
        let arrived = free & if dx < 0 { stuck >> 1 } else { stuck << 1 };
        self.arrive(below, y, arrived);
        let mut slid = if dx < 0 { arrived << 1 } else { arrived >> 1 };

        let (edge, far_edge) = if dx < 0 { (1, 1 << LAST) } else { (1 << LAST, 1) };
        if stuck & edge != 0 {
            let beside = self.near(own, [dx, 0], grains);
            if self.copies[beside].free.rows[y] & far_edge != 0 {
                let target = self.near(own, [dx, dy], grains);
                if self.copies[target].free.rows[next_y] & far_edge != 0 {
                    self.arrive(target, y, far_edge);
                    slid |= edge;
                }
            }
        }
        self.leave(own, y, dx, slid, grains);
    }

    /// Fills cells of the row under `y`.
    #[inline(always)]
    fn arrive(&mut self, copy: usize, y: usize, cells: u32) {
        let (copy, y) = (&mut self.copies[copy], (y + 1) % CHUNK_SIDE);
        copy.free.rows[y] &= !cells;
        copy.moves.arrived.rows[y] |= cells;
    }

    #[inline(always)]
    fn leave(
        &mut self,
        own: usize,
        y: usize,
        dx: i32,
        cells: u32,
        grains: &mut impl FnMut(ChunkPos) -> Grains,
    ) {
        let copy = &mut self.copies[own];
        copy.falling.rows[y] &= !cells;
        copy.free.rows[y] |= cells;
        copy.moves.ways[(dx + 1) as usize].rows[y] = cells;
        // A grain of the next chunk, one row up, may slide into a cell at the border.
        for (edge, dx) in [(1, -1), (1 << LAST, 1)] {
            if cells & edge != 0 {
                let beside = self.near(own, [dx, 0], grains);
                self.enter_band(beside);
            }
        }
    }
}
