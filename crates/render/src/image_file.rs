//! Reads image files.

use crate::picture::check_size;
use crate::{Picture, RenderError};
use image::{ColorType, ImageDecoder, ImageError, ImageReader, Limits};
use std::io::Cursor;
use tilewright_grid::{PixelSize, Rgba};

impl Picture {
    /// Reads a PNG, BMP, JPEG or GIF file's bytes. The size is checked before pixels are allocated.
    pub fn decode(bytes: &[u8]) -> Result<Picture, RenderError> {
        decode(bytes)
    }
}

fn decode(bytes: &[u8]) -> Result<Picture, RenderError> {
    let mut reader =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(ImageError::from)?;
    let mut limits = Limits::default();
    // This allows the largest picture at 16 bits a channel. The default limit would refuse some
    // pictures that we accept.
    limits.max_alloc = Some(Picture::MAX_AREA * 8);
    reader.limits(limits);
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    let size = PixelSize::new(width, height);
    check_size(size)?;
    let (color, length) = (decoder.color_type(), size.area() as usize);
    let sample_bytes = decoder.total_bytes() as usize;
    let mut pixels: Vec<Rgba> = zeroed(length, size)?;
    if color == ColorType::Rgba8 {
        decoder.read_image(bytemuck::cast_slice_mut(&mut pixels))?;
    } else {
        // The buffer is of `u16`, so that 16-bit channels are aligned.
        let mut samples: Vec<u16> = zeroed(sample_bytes.div_ceil(2), size)?;
        decoder.read_image(&mut bytemuck::cast_slice_mut(&mut samples)[..sample_bytes])?;
        match color.bytes_per_pixel() / color.channel_count() {
            1 => expand(bytemuck::cast_slice(&samples), color, |byte: u8| byte, &mut pixels),
            _ => expand(&samples, color, |word| ((u32::from(word) + 128) / 257) as u8, &mut pixels),
        }
    }
    Picture::new(size, pixels)
}

fn zeroed<T: bytemuck::Zeroable>(length: usize, size: PixelSize) -> Result<Vec<T>, RenderError> {
    bytemuck::try_zeroed_vec(length).map_err(|()| RenderError::Memory(size))
}

/// Converts grey or colour samples, with or without alpha, to RGBA pixels.
fn expand<T: Copy>(samples: &[T], color: ColorType, byte: impl Fn(T) -> u8, pixels: &mut [Rgba]) {
    let (count, [green, blue]) =
        (usize::from(color.channel_count()), if color.has_color() { [1, 2] } else { [0, 0] });
    for (pixel, channels) in pixels.iter_mut().zip(samples.chunks_exact(count)) {
        let alpha = if color.has_alpha() { byte(channels[count - 1]) } else { u8::MAX };
        *pixel = Rgba::new(byte(channels[0]), byte(channels[green]), byte(channels[blue]), alpha);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use png::{BitDepth, ColorType as PngColor};

    #[test]
    fn every_kind_of_png_gives_what_the_image_crate_converts_it_to() {
        let deep = [PngColor::Grayscale, PngColor::GrayscaleAlpha, PngColor::Rgb, PngColor::Rgba];
        let deep = deep.into_iter().flat_map(|it| [(it, BitDepth::Eight), (it, BitDepth::Sixteen)]);
        let shallow = [(PngColor::Indexed, BitDepth::Four), (PngColor::Grayscale, BitDepth::One)];
        for (color, depth) in deep.chain(shallow) {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, 9, 3);
            encoder.set_color(color);
            encoder.set_depth(depth);
            if color == PngColor::Indexed {
                encoder.set_palette((100..148).collect::<Vec<u8>>());
                encoder.set_trns(vec![0, 128]);
            }
            let length = 3 * (9 * color.samples() * depth as usize).div_ceil(8);
            let bytes: Vec<_> = (0..length).map(|index| (index * 89) as u8).collect();
            encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
            let expected = image::load_from_memory(&file).unwrap().into_rgba8();
            assert_eq!(
                Picture::decode(&file).unwrap().bytes(),
                expected.as_raw(),
                "{color:?} {depth:?}"
            );
        }
    }
}
