//! The hash that picks a cell's variant. Saved maps depend on it, so it never changes.

use fearless_simd::{prelude::*, u32x8};
use tilewright_grid::CellPos;

const FACTORS: [u32; 2] = [0x85EB_CA6B, 0xC2B2_AE35];

/// An index below `count`, from the top 16 bits of the cell's hash.
#[inline(always)]
pub(crate) fn pick(cell: CellPos, count: u32) -> u32 {
    ((u64::from(mix(row_seed(cell)) >> 16) * u64::from(count)) >> 16) as u32
}

/// [`pick`] for eight cells, from their row seeds. The counts are below 256.
#[inline(always)]
pub(crate) fn pick_lanes<S: Simd>(seeds: u32x8<S>, counts: u32x8<S>) -> u32x8<S> {
    let bits = (seeds ^ (seeds >> 16)) * FACTORS[0];
    let bits = (bits ^ (bits >> 13)) * FACTORS[1];
    ((bits >> 16) * counts) >> 16
}

/// What a cell's hash is made from. It rises by one for each cell to the right. Mixing the row
/// first keeps nearby rows from being shifted copies of each other.
#[inline(always)]
pub(crate) fn row_seed(cell: CellPos) -> u32 {
    mix(cell.y as u32 ^ 0x5BD1_E995).wrapping_add(cell.x as u32)
}

#[inline(always)]
fn mix(bits: u32) -> u32 {
    let bits = (bits ^ bits >> 16).wrapping_mul(FACTORS[0]);
    let bits = (bits ^ bits >> 13).wrapping_mul(FACTORS[1]);
    bits ^ bits >> 16
}
