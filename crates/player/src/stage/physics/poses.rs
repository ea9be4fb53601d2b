//! Reads and sets the positions of bodies.

use super::broad_phase::update_broad_phase;
use super::convert::{from_physics, to_physics, to_physics_pose};
use super::{Physics, Pose, actor_of};
use crate::stage::ActorId;
use rapier2d_f64::prelude::{Aabb, RigidBodyHandle};
use tilewright::grid::Bounds;
use tilewright::prelude::Vec2;

impl Physics {
    pub(crate) fn position_of(&self, body: RigidBodyHandle) -> Vec2 {
        from_physics(self.world.bodies[body].translation())
    }

    pub(crate) fn pose_of(&self, body: RigidBodyHandle) -> Pose {
        let degrees = self.world.bodies[body].rotation().angle().to_degrees();
        Pose { position: self.position_of(body), degrees }
    }

    /// Returns the bounding box of a body.
    pub(in crate::stage) fn bounds_of(&self, body: RigidBodyHandle) -> Option<Bounds> {
        self.aabb_of(body)
            .map(|aabb| Bounds { min: from_physics(aabb.mins), max: from_physics(aabb.maxs) })
    }

    pub(super) fn aabb_of(&self, handle: RigidBodyHandle) -> Option<Aabb> {
        let body = &self.world.bodies[handle];
        Some(
            self.world
                .colliders
                .get(*body.colliders().first()?)?
                .shape()
                .compute_aabb(body.position()),
        )
    }

    pub(crate) fn set_position(&mut self, body: RigidBodyHandle, position: Vec2) {
        self.world.bodies[body].set_translation(to_physics(position), true);
        update_broad_phase(&mut self.world, body);
    }

    pub(crate) fn teleport(&mut self, body: RigidBodyHandle, pose: Pose) {
        self.world.bodies[body].set_position(to_physics_pose(pose), true);
        update_broad_phase(&mut self.world, body);
    }

    pub(crate) fn set_enabled(&mut self, body: RigidBodyHandle, enabled: bool) {
        if self.world.bodies[body].is_enabled() != enabled {
            self.world.bodies[body].set_enabled(enabled);
            update_broad_phase(&mut self.world, body);
        }
    }

    /// Returns the actors that have a collider whose bounding box passes `is_near`, oldest first.
    pub(super) fn actors_near(&self, is_near: impl Fn(Aabb) -> bool) -> Vec<ActorId> {
        let leaves = self.world.query_pipeline().bvh.leaves(|node| is_near(node.aabb()));
        let mut actors: Vec<_> = leaves
            .filter_map(|leaf| Some(actor_of(self.world.colliders.get_unknown_gen(leaf)?.0)))
            .collect();
        actors.sort_unstable();
        actors.dedup();
        actors
    }
}
