//! The small values that many calls share.

use crate::status::Outcome;
use tilewright::prelude::{Bounds, CellPos, CellRect, Rgba, Vec2};

/// The column and the row of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwCell {
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwRect {
    /// Its first column.
    pub x: i32,
    /// Its first row.
    pub y: i32,
    /// The number of its columns.
    pub width: u32,
    /// The number of its rows.
    pub height: u32,
}

/// A position, a size or a direction in world units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwVec2 {
    /// To the right.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

/// An upright box in world units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwBox {
    /// Its middle.
    pub center: TwVec2,
    /// Its width and height.
    pub size: TwVec2,
}

/// An sRGB colour whose alpha is not multiplied in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwColor {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha, where 255 is opaque.
    pub a: u8,
}

impl From<TwCell> for CellPos {
    fn from(TwCell { x, y }: TwCell) -> CellPos {
        CellPos { x, y }
    }
}

impl From<CellPos> for TwCell {
    fn from(CellPos { x, y }: CellPos) -> TwCell {
        TwCell { x, y }
    }
}

impl TwRect {
    pub(crate) fn cells(self) -> Outcome<CellRect> {
        Ok(CellRect::new(CellPos::new(self.x, self.y), self.width, self.height)?)
    }
}

impl From<CellRect> for TwRect {
    fn from(rect: CellRect) -> TwRect {
        let CellPos { x, y } = rect.origin();
        TwRect { x, y, width: rect.width(), height: rect.height() }
    }
}

impl From<TwVec2> for Vec2 {
    fn from(TwVec2 { x, y }: TwVec2) -> Vec2 {
        Vec2 { x, y }
    }
}

impl From<Vec2> for TwVec2 {
    fn from(Vec2 { x, y }: Vec2) -> TwVec2 {
        TwVec2 { x, y }
    }
}

impl From<TwBox> for Bounds {
    fn from(TwBox { center, size }: TwBox) -> Bounds {
        Bounds::from_center_size(center.into(), size.into())
    }
}

impl From<Bounds> for TwBox {
    fn from(bounds: Bounds) -> TwBox {
        TwBox { center: bounds.center().into(), size: bounds.size().into() }
    }
}

impl From<TwColor> for Rgba {
    fn from(TwColor { r, g, b, a }: TwColor) -> Rgba {
        Rgba { r, g, b, a }
    }
}

impl From<Rgba> for TwColor {
    fn from(Rgba { r, g, b, a }: Rgba) -> TwColor {
        TwColor { r, g, b, a }
    }
}
