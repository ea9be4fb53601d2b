//! The pictures of TrueType letters, at the sizes at which the screen shows them.

use super::{FontId, Fonts, OutlineLetter};
use ab_glyph::{Font, GlyphId};
use std::collections::HashMap;
use tilewright::grid::PixelRect;
use tilewright::prelude::*;
use tilewright::render::TextureId;

const FIRST_SIDE: u32 = 256;
const LARGEST_SIDE: u32 = 4096;
/// A larger letter is drawn at this size, and stretched.
const LARGEST_LETTER: f64 = 256.0;
/// Sizes are rounded to this many steps a pixel, so that text which grows needs few pictures.
const STEPS: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    font: FontId,
    glyph: GlyphId,
    size_in_steps: u32,
}

#[derive(Clone, Copy)]
struct Drawn {
    source: PixelRect,
    /// From the pen to its top left.
    offset: Vec2,
}

/// Letters are packed in rows. When it is full it starts again, larger if it can be.
#[derive(Default)]
pub(crate) struct GlyphAtlas {
    picture: Picture,
    texture: Option<TextureId>,
    /// `None` for a letter without ink.
    drawn: HashMap<Key, Option<Drawn>>,
    /// The last letter's top right, and the height of its row.
    row: PixelRect,
}

struct Full;

fn key_of(letter: &OutlineLetter, scale: f64) -> Key {
    let size_in_steps = ((letter.size * scale).clamp(1.0, LARGEST_LETTER) * STEPS).round() as u32;
    Key { font: letter.font, glyph: letter.glyph, size_in_steps }
}

impl GlyphAtlas {
    /// Draws the letters of a frame that it lacks. `scale` is the screen's pixels to one of the project's.
    pub(crate) fn prepare<'a>(
        &mut self,
        fonts: &Fonts,
        letters: impl Iterator<Item = &'a OutlineLetter> + Clone,
        scale: f64,
        textures: &mut Textures,
    ) {
        let mut known = self.drawn.len();
        let mut has_restarted_at_largest = false;
        while letters.clone().try_for_each(|letter| self.add(fonts, key_of(letter, scale))).is_err()
            && !has_restarted_at_largest
        {
            let side = (self.picture.size().width * 2).clamp(FIRST_SIDE, LARGEST_SIDE);
            let picture =
                Picture::filled(PixelSize::new(side, side), Rgba::TRANSPARENT).unwrap_or_default();
            *self = GlyphAtlas { picture, ..GlyphAtlas::default() };
            (known, has_restarted_at_largest) = (0, side == LARGEST_SIDE);
        }
        if self.drawn.len() != known {
            self.texture = Some(textures.insert("/letters", self.picture.clone()));
        }
    }

    /// A letter as a sprite in the project's pixels, which starts on a whole pixel of the screen.
    pub(crate) fn sprite(&self, letter: &OutlineLetter, scale: f64) -> Option<Sprite> {
        let key = key_of(letter, scale);
        let Drawn { source, offset } = (*self.drawn.get(&key)?)?;
        let stretch = (letter.size * scale / LARGEST_LETTER).max(1.0);
        let pen = Vec2::new((letter.pen.x * scale).round(), (letter.pen.y * scale).round());
        let mut sprite = Sprite::new(
            self.texture?,
            (pen + offset * stretch) / scale,
            Vec2::from(source.size()) * stretch / scale,
        );
        (sprite.source, sprite.tint) = (Some(source), letter.color);
        Some(sprite)
    }

    fn add(&mut self, fonts: &Fonts, key: Key) -> Result<(), Full> {
        if self.drawn.contains_key(&key) {
            return Ok(());
        }
        let outline = fonts.loaded[key.font.0]
            .outline_glyph(key.glyph.with_scale(key.size_in_steps as f32 / STEPS as f32));
        let is_sane = |outline: &ab_glyph::OutlinedGlyph| {
            outline.px_bounds().width().max(outline.px_bounds().height()) <= 1024.0
        };
        let Some(outline) = outline.filter(is_sane) else {
            self.drawn.insert(key, None);
            return Ok(());
        };
        let bounds = outline.px_bounds();
        let source = self.reserve(PixelSize::new(bounds.width() as u32, bounds.height() as u32))?;
        let side = self.picture.size().width;
        outline.draw(|x, y, coverage| {
            let alpha = (coverage.min(1.0) * 255.0).round() as u8;
            self.picture.pixels_mut()[((source.y + y) * side + source.x + x) as usize] =
                Rgba { a: alpha, ..Rgba::WHITE };
        });
        self.drawn.insert(
            key,
            Some(Drawn { source, offset: Vec2::new(bounds.min.x.into(), bounds.min.y.into()) }),
        );
        Ok(())
    }

    fn reserve(&mut self, size: PixelSize) -> Result<PixelRect, Full> {
        let (side, row) = (self.picture.size().width, &mut self.row);
        if row.x + size.width > side {
            *row = PixelRect::new(0, row.y + row.height, PixelSize::default());
        }
        if size.width > side || row.y + size.height > side {
            return Err(Full);
        }
        let place = PixelRect::new(row.x, row.y, size);
        (row.x, row.height) = (row.x + size.width, row.height.max(size.height));
        Ok(place)
    }
}
