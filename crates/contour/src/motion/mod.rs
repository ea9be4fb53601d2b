//! Carries out one move of a box. The box walks while it is on the ground, and otherwise flies and
//! slides along what it hits.

mod riding;

use crate::limits::MAX_LEGS;
use crate::platform::Surface;
use crate::space::Space;
use crate::sweep::{Crossing, Hit};
use crate::{Contact, Moved, Mover, PlatformTrigger};
use tilewright_grid::{Bounds, Obstacles, Vec2};

/// How many times in a row a box may be deflected without getting anywhere, before it counts as
/// wedged.
const MAX_IDLE_TURNS: usize = 24;

/// The state of one move. All lengths are in map pixels.
pub(crate) struct Motion<'a, O> {
    mover: &'a Mover,
    space: &'a Space<'a, O>,
    surfaces: &'a [Surface<'a, O>],
    start: Bounds,
    /// How far the box has moved from `start` so far.
    offset: Vec2,
    /// The rise of the steepest ground for each pixel across.
    gradient: f64,
    step_height: f64,
    /// The distance within which the box counts as touching the ground.
    touch_distance: f64,
    /// The number of straight sweeps so far, which [`MAX_LEGS`] limits.
    legs: u32,
    moved: Moved,
}

impl<'a, O: Obstacles> Motion<'a, O> {
    pub(crate) fn new(
        mover: &'a Mover,
        space: &'a Space<'a, O>,
        surfaces: &'a [Surface<'a, O>],
        bounds: Bounds,
    ) -> Self {
        Motion {
            mover,
            space,
            surfaces,
            start: Bounds { min: space.localize(bounds.min), max: space.localize(bounds.max) },
            offset: Vec2::ZERO,
            // A slope of exactly the steepest angle is ground, however the tangent is rounded.
            gradient: libm::tan(mover.max_slope.to_radians()) + 1e-9,
            step_height: mover.step_height / space.scale,
            touch_distance: space.skin().y * 4.0,
            legs: 0,
            moved: Moved { bounds, ..Moved::default() },
        }
    }

    /// Makes the move. `None` if it needs too many legs.
    pub(crate) fn run(mut self, by: Vec2) -> Option<Moved> {
        if self.mover.rides && self.surfaces.iter().any(|surface| surface.moved != Vec2::ZERO) {
            self.ride();
        }
        let way_out = self.way_out();
        self.record_triggers(Vec2::ZERO);
        self.advance(way_out.unwrap_or_default());
        match way_out {
            Some(_) => self.travel(by),
            None => self.moved.is_stuck = true,
        }
        self.moved.bounds = self.moved.bounds.moved(self.offset * self.space.scale);
        self.moved.triggers.sort_unstable();
        self.moved.triggers.dedup();
        self.moved.platform_triggers.sort_unstable();
        self.moved.platform_triggers.dedup();
        (self.legs < MAX_LEGS).then_some(self.moved)
    }

    fn travel(&mut self, by: Vec2) {
        let (walks, mut rest, mut turns) = (!self.mover.top_down && by.y >= 0.0, by, 0);
        if walks {
            self.snap_to_ground(0.0);
        }
        while turns < MAX_IDLE_TURNS && self.legs < MAX_LEGS {
            let from = self.offset;
            if walks {
                rest = self.walk(rest);
            }
            let Some(Hit { time, contact }) = self.move_until_hit(rest) else { return };
            self.record_contact(contact);
            rest *= 1.0 - time;
            if !(walks && self.is_ground(contact.normal)) {
                (rest, turns) = (self.deflect(rest, contact.normal), self.idle_turns(turns, from));
                // Sliding against the direction of the move would make the box shake in a corner.
                if rest.dot(by) <= 0.0 {
                    return;
                }
            }
        }
    }

    /// What is left of the move `rest` after it is deflected along a surface.
    fn deflect(&self, mut rest: Vec2, normal: Vec2) -> Vec2 {
        if !self.mover.top_down && self.is_ground(normal) {
            return along(normal, rest.x);
        } else if !self.mover.top_down && !self.is_level(normal) && rest.x * normal.x < 0.0 {
            // Pushing against a steep slope neither climbs it nor holds on to it.
            rest.x = 0.0;
        }
        rest - normal * rest.dot(normal).min(0.0)
    }

    /// Follows the ground in short strides. If the ground ends, it returns what is left of the
    /// move.
    fn walk(&mut self, mut rest: Vec2) -> Vec2 {
        while self.legs < MAX_LEGS {
            let Some(ground) = self.moved.ground else { return rest };
            if rest.x == 0.0 {
                return Vec2::ZERO;
            }
            let stride = rest.x.clamp(-self.space.cell.x / 2.0, self.space.cell.x / 2.0);
            let left = if self.stride(ground.normal, stride) { rest.x - stride } else { 0.0 };
            rest = Vec2::new(left, rest.y * (left / rest.x));
            self.snap_to_ground(stride.abs() * self.gradient + self.step_height);
        }
        Vec2::ZERO
    }

    /// Walks `across` pixels sideways, up any slopes and steps on the way. Returns false if
    /// something stops the box.
    fn stride(&mut self, ground: Vec2, across: f64) -> bool {
        let (mut rest, mut turns) = (along(ground, across), 0);
        loop {
            let from = self.offset;
            let Some(Hit { time, contact }) = self.move_until_hit(rest) else { return true };
            let across = rest.x * (1.0 - time);
            rest = if self.is_ground(contact.normal) {
                along(contact.normal, across)
            } else if let Some(gained) = self.step_up(across) {
                Vec2::new(across - gained, 0.0)
            } else {
                self.record_contact(contact);
                return false;
            };
            turns = self.idle_turns(turns, from);
            if turns == MAX_IDLE_TURNS || self.legs >= MAX_LEGS {
                self.moved.wall = Some(contact);
                return false;
            }
        }
    }

    /// The new count of idle turns: one more, or 0 if the box has got anywhere since it was at
    /// `from`.
    fn idle_turns(&self, turns: usize, from: Vec2) -> usize {
        if (self.offset - from).length() > self.touch_distance { 0 } else { turns + 1 }
    }

    /// Climbs a step by rising the full step height, or else only as far as the lowest opening in
    /// the wall. Returns how far across that took the box.
    fn step_up(&mut self, across: f64) -> Option<f64> {
        let up = Vec2::new(0.0, -self.step_height);
        self.step_over(up, across).or_else(|| {
            let into_wall = Vec2::new(across.signum() * self.space.cell.x / 64.0, 0.0);
            let opening =
                (up.y < 0.0).then(|| self.way_to_clear(self.offset + into_wall, up))??;
            self.step_over(opening, across)
        })
    }

    /// Moves the box up, across and down again, unless that gets nowhere or ends on a steep slope.
    /// Returns how far across it went.
    fn step_over(&mut self, up: Vec2, across: f64) -> Option<f64> {
        let free = |from: Vec2, by: Vec2| {
            let hit = self.sweep(from, by);
            (by * hit.map_or(1.0, |hit| hit.time), hit)
        };
        let (up, _) = free(self.offset, up);
        let (over, _) = free(self.offset + up, Vec2::new(across, 0.0));
        let (down, landing) = free(self.offset + up + over, -up);
        let is_step = up.y < 0.0
            && over.x.abs() > self.space.skin().x
            && landing.is_none_or(|hit| self.is_ground(hit.contact.normal));
        is_step.then(|| {
            [up, over, down].into_iter().for_each(|leg| self.advance(leg));
            over.x
        })
    }

    /// Moves the box down to the ground if that is within `depth`, and records whether the box is
    /// on the ground.
    fn snap_to_ground(&mut self, depth: f64) {
        let down = Vec2::new(0.0, depth + self.touch_distance * (1.0 + self.gradient));
        let hit = self.sweep(self.offset, down).filter(|hit| self.is_ground(hit.contact.normal));
        hit.inspect(|hit| self.advance(down * hit.time));
        self.moved.ground = hit.map(|hit| hit.contact);
    }

    /// Moves the box in a straight line until it hits something.
    fn move_until_hit(&mut self, by: Vec2) -> Option<Hit> {
        self.legs += 1;
        let hit = self.sweep(self.offset, by);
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
        let way = |by| self.way_to_clear(self.offset, by);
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
            self.record_triggers(by);
            self.offset += by;
        }
    }

    /// Records the triggers that the box is in at any time of a straight move.
    fn record_triggers(&mut self, by: Vec2) {
        let Moved { triggers, platform_triggers, .. } = &mut self.moved;
        for surface in self.surfaces {
            surface.triggers(self.start.moved(self.offset), by, |cell| match surface.platform {
                None => triggers.push(cell),
                Some(platform) => platform_triggers.push(PlatformTrigger { platform, cell }),
            });
        }
    }

    /// Records a contact as the wall, the ground or the ceiling, according to its normal.
    fn record_contact(&mut self, contact: Contact) {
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

/// The move along a surface with this normal that covers `across` pixels sideways.
fn along(normal: Vec2, across: f64) -> Vec2 {
    Vec2::new(across, -across * normal.x / normal.y)
}
