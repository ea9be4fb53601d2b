use crate::SizeError;
use crate::picture::check_size;
use tilewright_grid::Vec2;
use tilewright_store::{Map, PixelSize};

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

    /// A view of `size` with the whole of a map in its middle, as large as fits.
    pub fn fitting(size: PixelSize, map: &Map) -> Result<View, ViewError> {
        check_size(size)?;
        let (rect, layout) = (map.extent().rect(), map.layout());
        let span = Vec2::new(rect.width().into(), rect.height().into()) * layout.cell_size();
        let scale = (f64::from(size.width) / span.x).min(f64::from(size.height) / span.y);
        Self::centered(size, map.origin() + layout.corner(rect.origin()) + span / 2.0, scale)
    }

    /// A view of a whole map, at one pixel for each pixel of its first atlas.
    pub fn of_map(map: &Map) -> Result<View, ViewError> {
        let (rect, tile) = (map.extent().rect(), map.tile_size());
        let size = PixelSize::new(
            rect.width().saturating_mul(tile.width),
            rect.height().saturating_mul(tile.height),
        );
        let corner = Vec2::new(
            f64::from(rect.origin().x) * f64::from(tile.width),
            f64::from(rect.origin().y) * f64::from(tile.height),
        );
        Self::of_map_pixels(map, corner, size, 1.0)
    }

    /// A view of `size` that starts `corner` atlas pixels from the map's origin, and shows each
    /// atlas pixel `zoom` pixels wide and high, also where tiles are not square.
    pub fn of_map_pixels(
        map: &Map,
        corner: Vec2,
        size: PixelSize,
        zoom: f64,
    ) -> Result<View, ViewError> {
        let tile = map.tile_size();
        let per_unit = Vec2::new(tile.width.into(), tile.height.into()) / map.layout().cell_size();
        let top_left = map.origin() + Vec2::new(corner.x / per_unit.x, corner.y / per_unit.y);
        Self::stretched(size, top_left, per_unit * zoom)
    }

    fn stretched(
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
