//! Parses comma-separated tile ids with vector instructions, 64 bytes at a time.

use fearless_simd::{dispatch, prelude::*, u8x64};
use tilewright_grid::{Tile, machine};

const BLOCK: usize = 64;
/// The most ids that a block can hold, since each takes at least one digit and a comma.
const IDS_IN_BLOCK: usize = BLOCK / 2;
/// Each id is loaded as the four bytes from its first digit, so a load may reach past the block.
const OVERREAD: usize = 4;

/// Reads ids that have at most four digits and a comma right after them, and moves `at` past them.
/// Stops at or before the first id of any other form, and returns how many ids it read.
pub(crate) fn read_short_ids(text: &[u8], at: &mut usize, max_id: u32, out: &mut [Tile]) -> usize {
    dispatch!(machine::simd(), simd => read_blocks(simd, text, at, max_id, out))
}

#[inline(always)]
fn read_blocks<S: Simd>(
    simd: S,
    text: &[u8],
    at: &mut usize,
    max_id: u32,
    out: &mut [Tile],
) -> usize {
    let mut filled = 0;
    while let Some(block) = text[*at..].first_chunk::<{ BLOCK + OVERREAD }>()
        && let Some(slots) = out[filled..].first_chunk_mut::<IDS_IN_BLOCK>()
    {
        let Some(IdMasks { mut starts, commas }) = IdMasks::scan(simd, &block[..BLOCK]) else {
            break;
        };
        let count = commas.count_ones() as usize;
        // Fixed trip counts keep branches out of the first loop and vectorise the second.
        let mut words = [0; IDS_IN_BLOCK];
        for word in &mut words {
            let start = starts.trailing_zeros() as usize;
            *word = u32::from_le_bytes(*block[start..].first_chunk().unwrap_or(&[0; 4]));
            starts &= starts.wrapping_sub(1);
        }
        let mut largest = 0;
        for (index, (slot, word)) in slots.iter_mut().zip(words).enumerate() {
            let id = if index < count { leading_number(word) } else { 0 };
            largest = largest.max(id);
            *slot = Tile::from(id as u16);
        }
        if largest > max_id {
            break;
        }
        *at += BLOCK - commas.leading_zeros() as usize;
        filled += count;
    }
    filled
}

/// Where ids start and end in a block, as one bit for each byte. `commas` has only the commas
/// before the first byte that the vector path cannot handle.
struct IdMasks {
    starts: u64,
    commas: u64,
}

impl IdMasks {
    #[inline(always)]
    fn scan<S: Simd>(simd: S, block: &[u8]) -> Option<IdMasks> {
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
        let unexpected = !(digits | commas | spaces) | (commas ^ ends) | leading_zeros | too_long;
        let commas = commas & unexpected.wrapping_sub(1) & !unexpected;
        (commas != 0).then_some(IdMasks { starts, commas })
    }
}

/// Parses the number at the start of four bytes. The number ends at a comma or with the last byte.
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
