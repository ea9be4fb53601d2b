//! Coloured light for a rectangle of cells: sky and lamps in, one pixel a cell out.
//!
//! Light that leaves a cell is multiplied by that cell's decay, and each cell keeps the brightest
//! light that reaches it, channel by channel. The pixels are the same on every CPU.
//!
//! ```
//! use tilewright_grid::{CellPos, CellRect, Mask, Rgba};
//! use tilewright_light::{LightOptions, Lighter, Media, LightSource};
//!
//! let dark_cave = |_chunk| Media::new(Mask::EMPTY, Mask::EMPTY);
//! let torch = LightSource::new(CellPos::new(0, 0), [1.0, 0.5, 0.0]);
//! let (view, options) = (CellRect::sized(64, 36), LightOptions::default());
//!
//! let (mut lighter, mut pixels) = (Lighter::new(), Vec::new());
//! lighter.compute(view, dark_cave, &[torch], &options, &mut pixels)?;
//! assert_eq!(pixels[..2], [Rgba::opaque(255, 128, 0), Rgba::opaque(232, 116, 0)]);
//! # Ok::<(), tilewright_light::LightError>(())
//! ```

mod converge;
mod error;
mod lighter;
mod media;
mod optics;
mod options;
mod pixels;
mod strips;
mod sweep;
#[cfg(test)]
mod tests;

pub use error::LightError;
pub use lighter::Lighter;
pub use media::{Media, Medium};
pub use optics::{Materials, Optics};
pub use options::{LightOptions, LightSource, Margin, Rounds};
