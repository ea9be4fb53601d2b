//! One move of a box: walking while it has ground, and flying while it has none.

mod riding;

use crate::limits::MAX_LEGS;
use crate::platform::Surface;
use crate::space::Space;
use crate::sweep::{Crossing, Hit};
use crate::{Contact, Moved, Mover, PlatformTrigger};
use tilewright_grid::{Bounds, Obstacles, Vec2};

/// How often in a row a box is turned aside without getting anywhere, before it counts as wedged.
const MAX_IDLE_TURNS: usize = 24;

/// All lengths are map pixels.
pub(crate) struct Journey<'a, O> {
    mover: &'a Mover,
    space: &'a Space<'a, O>,
    surfaces: &'a [Surface<'a, O>],
    start: Bounds,
    gone: Vec2,
    /// The rise of the steepest ground for each pixel across.
    gradient: f64,
    step_height: f64,
    /// Ground that is this near is touched.
    nearness: f64,
    legs: u32,
    moved: Moved,
}

impl<'a, O: Obstacles> Journey<'a, O> {
    pub(crate) fn new(
        mover: &'a Mover,
        space: &'a Space<'a, O>,
        surfaces: &'a [Surface<'a, O>],
        bounds: Bounds,
    ) -> Self {
        Journey {
            mover,
            space,
            surfaces,
            start: Bounds { min: space.localize(bounds.min), max: space.localize(bounds.max) },
            gone: Vec2::ZERO,
            // A slope of exactly the steepest angle is ground, however the tangent is rounded.
            gradient: libm::tan(mover.max_slope.to_radians()) + 1e-9,
            step_height: mover.step_height / space.scale,
            nearness: space.skin().y * 4.0,
            legs: 0,
            moved: Moved { bounds, ..Moved::default() },
        }
    }

    /// `None` if the move has too many legs.
    pub(crate) fn run(mut self, by: Vec2) -> Option<Moved> {
        if self.mover.rides && self.surfaces.iter().any(|surface| surface.moved != Vec2::ZERO) {
            self.ride();
        }
        let way_out = self.way_out();
        self.sense(Vec2::ZERO);
        self.advance(way_out.unwrap_or_default());
        match way_out {
            Some(_) => self.travel(by),
            None => self.moved.is_stuck = true,
        }
        self.moved.bounds = self.moved.bounds.moved(self.gone * self.space.scale);
        self.moved.triggers.sort_unstable();
        self.moved.triggers.dedup();
        self.moved.platform_triggers.sort_unstable();
        self.moved.platform_triggers.dedup();
        (self.legs < MAX_LEGS).then_some(self.moved)
    }

    fn travel(&mut self, by: Vec2) {
        let (walks, mut rest, mut turns) = (!self.mover.top_down && by.y >= 0.0, by, 0);
        if walks {
            self.settle(0.0);
        }
        while turns < MAX_IDLE_TURNS && self.legs < MAX_LEGS {
            let from = self.gone;
            if walks {
                rest = self.walk(rest);
            }
            let Some(Hit { time, contact }) = self.go(rest) else { return };
            self.note(contact);
            rest *= 1.0 - time;
            if !(walks && self.is_ground(contact.normal)) {
                (rest, turns) = (self.deflect(rest, contact.normal), self.idle_turns(turns, from));
                // Going back on the move would make a box shake in a corner.
                if rest.dot(by) <= 0.0 {
                    return;
                }
            }
        }
    }

    /// What is left of a flight along a surface.
    fn deflect(&self, mut rest: Vec2, normal: Vec2) -> Vec2 {
        if !self.mover.top_down && self.is_ground(normal) {
            return along(normal, rest.x);
        } else if !self.mover.top_down && !self.is_level(normal) && rest.x * normal.x < 0.0 {
            // Pushing against a steep slope neither climbs it nor holds on to it.
            rest.x = 0.0;
        }
        rest - normal * rest.dot(normal).min(0.0)
    }

    /// Follows the ground in short strides, and gives what is left of the move where it ends.
    fn walk(&mut self, mut rest: Vec2) -> Vec2 {
        while self.legs < MAX_LEGS {
            let Some(ground) = self.moved.ground else { return rest };
            if rest.x == 0.0 {
                return Vec2::ZERO;
            }
            let stride = rest.x.clamp(-self.space.cell.x / 2.0, self.space.cell.x / 2.0);
            let left = if self.stride(ground.normal, stride) { rest.x - stride } else { 0.0 };
            rest = Vec2::new(left, rest.y * (left / rest.x));
            self.settle(stride.abs() * self.gradient + self.step_height);
        }
        Vec2::ZERO
    }

    /// Goes so far across, up any slopes and steps on the way. False if something stops it.
    fn stride(&mut self, ground: Vec2, across: f64) -> bool {
        let (mut rest, mut turns) = (along(ground, across), 0);
        loop {
            let from = self.gone;
            let Some(Hit { time, contact }) = self.go(rest) else { return true };
            let across = rest.x * (1.0 - time);
            rest = if self.is_ground(contact.normal) {
                along(contact.normal, across)
            } else if let Some(gained) = self.step_up(across) {
                Vec2::new(across - gained, 0.0)
            } else {
                self.note(contact);
                return false;
            };
            turns = self.idle_turns(turns, from);
            if turns == MAX_IDLE_TURNS || self.legs >= MAX_LEGS {
                self.moved.wall = Some(contact);
                return false;
            }
        }
    }

    /// Counts a turn, unless the box has got anywhere since it was at `from`.
    fn idle_turns(&self, turns: usize, from: Vec2) -> usize {
        if (self.gone - from).length() > self.nearness { 0 } else { turns + 1 }
    }

    /// Takes a step at its full height, or else at the lowest opening in the wall.
    fn step_up(&mut self, across: f64) -> Option<f64> {
        let up = Vec2::new(0.0, -self.step_height);
        self.step_over(up, across).or_else(|| {
            let into_wall = Vec2::new(across.signum() * self.space.cell.x / 64.0, 0.0);
            let opening = (up.y < 0.0).then(|| self.way_to_clear(self.gone + into_wall, up))??;
            self.step_over(opening, across)
        })
    }

    /// Goes up, across and down again, if that gets anywhere and does not end on a steep slope.
    fn step_over(&mut self, up: Vec2, across: f64) -> Option<f64> {
        let free = |from: Vec2, by: Vec2| {
            let hit = self.sweep(from, by);
            (by * hit.map_or(1.0, |hit| hit.time), hit)
        };
        let (up, _) = free(self.gone, up);
        let (over, _) = free(self.gone + up, Vec2::new(across, 0.0));
        let (down, landing) = free(self.gone + up + over, -up);
        let is_step = up.y < 0.0
            && over.x.abs() > self.space.skin().x
            && landing.is_none_or(|hit| self.is_ground(hit.contact.normal));
        is_step.then(|| {
            [up, over, down].into_iter().for_each(|leg| self.advance(leg));
            over.x
        })
    }

    /// Goes down to the ground if that is within `depth`, and notes whether it is.
    fn settle(&mut self, depth: f64) {
        let down = Vec2::new(0.0, depth + self.nearness * (1.0 + self.gradient));
        let hit = self.sweep(self.gone, down).filter(|hit| self.is_ground(hit.contact.normal));
        hit.inspect(|hit| self.advance(down * hit.time));
        self.moved.ground = hit.map(|hit| hit.contact);
    }

    /// Goes straight until something is in the way.
    fn go(&mut self, by: Vec2) -> Option<Hit> {
        self.legs += 1;
        let hit = self.sweep(self.gone, by);
        self.advance(by * hit.map_or(1.0, |hit| hit.time));
        hit
    }

    fn sweep(&self, from: Vec2, by: Vec2) -> Option<Hit> {
        self.first_hit(self.surfaces.iter(), from, by)
    }

    fn first_hit<'s>(
        &self,
        surfaces: impl Iterator<Item = &'s Surface<'a, O>>,
        from: Vec2,
        by: Vec2,
    ) -> Option<Hit>
    where
        'a: 's,
    {
        let area = self.start.moved(from);
        let hits = surfaces.filter_map(|surface| surface.sweep(area, by, self.mover.drop_through));
        hits.min_by(|a, b| a.time.total_cmp(&b.time))
    }

    /// The shortest move along an axis that takes the box out of solid: zero if it is in none, and
    /// `None` if its own size is not enough.
    fn way_out(&self) -> Option<Vec2> {
        let way = |by| self.way_to_clear(self.gone, by);
        let Vec2 { x, y } = self.start.size();
        let ways = [(0.0, -y), (-x, 0.0), (x, 0.0), (0.0, y)].map(|(x, y)| Vec2::new(x, y));
        let shortest =
            || ways.into_iter().filter_map(way).min_by(|a, b| a.length().total_cmp(&b.length()));
        way(Vec2::ZERO).or_else(shortest)
    }

    /// The least part of a move after which the box is in no solid, if there is any.
    fn way_to_clear(&self, from: Vec2, by: Vec2) -> Option<Vec2> {
        let (area, mut crossings) = (self.start.moved(from), Vec::new());
        self.surfaces.iter().for_each(|surface| surface.solid_crossings(area, by, &mut crossings));
        Crossing::time_to_clear(&mut crossings).map(|time| by * time)
    }

    fn advance(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            self.sense(by);
            self.gone += by;
        }
    }

    /// Notes the triggers on the way.
    fn sense(&mut self, by: Vec2) {
        let Moved { triggers, platform_triggers, .. } = &mut self.moved;
        for surface in self.surfaces {
            surface.triggers(self.start.moved(self.gone), by, |cell| match surface.platform {
                None => triggers.push(cell),
                Some(platform) => platform_triggers.push(PlatformTrigger { platform, cell }),
            });
        }
    }

    fn note(&mut self, contact: Contact) {
        *match contact.normal {
            normal if !self.is_level(normal) => &mut self.moved.wall,
            normal if normal.y < 0.0 => &mut self.moved.ground,
            _ => &mut self.moved.ceiling,
        } = Some(contact);
    }

    fn is_level(&self, normal: Vec2) -> bool {
        normal.x.abs() <= normal.y.abs() * self.gradient
    }

    fn is_ground(&self, normal: Vec2) -> bool {
        normal.y < 0.0 && self.is_level(normal)
    }
}

/// The move along a surface that goes so far across.
fn along(normal: Vec2, across: f64) -> Vec2 {
    Vec2::new(across, -across * normal.x / normal.y)
}
