//! The built-in font: the public-domain X11 6x10, which has Latin-1.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1::FONT_6X10};
use embedded_graphics::prelude::{OriginDimensions, Point};
use tilewright::grid::PixelRect;
use tilewright::prelude::*;

const FONT: MonoFont<'_> = FONT_6X10;
pub(crate) const GLYPH: PixelSize =
    PixelSize::new(FONT.character_size.width, FONT.character_size.height);

/// Returns a picture of every glyph, in white on a transparent background.
pub(crate) fn atlas() -> Picture {
    let size = FONT.image.size();
    let is_ink =
        |at: CellPos| FONT.image.pixel(Point::new(at.x, at.y)).is_some_and(|ink| ink.is_on());
    let texels = CellRect::sized(size.width as u16, size.height as u16).cells();
    let pixels = texels.map(|at| if is_ink(at) { Rgba::WHITE } else { Rgba::TRANSPARENT });
    Picture::new(PixelSize::new(size.width, size.height), pixels.collect())
        .expect("there is a pixel for each texel")
}

/// Returns a character's rectangle in the [`atlas`]. A character that the font lacks shows as a
/// question mark.
pub(crate) fn glyph(character: char) -> PixelRect {
    let (index, columns) =
        (FONT.glyph_mapping.index(character) as u32, FONT.image.size().width / GLYPH.width);
    PixelRect {
        x: index % columns * GLYPH.width,
        y: index / columns * GLYPH.height,
        width: GLYPH.width,
        height: GLYPH.height,
    }
}
