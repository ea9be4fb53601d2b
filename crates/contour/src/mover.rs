use crate::motion::Motion;
use crate::nearby::Nearby;
use crate::platform::Surface;
use crate::space::Space;
use crate::vector::grown;
use crate::{Contact, Platform, PlatformTrigger, QueryError};
use tilewright_grid::{Bounds, CellPos, Obstacles, Vec2};

/// The shortest side of a box, in cells. It leaves room for the skin that a sweep takes off.
const MIN_SIDE: f64 = 0.001;

/// How a box moves through a map. It holds no state: start from the default and set fields.
///
/// A box that stands on the ground, and is not moved up, *walks*: it keeps to the ground up and
/// down slopes and steps, and covers the whole x of its move. Any other box slides along what it
/// hits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// The highest step that the box walks up or down, in world units. The default is 0.
    pub step_height: f64,
    /// The steepest slope that counts as ground and not as a wall, in degrees from 0 to 89. The
    /// default is 50.
    pub max_slope: f64,
    /// Whether the box falls through one-way tiles that face up. It need only be set for one move
    /// that sinks into the tile.
    pub drop_through: bool,
    /// Whether the map is seen from above, so that the box never walks and only slides. Grids
    /// that are not orthogonal need it.
    pub top_down: bool,
    /// Whether chunks that are not loaded are solid, as they are by default.
    pub frontier_is_wall: bool,
    /// Whether maps and platforms that moved in the last tick carry and push the box before its own
    /// move. The default is true. Turn it off for every move of a tick but the first.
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
    /// The box at the end of the move.
    pub bounds: Bounds,
    /// The ground that the box stands on.
    pub ground: Option<Contact>,
    /// The last wall that it ran into.
    pub wall: Option<Contact>,
    /// The last ceiling that it ran into.
    pub ceiling: Option<Contact>,
    /// The cells of the map's triggers that the box was in anywhere on its way, row by row.
    pub triggers: Vec<CellPos>,
    /// The platforms' triggers that the box was in anywhere on its way.
    pub platform_triggers: Vec<PlatformTrigger>,
    /// Whether the box started so deep in solid that it could not get out, and so did not move.
    pub is_stuck: bool,
}

impl Mover {
    /// Moves a box by `by`, or as far as it can go. Both are in world units. The box passes through
    /// nothing, at any speed. If it starts in solid, it is first pushed out the shortest way, by no
    /// more than its own size.
    pub fn move_box(
        &self,
        obstacles: &impl Obstacles,
        bounds: Bounds,
        by: Vec2,
    ) -> Result<Moved, QueryError> {
        self.move_box_among(obstacles, &[], bounds, by)
    }

    /// Like [`Mover::move_box`], but also among other maps and blocks, which may be moving.
    /// Whatever the box stood on carries it, and whatever runs into it pushes it, but never through
    /// anything else.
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
            .try_for_each(|(index, platform)| check_platform(self, index, platform))?;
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
        let mut nearby = Nearby::default();
        self.likely_window(&space, bounds, by).inspect(|&window| nearby.gather(&space, window));
        let own = Surface::of_own_map(&space, &nearby);
        let run = |surfaces: &[_]| {
            Motion::new(self, &space, surfaces, bounds)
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

    /// The map pixels in which the sweeps of a move are likely to stay. `None` for a large box or a
    /// long move. It only decides how quick the move is, and never its result.
    fn likely_window(
        &self,
        space: &Space<'_, impl Obstacles>,
        bounds: Bounds,
        by: Vec2,
    ) -> Option<Bounds> {
        let start = Bounds { min: space.localize(bounds.min), max: space.localize(bounds.max) };
        // A walker goes down a slope, and then looks as far down again for the ground.
        let climb = if self.top_down { 0.0 } else { by.x.abs() * 2.5 + self.step_height };
        let margin = space.cell / 64.0 + Vec2::new(0.0, climb / space.scale);
        let window = grown(start.union(start.moved(by / space.scale)), margin);
        let size = window.size();
        (size.x <= 4.0 * space.cell.x && size.y <= 6.0 * space.cell.y).then_some(window)
    }

    fn check_grid(&self, obstacles: &impl Obstacles) -> Result<(), QueryError> {
        if self.top_down { Ok(()) } else { Ok(obstacles.layout().require_orthogonal()?) }
    }
}

fn check_platform(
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
