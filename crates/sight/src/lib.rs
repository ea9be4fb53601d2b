//! What can be seen from a cell, on squares, diamonds and hexagons.
//!
//! An open cell sees another if the line between their centres passes no wall. It sees a wall if it
//! sees any part of the wall, and a wall sees the open cells that see it. So sight is symmetric,
//! and [`Sight`] and [`can_see`] agree. On squares this is Albert Ford's symmetric shadowcasting.
//!
//! ```
//! use tilewright_grid::{CellPos, CellRect, GridView, Layout};
//! use tilewright_sight::{Sight, can_see};
//!
//! let walls = GridView::new(CellRect::sized(4, 1), &[false, false, true, false])?;
//! let (eye, mut sight) = (CellPos::new(0, 0), Sight::new());
//! sight.compute(Layout::default(), &walls, eye, 10)?;
//!
//! assert!(sight.sees(CellPos::new(2, 0)) && !sight.sees(CellPos::new(3, 0)));
//! assert!(!can_see(Layout::default(), &walls, CellPos::new(3, 0), eye)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod cast;
mod line;
mod sector;
mod sight;
mod walls;

pub use line::can_see;
pub use sight::Sight;
pub use walls::Walls;

/// The greatest radius of a [`Sight`].
pub const MAX_RADIUS: u32 = 256;
/// The most columns or rows between the cells of [`can_see`].
pub const MAX_DISTANCE: u32 = 16_384;

/// Why a question about sight was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SightError {
    /// The radius is above [`MAX_RADIUS`].
    #[error("found a radius of {0}, but it must be from 0 to {MAX_RADIUS}")]
    Radius(u32),
    /// The cells are more than [`MAX_DISTANCE`] columns or rows apart.
    #[error("the cells are more than {MAX_DISTANCE} columns or rows apart")]
    Distance,
}
