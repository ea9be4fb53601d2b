//! Turns rapier's collision events into contacts with the map.

use super::MapColliders;
use super::collider_key::ColliderKey;
use super::contact_tracker::{ContactPhase, MapContact, Touch};
use super::rapier2d::prelude::{
    ColliderHandle, ColliderSet, CollisionEvent, NarrowPhase, Real, Vector,
};
use super::vectors::from_physics;
use tilewright_contour::Contact;
use tilewright_grid::{ChunkPos, Vec2};

impl MapColliders {
    /// Turns all collision events of one step into one enter and one exit for each body. Call it
    /// right after every step. Events that do not concern this map are ignored.
    pub fn contacts(
        &mut self,
        events: &[CollisionEvent],
        colliders: &ColliderSet,
        narrow_phase: &NarrowPhase,
    ) -> &[MapContact] {
        for event in events {
            let (first, second) = (event.collider1(), event.collider2());
            for pair in [[first, second], [second, first]] {
                if event.stopped() {
                    self.contacts.stop(pair);
                } else if let Some(contact) = self.describe(pair, colliders, narrow_phase) {
                    self.contacts.start(pair, contact);
                }
            }
        }
        self.contacts.report()
    }

    /// Makes the next [`MapColliders::contacts`] report that the collider `theirs` passed through
    /// the map's collider `ours` within one step. Rapier does not notice this for a kinematic body.
    /// `point` is where they met, in the physics world.
    pub fn report_crossing(
        &mut self,
        ours: ColliderHandle,
        theirs: ColliderHandle,
        point: Vector,
        colliders: &ColliderSet,
    ) {
        let Some(own) = colliders.get(ours) else { return };
        let pair = [ours, theirs];
        if !self.contacts.is_touching(pair)
            && let Some(contact) =
                self.enter_report(pair, colliders, point - own.translation(), Vector::ZERO)
        {
            self.contacts.start(pair, contact);
            self.contacts.stop(pair);
        }
    }

    /// Describes the contact between two colliders that began to touch. Returns `None` unless the
    /// first is the map's.
    fn describe(
        &self,
        [ours, theirs]: [ColliderHandle; 2],
        colliders: &ColliderSet,
        narrow_phase: &NarrowPhase,
    ) -> Option<MapContact> {
        self.collider_keys.get(&ours)?;
        let (own, other) = (colliders.get(ours)?, colliders.get(theirs)?);
        // Contacts that a one-way tile has let through are still among the manifolds.
        let solved = narrow_phase.contact_pair(ours, theirs).and_then(|pair| {
            let held = pair.manifolds().iter().filter(|at| !at.data.solver_contacts.is_empty());
            let depths = held.filter_map(|at| Some((at.find_deepest_contact()?.dist, at)));
            Some((pair.collider1 == ours, depths.min_by(|a, b| a.0.total_cmp(&b.0))?.1))
        });
        let (local, normal) = match solved {
            Some((is_first, manifold)) => {
                // Use the middle of the contact, since its ends may lie on the lines between cells.
                let points = manifold
                    .points
                    .iter()
                    .map(|point| if is_first { point.local_p1 } else { point.local_p2 });
                let middle = points.sum::<Vector>() / manifold.points.len() as Real;
                (middle, if is_first { manifold.data.normal } else { -manifold.data.normal })
            }
            None => {
                let center = other.translation() - own.translation();
                (own.shape().project_local_point(center, own.is_sensor()).point, Vector::ZERO)
            }
        };
        self.enter_report([ours, theirs], colliders, local, normal)
    }

    /// Builds the report that a contact began at the point `local` of the map's collider.
    fn enter_report(
        &self,
        [ours, theirs]: [ColliderHandle; 2],
        colliders: &ColliderSet,
        local: Vector,
        normal: Vector,
    ) -> Option<MapContact> {
        let &(chunk, key) = self.collider_keys.get(&ours)?;
        let (own, other) = (colliders.get(ours)?, colliders.get(theirs)?);
        Some(MapContact {
            phase: ContactPhase::Enter,
            owner: self.options.owner,
            body: other.parent(),
            collider: theirs,
            is_sensor: other.is_sensor(),
            is_trigger: own.is_sensor(),
            touch: self.touch_at(chunk, key, from_physics(local), from_physics(normal)),
        })
    }

    /// Finds the cell at a point of a chunk's collider. If `normal` is zero, the normal is worked
    /// out from the map.
    fn touch_at(&self, chunk: ChunkPos, key: ColliderKey, local: Vec2, normal: Vec2) -> Touch {
        let (layout, origin) = (self.placement.layout, self.placement.map_origin);
        let point = origin + (layout.corner(chunk.origin()) + local);
        if let ColliderKey::Trigger(cell) = key {
            let out = point - origin - layout.center(cell);
            let normal = if out == Vec2::ZERO { Vec2::new(0.0, -1.0) } else { out / out.length() };
            return Touch { cell, point, normal };
        }
        match Contact::near(self.surface.obstacles(), point, normal) {
            Some(near) if normal == Vec2::ZERO => {
                Touch { cell: near.cell, point, normal: near.normal }
            }
            Some(near) => Touch { cell: near.cell, point, normal },
            None => {
                Touch { cell: layout.cell_at(point - origin).unwrap_or_default(), point, normal }
            }
        }
    }
}
