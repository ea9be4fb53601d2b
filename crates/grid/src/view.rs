use crate::{CellPos, CellRect, GridError};

/// A borrowed row-major array that covers a rectangle of cells.
#[derive(Clone, Copy, Debug)]
pub struct GridView<'a, T> {
    rect: CellRect,
    values: &'a [T],
}

impl<'a, T: Copy> GridView<'a, T> {
    /// Lays `values` over `rect`, one for each cell.
    pub fn new(rect: CellRect, values: &'a [T]) -> Result<Self, GridError> {
        if values.len() as u64 != rect.area() {
            return Err(GridError::Length { rect, found: values.len() });
        }
        Ok(Self { rect, values })
    }

    /// The cells covered.
    #[inline]
    pub fn rect(&self) -> CellRect {
        self.rect
    }

    /// The values, row by row.
    #[inline]
    pub fn values(&self) -> &'a [T] {
        self.values
    }

    /// A cell's value, or `None` outside the rectangle.
    #[inline]
    pub fn get(&self, cell: CellPos) -> Option<T> {
        self.rect.index_of(cell).map(|index| self.values[index])
    }
}
