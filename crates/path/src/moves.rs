//! The steps that lead from a cell to its neighbours. Cells here are in the coordinates of
//! [`Layout::to_lattice`].

use crate::cost::{DIAGONAL, STRAIGHT};
use tilewright_grid::{CellPos, Layout};

/// Whether a walker may step from corner to corner. Hexagons have no diagonals, and ignore this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Diagonals {
    /// The walker never steps diagonally.
    None,
    /// The walker steps diagonally if both cells beside the step are open.
    #[default]
    RoundCorners,
    /// The walker steps diagonally if at least one cell beside the step is open. It never squeezes
    /// between two walls.
    CutCorners,
}

/// The x and y of each direction. The four straight ones come first, and diagonal `4 + n` lies
/// between straight direction `n` and the next.
pub(crate) const DIRECTIONS: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// The index of an offset in a square of 3x3, row by row.
#[inline]
pub(crate) const fn index_around(dx: i32, dy: i32) -> usize {
    (3 * (dy + 1) + dx + 1) as usize
}

/// The directions whose bits are set.
#[inline]
pub(crate) fn directions_in(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let direction = (bits != 0).then(|| bits.trailing_zeros() as usize % 8)?;
        bits &= bits - 1;
        Some(direction)
    })
}

/// Which steps a walker may take: four, eight without cutting corners, eight with cutting, or the
/// six of a hexagon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moves {
    Four,
    Eight,
    Cutting,
    Six,
}

/// The directions in which a walker may step from the middle of a square of 3x3. It is indexed by
/// [`Moves`], and then by the square's open cells.
static ALLOWED: [[u8; 512]; 4] =
    [Moves::Four.table(), Moves::Eight.table(), Moves::Cutting.table(), Moves::Six.table()];

/// The direction that is recorded for a cell which no step led to: a start, or the end of a link.
pub(crate) const NO_DIRECTION: usize = 8;

/// The table behind [`onward`]. It is indexed by the direction of the last step, and then by the
/// open cells of the square of 3x3.
static ONWARD: [[u8; 512]; NO_DIRECTION + 1] = {
    let (mut table, mut entry) = ([Moves::Eight.table(); NO_DIRECTION + 1], 0);
    while entry < 512 * 8 {
        let (cells, direction) = (entry / 8, entry % 8);
        let (right, left) = ((direction + 1) % 4, (direction + 3) % 4);
        table[direction][cells] &= if direction < 4 {
            let turns_right =
                is_past_corner(cells, direction, right) as u8 * (1 << right | 16 << direction);
            let turns_left =
                is_past_corner(cells, direction, left) as u8 * (1 << left | 16 << left);
            1 << direction | turns_right | turns_left
        } else {
            1 << direction | 1 << (direction % 4) | 1 << right
        };
        entry += 1;
    }
    table
};

/// The steps that are worth trying after a step in `direction`, for [`Moves::Eight`] over cells of
/// one cost. Among paths of equal cost it is enough to follow those that go diagonally first, and
/// those turn only just past a corner.
#[inline]
pub(crate) fn onward(direction: usize, cells: usize) -> u8 {
    ONWARD[direction.min(NO_DIRECTION)][cells % 512]
}

const fn is_past_corner(cells: usize, direction: usize, side: usize) -> bool {
    !is_open(
        cells,
        DIRECTIONS[side][0] - DIRECTIONS[direction][0],
        DIRECTIONS[side][1] - DIRECTIONS[direction][1],
    )
}

const fn is_open(cells: usize, dx: i32, dy: i32) -> bool {
    cells >> index_around(dx, dy) & 1 == 1
}

impl Moves {
    pub(crate) fn new(layout: Layout, diagonals: Diagonals) -> Moves {
        match diagonals {
            _ if layout.has_hexagons() => Moves::Six,
            Diagonals::None => Moves::Four,
            Diagonals::RoundCorners => Moves::Eight,
            Diagonals::CutCorners => Moves::Cutting,
        }
    }

    const fn table(self) -> [u8; 512] {
        let (mut table, mut entry) = ([0; 512], 0);
        while entry < 512 * 8 {
            let (cells, direction) = (entry / 8, entry % 8);
            let [dx, dy] = DIRECTIONS[direction];
            let has_room = match self {
                _ if direction < 4 => true,
                Moves::Four => false,
                Moves::Eight => is_open(cells, dx, 0) && is_open(cells, 0, dy),
                Moves::Cutting => is_open(cells, dx, 0) || is_open(cells, 0, dy),
                Moves::Six => dx != dy,
            };
            table[cells] |= ((has_room && is_open(cells, dx, dy)) as u8) << direction;
            entry += 1;
        }
        table
    }

    /// The directions in which one may step, given the open cells of the square of 3x3.
    #[inline]
    pub(crate) fn allowed(self, cells: usize) -> u8 {
        ALLOWED[self as usize][cells % 512]
    }

    /// The directions that cross an edge. Any other step can be made as two of those.
    #[inline]
    pub(crate) fn edges(self) -> u8 {
        if self == Moves::Six { 0b1010_1111 } else { 0b1111 }
    }

    #[inline]
    pub(crate) fn length(self, direction: usize) -> u64 {
        if direction < 4 || self == Moves::Six { STRAIGHT } else { DIAGONAL }
    }

    /// The length of the shortest path over open ground. Each axis counts for at most 2^24 cells.
    #[inline]
    pub(crate) fn distance(self, offset: [i64; 2]) -> u64 {
        // The bound keeps costs far from overflow.
        let [dx, dy] = offset.map(|part| part.clamp(-(1 << 24), 1 << 24));
        let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
        match self {
            Moves::Four => (across + down) * STRAIGHT,
            Moves::Six => across.max(down).max((dx + dy).unsigned_abs()) * STRAIGHT,
            _ => across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT),
        }
    }

    /// The square of the straight distance, in cells.
    #[inline]
    pub(crate) fn squared(self, offset: [i64; 2]) -> u128 {
        let [dx, dy] = offset.map(i128::from);
        (dx * dx + dy * dy + if self == Moves::Six { dx * dy } else { 0 }) as u128
    }
}

#[inline]
pub(crate) fn offset_between(from: CellPos, to: CellPos) -> [i64; 2] {
    [i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y)]
}
