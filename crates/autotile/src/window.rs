//! A chunk with the margin round it, gathered from nine chunks.

use crate::LayerCells;
use tilewright_grid::{CHUNK_SIDE, CellValue, LocalPos, Mask, Plane, Side};

pub(crate) const MARGIN: usize = LayerCells::MARGIN as usize;
const SIDE: usize = CHUNK_SIDE + 2 * MARGIN;

/// One bit for each cell of a chunk and its margin. The cell (x, y), counted from the margin's
/// corner, is bit `x` of row `y`.
pub(crate) struct WindowBits([u64; SIDE]);

impl WindowBits {
    #[inline(always)]
    pub(crate) fn get(&self, [x, y]: [usize; 2]) -> bool {
        self.0[y] >> x & 1 != 0
    }

    /// The chunk's cells whose neighbour across `side` is set, on a grid that is not staggered.
    #[inline]
    pub(crate) fn beside(&self, side: Side) -> Mask {
        let [x, y] = [side.dx(), side.dy()].map(|step| MARGIN.wrapping_add_signed(step as isize));
        Mask::from_rows(|row| (self.0[row + y] >> x) as u32)
    }

    /// The chunk's cells that have a set one within `reach` columns and rows.
    pub(crate) fn near(&self, reach: usize) -> Mask {
        let span = MARGIN - reach..=MARGIN + reach;
        Mask::from_rows(|y| {
            let rows = span.clone().fold(0, |all, dy| all | self.0[y + dy]);
            span.clone().fold(0, |all, dx| all | (rows >> dx) as u32)
        })
    }
}

/// Three rows of three chunks.
pub(crate) type Block<'a> = [[&'a LayerCells; 3]; 3];

/// For each row of the middle chunk and its margin: the three chunks that the row runs through, and
/// its y in those.
fn rows_of(block: Block<'_>) -> impl Iterator<Item = ([&LayerCells; 3], usize)> {
    let first = CHUNK_SIDE - MARGIN;
    (first..first + SIDE).map(move |y| (block[y / CHUNK_SIDE], y % CHUNK_SIDE))
}

#[inline(always)]
pub(crate) fn gather_bits(
    block: Block<'_>,
    row_of: impl Fn(&LayerCells, usize) -> u32,
) -> WindowBits {
    let mut bits = [0; SIDE];
    for (bits, (chunks, y)) in bits.iter_mut().zip(rows_of(block)) {
        let [left, middle, right] = chunks.map(|cells| u64::from(row_of(cells, y)));
        *bits = left >> (CHUNK_SIDE - MARGIN) | middle << MARGIN | right << (CHUNK_SIDE + MARGIN);
    }
    WindowBits(bits)
}

#[inline(always)]
pub(crate) fn gather<T: CellValue>(
    block: Block<'_>,
    plane: fn(&LayerCells) -> &Plane<T>,
) -> [[T; SIDE]; SIDE] {
    let mut rows = [[T::default(); SIDE]; SIDE];
    for (row, ([left, middle, right], y)) in rows.iter_mut().zip(rows_of(block)) {
        row[MARGIN..][..CHUNK_SIDE].copy_from_slice(&plane(middle).row(y));
        for x in 0..MARGIN {
            row[x] = plane(left).get(LocalPos::new(CHUNK_SIDE - MARGIN + x, y));
            row[MARGIN + CHUNK_SIDE + x] = plane(right).get(LocalPos::new(x, y));
        }
    }
    rows
}
