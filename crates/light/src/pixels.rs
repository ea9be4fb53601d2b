//! Turns lines of light into rows of pixels.

use crate::strips::{Column, LANES, StripLayout};
use crate::sweep::{Rgb, Visitor};
use fearless_simd::{Simd, i32x8, prelude::*};
use tilewright_grid::{CellRect, Rgba};

/// Eight pixels, each with the bytes of an [`Rgba`].
pub(crate) type Pixels = [i32; LANES];

/// Takes the light of the last sweep, crops it to a view and writes it as pixels.
pub(crate) struct Canvas<'a> {
    view: CellRect,
    layout: StripLayout,
    /// The output, with one pixel for each cell of the view.
    pixels: &'a mut [Rgba],
    /// The pixels of one line, column after column.
    columns: &'a mut [Pixels],
    /// The same pixels, transposed so that they run strip after strip.
    strips: &'a mut [Pixels],
}

/// The canvas does not store the new light, which saves writing the whole buffer of a large region.
impl<S: Simd> Visitor<S> for Canvas<'_> {
    #[inline(always)]
    fn visit(&mut self, index: usize, own: &mut Column, arriving: Rgb<S>) -> Rgb<S> {
        let lit = own.brightened(arriving);
        pack(lit).store_array(&mut self.columns[index]);
        lit
    }
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(
        view: CellRect,
        layout: StripLayout,
        pixels: &'a mut [Rgba],
        scratch: &'a mut Vec<Pixels>,
    ) -> Self {
        let length = layout.columns.next_multiple_of(LANES);
        scratch.resize(2 * length, [0; LANES]);
        let (columns, strips) = scratch.split_at_mut(length);
        Self { view, layout, pixels, columns, strips }
    }

    /// Writes the pixels of the line that the last sweep has just finished.
    #[inline(always)]
    pub(crate) fn paint<S: Simd>(&mut self, simd: S, line: usize) {
        let columns = self.layout.columns;
        let (width, height) = (self.view.width() as usize, self.view.height() as usize);
        let margin = (self.layout.region.width() as usize - width) / 2;
        if line <= margin || line >= margin + height + LANES {
            return;
        }

        let squares = columns.div_ceil(LANES);
        for (square, columns) in self.columns.as_chunks::<LANES>().0.iter().enumerate() {
            let mut packed = [i32x8::splat(simd, 0); LANES];
            for (packed, column) in packed.iter_mut().zip(columns) {
                *packed = i32x8::load_array_ref(simd, column);
            }
            for (lane, pixels) in transpose(packed).into_iter().enumerate() {
                pixels.store_array(&mut self.strips[lane * squares + square]);
            }
        }

        for (lane, strip) in self.strips.chunks_exact(squares).enumerate() {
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

/// The [`Pixels`] of a column.
#[inline(always)]
fn pack<S: Simd>(light: Rgb<S>) -> i32x8<S> {
    let shifts = if cfg!(target_endian = "little") { [0, 8, 16] } else { [24, 16, 8u32] };
    let mut pixels = i32x8::splat(light[0].simd, bytemuck::cast(Rgba::opaque(0, 0, 0)));
    for (channel, shift) in light.into_iter().zip(shifts) {
        let level = channel.min(1.0) * 255.0 + 0.5;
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
