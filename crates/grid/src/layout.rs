use crate::CellPos;
use std::ops;

/// A position or a distance, in world units unless its user says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// Toward the right.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

impl Vec2 {
    /// (0, 0).
    pub const ZERO: Vec2 = Vec2::new(0.0, 0.0);

    /// A vector from its parts.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Vec2 {
        Vec2 { x, y }
    }

    /// The length.
    pub fn length(self) -> f64 {
        // Not `hypot`, whose last bit depends on the platform's maths library.
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// Whether both parts are finite numbers, even as the `f32` of physics and drawing.
    pub fn fits_f32(self) -> bool {
        (self.x as f32).is_finite() && (self.y as f32).is_finite()
    }
}

impl ops::Add for Vec2 {
    type Output = Vec2;

    #[inline]
    fn add(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for Vec2 {
    type Output = Vec2;

    #[inline]
    fn sub(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x - other.x, self.y - other.y)
    }
}

impl ops::Mul<f64> for Vec2 {
    type Output = Vec2;

    #[inline]
    fn mul(self, factor: f64) -> Vec2 {
        Vec2::new(self.x * factor, self.y * factor)
    }
}

impl ops::Div<f64> for Vec2 {
    type Output = Vec2;

    #[inline]
    fn div(self, divisor: f64) -> Vec2 {
        Vec2::new(self.x / divisor, self.y / divisor)
    }
}

/// A cell size that is not a positive number in the range of `f32`.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("found {0:?}, but a cell size must be above zero and fit a 32-bit float")]
pub struct CellSizeError(f64);

/// How cells lie in the world. Positions here are relative to the map's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    cell_size: f64,
}

impl Layout {
    /// Square cells whose side is `cell_size` world units.
    pub fn orthogonal(cell_size: f64) -> Result<Layout, CellSizeError> {
        if cell_size > 0.0 && (cell_size as f32).is_normal() {
            Ok(Layout { cell_size })
        } else {
            Err(CellSizeError(cell_size))
        }
    }

    /// The width of a cell in world units.
    #[inline]
    pub fn cell_size(self) -> f64 {
        self.cell_size
    }

    /// The cell under a point, or `None` if its coordinates do not fit in `i32`.
    #[inline]
    pub fn cell_at(self, point: Vec2) -> Option<CellPos> {
        let floor = |distance: f64| {
            let cell = (distance / self.cell_size).floor();
            (f64::from(cell as i32) == cell).then_some(cell as i32)
        };
        Some(CellPos::new(floor(point.x)?, floor(point.y)?))
    }

    /// The top-left corner of a cell.
    #[inline]
    pub fn corner(self, cell: CellPos) -> Vec2 {
        Vec2::new(cell.x.into(), cell.y.into()) * self.cell_size
    }

    /// The centre of a cell.
    #[inline]
    pub fn center(self, cell: CellPos) -> Vec2 {
        Vec2::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5) * self.cell_size
    }
}

/// Square cells of one world unit.
impl Default for Layout {
    fn default() -> Layout {
        Layout { cell_size: 1.0 }
    }
}
