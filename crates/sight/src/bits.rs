//! Lines of bits over a rectangle of whole chunks.

use tilewright_grid::{CHUNK_SIDE, Mask};

/// The bits that one read is sure to give, wherever in a byte it starts.
pub(crate) const READ_BITS: i32 = 56;

#[derive(Clone, Debug, Default)]
pub(crate) struct BitLines {
    /// Eight spare bytes at the end let any bit start a read.
    bytes: Vec<u8>,
    line_bytes: usize,
}

impl BitLines {
    /// Clears it, and gives it so many chunks along its lines and across them.
    pub(crate) fn reset(&mut self, [along, across]: [usize; 2]) {
        self.line_bytes = 4 * along;
        self.bytes.clear();
        self.bytes.resize(self.line_bytes * across * CHUNK_SIDE + 8, 0);
    }

    #[inline]
    pub(crate) fn set_mask(&mut self, [along, across]: [usize; 2], mask: &Mask) {
        let first = self.line_bytes * across * CHUNK_SIDE + 4 * along;
        let bytes = &mut self.bytes[first..];
        for (y, row) in mask.rows.iter().enumerate() {
            *bytes[y * self.line_bytes..].first_chunk_mut().expect("the chunk is inside") =
                row.to_le_bytes();
        }
    }

    pub(crate) fn mask(&self, [along, across]: [usize; 2]) -> Mask {
        Mask::from_rows(|y| {
            self.read(self.index(along * CHUNK_SIDE, across * CHUNK_SIDE + y)) as u32
        })
    }

    /// The number of a bit.
    #[inline]
    pub(crate) fn index(&self, place: usize, line: usize) -> usize {
        8 * line * self.line_bytes + place
    }

    /// [`READ_BITS`] or more, from one on.
    #[inline]
    pub(crate) fn read(&self, index: usize) -> u64 {
        let word = self.bytes[index / 8..].first_chunk().expect("there are spare bytes");
        u64::from_le_bytes(*word) >> (index % 8)
    }

    /// Sets up to [`READ_BITS`], from one on.
    #[inline]
    pub(crate) fn add(&mut self, index: usize, bits: u64) {
        let word = self.bytes[index / 8..].first_chunk_mut().expect("there are spare bytes");
        *word = (u64::from_le_bytes(*word) | bits << (index % 8)).to_le_bytes();
    }
}
