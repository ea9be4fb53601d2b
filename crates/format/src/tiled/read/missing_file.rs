use crate::LoadErrorKind;
use crate::import::ImportError;
use crate::json::ParseError;
use std::ops::Range;

/// A tileset or an image that could not be read. It fails the load only if the map uses one of its
/// tiles.
pub(super) struct MissingFile {
    /// The tiles that depend on the file. These are indices in their tileset at first, and become
    /// map ids once all tilesets are read.
    pub(super) tiles: Range<u32>,
    pub(super) error: ParseError,
}

/// Whether an error means that a file is missing or is not a usable image, rather than that its
/// text is invalid.
pub(super) fn is_missing_file(error: &ImportError) -> bool {
    matches!(error.kind, LoadErrorKind::Io | LoadErrorKind::Image)
}
