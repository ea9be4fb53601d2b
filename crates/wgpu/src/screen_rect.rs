use std::ops::Range;
use tilewright_grid::PixelSize;

/// A rectangle of a frame's pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ScreenRect {
    pub(crate) columns: Range<u32>,
    pub(crate) rows: Range<u32>,
}

impl ScreenRect {
    pub(crate) fn size(&self) -> PixelSize {
        PixelSize::new(self.columns.len() as u32, self.rows.len() as u32)
    }
}
