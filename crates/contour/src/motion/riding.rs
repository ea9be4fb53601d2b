//! What moving surfaces do to a box before it makes its own move.

use super::Motion;
use crate::Contact;
use crate::platform::Surface;
use tilewright_grid::{Obstacles, Vec2};

impl<'a, O: Obstacles> Motion<'a, O> {
    /// Carries the box along with the surface that it stood on, and lets every other surface that
    /// has moved push it.
    ///
    /// Only a surface's present position is known. So to test the box against the surface of the
    /// last tick, the box is shifted by the surface's move instead.
    pub(super) fn ride(&mut self) {
        let carrier = self.carrier();
        carrier.inspect(|carrier| self.push(carrier, carrier.moved));
        for surface in self.surfaces {
            let is_carrier = carrier.is_some_and(|carrier| carrier.platform == surface.platform);
            if is_carrier || surface.moved == Vec2::ZERO {
                continue;
            }
            let relative = self.offset - surface.moved;
            if let Some(hit) = self.first_hit([surface].into_iter(), surface.moved, relative) {
                let (rest, normal) = (relative * (hit.time - 1.0), hit.contact.normal);
                let is_picked_up = !self.mover.top_down && self.is_ground(normal);
                self.record_unless_ground(hit.contact);
                self.push(surface, if is_picked_up { rest } else { normal * rest.dot(normal) });
            }
        }
    }

    /// The surface that the box stood on. Among several, the one that rises most wins, and then the
    /// one that moves least sideways.
    fn carrier(&self) -> Option<&'a Surface<'a, O>> {
        let down = Vec2::new(0.0, self.touch_distance * (1.0 + self.gradient));
        let holds = |&surface: &&Surface<'a, O>| {
            let hit = self.first_hit([surface].into_iter(), surface.moved, down);
            !self.mover.top_down && hit.is_some_and(|hit| self.is_ground(hit.contact.normal))
        };
        self.surfaces.iter().filter(holds).min_by(|a, b| {
            (a.moved.y + 0.0)
                .total_cmp(&(b.moved.y + 0.0))
                .then(a.moved.x.abs().total_cmp(&b.moved.x.abs()))
        })
    }

    /// Moves the box as far as all surfaces except `pusher` allow. An upward move comes before the
    /// sideways one, and a downward move after it.
    fn push(&mut self, pusher: &Surface<'a, O>, by: Vec2) {
        for leg in
            [(0.0, by.y.min(0.0)), (by.x, 0.0), (0.0, by.y.max(0.0))].map(|(x, y)| Vec2::new(x, y))
        {
            let others = self.surfaces.iter().filter(|other| other.platform != pusher.platform);
            let hit = self.first_hit(others, self.offset, leg);
            hit.inspect(|hit| self.record_unless_ground(hit.contact));
            self.advance(leg * hit.map_or(1.0, |hit| hit.time));
        }
    }

    /// Records a wall or a ceiling. Only the box's own move decides whether it ends on the ground.
    fn record_unless_ground(&mut self, contact: Contact) {
        if !self.is_ground(contact.normal) {
            self.record_contact(contact);
        }
    }
}
