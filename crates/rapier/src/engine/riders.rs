//! Finds the bodies that stand on a map, and carries or pushes bodies when the map moves.
//!
//! The map's colliders stay fixed, since rapier stops fast bodies from tunnelling only through
//! fixed ones. The bodies are moved directly instead, so a character is carried whatever its
//! friction and whatever speed its script sets.

use super::faces::PosedShape;
use super::rapier2d::prelude::*;
use super::vectors::to_physics;
use super::{MapColliders, PhysicsSets};
use rustc_hash::FxHashSet;
use tilewright_grid::Vec2;

/// The cosine of the steepest slope that a body can stand on, which is about 60 degrees.
pub(super) const MIN_SUPPORT_COSINE: Real = 0.5;

impl MapColliders {
    /// Carries and pushes bodies for a move of the map by `moved`. The map's colliders must still
    /// be at their old position.
    pub(crate) fn carry_bodies(&self, moved: Vec2, physics: &mut PhysicsSets<'_>) {
        let by = to_physics(moved);
        let own: Vec<_> = self
            .colliders()
            .map(|(_, collider)| collider)
            .filter(|&collider| physics.colliders.get(collider).is_some_and(|it| !it.is_sensor()))
            .collect();
        let (mut taken, mut moves) = (FxHashSet::default(), Vec::new());
        for body in self.held_bodies.iter().filter(|&body| physics.bodies.contains(body)) {
            taken.insert(body);
            moves.push((body, by));
        }
        for body in self.riders(&own, physics).into_iter().filter(|&body| taken.insert(body)) {
            moves.push((body, self.unblocked_move(body, by, physics)));
        }
        let in_the_way = own.iter().flat_map(|&collider| {
            physics.near(PosedShape::of(&physics.colliders[collider], physics.bodies).swept(by))
        });
        for body in in_the_way
            .filter_map(|other| physics.dynamic_body_of(other))
            .filter(|&body| taken.insert(body))
        {
            // Seen from the map, the body makes the opposite move.
            let push = by + self.slide_body(body, -by, physics, |collider| self.owns(collider));
            if push.length() > by.length() * 1e-3 {
                moves.push((body, self.unblocked_move(body, push, physics)));
            }
        }
        for (body, by) in moves {
            physics.shift(body, by);
            // The next map to move must find the body where it now is.
            for index in 0..physics.bodies[body].colliders().len() {
                let collider = physics.bodies[body].colliders()[index];
                let bounds = PosedShape::of(&physics.colliders[collider], physics.bodies).bounds();
                physics.broad_phase.set_aabb(physics.integration_parameters, collider, bounds);
            }
        }
    }

    /// The unit direction in which a body falls, or `None` if no gravity acts on it.
    pub(super) fn down_for(&self, body: &RigidBody) -> Option<Vector> {
        (self.gravity.unwrap_or(Vector::Y) * body.gravity_scale()).try_normalize()
    }

    /// The bodies that stand on the map, and those that stand on them.
    fn riders(&self, own: &[ColliderHandle], physics: &PhysicsSets<'_>) -> Vec<RigidBodyHandle> {
        let reach = physics.integration_parameters.prediction_distance();
        let (mut riders, mut known, mut supports) =
            (Vec::new(), FxHashSet::default(), own.to_vec());
        while let Some(support) = supports.pop() {
            let area = PosedShape::of(&physics.colliders[support], physics.bodies)
                .bounds()
                .loosened(reach);
            for body in
                physics.near(area).into_iter().filter_map(|other| physics.dynamic_body_of(other))
            {
                if !known.contains(&body) && self.support_of(body, physics) == Some(support) {
                    known.insert(body);
                    riders.push(body);
                    supports.extend(physics.bodies[body].colliders());
                }
            }
        }
        riders
    }

    /// Finds the collider that a body stands on. Of several it picks the nearest to the body's
    /// centre, so that a body on two maps is carried by only one.
    fn support_of(
        &self,
        body: RigidBodyHandle,
        physics: &PhysicsSets<'_>,
    ) -> Option<ColliderHandle> {
        let reach = physics.integration_parameters.prediction_distance();
        let down = self.down_for(&physics.bodies[body])?;
        let mut best: Option<(Real, ColliderHandle)> = None;
        for collider in physics.solid_colliders_of(body) {
            let feet = PosedShape::of(collider, physics.bodies);
            let (area, center) = (feet.bounds().loosened(reach), feet.pose.translation);
            for other in self.obstacles(body, collider, area, physics) {
                physics.faces(other, area, center, |face| {
                    let holds = feet.gap_to(face.posed, reach).is_some_and(|gap| {
                        gap.toward.dot(down) > MIN_SUPPORT_COSINE
                            && gap.width > -self.max_sink_depth(collider)
                    });
                    let distance =
                        face.posed.shape.distance_to_point(&face.posed.pose, center, true);
                    if holds && best.is_none_or(|(least, _)| distance < least) {
                        best = Some((distance, other));
                    }
                });
            }
        }
        best.map(|(_, collider)| collider)
    }

    /// Returns the part of a body's move that is not blocked by other maps or by other colliders
    /// that are not dynamic.
    fn unblocked_move(
        &self,
        body: RigidBodyHandle,
        by: Vector,
        physics: &PhysicsSets<'_>,
    ) -> Vector {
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
            let shape = PosedShape::of(collider, physics.bodies);
            let mut near =
                self.obstacles(body, collider, shape.bounds().loosened(by.length()), physics);
            near.retain(|&other| stops(other));
            physics.slide(shape, by, &near)
        })
    }

    /// Lists the colliders in an area that `own`, a collider of `body`, can collide with.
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
