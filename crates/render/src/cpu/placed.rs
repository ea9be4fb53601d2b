//! Paints placed tiles.

use super::rows::{Area, Band, copy_tile, put_row};
use super::{blend, modes};
use crate::{Blend, Coverage, GridAxis, Look, Picture, Run, TileGrid};
use fearless_simd::dispatch;
use std::ops::Range;
use tilewright_grid::{Rgba, Vec2, machine};

const FINE: i64 = TileGrid::FINE;
const UNTURNED: [[f32; 2]; 2] = [[1.0, 0.0], [0.0, 1.0]];

/// How many fine steps each pixel along one axis of the screen is from the grid's start.
#[derive(Clone, Debug, Default)]
struct Ruler {
    marks: Vec<i64>,
    /// Whether the marks are one map pixel apart.
    is_unscaled: bool,
}

impl Ruler {
    fn fill(&mut self, axis: &GridAxis, pixels: u32, texels: u32) {
        self.marks.clear();
        self.marks.extend((0..pixels).map(|pixel| axis.fine_sample(pixel, texels)));
        self.is_unscaled = self.marks.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == FINE);
    }

    /// The pixels whose centres lie in a span of map pixels that counts from `foot`.
    #[inline(always)]
    fn pixels(&self, foot: i64, span: Range<f64>) -> Range<usize> {
        let first_from = |edge: f64| {
            let edge = foot + fine(edge);
            if self.is_unscaled {
                let steps =
                    edge.saturating_sub(self.marks[0]).clamp(0, self.marks.len() as i64 * FINE);
                (steps as usize).div_ceil(FINE as usize)
            } else {
                self.marks.partition_point(|&mark| mark < edge)
            }
        };
        first_from(span.start)..first_from(span.end)
    }
}

/// The nearest fine step. Halves round down, since a mark stands for the middle of its step.
#[inline(always)]
fn fine(pixels: f64) -> i64 {
    (pixels * FINE as f64 - 0.5).ceil() as i64
}

/// One tile on screen.
struct Stamp<'a> {
    look: &'a Look,
    /// In fine steps from the grid's start.
    foot: [i64; 2],
    area: Area,
    tint: Rgba,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PlacedPainter {
    /// What the rulers were made for. The layers of a map share them.
    grid: Option<TileGrid>,
    x: Ruler,
    y: Ruler,
    /// How far into the texture each column of a tile on screen reads.
    offsets: Vec<usize>,
    texels: Vec<Rgba>,
    blend: Blend,
}

impl PlacedPainter {
    pub(super) fn paint(
        &mut self,
        target: &mut Band<'_>,
        texture: &Picture,
        grid: &TileGrid,
        runs: &[Run],
        blend: Blend,
    ) {
        self.blend = blend;
        let screen = target.screen;
        let measured = [self.x.marks.len(), self.y.marks.len()].map(|pixels| pixels as u32);
        if self.grid.replace(*grid) != Some(*grid) || measured != [screen.width, screen.height] {
            self.x.fill(&grid.x, screen.width, grid.tile_size.width);
            self.y.fill(&grid.y, screen.height, grid.tile_size.height);
        }
        let level = machine::simd();
        for run in runs {
            dispatch!(level, _ => self.paint_run(target, texture, run));
        }
    }

    #[inline(always)]
    fn paint_run(&mut self, target: &mut Band<'_>, texture: &Picture, run: &Run) {
        for (Vec2 { x, y }, look) in run.looks() {
            let (foot, min, max) = ([fine(x), fine(y)], look.bounds.min, look.bounds.max);
            let area = Area {
                columns: self.x.pixels(foot[0], min.x..max.x),
                rows: target.clip(self.y.pixels(foot[1], min.y..max.y)),
            };
            if area.columns.is_empty() || area.rows.is_empty() {
                continue;
            }
            let tint = if run.tint == Rgba::WHITE {
                look.quad.tint
            } else {
                look.quad.tint.times(run.tint)
            };
            let stamp = Stamp { look, foot, area, tint };
            let is_copy = self.x.is_unscaled && self.y.is_unscaled && look.to_texels == UNTURNED;
            let ([u, v], source) = (
                self.texel(&stamp, stamp.area.columns.start, stamp.area.rows.start),
                look.quad.source,
            );
            let fits = u + stamp.area.columns.len() <= source.width as usize
                && v + stamp.area.rows.len() <= source.height as usize;
            if is_copy && fits && tint == Rgba::WHITE && self.blend == Blend::Alpha {
                let first =
                    (source.y as usize + v) * texture.size().width as usize + source.x as usize + u;
                copy_tile(target, stamp.area, texture, first, look.coverage);
            } else if look.to_texels.as_flattened().contains(&0.0) {
                self.paint_upright(target, texture, &stamp);
            } else {
                self.paint_turned(target, texture, &stamp);
            }
        }
    }

