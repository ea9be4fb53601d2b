use crate::limits::{MAX_BOX_SIDE, MAX_LEGS};
use tilewright_grid::{Bounds, Vec2, WrongGrid};

/// Why a move, a ray or a test for overlaps was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// A box that is not finite, or too small or too large.
    #[error(
    "found a box of {:?} by {:?} at ({:?}, {:?}), but it must be finite, with sides of {least} to {MAX_BOX_SIDE} cells",
    found.size().x, found.size().y, found.center().x, found.center().y
)]
    #[non_exhaustive]
    Box {
        /// The box.
        found: Bounds,
        /// The least side that it may have, in cells.
        least: f64,
    },
    /// Numbers that make no [`Ray`].
    #[error(
        "a ray needs a finite start, a direction that is not zero, and a distance that is not negative"
    )]
    Ray,
    /// The box is to walk, on a grid that is not orthogonal.
    #[error("without top_down, {0}")]
    Grid(#[from] WrongGrid),
    /// The move is not finite.
    #[error("found a move of ({:?}, {:?}), but it must fit 32-bit floats", .0.x, .0.y)]
    Distance(Vec2),
    /// The platform at this place in the list is a block that is empty or not finite.
    #[error("a platform needs a size above 0, and a place and a move that fit 32-bit floats")]
    Block(usize),
    /// The step height is negative or not finite.
    #[error("found a step_height of {0:?}, but it must be at least 0 and fit a 32-bit float")]
    StepHeight(f64),
    /// The steepest slope is out of range.
    #[error("found a max_slope of {0:?}, but it must be from 0 to 89 degrees")]
    MaxSlope(f64),
    /// The move walks or turns too much for one call.
    #[error(
        "the move takes more than {MAX_LEGS} turns and strides of half a cell; make several moves"
    )]
    TooLong,
}
