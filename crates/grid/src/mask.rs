use crate::{CHUNK_SIDE, ChunkPos, LocalPos, Side};
use std::ops;

/// One bit for each cell of a chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mask {
    /// Bit `x` of `rows[y]` is the cell (x, y).
    pub rows: [u32; CHUNK_SIDE],
}

impl Mask {
    /// No cell.
    pub const EMPTY: Mask = Mask { rows: [0; CHUNK_SIDE] };
    /// Every cell.
    pub const FULL: Mask = Mask { rows: [u32::MAX; CHUNK_SIDE] };

    /// The mask with the rows that `row_at` gives.
    #[inline(always)]
    pub fn from_rows(mut row_at: impl FnMut(usize) -> u32) -> Mask {
        // A loop, since `array::from_fn` is neither inlined nor vectorised here.
        let mut mask = Mask::EMPTY;
        for y in 0..CHUNK_SIDE {
            mask.rows[y] = row_at(y);
        }
        mask
    }

    /// The cells for which `test` holds.
    #[inline]
    pub fn from_fn(mut test: impl FnMut(LocalPos) -> bool) -> Mask {
        let mut mask = Mask::EMPTY;
        for (y, row) in mask.rows.iter_mut().enumerate() {
            *row = Mask::row_from_fn(|x| test(LocalPos::new(x, y)));
        }
        mask
    }

    /// One row of a mask, with the columns that pass a test.
    #[inline(always)]
    pub fn row_from_fn(mut test: impl FnMut(usize) -> bool) -> u32 {
        // Each result goes into a byte first. The compiler then vectorises the tests, and one
        // multiplication packs eight bytes into bits.
        let (mut flags, mut row) = ([0; CHUNK_SIDE], 0);
        for (x, flag) in flags.iter_mut().enumerate() {
            *flag = test(x).into();
        }
        for (index, &octet) in flags.as_chunks().0.iter().enumerate() {
            let byte = u64::from_le_bytes(octet).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            row |= (byte as u32) << (8 * index);
        }
        row
    }

    /// The mask in which only `cell` is set.
    #[inline]
    pub const fn of_cell(cell: LocalPos) -> Mask {
        let mut mask = Mask::EMPTY;
        mask.set(cell, true);
        mask
    }

    /// Whether a cell's bit is set.
    #[inline]
    pub const fn get(&self, cell: LocalPos) -> bool {
        self.rows[cell.y()] >> cell.x() & 1 != 0
    }

    /// Sets or clears a cell's bit.
    #[inline]
    pub const fn set(&mut self, cell: LocalPos, on: bool) {
        let row = &mut self.rows[cell.y()];
        *row = *row & !(1 << cell.x()) | (on as u32) << cell.x();
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.iter().fold(0, |all, row| all | row) == 0
    }

    /// The number of set bits.
    #[inline]
    pub fn count(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    /// Whether any set cell lies on that border of the chunk.
    pub fn touches(&self, side: Side) -> bool {
        match side {
            Side::Up => self.rows[0] != 0,
            Side::Down => self.rows[CHUNK_SIDE - 1] != 0,
            Side::Left => self.rows.iter().any(|row| row & 1 != 0),
            Side::Right => self.rows.iter().any(|row| row >> 31 != 0),
        }
    }

    /// The set cells, row by row.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = LocalPos> + use<> {
        let (rows, mut y) = (self.rows, 0);
        let mut row = rows[0];
        std::iter::from_fn(move || {
            while row == 0 {
                y += 1;
                row = *rows.get(y)?;
            }
            let x = row.trailing_zeros() as usize;
            row &= row - 1;
            Some(LocalPos::new(x, y))
        })
    }

    /// The columns that are set in one of a mask's rows, from the left.
    #[inline]
    pub fn columns(mut row: u32) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let x = (row != 0).then(|| row.trailing_zeros() as usize)?;
            row &= row - 1;
            Some(x)
        })
    }

    /// This mask with rows and columns exchanged.
    #[inline(always)]
    pub fn transposed(&self) -> Mask {
        // Each round exchanges one bit of the column with the top bit of the row, and rotates the
        // row's bits. So every round pairs the same two halves, which vectorises.
        let mut rows = self.rows;
        for (shift, low_bits) in [
            (16, 0x0000_FFFF),
            (8, 0x00FF_00FF),
            (4, 0x0F0F_0F0F),
            (2, 0x3333_3333),
            (1, 0x5555_5555),
        ] {
            let before = rows;
            for y in 0..CHUNK_SIDE / 2 {
                let (upper, lower) = (before[y], before[y + CHUNK_SIDE / 2]);
                let differ = (upper >> shift ^ lower) & low_bits;
                (rows[2 * y], rows[2 * y + 1]) = (upper ^ differ << shift, lower ^ differ);
            }
        }
        Mask { rows }
    }
}

