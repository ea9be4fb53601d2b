//! The sizes past which a call is refused. `docs/limits.md` lists them for users.

/// The most times that a layer's image may repeat in one view.
pub(crate) const MAX_REPEATS: u64 = 1 << 20;
