use crate::CellRect;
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
    #[doc(hidden)]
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

/// An upright rectangle with real corners, in world units unless its user says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Bounds {
    /// The rectangle of `size` whose top-left corner is `min`.
    #[inline]
    pub fn new(min: Vec2, size: Vec2) -> Bounds {
        Bounds { min, max: min + size }
    }

    /// The smallest rectangle round some points, or `None` without any.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Bounds> {
        points.into_iter().map(|point| Bounds { min: point, max: point }).reduce(Bounds::union)
    }

    /// The width and the height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.min + self.size() / 2.0
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        let Bounds { min, max } = self;
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
    }

    /// This rectangle moved.
    #[inline]
    pub fn moved(self, by: Vec2) -> Bounds {
        Bounds { min: self.min + by, max: self.max + by }
    }

    /// The smallest rectangle round both.
    #[inline]
    pub fn union(self, other: Bounds) -> Bounds {
        Bounds {
            min: Vec2::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Vec2::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// Whether the two share more than an edge.
    #[inline]
    pub fn overlaps(self, other: Bounds) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }
}

/// The cells as squares of one unit.
impl From<CellRect> for Bounds {
    fn from(cells: CellRect) -> Bounds {
        let corner = Vec2::new(cells.origin().x.into(), cells.origin().y.into());
        Bounds::new(corner, Vec2::new(cells.width().into(), cells.height().into()))
    }
}
