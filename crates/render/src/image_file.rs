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
    // The largest picture at 16 bits a channel; the default would refuse some that we allow.
    limits.max_alloc = Some(Picture::MAX_AREA * 8);
    reader.limits(limits);
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    let size = PixelSize::new(width, height);
    check_size(size)?;
    let (color, length) = (decoder.color_type(), size.area() as usize);
    let stated_length = decoder.total_bytes() as usize;
    let mut pixels: Vec<Rgba> = zeroed(length, size)?;
    if color == ColorType::Rgba8 {
        decoder.read_image(bytemuck::cast_slice_mut(&mut pixels))?;
    } else {
        // Words, so that channels of 16 bits are aligned.
        let mut stated: Vec<u16> = zeroed(stated_length.div_ceil(2), size)?;
        decoder.read_image(&mut bytemuck::cast_slice_mut(&mut stated)[..stated_length])?;
        match color.bytes_per_pixel() / color.channel_count() {
            1 => expand(bytemuck::cast_slice(&stated), color, |byte: u8| byte, &mut pixels),
            _ => expand(&stated, color, |word| ((u32::from(word) + 128) / 257) as u8, &mut pixels),
        }
    }
    Picture::new(size, pixels)
}

fn zeroed<T: bytemuck::Zeroable>(length: usize, size: PixelSize) -> Result<Vec<T>, RenderError> {
    bytemuck::try_zeroed_vec(length).map_err(|()| RenderError::Memory(size))
}

/// Grey or colour, with or without alpha, as pixels.
fn expand<T: Copy>(stated: &[T], color: ColorType, byte: impl Fn(T) -> u8, pixels: &mut [Rgba]) {
    let (count, [green, blue]) =
        (usize::from(color.channel_count()), if color.has_color() { [1, 2] } else { [0, 0] });
    for (pixel, channels) in pixels.iter_mut().zip(stated.chunks_exact(count)) {
        let alpha = if color.has_alpha() { byte(channels[count - 1]) } else { u8::MAX };
        *pixel = Rgba::new(byte(channels[0]), byte(channels[green]), byte(channels[blue]), alpha);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use png::{BitDepth, ColorType as Stated};

    #[test]
    fn every_kind_of_png_gives_what_the_image_crate_converts_it_to() {
        let deep = [Stated::Grayscale, Stated::GrayscaleAlpha, Stated::Rgb, Stated::Rgba];
        let deep = deep.into_iter().flat_map(|it| [(it, BitDepth::Eight), (it, BitDepth::Sixteen)]);
        let shallow = [(Stated::Indexed, BitDepth::Four), (Stated::Grayscale, BitDepth::One)];
        for (color, depth) in deep.chain(shallow) {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, 9, 3);
            encoder.set_color(color);
            encoder.set_depth(depth);
            if color == Stated::Indexed {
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
