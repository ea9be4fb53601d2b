use bytemuck::{Pod, Zeroable};

/// An 8-bit sRGB colour whose alpha is not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, align(4))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rgba {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl Rgba {
    /// Fully transparent black.
    pub const TRANSPARENT: Rgba = Rgba::new(0, 0, 0, 0);
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Rgba = Rgba::opaque(255, 255, 255);

    /// A colour from its channels.
    #[inline]
    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Rgba {
        Rgba { r, g, b, a }
    }

    /// A colour with full opacity.
    #[inline]
    pub const fn opaque(r: u8, g: u8, b: u8) -> Rgba {
        Rgba::new(r, g, b, 255)
    }

    /// This colour with each channel multiplied by the same channel of `tint`, and rounded.
    #[inline(always)]
    pub const fn times(self, tint: Rgba) -> Rgba {
        #[inline(always)]
        const fn scale(a: u8, b: u8) -> u8 {
            ((a as u16 * b as u16 + 127) / 255) as u8
        }
        let Rgba { r, g, b, a } = self;
        Rgba::new(scale(r, tint.r), scale(g, tint.g), scale(b, tint.b), scale(a, tint.a))
    }

    /// This colour with its alpha multiplied by an opacity from 0 to 1.
    pub fn faded(self, opacity: f64) -> Rgba {
        Rgba { a: (f64::from(self.a) * opacity).round() as u8, ..self }
    }
}
