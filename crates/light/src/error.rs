use crate::options::{MAX_MARGIN, MAX_ROUNDS, MAX_SIDE};
use tilewright_grid::CellPos;

/// Why light could not be computed. Nothing was written.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LightError {
    /// The map is not orthogonal.
    #[error(transparent)]
    Grid(#[from] tilewright_grid::WrongGrid),
    /// The view's width is 0 or too large.
    #[error("`width` must be in 1..={MAX_SIDE}, found {0}")]
    Width(u32),
    /// The view's height is 0 or too large.
    #[error("`height` must be in 1..={MAX_SIDE}, found {0}")]
    Height(u32),
    /// The view at this origin, with its margin, does not fit in cell coordinates.
    #[error("with its `margin`, the rectangle at {0} reaches past the range of cell coordinates")]
    Origin(CellPos),
    /// `sky` is negative or not finite.
    #[error("`sky` must be a finite number of at least 0, found {0}")]
    Sky(f32),
    /// `air_decay` is not in 0..=1.
    #[error("`air_decay` must be between 0 and 1, found {0}")]
    AirDecay(f32),
    /// `solid_decay` is not in 0..=1.
    #[error("`solid_decay` must be between 0 and 1, found {0}")]
    SolidDecay(f32),
    /// `ambient` is not in 0..=1.
    #[error("`ambient` must be between 0 and 1, found {0}")]
    Ambient(f32),
    /// `margin` is too wide.
    #[error("`margin` must be in 0..={MAX_MARGIN} or \"auto\", found {0}")]
    Margin(u32),
    /// `rounds` is zero or too many.
    #[error("`rounds` must be in 1..={MAX_ROUNDS} or \"converge\", found {0}")]
    Rounds(u32),
    /// The colour of the source in this cell is not finite.
    #[error("`sources` must hold finite numbers, but the colour of the source at {0} does not")]
    LightSource(CellPos),
    /// A channel of a material's glow is negative or not finite.
    #[error("`glow` must hold finite numbers of at least 0, found {0}")]
    Glow(f32),
    /// A channel of a material's decay is not in 0..=1.
    #[error("`decay` must hold numbers between 0 and 1, found {0}")]
    Decay(f32),
}
