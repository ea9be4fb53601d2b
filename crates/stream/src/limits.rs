//! The sizes past which a call is refused. `docs/limits.md` lists them for users.

/// The widest margin round a view, in cells.
pub(crate) const MAX_MARGIN: u32 = 1024;
/// The longest side of a view, in cells.
pub(crate) const MAX_VIEW_SIDE: u32 = 8192;
/// The most chunks that all views with their margins may cover.
pub(crate) const MAX_KEPT_CHUNKS: u64 = 1 << 20;
