//! Cells that glow, or that dim each colour in their own way.

use crate::LightError;
use tilewright_grid::{ChunkPos, Mask};

/// What a material does to light. Start from the default, which does nothing, and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Optics {
    /// The red, green and blue light that each cell of the material gives off, as a lamp does. No
    /// channel may be negative.
    pub glow: [f32; 3],
    /// The share of each colour that leaves a cell of the material, in 0..=1. It replaces the decay
    /// of air or solid. Where several materials share a cell, the smallest share counts.
    pub decay: Option<[f32; 3]>,
}

impl Optics {
    /// A material that only glows.
    pub const fn glowing(glow: [f32; 3]) -> Optics {
        Optics { glow, decay: None }
    }

    /// A material that only has its own decay.
    pub const fn tinting(decay: [f32; 3]) -> Optics {
        Optics { glow: [0.0; 3], decay: Some(decay) }
    }

    /// Refuses numbers that are out of range.
    pub fn check(&self) -> Result<(), LightError> {
        let is_outside = |most: f32| move |number: &f32| !(0.0..=most).contains(number);
        if let Some(glow) = self.glow.into_iter().find(is_outside(f32::MAX)) {
            return Err(LightError::Glow(glow));
        }
        let decay = self.decay.into_iter().flatten().find(is_outside(1.0));
        decay.map_or(Ok(()), |share| Err(LightError::Decay(share)))
    }
}

/// The materials of a scene, and a way to find their cells.
#[derive(Clone, Copy, Debug)]
pub struct Materials<'a, F> {
    pub(crate) optics: &'a [Optics],
    pub(crate) find: F,
}

impl<'a, F: FnMut(ChunkPos, &mut [Mask])> Materials<'a, F> {
    /// `find` is called with a chunk and an empty mask for each of the `optics`. It must set the
    /// cells of each material in that material's mask.
    pub fn new(optics: &'a [Optics], find: F) -> Self {
        Materials { optics, find }
    }
}
