use crate::limits::{MAX_KEPT_CHUNKS, MAX_MARGIN, MAX_VIEW_SIDE};
use tilewright_grid::CellRect;

/// Why a viewer or its margins were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ViewerError {
    /// The margin to keep is not wider than the margin to load, or is too wide.
    #[error(
        "found margins of {load} to load and {keep} to keep, but the second must be wider, and at most {MAX_MARGIN}"
    )]
    #[non_exhaustive]
    Margins {
        /// The margin to load.
        load: u32,
        /// The margin to keep.
        keep: u32,
    },
    /// A view is too wide or too tall.
    #[error("a view may be {MAX_VIEW_SIDE} cells a side at most, found {}x{}", .0.width(), .0.height())]
    Side(CellRect),
    /// All the views together, with their margins, would cover too many chunks.
    #[error("all views with their margins may cover {MAX_KEPT_CHUNKS} chunks at most")]
    Total,
}
