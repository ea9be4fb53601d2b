//! The sizes past which a call is refused. `docs/limits.md` lists them for users.

/// The most bytes in a kind's name.
pub(crate) const MAX_NAME: usize = 64;
/// The most steps between two moves of a kind.
pub(crate) const MAX_INTERVAL: u32 = 1024;
/// The greatest density of a kind.
pub(crate) const MAX_DENSITY: f64 = 1000.0;
/// The most reactions that a map has.
pub(crate) const MAX_REACTIONS: usize = 1024;
/// The most cells that one step may be asked to move.
pub(crate) const MAX_BUDGET: u32 = 10_000_000;
/// The most pixels along one side of a cell in a picture.
pub(crate) const MAX_RESOLUTION: u32 = 16;
/// The most pixels along one side of a picture.
pub(crate) const MAX_PIXELS: u32 = 4096;
