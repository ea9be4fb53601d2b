use crate::RenderError;
use tilewright_grid::{PixelSize, Rgba};

/// A rectangle of pixels, row by row.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: PixelSize,
    pixels: Vec<Rgba>,
}

impl Picture {
    /// The most pixels along one side.
    pub const MAX_SIDE: u32 = 1 << 17;
    /// The most pixels in all, which take 1 GiB.
    pub const MAX_AREA: u64 = 1 << 28;

    /// Creates a picture of one colour.
    pub fn filled(size: PixelSize, color: Rgba) -> Result<Picture, RenderError> {
        check_size(size)?;
        Ok(Picture { size, pixels: vec![color; size.area() as usize] })
    }

    /// Creates a picture from its pixels, row by row.
    pub fn new(size: PixelSize, pixels: Vec<Rgba>) -> Result<Picture, RenderError> {
        check_size(size)?;
        if pixels.len() as u64 != size.area() {
            return Err(RenderError::PixelCount(size, pixels.len()));
        }
        Ok(Picture { size, pixels })
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> PixelSize {
        self.size
    }

    /// The pixels, row by row.
    #[inline]
    pub fn pixels(&self) -> &[Rgba] {
        &self.pixels
    }

    /// The pixels, for writing.
    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [Rgba] {
        &mut self.pixels
    }

    /// The pixels as R, G, B and A bytes.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// One pixel, or `None` outside.
    pub fn get(&self, x: u32, y: u32) -> Option<Rgba> {
        (x < self.size.width && y < self.size.height).then(|| self.row(y)[x as usize])
    }

    /// Resizes the picture and fills it with one colour, reusing its memory.
    pub fn reset(&mut self, size: PixelSize, color: Rgba) -> Result<(), RenderError> {
        check_size(size)?;
        self.size = size;
        self.pixels.clear();
        self.pixels.resize(size.area() as usize, color);
        Ok(())
    }

    /// Rounds the colours of translucent pixels to match Tiled's pictures. Tiled draws with
    /// premultiplied bytes, in which a faint pixel keeps only a few levels of each channel.
    #[doc(hidden)]
    pub fn round_like_tiled(&mut self) {
        for pixel in self.pixels.iter_mut().filter(|pixel| (1..255).contains(&pixel.a)) {
            let (stored, a) =
                (pixel.times(Rgba::opaque(pixel.a, pixel.a, pixel.a)), u16::from(pixel.a));
            let restored = |channel: u8| ((u16::from(channel) * 255 + a / 2) / a) as u8;
            *pixel = Rgba::new(restored(stored.r), restored(stored.g), restored(stored.b), pixel.a);
        }
    }

    /// Resizes the picture, and leaves the values of its pixels unspecified.
    pub(crate) fn reshape(&mut self, size: PixelSize) -> Result<(), RenderError> {
        check_size(size)?;
        if self.pixels.len() as u64 != size.area() {
            // Zeroed memory costs nothing until it is written, which each thread then does for its
            // own part.
            self.pixels = bytemuck::zeroed_vec(size.area() as usize);
        }
        self.size = size;
        Ok(())
    }

    pub(crate) fn into_pixels(self) -> Vec<Rgba> {
        self.pixels
    }

    #[inline]
    pub(crate) fn row(&self, y: u32) -> &[Rgba] {
        let width = self.size.width as usize;
        &self.pixels[y as usize * width..][..width]
    }
}

/// One transparent pixel.
impl Default for Picture {
    fn default() -> Picture {
        Picture { size: PixelSize::new(1, 1), pixels: vec![Rgba::TRANSPARENT] }
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({})", self.size)
    }
}

pub(crate) fn check_size(size: PixelSize) -> Result<(), RenderError> {
    let fits = (1..=Picture::MAX_AREA).contains(&size.area())
        && size.width.max(size.height) <= Picture::MAX_SIDE;
    if fits { Ok(()) } else { Err(RenderError::Size(size)) }
}
