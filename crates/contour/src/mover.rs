use crate::journey::Journey;
use crate::space::Space;
use crate::{BoxError, Contact};
use tilewright_grid::{Bounds, CellPos, Obstacles, Vec2, WrongGrid};

/// The least side of a box, in cells. It leaves room for the skin.
const MIN_SIDE: f64 = 0.001;

/// How a box moves through a map. It holds no state: start from the default and set fields.
///
/// A box that stands on the ground, and is not moved up, *walks*: it keeps to the ground up and
/// down slopes and steps, and covers the whole x of its move. Any other slides along what it hits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// The highest step that it walks up or down, in world units. The default is 0.
    pub step_height: f64,
    /// The steepest slope that is ground and no wall, in degrees from 0 to 89. The default is 50.
    pub max_slope: f64,
    /// Whether it passes one-way tiles from above too. One move that sinks into one is enough.
    pub drop_through: bool,
    /// Whether the map is seen from above, so that the box never walks and only slides.
    pub top_down: bool,
    /// Whether chunks that are not loaded are solid, as they are by default.
    pub frontier_is_wall: bool,
}

impl Default for Mover {
    fn default() -> Mover {
        Mover {
            step_height: 0.0,
            max_slope: 50.0,
            drop_through: false,
            top_down: false,
            frontier_is_wall: true,
        }
    }
}

/// Where a move ended, and what the box touched.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// The box.
    pub bounds: Bounds,
    /// What it stands on.
    pub ground: Option<Contact>,
    /// The last wall that it ran into.
    pub wall: Option<Contact>,
    /// The last ceiling that it ran into.
    pub ceiling: Option<Contact>,
    /// The cells of the triggers that it was in anywhere on its way, row by row.
    pub triggers: Vec<CellPos>,
    /// Whether it started so deep in solid that it could not get out, and so did not move.
    pub is_stuck: bool,
}

/// Why a box cannot be moved.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The grid is not orthogonal.
    #[error(transparent)]
    Grid(#[from] WrongGrid),
    /// The box is out of range.
    #[error(transparent)]
    Box(#[from] BoxError),
    /// The move is not finite.
    #[error("found a move of ({:?}, {:?}), but it must fit 32-bit floats", .0.x, .0.y)]
    Distance(Vec2),
    /// The step height is negative or not finite.
    #[error("found a step_height of {0:?}, but it must be at least 0 and fit a 32-bit float")]
    StepHeight(f64),
    /// The steepest slope is out of range.
    #[error("found a max_slope of {0:?}, but it must be from 0 to 89 degrees")]
    MaxSlope(f64),
}

impl Mover {
    /// Moves a box in world units as far as it goes. It passes through nothing at any speed. A box
    /// that starts in solid is first pushed out the shortest way, by no more than its own size.
    pub fn move_box(
        &self,
        obstacles: &impl Obstacles,
        bounds: Bounds,
        by: Vec2,
    ) -> Result<Moved, MoveError> {
        obstacles.layout().require_orthogonal()?;
        BoxError::check(bounds, obstacles.layout(), MIN_SIDE)?;
        if !by.fits_f32() {
            return Err(MoveError::Distance(by));
        } else if !(0.0..=f32::MAX.into()).contains(&self.step_height) {
            return Err(MoveError::StepHeight(self.step_height));
        } else if !(0.0..=89.0).contains(&self.max_slope) {
            return Err(MoveError::MaxSlope(self.max_slope));
        } else if !obstacles.is_enabled() {
            return Ok(Moved { bounds: bounds.moved(by), ..Moved::default() });
        }
        let mut space = Space::near(obstacles, bounds.min);
        space.frontier_is_wall = self.frontier_is_wall;
        Ok(Journey::new(self, &space, bounds).run(by / space.scale))
    }
}
