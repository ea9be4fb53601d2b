//! The hash that picks a cell's variant. Saved maps depend on it, so it never changes.

use fearless_simd::{prelude::*, u32x8};
use tilewright_grid::CellPos;

const FACTORS: [u32; 2] = [0x85EB_CA6B, 0xC2B2_AE35];

/// An index below `count`, from the top 16 bits of the cell's hash.
#[inline(always)]
pub(crate) fn pick(cell: CellPos, count: u32) -> u32 {
    ((u64::from(mix(row_seed(cell)) >> 16) * u64::from(count)) >> 16) as u32
}

/// Two independent numbers between 0 and 1 for a cell.
#[inline]
pub(crate) fn shares(cell: CellPos) -> [f64; 2] {
    let hash = mix(row_seed(cell));
    [hash, mix(hash ^ FACTORS[0])].map(|bits| (f64::from(bits) + 0.5) / (1u64 << 32) as f64)
}

/// The item in which `share` of the total weight falls. If none has any weight, they all have one.
#[inline]
pub(crate) fn pick_weighted<T>(
    items: impl Iterator<Item = (T, f64)> + Clone,
    share: f64,
) -> Option<T> {
    let (count, total) =
        items.clone().fold((0.0, 0.0), |(count, total), (_, weight)| (count + 1.0, total + weight));
    let is_even = !f64::is_normal(total);
    let (target, mut sum) = (share * if is_even { count } else { total }, 0.0);
    items.into_iter().find_map(|(item, weight)| {
        sum += if is_even { 1.0 } else { weight };
        (sum > target).then_some(item)
    })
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
