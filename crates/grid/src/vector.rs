use std::ops;

/// A position or an offset. It is in world units, unless the call that takes or returns it says
/// otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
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
    #[inline]
    pub fn length(self) -> f64 {
        // `hypot` is avoided, because its last bit depends on the platform's maths library.
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The distance to another position.
    pub fn distance(self, other: Vec2) -> f64 {
        (other - self).length()
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Vec2) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product. It is above zero if `other` points clockwise of this vector on the screen.
    #[inline]
    pub fn cross(self, other: Vec2) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The vector of length 1 with the same direction, or `None` if this vector has no direction.
    pub fn normalized(self) -> Option<Vec2> {
        Some(self.length()).filter(|length| length.is_normal()).map(|length| self / length)
    }

    /// The position that lies a share of the way from this one to another.
    #[inline]
    pub fn lerp(self, other: Vec2, share: f64) -> Vec2 {
        self + (other - self) * share
    }

    /// Whether both components are finite, even as the `f32` that physics and drawing use.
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

impl ops::Mul<Vec2> for f64 {
    type Output = Vec2;

    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl ops::MulAssign<f64> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f64) {
        *self = *self * factor;
    }
}

impl ops::DivAssign<f64> for Vec2 {
    #[inline]
    fn div_assign(&mut self, divisor: f64) {
        *self = *self / divisor;
    }
}
