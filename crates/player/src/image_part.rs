//! Whole images, the frames of sprite sheets, and the tiles of maps, as things to draw.

use std::num::NonZeroU32;
use tilewright::grid::PixelRect;
use tilewright::prelude::*;
use tilewright::render::TextureId;

/// The screen pixels in one world unit at zoom 1, and the image pixels in one world unit at scale
/// 1.
pub(crate) const PIXELS_PER_UNIT: f64 = 100.0;

/// An image, or a rectangle of one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ImagePart {
    pub(crate) texture: TextureId,
    pub(crate) rect: PixelRect,
}

/// How an image is cut into frames of one size, which count from 1 along its rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SheetGrid {
    pub(crate) columns: NonZeroU32,
    pub(crate) rows: NonZeroU32,
}

impl SheetGrid {
    pub(crate) fn frame_count(self) -> u64 {
        u64::from(self.columns.get()) * u64::from(self.rows.get())
    }

    pub(crate) fn check(self, image: ImagePart) -> Result<(), String> {
        let (SheetGrid { columns, rows }, size) = (self, image.rect.size());
        let fits = size.width % columns == 0 && size.height % rows == 0;
        fits.then_some(()).ok_or_else(|| {
            format!(
                "an image of {size} pixels cannot be cut into {columns} columns and {rows} rows"
            )
        })
    }

    pub(crate) fn frame(self, image: ImagePart, frame: NonZeroU32) -> ImagePart {
        let (size, index) = (
            PixelSize::new(image.rect.width / self.columns, image.rect.height / self.rows),
            frame.get() - 1,
        );
        let (x, y) = (index % self.columns * size.width, index / self.columns * size.height);
        ImagePart { rect: PixelRect::new(image.rect.x + x, image.rect.y + y, size), ..image }
    }
}

impl ImagePart {
    pub(crate) fn size(self) -> Vec2 {
        self.rect.size().into()
    }

    pub(crate) fn sprite(self, position: Vec2, size: Vec2) -> Sprite {
        let mut sprite = Sprite::new(self.texture, position, size);
        sprite.source = Some(self.rect);
        sprite
    }

    /// Makes a sprite whose size in world units is its size in pixels times `scale`, divided by
    /// [`PIXELS_PER_UNIT`].
    pub(crate) fn world_sprite(self, position: Vec2, scale: Vec2) -> Sprite {
        let pixels = self.size();
        self.sprite(position, Vec2::new(pixels.x * scale.x, pixels.y * scale.y) / PIXELS_PER_UNIT)
    }
}
