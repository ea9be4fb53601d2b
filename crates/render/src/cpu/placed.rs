//! Paints placed tiles.

use super::rows::{Area, Band, copy_tile, put_row};
use super::spans::Spans;
use super::{blend, modes};
use crate::{Blend, Coverage, GridAxis, Look, Picture, Run, Textures, TileGrid};
use fearless_simd::dispatch;
use std::ops::Range;
use tilewright_grid::{Rgba, Vec2, machine};

const FINE: i64 = TileGrid::FINE;
const IDENTITY: [[f32; 2]; 2] = [[1.0, 0.0], [0.0, 1.0]];

/// For each pixel along one axis of the screen, its distance from the grid's start in fine steps.
/// See [`TileGrid::FINE`].
#[derive(Clone, Debug, Default)]
struct FineSamples {
    distances: Vec<i64>,
    /// Whether neighbouring screen pixels are exactly one map pixel apart.
    is_unscaled: bool,
}

impl FineSamples {
    fn fill(&mut self, axis: &GridAxis, pixels: u32, texels: u32) {
        self.distances.clear();
        self.distances.extend((0..pixels).map(|pixel| axis.fine_sample(pixel, texels)));
        self.is_unscaled =
            self.distances.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == FINE);
    }

    /// Returns the screen pixels whose centres lie in `span`. The span is in map pixels from
    /// `foot`, which is in fine steps.
    #[inline(always)]
    fn pixels(&self, foot: i64, span: Range<f64>) -> Range<usize> {
        let first_from = |edge: f64| {
            let edge = foot + to_fine_steps(edge);
            if self.is_unscaled {
                let steps = edge
                    .saturating_sub(self.distances[0])
                    .clamp(0, self.distances.len() as i64 * FINE);
                (steps as usize).div_ceil(FINE as usize)
            } else {
                self.distances.partition_point(|&distance| distance < edge)
            }
        };
        first_from(span.start)..first_from(span.end)
    }
}

/// Converts map pixels to the nearest fine step. Halves round down, since a sample stands for the
/// middle of its step.
#[inline(always)]
fn to_fine_steps(pixels: f64) -> i64 {
    (pixels * FINE as f64 - 0.5).ceil() as i64
}

/// One tile on screen.
struct ScreenTile<'a> {
    look: &'a Look,
    /// The bottom left of the tile's cell, in fine steps from the grid's start.
    foot: [i64; 2],
    area: Area,
    tint: Rgba,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PlacedPainter {
    /// The grid that `x` and `y` were computed for. The layers of a map usually share it.
    grid: Option<TileGrid>,
    x: FineSamples,
    y: FineSamples,
    /// For each screen column of the current tile, the offset in the texture that it reads.
    offsets: Vec<usize>,
    texels: Vec<Rgba>,
    blend: Blend,
    spans: Spans,
}

impl PlacedPainter {
    pub(super) fn paint(
        &mut self,
        target: &mut Band<'_>,
        textures: &Textures,
        grid: &TileGrid,
        runs: &[Run],
        blend: Blend,
    ) {
        self.blend = blend;
        let screen = target.screen;
        let measured = [self.x.distances.len(), self.y.distances.len()].map(|pixels| pixels as u32);
        if self.grid.replace(*grid) != Some(*grid) || measured != [screen.width, screen.height] {
            self.x.fill(&grid.x, screen.width, grid.tile_size.width);
            self.y.fill(&grid.y, screen.height, grid.tile_size.height);
        }
        let level = machine::simd();
        for run in runs {
            dispatch!(level, _ => self.paint_run(target, textures, run));
        }
    }

