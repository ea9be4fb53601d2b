use crate::journey::Journey;
use crate::platform::Surface;
use crate::space::Space;
use crate::{Contact, Platform, PlatformTrigger, QueryError};
use tilewright_grid::{Bounds, CellPos, Obstacles, Vec2};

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
    /// Whether it falls through one-way tiles that face up. One move that sinks into one is enough.
    pub drop_through: bool,
    /// Whether the map is seen from above, so that the box never walks and only slides. Grids
    /// that are not orthogonal need it.
    pub top_down: bool,
    /// Whether chunks that are not loaded are solid, as they are by default.
    pub frontier_is_wall: bool,
    /// Whether what has moved in the last tick first carries and pushes the box, as it does by
    /// default. Turn it off for every move of a tick but the first.
    pub rides: bool,
}

impl Default for Mover {
    fn default() -> Mover {
        Mover {
            step_height: 0.0,
            max_slope: 50.0,
            drop_through: false,
            top_down: false,
            frontier_is_wall: true,
            rides: true,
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
    /// The same for the triggers of the platforms.
    pub platform_triggers: Vec<PlatformTrigger>,
    /// Whether it started so deep in solid that it could not get out, and so did not move.
    pub is_stuck: bool,
}

impl Mover {
    /// Moves a box in world units as far as it goes. It passes through nothing at any speed. A box
    /// that starts in solid is first pushed out the shortest way, by no more than its own size.
    pub fn move_box(
        &self,
        obstacles: &impl Obstacles,
        bounds: Bounds,
        by: Vec2,
    ) -> Result<Moved, QueryError> {
        self.move_box_among(obstacles, &[], bounds, by)
    }

    /// [`Mover::move_box`] among other maps and blocks, which may move. What the box stood on
    /// carries it, and what runs into it pushes it, but never through anything else.
    pub fn move_box_among<O: Obstacles>(
        &self,
        obstacles: &O,
        platforms: &[Platform<O>],
        bounds: Bounds,
        by: Vec2,
    ) -> Result<Moved, QueryError> {
        self.check_grid(obstacles)?;
        platforms
            .iter()
            .enumerate()
            .try_for_each(|(index, platform)| check(self, index, platform))?;
        crate::overlap::check_box(bounds, obstacles.layout(), MIN_SIDE)?;
        if !by.fits_f32() {
            return Err(QueryError::Distance(by));
        } else if !(0.0..=f32::MAX.into()).contains(&self.step_height) {
            return Err(QueryError::StepHeight(self.step_height));
        } else if !(0.0..=89.0).contains(&self.max_slope) {
            return Err(QueryError::MaxSlope(self.max_slope));
        } else if !obstacles.is_enabled() && platforms.is_empty() {
            return Ok(Moved { bounds: bounds.moved(by), ..Moved::default() });
        }
        let mut space = Space::near(obstacles, bounds.min);
        space.frontier_is_wall = self.frontier_is_wall;
        let own = Surface::of_own_map(&space);
        let run = |surfaces: &[_]| {
            Journey::new(self, &space, surfaces, bounds)
                .run(by / space.scale)
                .ok_or(QueryError::TooLong)
        };
        if platforms.is_empty() {
            return run(own.as_slice());
        }
        let surface = |(index, platform)| Surface::of_platform(&space, index, platform, bounds.min);
        run(&Vec::from_iter(
            own.into_iter().chain(platforms.iter().enumerate().filter_map(surface)),
        ))
    }

    fn check_grid(&self, obstacles: &impl Obstacles) -> Result<(), QueryError> {
        if self.top_down { Ok(()) } else { Ok(obstacles.layout().require_orthogonal()?) }
    }
}

fn check(
    mover: &Mover,
    index: usize,
    platform: &Platform<impl Obstacles>,
) -> Result<(), QueryError> {
    match *platform {
        Platform::Map(ref obstacles) => mover.check_grid(obstacles),
        Platform::Block { bounds, moved, .. } => {
            let is_finite = [bounds.min, bounds.max, moved].into_iter().all(Vec2::fits_f32);
            let has_area = bounds.size().x > 0.0 && bounds.size().y > 0.0;
            (is_finite && has_area).then_some(()).ok_or(QueryError::Block(index))
        }
    }
}
