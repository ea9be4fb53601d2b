use crate::SizeError;
use crate::picture::check_size;
use tilewright_grid::Vec2;
use tilewright_store::PixelSize;

/// Why a view is not possible.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ViewError {
    /// The screen is empty or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The scale is not a positive, finite number.
    #[error("a view's scale must be finite and above zero, found {0:?}")]
    Scale(f64),
    /// The position is not finite.
    #[error("a view's position must be finite, found ({:?}, {:?})", .0.x, .0.y)]
    Position(Vec2),
}

/// The part of the world that a screen shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    size: PixelSize,
    top_left: Vec2,
    scale: Vec2,
}

impl View {
    /// A view whose top-left corner is at the world position `top_left`.
    pub fn new(size: PixelSize, top_left: Vec2, pixels_per_unit: f64) -> Result<View, ViewError> {
        Self::stretched(size, top_left, Vec2::new(pixels_per_unit, pixels_per_unit))
    }

    /// A view whose middle is at the world position `center`.
    pub fn centered(
        size: PixelSize,
        center: Vec2,
        pixels_per_unit: f64,
    ) -> Result<View, ViewError> {
        let half = Vec2::new(size.width.into(), size.height.into()) / (2.0 * pixels_per_unit);
        Self::new(size, center - half, pixels_per_unit)
    }

    /// A view with a scale for each axis, which shows tiles that are not square pixel for pixel.
    pub fn stretched(
        size: PixelSize,
        top_left: Vec2,
        pixels_per_unit: Vec2,
    ) -> Result<View, ViewError> {
        check_size(size)?;
        let is_usable = |scale: &f64| scale.is_normal() && *scale > 0.0;
        if let Some(scale) =
            [pixels_per_unit.x, pixels_per_unit.y].into_iter().find(|scale| !is_usable(scale))
        {
            return Err(ViewError::Scale(scale));
        }
        if !top_left.x.is_finite() || !top_left.y.is_finite() {
            return Err(ViewError::Position(top_left));
        }
        Ok(View { size, top_left, scale: pixels_per_unit })
    }

    /// The size of the screen.
    #[inline]
    pub fn size(&self) -> PixelSize {
        self.size
    }

    /// The screen position of a world position.
    #[inline]
    pub fn to_screen(&self, world: Vec2) -> Vec2 {
        self.to_pixels(world - self.top_left)
    }

    /// The world position of a screen position.
    #[inline]
    pub fn to_world(&self, screen: Vec2) -> Vec2 {
        self.top_left + Vec2::new(screen.x / self.scale.x, screen.y / self.scale.y)
    }

    /// The length on screen of a distance in the world.
    #[inline]
    pub(crate) fn to_pixels(self, distance: Vec2) -> Vec2 {
        Vec2::new(distance.x * self.scale.x, distance.y * self.scale.y)
    }
}