    /// Paints each tile of a run in the fastest way that its scale, flips and tint allow.
    #[inline(always)]
    fn paint_run(&mut self, target: &mut Band<'_>, textures: &Textures, run: &Run) {
        for (Vec2 { x, y }, look) in run.looks() {
            let (foot, min, max) =
                ([to_fine_steps(x), to_fine_steps(y)], look.bounds.min, look.bounds.max);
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
            let picture = textures[look.texture].picture();
            let tile = ScreenTile { look, foot, area, tint };
            let is_copy = self.x.is_unscaled && self.y.is_unscaled && look.to_texels == IDENTITY;
            let ([u, v], source) = (
                self.texel(&tile, tile.area.columns.start, tile.area.rows.start),
                look.quad.source,
            );
            let fits = u + tile.area.columns.len() <= source.width as usize
                && v + tile.area.rows.len() <= source.height as usize;
            let is_copy = is_copy && fits && tint == Rgba::WHITE && self.blend == Blend::Alpha;
            if is_copy && look.coverage == Coverage::CUTOUT {
                self.spans.paint(target, tile.area, (textures, &run.batch), look, [u, v]);
            } else if is_copy {
                let first =
                    (source.y as usize + v) * picture.size().width as usize + source.x as usize + u;
                copy_tile(target, tile.area, picture, first, look.coverage);
            } else if look.to_texels.as_flattened().contains(&0.0) {
                self.paint_upright(target, picture, &tile);
            } else {
                self.paint_rotated(target, picture, &tile);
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
    fn sample(&self, tile: &ScreenTile<'_>, x: usize, y: usize) -> [f32; 2] {
        tile.look.sample([self.x.distances[x] - tile.foot[0], self.y.distances[y] - tile.foot[1]])
    }

    /// The texel of the source that a pixel on the tile shows.
    #[inline(always)]
    fn texel(&self, tile: &ScreenTile<'_>, x: usize, y: usize) -> [usize; 2] {
        let ([u, v], source) = (self.sample(tile, x, y), tile.look.quad.source);
        [(u as u32).min(source.width - 1) as usize, (v as u32).min(source.height - 1) as usize]
    }

    /// Paints a tile that is scaled, flipped or tinted. A column of the screen then reads one
    /// column or one row of the source.
    #[inline(always)]
    fn paint_upright(&mut self, target: &mut Band<'_>, texture: &Picture, tile: &ScreenTile<'_>) {
        let (Area { columns, rows }, source) = (&tile.area, tile.look.quad.source);
        let pitch = texture.size().width as usize;
        let (across, down) = if tile.look.to_texels[0][1] == 0.0 { (0, 1) } else { (1, 0) };
        let mut offsets = std::mem::take(&mut self.offsets);
        offsets.clear();
        offsets.extend(
            columns.clone().map(|x| self.texel(tile, x, rows.start)[across] * [1, pitch][across]),
        );
        let pixels = &texture.pixels()[source.y as usize * pitch + source.x as usize..];
        let coverage = if tile.tint.a == 255 { tile.look.coverage } else { Coverage::TRANSLUCENT };
        let mut gathered = None;
        for y in rows.clone() {
            let start = self.texel(tile, columns.start, y)[down] * [1, pitch][down];
            if gathered.replace(start) != Some(start) {
                self.texels.clear();
                self.texels.extend(offsets.iter().map(|offset| pixels[start + offset]));
                if tile.tint != Rgba::WHITE {
                    blend::tint(&mut self.texels, tile.tint);
                }
            }
            self.put_row(&mut target.rows_from(y)[columns.clone()], &self.texels, coverage);
        }
        self.offsets = offsets;
    }

    /// Paints a hexagonal tile that is rotated by a multiple of 60 degrees.
    fn paint_rotated(&mut self, target: &mut Band<'_>, texture: &Picture, tile: &ScreenTile<'_>) {
        let (Area { columns, rows }, source) = (&tile.area, tile.look.quad.source);
        let mut texels = std::mem::take(&mut self.texels);
        for y in rows.clone() {
            texels.clear();
            texels.extend(columns.clone().map(|x| {
                let [u, v] = self.sample(tile, x, y);
                if (0.0..source.width as f32).contains(&u)
                    && (0.0..source.height as f32).contains(&v)
                {
                    texture.row(source.y + v as u32)[(source.x + u as u32) as usize]
                        .times(tile.tint)
                } else {
                    Rgba::TRANSPARENT
                }
            }));
            self.put_row(&mut target.rows_from(y)[columns.clone()], &texels, Coverage::TRANSLUCENT);
        }
        self.texels = texels;
    }
}