    #[inline(always)]
    fn put_row(&self, target: &mut [Rgba], source: &[Rgba], coverage: Coverage) {
        match self.blend {
            Blend::Layer(mode) => modes::mix_row(mode, target, source),
            _ => put_row(target, source, coverage),
        }
    }

    #[inline(always)]
    fn sample(&self, stamp: &Stamp<'_>, x: usize, y: usize) -> [f32; 2] {
        stamp.look.sample([self.x.marks[x] - stamp.foot[0], self.y.marks[y] - stamp.foot[1]])
    }

    /// The texel of the source that a pixel on the tile shows.
    #[inline(always)]
    fn texel(&self, stamp: &Stamp<'_>, x: usize, y: usize) -> [usize; 2] {
        let ([u, v], source) = (self.sample(stamp, x, y), stamp.look.quad.source);
        [(u as u32).min(source.width - 1) as usize, (v as u32).min(source.height - 1) as usize]
    }

    /// Paints a tile that is scaled, flipped or tinted. A column of the screen then reads one
    /// column or one row of the source.
    #[inline(always)]
    fn paint_upright(&mut self, target: &mut Band<'_>, texture: &Picture, stamp: &Stamp<'_>) {
        let (Area { columns, rows }, source) = (&stamp.area, stamp.look.quad.source);
        let pitch = texture.size().width as usize;
        let (across, down) = if stamp.look.to_texels[0][1] == 0.0 { (0, 1) } else { (1, 0) };
        let mut offsets = std::mem::take(&mut self.offsets);
        offsets.clear();
        offsets.extend(
            columns.clone().map(|x| self.texel(stamp, x, rows.start)[across] * [1, pitch][across]),
        );
        let pixels = &texture.pixels()[source.y as usize * pitch + source.x as usize..];
        let coverage =
            if stamp.tint.a == 255 { stamp.look.coverage } else { Coverage::TRANSLUCENT };
        let mut gathered = None;
        for y in rows.clone() {
            let start = self.texel(stamp, columns.start, y)[down] * [1, pitch][down];
            if gathered.replace(start) != Some(start) {
                self.texels.clear();
                self.texels.extend(offsets.iter().map(|offset| pixels[start + offset]));
                if stamp.tint != Rgba::WHITE {
                    blend::tint(&mut self.texels, stamp.tint);
                }
            }
            self.put_row(&mut target.rows_from(y)[columns.clone()], &self.texels, coverage);
        }
        self.offsets = offsets;
    }

    /// Paints a tile that is turned by sixths.
    fn paint_turned(&mut self, target: &mut Band<'_>, texture: &Picture, stamp: &Stamp<'_>) {
        let (Area { columns, rows }, source) = (&stamp.area, stamp.look.quad.source);
        let mut texels = std::mem::take(&mut self.texels);
        for y in rows.clone() {
            texels.clear();
            texels.extend(columns.clone().map(|x| {
                let [u, v] = self.sample(stamp, x, y);
                if (0.0..source.width as f32).contains(&u)
                    && (0.0..source.height as f32).contains(&v)
                {
                    texture.row(source.y + v as u32)[(source.x + u as u32) as usize]
                        .times(stamp.tint)
                } else {
                    Rgba::TRANSPARENT
                }
            }));
            self.put_row(&mut target.rows_from(y)[columns.clone()], &texels, Coverage::TRANSLUCENT);
        }
        self.texels = texels;
    }
}
