//! Lays text out, in the built-in font or in a TrueType one.

mod atlas;
mod bitmap;

pub(crate) use atlas::GlyphAtlas;
pub(crate) use bitmap::GLYPH;

use crate::assets::{AssetError, AssetFile, Assets};
use ab_glyph::{Font, FontVec, GlyphId, ScaleFont};
use std::collections::HashMap;
use tilewright::prelude::*;
use tilewright::render::TextureId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FontId(usize);

#[derive(Clone, Copy, Debug)]
pub(crate) struct TextStyle {
    /// `None` for the built-in one.
    pub(crate) font: Option<FontId>,
    /// The pixels from one line to the next.
    pub(crate) size: f64,
    pub(crate) color: Rgba,
}

/// One letter at its place, in pixels of the project's resolution.
pub(crate) enum Letter {
    BuiltIn(Sprite),
    Outline(OutlineLetter),
}

/// A letter of a TrueType font. It becomes pixels only once the size of the screen is known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutlineLetter {
    font: FontId,
    glyph: GlyphId,
    /// Where it starts on its baseline.
    pen: Vec2,
    size: f64,
    color: Rgba,
}

pub(crate) struct Fonts {
    built_in: TextureId,
    loaded: Vec<FontVec>,
    ids: HashMap<String, FontId>,
}

impl Fonts {
    pub(crate) fn new(textures: &mut Textures) -> Fonts {
        // The leading slash keeps this name apart from those of image files.
        Fonts {
            built_in: textures.insert("/font", bitmap::atlas()),
            loaded: Vec::new(),
            ids: HashMap::new(),
        }
    }

    pub(crate) fn find(&mut self, assets: &Assets, name: &str) -> Result<FontId, AssetError> {
        self.ids.get(name).copied().map_or_else(|| self.load(assets, name), Ok)
    }

    /// A font that was loaded before is replaced, and keeps its id.
    pub(crate) fn load(&mut self, assets: &Assets, name: &str) -> Result<FontId, AssetError> {
        let AssetFile { path, bytes } = assets.font_file(name)?;
        let font = FontVec::try_from_vec(bytes)
            .ok()
            .filter(|font| font.height_unscaled() > 0.0 && font.units_per_em().is_some());
        let font = font.ok_or_else(|| {
            AssetError::File(path, "it is not a TrueType or an OpenType font".into())
        })?;
        let id = *self.ids.entry(name.to_owned()).or_insert(FontId(self.loaded.len()));
        match self.loaded.get_mut(id.0) {
            Some(old) => *old = font,
            None => self.loaded.push(font),
        }
        Ok(id)
    }

    /// Visits each letter that has ink, and returns the size of the whole text.
    pub(crate) fn lay_out<E>(
        &self,
        text: &str,
        top_left: Vec2,
        style: TextStyle,
        mut visit: impl FnMut(Letter) -> Result<(), E>,
    ) -> Result<Vec2, E> {
        let mut size = Vec2::ZERO;
        for (line, row) in text.lines().zip(0..) {
            let start = top_left + Vec2::new(0.0, f64::from(row) * style.size);
            let width = match style.font {
                None => self.built_in_line(line, start, style, &mut visit)?,
                Some(font) => self.outline_line(font, line, start, style, &mut visit)?,
            };
            size = Vec2::new(size.x.max(width), f64::from(row + 1) * style.size);
        }
        Ok(size)
    }

    fn built_in_line<E>(
        &self,
        line: &str,
        start: Vec2,
        style: TextStyle,
        visit: &mut impl FnMut(Letter) -> Result<(), E>,
    ) -> Result<f64, E> {
        let size =
            Vec2::new(style.size * f64::from(GLYPH.width) / f64::from(GLYPH.height), style.size);
        for (character, column) in line.chars().zip(0..).filter(|(character, _)| *character != ' ')
        {
            let mut glyph = Sprite::new(
                self.built_in,
                start + Vec2::new(f64::from(column) * size.x, 0.0),
                size,
            );
            (glyph.source, glyph.tint) = (Some(bitmap::glyph(character)), style.color);
            visit(Letter::BuiltIn(glyph))?;
        }
        Ok(line.chars().count() as f64 * size.x)
    }

    fn outline_line<E>(
        &self,
        id: FontId,
        line: &str,
        start: Vec2,
        style: TextStyle,
        visit: &mut impl FnMut(Letter) -> Result<(), E>,
    ) -> Result<f64, E> {
        let font = self.loaded[id.0].as_scaled(style.size as f32);
        let (mut width, mut previous) = (0.0, None);
        for character in line.chars() {
            let glyph = font.glyph_id(character);
            width += previous
                .replace(glyph)
                .map_or(0.0, |previous| f64::from(font.kern(previous, glyph)));
            if !character.is_whitespace() {
                let pen = start + Vec2::new(width, font.ascent().into());
                visit(Letter::Outline(OutlineLetter {
                    font: id,
                    glyph,
                    pen,
                    size: style.size,
                    color: style.color,
                }))?;
            }
            width += f64::from(font.h_advance(glyph));
        }
        Ok(width)
    }
}
