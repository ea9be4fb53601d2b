//! Puts the rows of a tile's picture on the screen.

use super::blend;
use crate::{Coverage, Picture};
use std::ops::Range;
use tilewright_grid::{PixelSize, Rgba};

/// The rows of the screen that one thread paints.
pub(super) struct Band<'a> {
    pub(super) pixels: &'a mut [Rgba],
    pub(super) screen: PixelSize,
    top: usize,
    bottom: usize,
}

impl<'a> Band<'a> {
    pub(super) fn new(pixels: &'a mut [Rgba], screen: PixelSize, top: usize) -> Self {
        Band { bottom: top + pixels.len() / screen.width as usize, pixels, screen, top }
    }

    /// Clips a range of screen rows to this band.
    #[inline(always)]
    pub(super) fn clip(&self, rows: Range<usize>) -> Range<usize> {
        rows.start.max(self.top)..rows.end.min(self.bottom)
    }

    /// The band's pixels, from the start of screen row `y` on.
    #[inline(always)]
    pub(super) fn rows_from(&mut self, y: usize) -> &mut [Rgba] {
        &mut self.pixels[(y - self.top) * self.screen.width as usize..]
    }
}

/// The pixels of one tile on screen.
pub(super) struct Area {
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
}

/// Paints an unscaled tile. `first` is the index of its first visible texel in the atlas.
#[inline(always)]
pub(super) fn copy_tile(
    target: &mut Band<'_>,
    area: Area,
    atlas: &Picture,
    first: usize,
    coverage: Coverage,
) {
    let (width, pitch) = (target.screen.width as usize, atlas.size().width as usize);
    let target = &mut target.rows_from(area.rows.start)[area.columns.start..];
    let source = &atlas.pixels()[first..];
    let rows = target.chunks_mut(width).zip(source.chunks(pitch)).take(area.rows.len());
    // A length that the compiler knows turns a row into a few vector moves.
    match area.columns.len() {
        8 => put_rows(rows, 8, coverage),
        16 => put_rows(rows, 16, coverage),
        32 => put_rows(rows, 32, coverage),
        64 => put_rows(rows, 64, coverage),
        length => put_rows(rows, length, coverage),
    }
}

#[inline(always)]
fn put_rows<'a>(
    rows: impl Iterator<Item = (&'a mut [Rgba], &'a [Rgba])>,
    length: usize,
    coverage: Coverage,
) {
    for (target, source) in rows {
        put_row(&mut target[..length], &source[..length], coverage);
    }
}

#[inline(always)]
pub(super) fn put_row(target: &mut [Rgba], source: &[Rgba], coverage: Coverage) {
    match coverage {
        Coverage::OPAQUE => target.copy_from_slice(source),
        Coverage::CUTOUT => blend::cutout(target, source),
        _ => blend::alpha(target, source),
    }
}
