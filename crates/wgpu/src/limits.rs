//! The sizes past which a frame is refused.

/// The most pixels along one side of a tile. An entry of a sample table has 13 bits for each of its
/// two texels.
pub(crate) const MAX_TILE_SIDE: u32 = 1 << 13;
