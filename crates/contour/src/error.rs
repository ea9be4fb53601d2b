use crate::limits::{MAX_BOX_SIDE, MAX_LEGS};
use tilewright_grid::{Bounds, Vec2, WrongGrid};

/// Why a move, a ray or a test for overlaps was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// A box is not finite, or is too small or too large.
    #[error(
    "found a box of {:?} by {:?} at ({:?}, {:?}), but it must be finite, with sides of {least} to {MAX_BOX_SIDE} cells",
    found.size().x, found.size().y, found.center().x, found.center().y
)]
    #[non_exhaustive]
    Box {
        /// The box.
        found: Bounds,
        /// The shortest side that the box may have, in cells.
        least: f64,
    },
    /// The start or the direction of a [`Ray`](crate::Ray) is not finite, its direction is zero, or
    /// its length is negative or not a number.
    #[error(
        "a ray needs a finite start, a direction that is not zero, and a distance that is not negative"
    )]
    Ray,
    /// [`Mover::top_down`](crate::Mover::top_down) is off, and the map or one of the platforms is
    /// not orthogonal.
    #[error("without top_down, {0}")]
    Grid(#[from] WrongGrid),
    /// The move is not finite, or does not fit in `f32`.
    #[error("found a move of ({:?}, {:?}), but it must fit 32-bit floats", .0.x, .0.y)]
    Distance(Vec2),
    /// The platform at this index is a block that has no area, or whose box or move is not finite.
    #[error("a platform needs a size above 0, and a place and a move that fit 32-bit floats")]
    Block(usize),
    /// [`Mover::step_height`](crate::Mover::step_height) is negative, or does not fit in `f32`.
    #[error("found a step_height of {0:?}, but it must be at least 0 and fit a 32-bit float")]
    StepHeight(f64),
    /// [`Mover::max_slope`](crate::Mover::max_slope) is not from 0 to 89 degrees.
    #[error("found a max_slope of {0:?}, but it must be from 0 to 89 degrees")]
    MaxSlope(f64),
    /// The move needs more turns and strides than one call allows.
    #[error(
        "the move takes more than {MAX_LEGS} turns and strides of half a cell; make several moves"
    )]
    TooLong,
}
