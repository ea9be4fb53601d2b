//! Bodies at world positions, in a physics world whose origin follows the action.

use super::{Physics, Pose, from_physics, to_physics};
use rapier2d::prelude::{self as rapier, RigidBodyHandle};
use tilewright::grid::Bounds;
use tilewright::prelude::Vec2;

/// The origin moves when the action is further from it than this, in world units.
const REACH: f64 = 256.0;

impl Physics {
    pub(crate) fn position_of(&self, body: RigidBodyHandle) -> Vec2 {
        let translation = self.world.bodies[body].translation();
        let placed =
            self.placed.get(&body).filter(|&&at| to_physics(at - self.origin) == translation);
        placed.copied().unwrap_or(self.origin + from_physics(translation))
    }

    pub(crate) fn pose_of(&self, body: RigidBodyHandle) -> Pose {
        let degrees = f64::from(self.world.bodies[body].rotation().angle()).to_degrees();
        Pose { position: self.position_of(body), degrees }
    }

    /// The box round a body, in the world.
    pub(in crate::stage) fn bounds_of(&self, handle: RigidBodyHandle) -> Option<Bounds> {
        let body = &self.world.bodies[handle];
        let upright = rapier::Pose::from_rotation(*body.rotation());
        let aabb =
            self.world.colliders.get(*body.colliders().first()?)?.shape().compute_aabb(&upright);
        Some(
            Bounds { min: from_physics(aabb.mins), max: from_physics(aabb.maxs) }
                .moved(self.position_of(handle)),
        )
    }

    pub(crate) fn place(&mut self, body: RigidBodyHandle, position: Vec2, wakes: bool) {
        self.world.bodies[body].set_translation(to_physics(position - self.origin), wakes);
        self.placed.insert(body, position);
    }

    pub(crate) fn teleport(&mut self, body: RigidBodyHandle, pose: Pose) {
        let local = self.to_physics_pose(pose);
        self.world.bodies[body].set_position(local, true);
        self.placed.insert(body, pose.position);
    }

    /// Keeps the origin near the moving body that is nearest to the camera, or else near the
    /// camera. The maps follow at their next sync.
    pub(in crate::stage) fn keep_origin_near(&mut self, camera: Vec2) {
        let moving = self.bodies.values().filter(|&&body| !self.world.bodies[body].is_fixed());
        let nearest = moving
            .map(|&body| self.position_of(body))
            .min_by(|a, b| (*a - camera).length().total_cmp(&(*b - camera).length()));
        let focus = nearest.unwrap_or(camera);
        if (focus - self.origin).length() <= REACH {
            return;
        }
        let positions: Vec<_> =
            self.bodies.values().map(|&body| (body, self.position_of(body))).collect();
        // Whole units, so that cells of a whole or a halved size keep exact corners.
        self.origin = Vec2::new(focus.x.round(), focus.y.round());
        positions.into_iter().for_each(|(body, position)| self.place(body, position, false));
    }

    pub(super) fn to_physics_pose(&self, pose: Pose) -> rapier::Pose {
        rapier::Pose::new(to_physics(pose.position - self.origin), pose.degrees.to_radians() as f32)
    }
}
