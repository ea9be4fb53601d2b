//! The built-in font: the public-domain X11 6x10, with the Latin, Greek and Cyrillic letters of ISO 8859.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self as fonts, MonoFont};
use embedded_graphics::prelude::{OriginDimensions, Point};
use std::sync::LazyLock;
use tilewright::grid::PixelRect;
use tilewright::prelude::*;

const PAGES: [MonoFont<'_>; 12] = [
    fonts::iso_8859_1::FONT_6X10,
    fonts::iso_8859_2::FONT_6X10,
    fonts::iso_8859_3::FONT_6X10,
    fonts::iso_8859_4::FONT_6X10,
    fonts::iso_8859_5::FONT_6X10,
    fonts::iso_8859_7::FONT_6X10,
    fonts::iso_8859_9::FONT_6X10,
    fonts::iso_8859_10::FONT_6X10,
    fonts::iso_8859_13::FONT_6X10,
    fonts::iso_8859_14::FONT_6X10,
    fonts::iso_8859_15::FONT_6X10,
    fonts::iso_8859_16::FONT_6X10,
];
pub(crate) const GLYPH: PixelSize = PixelSize::new(6, 10);

/// Returns a picture of every glyph, in white on a transparent background. The pages lie under each other.
pub(super) fn atlas() -> Picture {
    let size = PAGES[0].image.size();
    let texels = |page: &'static MonoFont<'_>| {
        let is_ink =
            |at: CellPos| page.image.pixel(Point::new(at.x, at.y)).is_some_and(|ink| ink.is_on());
        let texels = CellRect::sized(size.width as u16, size.height as u16).cells();
        texels.map(move |at| if is_ink(at) { Rgba::WHITE } else { Rgba::TRANSPARENT })
    };
    Picture::new(
        PixelSize::new(size.width, size.height * PAGES.len() as u32),
        PAGES.iter().flat_map(texels).collect(),
    )
    .expect("there is a pixel for each texel")
}

/// Returns a character's rectangle in the [`atlas`]. A character that the font lacks shows as a question mark.
pub(super) fn glyph(character: char) -> PixelRect {
    // The pages search their lists of characters one by one, which is slow for every letter drawn.
    static LATIN: LazyLock<[PixelRect; 256]> =
        LazyLock::new(|| std::array::from_fn(|code| find_glyph(char::from(code as u8))));
    LATIN.get(character as usize).copied().unwrap_or_else(|| find_glyph(character))
}

fn find_glyph(character: char) -> PixelRect {
    let (unknown, size) = (PAGES[0].glyph_mapping.index('?'), PAGES[0].image.size());
    let mut indices = PAGES.iter().map(|page| page.glyph_mapping.index(character)).zip(0..);
    let (index, page) = indices.find(|&(index, _)| index != unknown).unwrap_or((unknown, 0));
    let (index, columns) = (index as u32, size.width / GLYPH.width);
    PixelRect::new(
        index % columns * GLYPH.width,
        page * size.height + index / columns * GLYPH.height,
        GLYPH,
    )
}
