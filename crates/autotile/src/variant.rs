use tilewright_grid::CellPos;

/// The hash that picks a cell's variant. Saved maps depend on it, so it never changes.
#[inline(always)]
pub(crate) fn hash(cell: CellPos) -> u32 {
    // Mixing the row first keeps the rows from being shifted copies of each other nearby, and
    // costs nothing in a loop over a row.
    mix(mix(cell.y as u32 ^ 0x5BD1_E995).wrapping_add(cell.x as u32))
}

/// An index below `count`, from the hash's high bits.
#[inline(always)]
pub(crate) fn pick(hash: u32, count: u32) -> u32 {
    ((u64::from(hash) * u64::from(count)) >> 32) as u32
}

#[inline(always)]
fn mix(bits: u32) -> u32 {
    let bits = (bits ^ bits >> 16).wrapping_mul(0x85EB_CA6B);
    let bits = (bits ^ bits >> 13).wrapping_mul(0xC2B2_AE35);
    bits ^ bits >> 16
}