macro_rules! row_wise {
    ($trait:ident, $method:ident) => {
        impl ops::$trait for Mask {
            type Output = Mask;

            #[inline(always)]
            fn $method(self, other: Mask) -> Mask {
                Mask::from_rows(|y| self.rows[y].$method(other.rows[y]))
            }
        }
    };
}
row_wise!(BitAnd, bitand);
row_wise!(BitOr, bitor);
row_wise!(BitXor, bitxor);

impl ops::Not for Mask {
    type Output = Mask;

    #[inline]
    fn not(self) -> Mask {
        self ^ Mask::FULL
    }
}

/// A chunk's mask with the ring of cells around it, for rules that look across chunk borders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halo {
    /// Bit `x + 1` of `rows[y + 1]` is the cell (x, y).
    rows: [u64; CHUNK_SIDE + 2],
}

impl Halo {
    /// Builds the halo of `chunk`. It calls `mask_of` for that chunk and for the eight around it.
    #[inline]
    pub fn gather(chunk: ChunkPos, mut mask_of: impl FnMut(ChunkPos) -> Mask) -> Halo {
        let mut rows = [0; CHUNK_SIDE + 2];
        Self::gather_rows(chunk.offset(0, -1), &mut mask_of, CHUNK_SIDE - 1, &mut rows[..1]);
        Self::gather_rows(chunk, &mut mask_of, 0, &mut rows[1..=CHUNK_SIDE]);
        Self::gather_rows(chunk.offset(0, 1), &mut mask_of, 0, &mut rows[CHUNK_SIDE + 1..]);
        Halo { rows }
    }

    /// Fills `rows` from the chunk `middle` and the chunks to its left and right, starting at their
    /// row `first`.
    #[inline(always)]
    fn gather_rows(
        middle: ChunkPos,
        mask_of: &mut impl FnMut(ChunkPos) -> Mask,
        first: usize,
        rows: &mut [u64],
    ) {
        let (left, middle, right) =
            (mask_of(middle.offset(-1, 0)), mask_of(middle), mask_of(middle.offset(1, 0)));
        for (row, y) in rows.iter_mut().zip(first..CHUNK_SIDE) {
            *row = u64::from(left.rows[y] >> 31)
                | u64::from(middle.rows[y]) << 1
                | u64::from(right.rows[y] & 1) << 33;
        }
    }

    /// The halo of a chunk whose neighbours are all empty.
    #[inline(always)]
    pub fn isolated(mask: &Mask) -> Halo {
        let mut rows = [0; CHUNK_SIDE + 2];
        for (row, &bits) in rows[1..].iter_mut().zip(&mask.rows) {
            *row = u64::from(bits) << 1;
        }
        Halo { rows }
    }

    /// The bit at chunk-local (x, y).
    ///
    /// # Panics
    /// If `y` is not in `-1..=32`. `x` must be in that range too.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> bool {
        self.rows[(y + 1) as usize] >> (x + 1) & 1 != 0
    }

    /// The row `y`, from -1 to 32. Its bit 0 is the column -1.
    #[inline(always)]
    pub fn row(&self, y: i32) -> u64 {
        self.rows[(y + 1) as usize]
    }

    /// Turns one of the chunk's own cells on or off.
    #[inline]
    pub fn toggle(&mut self, cell: LocalPos) {
        self.rows[cell.y() + 1] ^= 2 << cell.x();
    }

    /// Whether every cell of the chunk and of the ring round it is set.
    #[inline]
    pub fn is_full(&self) -> bool {
        let in_every_row = self.rows.iter().fold(u64::MAX, |all, row| all & row);
        in_every_row.trailing_ones() as usize == CHUNK_SIDE + 2
    }

    /// The chunk's own cells.
    #[inline(always)]
    pub fn center(&self) -> Mask {
        Mask::from_rows(|y| (self.rows[y + 1] >> 1) as u32)
    }

    /// The chunk's cells whose neighbour across `side` is set.
    #[inline(always)]
    pub fn beside(&self, side: Side) -> Mask {
        let (dx, dy) = (side.dx() + 1, (side.dy() + 1) as usize);
        Mask::from_rows(|y| (self.rows[y + dy] >> dx) as u32)
    }

    /// The chunk's cells that are set or have a set cell among the eight around them.
    #[inline]
    pub fn spread(&self) -> Mask {
        Mask::from_rows(|y| {
            let rows = self.rows[y] | self.rows[y + 1] | self.rows[y + 2];
            (rows | rows >> 1 | rows >> 2) as u32
        })
    }
}
