//! Parses comma-separated tile ids with vector instructions, 64 bytes at a time.

use fearless_simd::{dispatch, prelude::*, u8x16, u8x64};
use tilewright_grid::{Tile, machine};

const BLOCK: usize = 64;
/// The most ids that a block can hold, since each takes at least one digit and a comma.
const IDS_IN_BLOCK: usize = BLOCK / 2;
/// Each id is picked as the four bytes before its comma.
const WORD: usize = 4;
/// The bytes whose ids are picked with one shuffle. They hold at most four commas.
const GROUP: usize = 8;
/// The most ids that are picked before they are turned into numbers.
const BATCH: usize = 256;

/// For each pattern of commas in a group, the places of the words before them, in a vector that
/// starts one word before the group.
static WORDS_BEFORE_COMMAS: [[u8; 16]; 256] = {
    let (mut table, mut pattern) = ([[0; 16]; 256], 0);
    while pattern < 256 {
        let (mut commas, mut lane) = (pattern as u8, 0);
        while commas != 0 && lane < 16 {
            table[pattern][lane] = (commas.trailing_zeros() as usize + lane % WORD) as u8;
            lane += 1;
            if lane % WORD == 0 {
                commas &= commas - 1;
            }
        }
        pattern += 1;
    }
    table
};

/// Reads ids that have at most four digits and a comma right after them, and moves `at` past them.
/// Stops at or before the first id of any other form, and returns how many ids it read.
pub(crate) fn read_short_ids(text: &[u8], at: &mut usize, max_id: u32, out: &mut [Tile]) -> usize {
    // The word of the first id may reach back, where nothing must pass for a digit.
    if *at < WORD || text[*at - 1] & DIGIT_BIT != 0 {
        return 0;
    }
    dispatch!(machine::simd(), simd => read_batches(simd, text, at, max_id, out))
}

#[inline(always)]
fn read_batches<S: Simd>(
    simd: S,
    text: &[u8],
    at: &mut usize,
    max_id: u32,
    out: &mut [Tile],
) -> usize {
    let (mut words, mut filled) = ([[0; WORD]; BATCH + 4], 0);
    loop {
        let (mut end, mut count, room) = (*at, 0, BATCH.min(out.len() - filled));
        while count + IDS_IN_BLOCK <= room
            && let Some(bytes) = text[end - WORD..].first_chunk::<{ BLOCK + 2 * WORD }>()
            && let Some(commas) = commas_after_short_ids(simd, &bytes[WORD..][..BLOCK])
        {
            for (group, pattern) in commas.to_le_bytes().into_iter().enumerate() {
                let places = u8x16::from_slice(simd, &WORDS_BEFORE_COMMAS[usize::from(pattern)]);
                let picked = u8x16::from_slice(simd, &bytes[group * GROUP..][..16])
                    .swizzle_dyn_within_blocks(places);
                picked.store_slice(words[count..][..4].as_flattened_mut());
                count += pattern.count_ones() as usize;
            }
            end += BLOCK - commas.leading_zeros() as usize;
        }
        let mut largest = 0;
        for (slot, &word) in out[filled..][..count].iter_mut().zip(&words) {
            let id = trailing_number(u32::from_le_bytes(word));
            largest = largest.max(id);
            *slot = Tile::from(id as u16);
        }
        if count == 0 || largest > max_id {
            return filled;
        }
        (*at, filled) = (end, filled + count);
    }
}

/// A bit for each comma of a block, up to the first byte that the vector path cannot handle. `None`
/// if there is no such comma.
#[inline(always)]
fn commas_after_short_ids<S: Simd>(simd: S, block: &[u8]) -> Option<u64> {
    let bytes = u8x64::from_slice(simd, block);
    let digits = (bytes - b'0').simd_lt(10).to_bitmask();
    let (zeros, commas) = (bytes.simd_eq(b'0').to_bitmask(), bytes.simd_eq(b',').to_bitmask());
    let spaces =
        (bytes.simd_eq(b' ') | bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r') | bytes.simd_eq(b'\t'))
            .to_bitmask();

    let (starts, ends) = (digits & !(digits << 1), !digits & digits << 1);
    let leading_zeros = zeros & starts & digits >> 1;
    let too_long = digits & digits << 1 & digits << 2 & digits << 3 & digits << 4;
    let unexpected = !(digits | commas | spaces) | (commas ^ ends) | leading_zeros | too_long;
    let commas = commas & unexpected.wrapping_sub(1) & !unexpected;
    (commas != 0).then_some(commas)
}

/// It is set in a digit, and clear in a comma and in white space.
const DIGIT_BIT: u8 = 0x10;

/// Parses the digits at the end of four bytes.
#[inline(always)]
fn trailing_number(word: u32) -> u32 {
    let others = !word & u32::from_le_bytes([DIGIT_BIT; WORD]);
    let before_number = others | others >> 8;
    let before_number = before_number | before_number >> 16;
    let digits = word & 0x0F0F_0F0F & !(before_number - (before_number >> 4));
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF;
    (pairs & 0xFF) * 100 + (pairs >> 16)
}
