//! What moving surfaces do to a box before it makes its own move.

use super::Journey;
use crate::Contact;
use crate::platform::Surface;
use tilewright_grid::{Obstacles, Vec2};

impl<'a, O: Obstacles> Journey<'a, O> {
    /// Takes the box along with what it stood on, and lets all else that has moved push it.
    ///
    /// A surface is known only where it is now. The box was to the surface of the last tick as the
    /// box, moved by as much, is to today's.
    pub(super) fn ride(&mut self) {
        let carrier = self.carrier();
        carrier.inspect(|carrier| self.shove(carrier, carrier.moved));
        for surface in self.surfaces {
            let is_carrier = carrier.is_some_and(|carrier| carrier.platform == surface.platform);
            if is_carrier || surface.moved == Vec2::ZERO {
                continue;
            }
            let relative = self.gone - surface.moved;
            if let Some(hit) = self.first_hit([surface].into_iter(), surface.moved, relative) {
                let (rest, normal) = (relative * (hit.time - 1.0), hit.contact.normal);
                let is_picked_up = !self.mover.top_down && self.is_ground(normal);
                self.note_unless_ground(hit.contact);
                self.shove(surface, if is_picked_up { rest } else { normal * rest.dot(normal) });
            }
        }
    }

    /// What the box stood on. Of several it is the one that rises most, and then one that is still.
    fn carrier(&self) -> Option<&'a Surface<'a, O>> {
        let down = Vec2::new(0.0, self.nearness * (1.0 + self.gradient));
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

    /// Moves the box as far as all surfaces but `by_whom` let it: up before across, and down after.
    fn shove(&mut self, by_whom: &Surface<'a, O>, by: Vec2) {
        for leg in
            [(0.0, by.y.min(0.0)), (by.x, 0.0), (0.0, by.y.max(0.0))].map(|(x, y)| Vec2::new(x, y))
        {
            let others = self.surfaces.iter().filter(|other| other.platform != by_whom.platform);
            let hit = self.first_hit(others, self.gone, leg);
            hit.inspect(|hit| self.note_unless_ground(hit.contact));
            self.advance(leg * hit.map_or(1.0, |hit| hit.time));
        }
    }

    /// Whether the box ends on the ground is for its own move to say.
    fn note_unless_ground(&mut self, contact: Contact) {
        if !self.is_ground(contact.normal) {
            self.note(contact);
        }
    }
}
