//! Cells that fall, and slide into piles.

use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use tilewright_grid::{CHUNK_SIDE, CellPos, ChunkPos, Halo, Mask};

const LAST: usize = CHUNK_SIDE - 1;
const NO_COPY: usize = usize::MAX;

/// What [`Sand`] needs to know about the cells of one chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grains {
    /// The cells that fall.
    pub falling: Mask,
    /// The falling cells that also slide sideways into piles.
    pub sliding: Mask,
    /// The cells that nothing can enter, which should include those outside the map. Falling cells
    /// always block, whether or not they are listed here.
    pub blocked: Mask,
}

/// The grains of one chunk that a step has moved one row down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GrainMoves {
    /// The chunk.
    pub chunk: ChunkPos,
    /// The cells that grains started from, by the way that they went: down and left, straight down,
    /// and down and right.
    pub ways: [Mask; 3],
    /// The cells of this chunk that any grain has come to.
    pub arrived: Mask,
}

impl GrainMoves {
    /// The cells that grains have moved out of. Other grains may have moved into them.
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

    /// Returns the cells of `chunk` in which a subset of the grains has arrived, such as those of
    /// one terrain. `ways_of` gives each chunk's [`GrainMoves::ways`] for that subset alone.
    pub fn arrivals(chunk: ChunkPos, ways_of: impl Fn(ChunkPos) -> [Mask; 3]) -> Mask {
        (0..3).fold(Mask::EMPTY, |all, way| {
            let from = Halo::gather(chunk, |near| {
                if near.y <= chunk.y { ways_of(near)[way] } else { Mask::EMPTY }
            });
            all | Mask::from_rows(|y| (from.row(y as i32 - 1) >> (2 - way)) as u32)
        })
    }
}

/// Works out how falling cells, or *grains*, move. You keep the grid, and apply the moves to it.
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
    copy_indices: FxHashMap<ChunkPos, usize>,
    /// The working copies of the row of chunks that is being served.
    band: Vec<usize>,
    moves: Vec<GrainMoves>,
}

/// The working copy of one chunk.
#[derive(Clone, Debug)]
struct WorkingCopy {
    /// The grains that have not moved yet in this step.
    falling: Mask,
    sliding: Mask,
    free: Mask,
    moves: GrainMoves,
    /// The indices of the working copies beside and below this one, row by row. An entry is
    /// [`NO_COPY`] until it is first needed.
    near: [usize; 6],
    is_in_band: bool,
}

impl Sand {
    /// Creates sand with no chunk awake.
    pub fn new() -> Sand {
        Sand::default()
    }

    /// Wakes the grains that a change to `cells` may set moving. Call it after every edit, because
    /// resting grains do not check their surroundings by themselves.
    pub fn wake(&mut self, chunk: ChunkPos, cells: &Mask) {
        let all = cells.rows.iter().fold(0, |all, row| all | row);
        self.wake_beside(chunk, all);
        self.wake_beside(chunk.offset(0, -1), cells.rows[0]);
    }

    /// Wakes `chunk` if any bit of `columns` is set, and its left or right neighbour if the bit at
    /// that border is set.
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
        self.copy_indices.clear();
        while let Some(&lowest) = self.awake.last() {
            self.band.clear();
            while let Some(chunk) = self.awake.last().copied().filter(|chunk| chunk.y == lowest.y) {
                self.awake.pop_last();
                let copy = self.open(chunk, &mut grains);
                self.enter_band(copy);
            }
            (0..CHUNK_SIDE).rev().for_each(|y| self.serve_row(y, step, &mut grains));
            for index in 0..self.band.len() {
                let GrainMoves { chunk, ways, .. } = &self.copies[self.band[index]].moves;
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
        *self.copy_indices.entry(chunk).or_insert_with(|| {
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
        let index = (3 * dy + dx + 1) as usize;
        if self.copies[copy].near[index] == NO_COPY {
            self.copies[copy].near[index] =
                self.open(self.copies[copy].moves.chunk.offset(dx, dy), grains);
        }
        self.copies[copy].near[index]
    }

    #[inline]
    fn enter_band(&mut self, index: usize) {
        let copy = &mut self.copies[index];
        if !std::mem::replace(&mut copy.is_in_band, true) && !copy.falling.is_empty() {
            self.band.push(index);
        }
    }

    /// Moves the grains of row `y` in every chunk of the band. A grain that leaves its cell makes
    /// no difference to the others in that row, so the order of the chunks does not matter.
    fn serve_row(&mut self, y: usize, step: u64, grains: &mut impl FnMut(ChunkPos) -> Grains) {
        let (count, mut stuck) = (self.band.len(), 0);
        for index in 0..count {
            let own = self.band[index];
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
                (0..count).for_each(|index| self.slide(self.band[index], y, dx, grains));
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

    /// Records that grains have arrived in `cells` of the row under `y`.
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
