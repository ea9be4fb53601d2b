//! What stands on a map, and what a map that moves does to the bodies on it and in its way.
//!
//! Its colliders stay fixed, since rapier keeps fast bodies from passing only those. The bodies are
//! moved along, so a walker is carried whatever its friction and whatever speed its script sets.

use super::faces::Placed;
use super::rapier2d::prelude::*;
use super::shapes::{Slot, to_physics};
use super::{MapColliders, PhysicsSets};
use rustc_hash::FxHashSet;
use tilewright_grid::Vec2;

/// The cosine of the steepest slope that a body can stand on, which is about 60 degrees.
const LEAST_SUPPORT: Real = 0.5;

impl MapColliders {
    /// Moves bodies as the map is about to move. Its colliders are still at their old place.
    pub(crate) fn take_along(&self, moved: Vec2, physics: &mut PhysicsSets<'_>) {
        let by = to_physics(moved);
        let own: Vec<_> = self
            .colliders()
            .map(|(_, collider)| collider)
            .filter(|&collider| physics.colliders.get(collider).is_some_and(|it| !it.is_sensor()))
            .collect();
        let (mut taken, mut moves) = (FxHashSet::default(), Vec::new());
        for body in self.burials.held().filter(|&body| physics.bodies.contains(body)) {
            taken.insert(body);
            moves.push((body, by));
        }
        for body in self.riders(&own, physics).into_iter().filter(|&body| taken.insert(body)) {
            moves.push((body, self.past_others(body, by, physics)));
        }
        let in_the_way = own.iter().flat_map(|&collider| {
            physics.near(Placed::of(&physics.colliders[collider], physics.bodies).swept(by))
        });
        for body in in_the_way
            .filter_map(|other| physics.dynamic_body_of(other))
            .filter(|&body| taken.insert(body))
        {
            // Seen from the map, the body makes the opposite move.
            let push = by + self.slide_body(body, -by, physics, |collider| self.owns(collider));
            if push.length() > by.length() * 1e-3 {
                moves.push((body, self.past_others(body, push, physics)));
            }
        }
        for (body, by) in moves {
            physics.shift(body, by);
            // The next map to move must find the body where it now is.
            for index in 0..physics.bodies[body].colliders().len() {
                let collider = physics.bodies[body].colliders()[index];
                let bounds = Placed::of(&physics.colliders[collider], physics.bodies).bounds();
                physics.broad_phase.set_aabb(physics.integration_parameters, collider, bounds);
            }
        }
    }

    /// The way that a body falls, if it does.
    fn down_for(&self, body: &RigidBody) -> Option<Vector> {
        (self.gravity.unwrap_or(Vector::Y) * body.gravity_scale()).try_normalize()
    }

    /// Takes the map's own friction out of a contact that the body cannot stand on.
    pub(super) fn slicken_wall(&self, pair: &mut ContactModificationContext<'_>) {
        let has_maps_friction = |collider| {
            matches!(self.slots.get(collider), Some((_, Slot::Surface { friction: None, .. })))
        };
        let (body, inward) = match (pair.rigid_body1, pair.rigid_body2) {
            (_, Some(body)) if has_maps_friction(&pair.collider1) => (body, -1.0),
            (Some(body), _) if has_maps_friction(&pair.collider2) => (body, 1.0),
            _ => return,
        };
        let down = self.down_for(&pair.bodies[body]).unwrap_or_default();
        if let Some(contacts) = pair.rigid_mut().filter(|_| self.options.has_slick_walls)
            && contacts.normal.dot(down) * inward <= LEAST_SUPPORT
        {
            *contacts.friction = 0.0;
        }
    }

    /// The bodies that stand on the map, and those that stand on them.
    fn riders(&self, own: &[ColliderHandle], physics: &PhysicsSets<'_>) -> Vec<RigidBodyHandle> {
        let reach = physics.integration_parameters.prediction_distance();
        let (mut riders, mut known, mut bearers) = (Vec::new(), FxHashSet::default(), own.to_vec());
        while let Some(bearer) = bearers.pop() {
            let area =
                Placed::of(&physics.colliders[bearer], physics.bodies).bounds().loosened(reach);
            for body in
                physics.near(area).into_iter().filter_map(|other| physics.dynamic_body_of(other))
            {
                if !known.contains(&body) && self.support_of(body, physics) == Some(bearer) {
                    known.insert(body);
                    riders.push(body);
                    bearers.extend(physics.bodies[body].colliders());
                }
            }
        }
        riders
    }

    /// The collider that a body stands on. Of several it is the nearest to the body's centre, so that
    /// a body on two maps is carried by one.
    fn support_of(
        &self,
        body: RigidBodyHandle,
        physics: &PhysicsSets<'_>,
    ) -> Option<ColliderHandle> {
        let reach = physics.integration_parameters.prediction_distance();
        let down = self.down_for(&physics.bodies[body])?;
        let mut best: Option<(Real, ColliderHandle)> = None;
        for collider in physics.solid_colliders_of(body) {
            let feet = Placed::of(collider, physics.bodies);
            let (area, center) = (feet.bounds().loosened(reach), feet.pose.translation);
            for other in self.obstacles(body, collider, area, physics) {
                physics.faces(other, area, center, |face| {
                    let holds = feet.gap_to(face.placed, reach).is_some_and(|gap| {
                        gap.toward.dot(down) > LEAST_SUPPORT && gap.width > -self.grip(collider)
                    });
                    let distance =
                        face.placed.shape.distance_to_point(&face.placed.pose, center, true);
                    if holds && best.is_none_or(|(least, _)| distance < least) {
                        best = Some((distance, other));
                    }
                });
            }
        }
        best.map(|(_, collider)| collider)
    }

    /// As much of a move as walls and other maps leave a body.
    fn past_others(&self, body: RigidBodyHandle, by: Vector, physics: &PhysicsSets<'_>) -> Vector {
        self.slide_body(body, by, physics, |other| {
            !self.owns(other) && physics.dynamic_body_of(other).is_none()
        })
    }

    fn slide_body(
        &self,
        body: RigidBodyHandle,
        by: Vector,
        physics: &PhysicsSets<'_>,
        stops: impl Fn(ColliderHandle) -> bool,
    ) -> Vector {
        physics.solid_colliders_of(body).fold(by, |by, collider| {
            let shape = Placed::of(collider, physics.bodies);
            let mut near =
                self.obstacles(body, collider, shape.bounds().loosened(by.length()), physics);
            near.retain(|&other| stops(other));
            physics.slide(shape, by, &near)
        })
    }

    /// The colliders in an area that one of a body's own can run into.
    fn obstacles(
        &self,
        body: RigidBodyHandle,
        own: &Collider,
        area: Aabb,
        physics: &PhysicsSets<'_>,
    ) -> Vec<ColliderHandle> {
        let mut near = physics.near(area);
        near.retain(|&handle| {
            let other = &physics.colliders[handle];
            other.parent() != Some(body)
                && other.collision_groups().test(own.collision_groups())
                && !self.drops_through(Some(body), handle)
        });
        near
    }
}
