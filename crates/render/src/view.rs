use crate::RenderError;
use crate::picture::check_size;
use tilewright_grid::{Bounds, CellPos, CellRect, PixelSize, Vec2};
use tilewright_store::{Content, Extent, LayerInfo, Map};

/// The part of the world that a screen shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    size: PixelSize,
    top_left: Vec2,
    scale: Vec2,
}

impl View {
    /// A view whose top-left corner is at the world position `top_left`.
    pub fn new(size: PixelSize, top_left: Vec2, pixels_per_unit: f64) -> Result<View, RenderError> {
        Self::stretched(size, top_left, Vec2::new(pixels_per_unit, pixels_per_unit))
    }

    /// A view whose middle is at the world position `center`.
    pub fn centered(
        size: PixelSize,
        center: Vec2,
        pixels_per_unit: f64,
    ) -> Result<View, RenderError> {
        let half = Vec2::new(size.width.into(), size.height.into()) / (2.0 * pixels_per_unit);
        Self::new(size, center - half, pixels_per_unit)
    }

    /// A view of `size` that shows the whole map, centred and as large as possible.
    pub fn fitting(size: PixelSize, map: &Map) -> Result<View, RenderError> {
        check_size(size)?;
        let Bounds { min, max } = Self::map_pixels(map);
        let bounds = Bounds { min: map.pixels_to_units(min), max: map.pixels_to_units(max) };
        let span = bounds.size();
        let scale = (f64::from(size.width) / span.x).min(f64::from(size.height) / span.y);
        Self::centered(size, map.origin() + bounds.center(), scale)
    }

    /// A view of a whole map, at one pixel for each map pixel.
    pub fn of_map(map: &Map) -> Result<View, RenderError> {
        let pixels = Self::map_pixels(map);
        let size = PixelSize::new(pixels.size().x as u32, pixels.size().y as u32);
        Self::of_map_pixels(map, pixels.min, size, 1.0)
    }

    /// Returns the area that a picture of the whole map shows, in whole map pixels. As in Tiled, it
    /// covers the map's cells, both in place and moved by the offset of each visible layer. For a
    /// map without bounds it covers the tiles, rounded out to blocks of 16 cells.
    pub fn map_pixels(map: &Map) -> Bounds {
        let scenery = map.info().scenery.iter().filter(|layer| layer.content != Content::Empty);
        Self::pixels_with(map, scenery.map(|layer| &layer.info))
    }

    /// Like [`View::map_pixels`], but ignores the offsets of object and image layers.
    pub fn tile_pixels(map: &Map) -> Bounds {
        Self::pixels_with(map, std::iter::empty())
    }

    fn pixels_with<'a>(map: &'a Map, scenery: impl Iterator<Item = &'a LayerInfo>) -> Bounds {
        let mut cells = map.content_rect();
        if !matches!(map.extent(), Extent::Bounded(_)) {
            let (first, end) =
                (cells.origin(), CellPos::new(cells.columns().end + 15, cells.rows().end + 15));
            let [first, end] = [first, end].map(|CellPos { x, y }| CellPos::new(x & !15, y & !15));
            let declared = map.info().declared.filter(|_| cells.is_empty());
            cells = declared.unwrap_or(CellRect::between(first, end));
        }
        let (Bounds { min, max }, scale) = (map.layout().bounds(cells), map.pixels_per_unit());
        // Cells end on whole or half pixels, so this undoes the rounding errors of converting
        // through world units.
        let pixels = |at: Vec2| {
            Vec2::new((at.x * scale.x * 2.0).round(), (at.y * scale.y * 2.0).round()) / 2.0
        };
        let Vec2 { x, y } = pixels(max);
        let own = Bounds { min: pixels(min), max: Vec2::new(x.floor(), y.floor()) };
        let layers = map
            .layers()
            .map(|(_, layer)| layer.info())
            .chain(scenery)
            .filter(|layer| layer.visible);
        let Bounds { min, max } = layers.fold(own, |all, layer| all.union(own.moved(layer.offset)));
        Bounds {
            min: Vec2::new(min.x.floor(), min.y.floor()),
            max: Vec2::new(max.x.ceil(), max.y.ceil()),
        }
    }

    /// A view of `size` that starts `corner` map pixels from the map's origin, and shows each
    /// map pixel `zoom` pixels wide and high, also where tiles are not square.
    pub fn of_map_pixels(
        map: &Map,
        corner: Vec2,
        size: PixelSize,
        zoom: f64,
    ) -> Result<View, RenderError> {
        Self::stretched(
            size,
            map.origin() + map.pixels_to_units(corner),
            map.pixels_per_unit() * zoom,
        )
    }

    fn stretched(
        size: PixelSize,
        top_left: Vec2,
        pixels_per_unit: Vec2,
    ) -> Result<View, RenderError> {
        check_size(size)?;
        let is_usable = |scale: &f64| scale.is_normal() && *scale > 0.0;
        if let Some(scale) =
            [pixels_per_unit.x, pixels_per_unit.y].into_iter().find(|scale| !is_usable(scale))
        {
            return Err(RenderError::Scale(scale));
        }
        if !top_left.x.is_finite() || !top_left.y.is_finite() {
            return Err(RenderError::Position(top_left));
        }
        Ok(View { size, top_left, scale: pixels_per_unit })
    }

    /// The size of the screen.
    #[inline]
    pub fn size(&self) -> PixelSize {
        self.size
    }

    /// The part of the world that the view shows.
    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.top_left, max: self.to_world(self.size.into()) }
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
