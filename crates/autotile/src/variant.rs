//! The hash that picks a cell's variant. Saved maps depend on it, so it never changes.

use fearless_simd::{prelude::*, u32x16};
use tilewright_grid::CellPos;

const FACTORS: [u32; 2] = [0x85EB_CA6B, 0xC2B2_AE35];

/// An index below `count`, from the top 16 bits of the cell's hash.
#[inline(always)]
pub(crate) fn pick(cell: CellPos, count: u32) -> u32 {
    ((u64::from(hash(cell) >> 16) * u64::from(count)) >> 16) as u32
}

/// A cell's hash.
#[inline(always)]
pub(crate) fn hash(cell: CellPos) -> u32 {
    mix(row_seed(cell))
}

/// A second hash of a cell, for a choice that must be independent of the first.
pub(crate) fn second_hash(cell: CellPos) -> u32 {
    mix(hash(cell) ^ FACTORS[0])
}

/// A weighted choice: for each item but the last, the hash at which its share ends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct WeightedChoice(Box<[u64]>);

impl WeightedChoice {
    /// If the sum of the weights is zero or otherwise unusable, all items are equally likely.
    pub(crate) fn new(weights: impl ExactSizeIterator<Item = f64> + Clone) -> WeightedChoice {
        let (count, total) = (weights.len(), weights.clone().sum::<f64>());
        let ends = weights.take(count.saturating_sub(1)).scan(0.0, |sum, weight| {
            *sum += if total.is_normal() { weight } else { 1.0 };
            let share = *sum / if total.is_normal() { total } else { count as f64 };
            Some((share * (1u64 << 32) as f64) as u64)
        });
        WeightedChoice(ends.collect())
    }

    /// The index of the item that a hash picks.
    #[inline]
    pub(crate) fn pick(&self, hash: u32) -> usize {
        self.0.partition_point(|&end| end <= hash.into())
    }
}

/// [`pick`] for sixteen cells, from their row seeds. The counts are below 256.
#[inline(always)]
pub(crate) fn pick_lanes<S: Simd>(seeds: u32x16<S>, counts: u32x16<S>) -> u32x16<S> {
    let bits = (seeds ^ (seeds >> 16)) * FACTORS[0];
    let bits = (bits ^ (bits >> 13)) * FACTORS[1];
    ((bits >> 16) * counts) >> 16
}

/// The seed of a cell's hash, which rises by one for each cell to the right. Mixing the row first
/// keeps nearby rows from being shifted copies of each other.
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
