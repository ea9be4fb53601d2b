//! Paints sprites: a row of texels is gathered, tinted, and blended into the target.

use super::{blend, modes, rows::Band};
use crate::draw::TIE_BIAS;
use crate::{Blend, Picture, Quad, Sampler};
use fearless_simd::{Level, dispatch};
use std::ops::Range;
use tilewright_grid::{Rgba, machine};

/// The texels that a pixel reads along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Tap {
    first: u32,
    second: u32,
    /// The weight of `second`, out of 256.
    weight: u32,
}

/// Where a pixel falls along one axis of a quad's source, in texels.
#[derive(Clone, Copy)]
struct SourceAxis {
    at_origin: f64,
    per_column: f64,
    per_row: f64,
    first: u32,
    texels: u32,
}

impl SourceAxis {
    /// The two axes of a quad's source.
    fn of(quad: &Quad) -> [SourceAxis; 2] {
        let [origin, right, down] = [quad.origin, quad.right, quad.down].map(|v| v.map(f64::from));
        let area = right[0] * down[1] - right[1] * down[0];
        let axis = |normal: [f64; 2], first, texels| {
            let [per_column, per_row] = normal.map(|part| part * f64::from(texels) / area);
            let at_origin = (0.5 - origin[0]) * per_column + (0.5 - origin[1]) * per_row;
            SourceAxis { at_origin, per_column, per_row, first, texels }
        };
        let source = quad.source;
        [
            axis([down[1], -down[0]], source.x, source.width),
            axis([-right[1], right[0]], source.y, source.height),
        ]
    }

    /// Returns the texels that pixel (`x`, `y`) reads, or `None` if its centre is off the quad.
    #[inline]
    fn tap(&self, x: usize, y: usize, sampler: Sampler) -> Option<Tap> {
        let at = self.at_origin + x as f64 * self.per_column + y as f64 * self.per_row + TIE_BIAS;
        if !(0.0..f64::from(self.texels)).contains(&at) {
            return None;
        }
        let at = match sampler {
            Sampler::Nearest => at.floor(),
            Sampler::Linear => (at - 0.5).max(0.0),
        };
        let (first, weight) = (at as u32, (at.fract() * 256.0 + 0.5) as u32);
        Some(Tap {
            first: self.first + first,
            second: self.first + (first + 1).min(self.texels - 1),
            weight,
        })
    }
}

/// The texture and the settings that one quad is painted with.
struct QuadStyle<'a> {
    texture: &'a Picture,
    sampler: Sampler,
    tint: Rgba,
    blend: Blend,
    level: Level,
}

impl QuadStyle<'_> {
    fn apply_tint(&self, pixels: &mut [Rgba]) {
        if self.tint != Rgba::WHITE {
            dispatch!(self.level, _ => blend::tint(pixels, self.tint));
        }
    }

    fn put_row(&self, target: &mut [Rgba], source: &[Rgba]) {
        dispatch!(self.level, _ => match self.blend {
            Blend::Alpha => blend::alpha_in_spans(target, source),
            Blend::Multiply => blend::multiply(target, source),
            Blend::Layer(mode) => modes::mix_row(mode, target, source),
        });
    }
}

/// A row of the texture, stretched to the screen and tinted.
#[derive(Clone, Debug, Default)]
struct StretchedRow {
    row: Option<u32>,
    pixels: Vec<Rgba>,
}

impl StretchedRow {
    fn load(&mut self, style: &QuadStyle<'_>, row: u32, taps: &[Tap]) {
        if self.row.replace(row) != Some(row) {
            let texels = style.texture.row(row);
            self.pixels.clear();
            match style.sampler {
                Sampler::Nearest => {
                    self.pixels.extend(taps.iter().map(|tap| texels[tap.first as usize]))
                }
                Sampler::Linear => self.pixels.extend(taps.iter().map(|tap| mix(texels, tap))),
            }
            style.apply_tint(&mut self.pixels);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct QuadPainter {
    taps: Vec<Tap>,
    upper: StretchedRow,
    lower: StretchedRow,
    row: Vec<Rgba>,
}

impl QuadPainter {
    pub(super) fn paint(
        &mut self,
        target: &mut Band<'_>,
        texture: &Picture,
        quad: &Quad,
        sampler: Sampler,
        blend: Blend,
    ) {
        let style = QuadStyle { texture, sampler, tint: quad.tint, blend, level: machine::simd() };
        let size = target.screen;
        let (mut columns, rows) =
            (pixel_range(quad, 0, size.width), target.clip(pixel_range(quad, 1, size.height)));
        let [u, v] = SourceAxis::of(quad);
        let is_upright = u.per_row == 0.0 && v.per_column == 0.0;
        if is_upright {
            columns.start +=
                columns.clone().take_while(|&x| u.tap(x, 0, sampler).is_none()).count();
            self.taps.clear();
            self.taps.extend(columns.clone().map_while(|x| u.tap(x, 0, sampler)));
            columns.end = columns.start + self.taps.len();
            (self.upper.row, self.lower.row) = (None, None);
        }
        self.row.resize(columns.len(), Rgba::TRANSPARENT);

        for y in rows {
            let under = &mut target.rows_from(y)[columns.clone()];
            if !is_upright {
                for (pixel, x) in self.row.iter_mut().zip(columns.clone()) {
                    let taps = u.tap(x, y, sampler).zip(v.tap(x, y, sampler));
                    *pixel = taps.map_or(Rgba::TRANSPARENT, |(u, v)| {
                        blend::lerp(
                            mix(texture.row(v.first), &u),
                            mix(texture.row(v.second), &u),
                            v.weight,
                        )
                    });
                }
                style.apply_tint(&mut self.row);
                style.put_row(under, &self.row);
            } else if let Some(tap) = v.tap(0, y, sampler) {
                style.put_row(under, self.upright_row(&style, tap));
            }
        }
    }

    /// Returns one screen row of an upright quad. Each texture row is stretched only once, however
    /// many screen rows show it.
    fn upright_row(&mut self, style: &QuadStyle<'_>, tap: Tap) -> &[Rgba] {
        if self.lower.row == Some(tap.first) {
            std::mem::swap(&mut self.upper, &mut self.lower);
        }
        self.upper.load(style, tap.first, &self.taps);
        if tap.weight == 0 {
            return &self.upper.pixels;
        }
        self.lower.load(style, tap.second, &self.taps);
        dispatch!(style.level, _ => blend::lerp_rows(&mut self.row, &self.upper.pixels, &self.lower.pixels, tap.weight));
        &self.row
    }
}

#[inline]
fn mix(texels: &[Rgba], tap: &Tap) -> Rgba {
    blend::lerp(texels[tap.first as usize], texels[tap.second as usize], tap.weight)
}

/// The pixels along one axis of the screen that a quad may touch.
fn pixel_range(quad: &Quad, axis: usize, pixels: u32) -> Range<usize> {
    let along = quad.corners().map(|corner| corner[axis]);
    let end = (along.into_iter().fold(f32::MIN, f32::max).ceil() as usize).min(pixels as usize);
    (along.into_iter().fold(f32::MAX, f32::min) as usize).min(end)..end
}
