//! A bitmap over a rectangle of whole chunks. Its *lines* are either the map's rows or its columns.

use tilewright_grid::{CHUNK_SIDE, Mask};

/// The number of valid bits that one read gives at least, wherever in a byte it starts.
pub(crate) const READ_BITS: i32 = 56;

#[derive(Clone, Debug, Default)]
pub(crate) struct BitLines {
    /// The bits, line after line. Eight spare bytes at the end let a read start at any bit.
    bytes: Vec<u8>,
    line_bytes: usize,
}

impl BitLines {
    /// Clears the bitmap, and resizes it to this many chunks along its lines and across them.
    pub(crate) fn reset(&mut self, [along, across]: [usize; 2]) {
        self.line_bytes = 4 * along;
        self.bytes.clear();
        self.bytes.resize(self.line_bytes * across * CHUNK_SIDE + 8, 0);
    }

    #[inline(always)]
    pub(crate) fn set_mask(&mut self, [along, across]: [usize; 2], mask: &Mask) {
        let line_words = self.line_bytes / 4;
        let words = &mut self.bytes.as_chunks_mut().0[line_words * across * CHUNK_SIDE + along..];
        let words = &mut words[..=line_words * (CHUNK_SIDE - 1)];
        for (word, row) in words.iter_mut().step_by(line_words).zip(mask.rows) {
            *word = row.to_le_bytes();
        }
    }

    pub(crate) fn mask(&self, [along, across]: [usize; 2]) -> Mask {
        Mask::from_rows(|y| {
            self.read(self.index(along * CHUNK_SIDE, across * CHUNK_SIDE + y)) as u32
        })
    }

    /// The index of the bit at a place in a line.
    #[inline(always)]
    pub(crate) fn index(&self, place: usize, line: usize) -> usize {
        8 * line * self.line_bytes + place
    }

    /// Reads at least [`READ_BITS`] bits, starting at `index`.
    #[inline(always)]
    pub(crate) fn read(&self, index: usize) -> u64 {
        let word = self.bytes[index / 8..].first_chunk().expect("there are spare bytes");
        u64::from_le_bytes(*word) >> (index % 8)
    }

    /// Sets the bits that are set in `bits`, starting at `index`. It takes up to [`READ_BITS`] of
    /// them.
    #[inline(always)]
    pub(crate) fn add(&mut self, index: usize, bits: u64) {
        let word = self.bytes[index / 8..].first_chunk_mut().expect("there are spare bytes");
        *word = (u64::from_le_bytes(*word) | bits << (index % 8)).to_le_bytes();
    }
}
