use crate::{CellPos, CellRect, Layout, PixelSize};

/// Why a rectangle, a view of cells or a layout could not be made.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A rectangle does not fit in 32-bit cell coordinates.
    #[error("a {width}x{height} rectangle at {origin} reaches past the range of cell coordinates")]
    #[non_exhaustive]
    Rect {
        /// The rectangle's top-left cell.
        origin: CellPos,
        /// The rectangle's width in cells.
        width: u32,
        /// The rectangle's height in cells.
        height: u32,
    },
    /// The slice given to [`GridView::new`](crate::GridView::new) does not have exactly one value
    /// for each cell of its rectangle.
    #[error("a {}x{} grid needs {} values, found {found}", rect.width(), rect.height(), rect.area())]
    #[non_exhaustive]
    Length {
        /// The rectangle.
        rect: CellRect,
        /// The length of the slice.
        found: usize,
    },
    /// The cell size is not a positive number in the range of `f32`.
    #[error("found {0:?}, but a cell size must be above zero and fit a 32-bit float")]
    CellSize(f64),
    /// A side of a cell has too few or too many pixels.
    #[error("found cells of {0} pixels, but a side is 1 to {max}, and at least 2 on a staggered or hexagonal grid", max = Layout::MAX_CELL_SIDE)]
    CellPixels(PixelSize),
    /// The side of a hexagon is longer than its cell.
    #[error("found a hexagon's side of {0} pixels, which is longer than the cell")]
    HexSide(u32),
    /// The skew of an oblique grid leaves its cells no area, or is too large.
    #[error("found a skew of ({0}, {1}) pixels, but each part is at most {max}, and their product is less than a cell's area", max = Layout::MAX_CELL_SIDE)]
    Skew(i32, i32),
}
