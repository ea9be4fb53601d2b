//! Reads arrays of tile ids, 64 bytes at a time.

use super::{Cursor, Fault, Parsed};
use crate::LoadErrorKind;
use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use tilewright_grid::Tile;

const BLOCK: usize = 64;
/// The most ids in a block: one digit and a comma each.
const IDS_IN_BLOCK: usize = BLOCK / 2;
/// Each id is read as a word that starts at its first digit, and so may reach past the block.
const OVERREAD: usize = 4;

/// Moves past an array of ids without reading it, and gives a cursor for doing that later.
pub(crate) fn skip_ids<'a>(cursor: &mut Cursor<'a>) -> Parsed<Cursor<'a>> {
    let start = *cursor;
    let mut reader = IdReader::new(start, Tile::MAX_ID)?;
    let inside = &cursor.text[reader.cursor.at..];
    match memchr::memchr3(b']', b'[', b'"', inside) {
        Some(end) if inside[end] == b']' => cursor.at = reader.cursor.at + end + 1,
        // This is no array of numbers, and reading it finds the place.
        _ => {
            while reader.next()?.is_some() {}
            *cursor = reader.cursor;
        }
    }
    Ok(start)
}

/// An array of ids from 0 to a maximum, part of which has been read.
pub(crate) struct IdReader<'a> {
    /// Before an element, or after the array once it is `closed`.
    cursor: Cursor<'a>,
    start: usize,
    max_id: u32,
    count: usize,
    closed: bool,
}

impl<'a> IdReader<'a> {
    pub(crate) fn new(mut cursor: Cursor<'a>, max_id: u32) -> Parsed<Self> {
        if !cursor.eat(b'[') {
            return Err(cursor.wrong_type("an array of tile ids"));
        }
        let (start, closed) = (cursor.at - 1, cursor.eat(b']'));
        Ok(Self { cursor, start, max_id, count: 0, closed })
    }

    /// Whether the rest of the text is long enough for so many ids, each with a byte after it.
    pub(crate) fn has_room_for(&self, ids: u64) -> bool {
        (self.cursor.text.len() - self.cursor.at) as u64 >= 2 * ids
    }

    /// Fills `out`, or as much of it as the array still has ids for.
    pub(crate) fn read(&mut self, out: &mut [Tile]) -> Parsed<()> {
        let (level, mut filled) = (Level::new(), 0);
        while filled < out.len() && !self.closed {
            filled += dispatch!(level, simd => self.read_blocks(simd, &mut out[filled..]));
            if let Some(slot) = out.get_mut(filled) {
                *slot = self.next()?.unwrap_or_default();
                filled += 1;
            }
        }
        Ok(())
    }

    /// Reads the rest, and refuses an array that has not `expected` ids in all.
    pub(crate) fn finish(mut self, expected: usize) -> Parsed<()> {
        while self.next()?.is_some() {}
        if self.count == expected {
            return Ok(());
        }
        let cause = format!("found {} cells, expected width * height = {expected}", self.count);
        Err(Fault::new(self.start, LoadErrorKind::Count, cause))
    }

    /// The general path, which also words every error.
    fn next(&mut self) -> Parsed<Option<Tile>> {
        if self.closed {
            return Ok(None);
        }
        let index = self.count;
        let id = self.cursor.integer(0..=self.max_id).map_err(|fault| fault.in_element(index))?;
        self.closed = self.cursor.eat(b']');
        if !self.closed {
            self.cursor.expect(b',', "',' or ']'").map_err(|fault| fault.in_element(index))?;
        }
        self.count += 1;
        Ok(Tile::new(id))
    }

    /// The fast path, for ids of up to four digits that a comma follows at once. It stops before
    /// the first that is anything else, and returns how many it read.
    #[inline(always)]
    fn read_blocks<S: Simd>(&mut self, simd: S, out: &mut [Tile]) -> usize {
        let mut filled = 0;
        while let Some(block) =
            self.cursor.text[self.cursor.at..].first_chunk::<{ BLOCK + OVERREAD }>()
            && let Some(slots) = out[filled..].first_chunk_mut::<IDS_IN_BLOCK>()
        {
            let Some(Marks { mut starts, commas }) = Marks::scan(simd, &block[..BLOCK]) else {
                break;
            };
            let count = commas.count_ones() as usize;
            // Fixed trip counts keep branches out of the first loop and vectorise the second.
            let mut words = [0; IDS_IN_BLOCK];
            for word in &mut words {
                let at = starts.trailing_zeros() as usize;
                *word = u32::from_le_bytes(*block[at..].first_chunk().unwrap_or(&[0; 4]));
                starts &= starts.wrapping_sub(1);
            }
            let mut largest = 0;
            for (index, (slot, word)) in slots.iter_mut().zip(words).enumerate() {
                let id = if index < count { leading_number(word) } else { 0 };
                largest = largest.max(id);
                *slot = Tile::from(id as u16);
            }
            if largest > self.max_id {
                break;
            }
            self.cursor.at += BLOCK - commas.leading_zeros() as usize;
            filled += count;
        }
        self.count += filled;
        filled
    }
}

/// One bit for each byte of a block, over the ids that the fast path can take.
struct Marks {
    starts: u64,
    commas: u64,
}

impl Marks {
    #[inline(always)]
    fn scan<S: Simd>(simd: S, block: &[u8]) -> Option<Marks> {
        let bytes = u8x64::from_slice(simd, block);
        let digits = (bytes - b'0').simd_lt(10).to_bitmask();
        let (zeros, commas) = (bytes.simd_eq(b'0').to_bitmask(), bytes.simd_eq(b',').to_bitmask());
        let spaces = (bytes.simd_eq(b' ')
            | bytes.simd_eq(b'\n')
            | bytes.simd_eq(b'\r')
            | bytes.simd_eq(b'\t'))
        .to_bitmask();

        let (starts, ends) = (digits & !(digits << 1), !digits & digits << 1);
        let leading_zeros = zeros & starts & digits >> 1;
        let too_long = digits & digits << 1 & digits << 2 & digits << 3 & digits << 4;
        let odd = !(digits | commas | spaces) | (commas ^ ends) | leading_zeros | too_long;
        let commas = commas & odd.wrapping_sub(1) & !odd;
        (commas != 0).then_some(Marks { starts, commas })
    }
}

/// The number at the start of four bytes, which ends with them or at a comma.
#[inline(always)]
fn leading_number(word: u32) -> u32 {
    // Bit 4 is set in a digit and clear in a comma.
    let is_digit = |byte: u32| word >> (8 * byte) & 0x10 != 0;
    let unused_bits = if !is_digit(1) {
        24
    } else if !is_digit(2) {
        16
    } else if !is_digit(3) {
        8
    } else {
        0
    };
    let digits = (word & 0x0F0F_0F0F) << unused_bits;
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF;
    (pairs & 0xFF) * 100 + (pairs >> 16)
}
