//! The sizes past which a call is refused. `docs/limits.md` lists them for users.

/// The most bytes in the name of a kind of data.
pub(crate) const MAX_DATA_NAME: usize = 64;
/// The most kinds of data that a map defines.
pub(crate) const MAX_DATA_PLANES: usize = 256;
/// The greatest radius, in cells, in which one call lifts the fog.
pub(crate) const MAX_REVEAL_RADIUS: u32 = 1024;
/// The longest side of a map whose liquid and fog can be saved as text.
pub(crate) const MAX_SAVED_SIDE: u32 = 65_536;
/// The most cells in a map whose liquid and fog can be saved as text.
pub(crate) const MAX_SAVED_CELLS: u64 = 1 << 26;
/// The most cells along one side of a pixel of a map picture.
pub(crate) const MAX_PICTURE_STEP: u32 = 64;
/// The most pixels along one side of a map picture.
pub(crate) const MAX_PICTURE_SIDE: u32 = 4096;
