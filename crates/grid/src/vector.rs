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

impl ops::Neg for Vec2 {
    type Output = Vec2;

    /// Zero stays +0, which prints without a sign.
    #[inline]
    fn neg(self) -> Vec2 {
        Vec2::ZERO - self
    }
}

impl ops::AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Vec2) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Vec2) {
        *self = *self - other;
    }
}

impl From<[f64; 2]> for Vec2 {
    fn from([x, y]: [f64; 2]) -> Vec2 {
        Vec2 { x, y }
    }
}

impl From<Vec2> for [f64; 2] {
    fn from(Vec2 { x, y }: Vec2) -> [f64; 2] {
        [x, y]
    }
}
