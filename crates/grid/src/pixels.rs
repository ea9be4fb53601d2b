use crate::Vec2;
use bytemuck::{Pod, Zeroable};
use std::fmt;

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct PixelSize {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl PixelSize {
    /// A size from its parts.
    #[inline]
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of pixels.
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }
}

impl fmt::Display for PixelSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl From<PixelSize> for Vec2 {
    #[inline]
    fn from(size: PixelSize) -> Vec2 {
        Vec2::new(size.width.into(), size.height.into())
    }
}

/// A rectangle of an image, in its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct PixelRect {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl PixelRect {
    /// The rectangle of `size` whose first pixel is (`x`, `y`).
    #[inline]
    pub const fn new(x: u32, y: u32, size: PixelSize) -> PixelRect {
        PixelRect { x, y, width: size.width, height: size.height }
    }

    /// The width and the height.
    #[inline]
    pub const fn size(self) -> PixelSize {
        PixelSize::new(self.width, self.height)
    }
}
