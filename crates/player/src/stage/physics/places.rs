//! Where bodies are.

use super::{Physics, Pose, actor_of, from_physics, to_physics};
use crate::stage::ActorId;
use rapier2d_f64::prelude::{self as rapier, Aabb, PhysicsWorld, RigidBodyHandle};
use tilewright::grid::Bounds;
use tilewright::prelude::Vec2;

pub(super) fn to_physics_pose(pose: Pose) -> rapier::Pose {
    rapier::Pose::new(to_physics(pose.position), pose.degrees.to_radians())
}

/// Lets queries find a body where it has been put. Rapier would learn of that at the next step.
pub(super) fn note_move(world: &mut PhysicsWorld, handle: RigidBodyHandle) {
    let body = &world.bodies[handle];
    for &collider in body.colliders().iter().filter(|_| body.is_enabled()) {
        let bounds = world.colliders[collider].shape().compute_aabb(body.position());
        world.broad_phase.set_aabb(&world.integration_parameters, collider, bounds);
    }
}

impl Physics {
    pub(crate) fn position_of(&self, body: RigidBodyHandle) -> Vec2 {
        from_physics(self.world.bodies[body].translation())
    }

    pub(crate) fn pose_of(&self, body: RigidBodyHandle) -> Pose {
        let degrees = self.world.bodies[body].rotation().angle().to_degrees();
        Pose { position: self.position_of(body), degrees }
    }

    /// The box round a body.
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

    pub(crate) fn place(&mut self, body: RigidBodyHandle, position: Vec2) {
        self.world.bodies[body].set_translation(to_physics(position), true);
        note_move(&mut self.world, body);
    }

    pub(crate) fn teleport(&mut self, body: RigidBodyHandle, pose: Pose) {
        self.world.bodies[body].set_position(to_physics_pose(pose), true);
        note_move(&mut self.world, body);
    }

    pub(crate) fn set_enabled(&mut self, body: RigidBodyHandle, enabled: bool) {
        if self.world.bodies[body].is_enabled() != enabled {
            self.world.bodies[body].set_enabled(enabled);
            note_move(&mut self.world, body);
        }
    }

    /// The actors with a body or a part of a map whose box passes a test, oldest first.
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
