use crate::{CHUNK_SIDE, ChunkPos, LocalPos, Side};
use std::{array, ops};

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

    /// The cells for which `test` holds.
    #[inline]
    pub fn from_fn(mut test: impl FnMut(LocalPos) -> bool) -> Mask {
        let row = |y| {
            // Bytes first: the compiler vectorises the tests, and one product packs eight of them.
            let flags: [u8; CHUNK_SIDE] = array::from_fn(|x| test(LocalPos::new(x, y)).into());
            let octets = flags.as_chunks::<8>().0;
            let pack =
                |octet| (u64::from_le_bytes(octet).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            u32::from_le_bytes(array::from_fn(|i| pack(octets[i])))
        };
        Mask { rows: array::from_fn(row) }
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

    /// This mask with rows and columns exchanged.
    #[inline]
    pub fn transposed(&self) -> Mask {
        /// Exchanges the two off-diagonal `N`x`N` blocks of every 2`N`x2`N` block.
        #[inline(always)]
        fn swap_blocks<const N: usize>(rows: &mut [u32; CHUNK_SIDE], low_bits: u32) {
            for block in rows.chunks_exact_mut(2 * N) {
                let (upper, lower) = block.split_at_mut(N);
                for (a, b) in upper.iter_mut().zip(lower) {
                    let differ = (*a >> N ^ *b) & low_bits;
                    *a ^= differ << N;
                    *b ^= differ;
                }
            }
        }
        let mut rows = self.rows;
        swap_blocks::<16>(&mut rows, 0x0000_FFFF);
        swap_blocks::<8>(&mut rows, 0x00FF_00FF);
        swap_blocks::<4>(&mut rows, 0x0F0F_0F0F);
        swap_blocks::<2>(&mut rows, 0x3333_3333);
        swap_blocks::<1>(&mut rows, 0x5555_5555);
        Mask { rows }
    }
}

macro_rules! row_wise {
    ($trait:ident, $method:ident) => {
        impl ops::$trait for Mask {
            type Output = Mask;

            #[inline]
            fn $method(self, other: Mask) -> Mask {
                Mask { rows: array::from_fn(|y| self.rows[y].$method(other.rows[y])) }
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
    /// Asks `mask_of` for `chunk` and the eight chunks around it.
    #[inline]
    pub fn gather(chunk: ChunkPos, mut mask_of: impl FnMut(ChunkPos) -> Mask) -> Halo {
        let mut rows = [0; CHUNK_SIDE + 2];
        for (dy, from, to) in [(-1, 31..32, 0), (0, 0..32, 1), (1, 0..1, 33)] {
            let [left, middle, right] = [-1, 0, 1].map(|dx| mask_of(chunk.offset(dx, dy)).rows);
            for (row, y) in rows[to..].iter_mut().zip(from) {
                *row = u64::from(left[y] >> 31)
                    | u64::from(middle[y]) << 1
                    | u64::from(right[y] & 1) << 33;
            }
        }
        Halo { rows }
    }

    /// A chunk with nothing around it.
    #[inline]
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
    /// If `y` is not in `-1..=32`. `x` has the same range.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> bool {
        self.rows[(y + 1) as usize] >> (x + 1) & 1 != 0
    }

    /// The chunk's own cells.
    #[inline]
    pub fn center(&self) -> Mask {
        Mask { rows: array::from_fn(|y| (self.rows[y + 1] >> 1) as u32) }
    }

    /// The chunk's cells whose neighbour across `side` is set.
    #[inline]
    pub fn beside(&self, side: Side) -> Mask {
        let (dx, dy) = (side.dx() + 1, (side.dy() + 1) as usize);
        Mask { rows: array::from_fn(|y| (self.rows[y + dy] >> dx) as u32) }
    }
}
