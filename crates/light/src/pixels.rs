//! From lines of light to rows of pixels.

use crate::strips::{Column, LANES, Strips};
use fearless_simd::{Simd, f32x8, i32x8, prelude::*};
use tilewright_grid::{CellRect, Rgba};

/// Crops lines of light to a view and writes them as pixels.
pub(crate) struct Canvas<'a> {
    pub(crate) view: CellRect,
    /// One for each cell of the view.
    pub(crate) pixels: &'a mut [Rgba],
    /// Scratch: the pixels of one line, strip after strip.
    pub(crate) line: &'a mut Vec<[i32; LANES]>,
}

impl Canvas<'_> {
    /// Writes the pixels of the line that the final sweep has just finished.
    #[inline(always)]
    pub(crate) fn paint<S: Simd>(&mut self, simd: S, strips: &Strips, line: usize) {
        let columns = strips.shape.columns;
        let (width, height) = (self.view.width() as usize, self.view.height() as usize);
        let margin = (strips.shape.region.width() as usize - width) / 2;
        if line <= margin || line >= margin + height + LANES {
            return;
        }

        let squares = columns.div_ceil(LANES);
        self.line.resize(LANES * squares, [0; LANES]);
        for (square, light) in strips.line(strips.shape.lines() - 1).chunks(LANES).enumerate() {
            let mut packed = [i32x8::splat(simd, 0); LANES];
            for (index, packed) in packed.iter_mut().enumerate() {
                if let Some(column) = light.get(index) {
                    *packed = pack(simd, column);
                }
            }
            for (lane, pixels) in transpose(packed).into_iter().enumerate() {
                pixels.store_array(&mut self.line[lane * squares + square]);
            }
        }

        for (lane, strip) in self.line.chunks_exact(squares).enumerate() {
            let y = line.wrapping_sub(1 + lane + margin);
            let left = lane * columns;
            let (start, end) = (left.max(margin), (left + columns).min(margin + width));
            if y < height && start < end {
                let strip: &[Rgba] = bytemuck::cast_slice(strip);
                self.pixels[y * width..][start - margin..end - margin]
                    .copy_from_slice(&strip[start - left..end - left]);
            }
        }
    }
}

/// The eight pixels of a column, each with the bytes of an [`Rgba`].
#[inline(always)]
fn pack<S: Simd>(simd: S, column: &Column) -> i32x8<S> {
    let shifts = if cfg!(target_endian = "little") { [0, 8, 16] } else { [24, 16, 8u32] };
    let mut pixels = i32x8::splat(simd, bytemuck::cast(Rgba::opaque(0, 0, 0)));
    for (channel, shift) in column.0.iter().zip(shifts) {
        let level = f32x8::load_array_ref(simd, channel).min(1.0) * 255.0 + 0.5;
        pixels |= level.to_int::<i32x8<S>>() << shift;
    }
    pixels
}

/// Three perfect shuffles exchange the rows and columns of an 8x8 square.
#[inline(always)]
fn transpose<S: Simd>(mut rows: [i32x8<S>; LANES]) -> [i32x8<S>; LANES] {
    for _ in 0..3 {
        let before = rows;
        for i in 0..LANES / 2 {
            (rows[2 * i], rows[2 * i + 1]) = before[i].interleave(before[i + LANES / 2]);
        }
    }
    rows
}
