//! The sizes past which a call is refused. `docs/limits.md` lists them for users.

/// The longest side of a box, in cells.
pub(crate) const MAX_BOX_SIDE: f64 = 256.0;
/// The most turns and strides in one move.
pub(crate) const MAX_LEGS: u32 = 1 << 21;
