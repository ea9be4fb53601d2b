use super::rapier2d::parry::query::DefaultQueryDispatcher;
use super::rapier2d::prelude::*;

/// The parts of a physics world that colliders are added to. An engine that stores rapier's sets
/// separately, without a `PhysicsWorld`, borrows them into this struct.
#[expect(missing_docs, reason = "the fields are rapier's")]
pub struct PhysicsSets<'a> {
    pub integration_parameters: &'a IntegrationParameters,
    pub islands: &'a mut IslandManager,
    pub broad_phase: &'a mut BroadPhaseBvh,
    pub bodies: &'a mut RigidBodySet,
    pub colliders: &'a mut ColliderSet,
    pub impulse_joints: &'a mut ImpulseJointSet,
    pub multibody_joints: &'a mut MultibodyJointSet,
    pub soft_bodies: &'a mut SoftBodySet,
}

impl std::fmt::Debug for PhysicsSets<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PhysicsSets").finish_non_exhaustive()
    }
}

/// A physics world that can lend its sets: rapier's `PhysicsWorld`, or a [`PhysicsSets`] of your own.
pub trait AsPhysicsSets {
    /// Lends the sets.
    fn as_sets(&mut self) -> PhysicsSets<'_>;
}

impl AsPhysicsSets for PhysicsWorld {
    fn as_sets(&mut self) -> PhysicsSets<'_> {
        PhysicsSets {
            integration_parameters: &self.integration_parameters,
            islands: &mut self.islands,
            broad_phase: &mut self.broad_phase,
            bodies: &mut self.bodies,
            colliders: &mut self.colliders,
            impulse_joints: &mut self.impulse_joints,
            multibody_joints: &mut self.multibody_joints,
            soft_bodies: &mut self.soft_bodies,
        }
    }
}

impl AsPhysicsSets for PhysicsSets<'_> {
    fn as_sets(&mut self) -> PhysicsSets<'_> {
        PhysicsSets {
            integration_parameters: self.integration_parameters,
            islands: self.islands,
            broad_phase: self.broad_phase,
            bodies: self.bodies,
            colliders: self.colliders,
            impulse_joints: self.impulse_joints,
            multibody_joints: self.multibody_joints,
            soft_bodies: self.soft_bodies,
        }
    }
}

impl PhysicsSets<'_> {
    pub(crate) fn remove_body(&mut self, body: RigidBodyHandle) {
        let Self { islands, colliders, impulse_joints, multibody_joints, soft_bodies, .. } = self;
        self.bodies.remove(
            body,
            islands,
            colliders,
            impulse_joints,
            multibody_joints,
            soft_bodies,
            true,
        );
    }

    pub(crate) fn remove_collider(&mut self, collider: ColliderHandle) {
        self.colliders.remove(collider, self.islands, self.bodies, self.soft_bodies, true);
    }

    /// Lists the enabled colliders, other than sensors, that may reach into an area. They are
    /// sorted by handle.
    pub(crate) fn near(&self, area: Aabb) -> Vec<ColliderHandle> {
        let queries = self.broad_phase.as_query_pipeline(
            &DefaultQueryDispatcher,
            self.bodies,
            self.colliders,
            QueryFilter::new().exclude_sensors(),
        );
        let found =
            queries.intersect_aabb_conservative(area).filter(|(_, collider)| collider.is_enabled());
        let mut handles: Vec<_> = found.map(|(handle, _)| handle).collect();
        handles.sort_unstable_by_key(|handle| handle.into_raw_parts());
        handles
    }

    /// The body of a collider, if that body is dynamic.
    pub(crate) fn dynamic_body_of(&self, collider: ColliderHandle) -> Option<RigidBodyHandle> {
        self.colliders[collider].parent().filter(|&body| self.bodies[body].is_dynamic())
    }

    /// Lists a body's enabled colliders that are not sensors.
    pub(crate) fn solid_colliders_of(
        &self,
        body: RigidBodyHandle,
    ) -> impl Iterator<Item = &Collider> {
        let all = self.bodies[body].colliders().iter().map(|&collider| &self.colliders[collider]);
        all.filter(|collider| collider.is_enabled() && !collider.is_sensor())
    }

    /// Teleports a body by an offset, and keeps its velocity.
    pub(crate) fn shift(&mut self, handle: RigidBodyHandle, by: Vector) {
        let body = &mut self.bodies[handle];
        body.set_translation(body.translation() + by, true);
    }

    /// Lets queries see a collider's new shape or position before the next step, and wakes the
    /// bodies near it. Rapier wakes only the bodies that were already touching it.
    pub(crate) fn refresh_bounds(&mut self, handle: ColliderHandle) {
        if let Some(collider) = self.colliders.get(handle) {
            let bounds =
                collider.compute_broad_phase_aabb(self.integration_parameters, self.bodies);
            self.broad_phase.set_aabb(self.integration_parameters, handle, bounds);
            let queries = self.broad_phase.as_query_pipeline(
                &DefaultQueryDispatcher,
                self.bodies,
                self.colliders,
                QueryFilter::only_dynamic(),
            );
            let near = queries
                .intersect_aabb_conservative(bounds)
                .filter_map(|(_, collider)| collider.parent());
            let mut sleepers: Vec<_> =
                near.filter(|&body| self.bodies[body].is_sleeping()).collect();
            sleepers.sort_unstable_by_key(|body| body.into_raw_parts());
            sleepers.into_iter().for_each(|body| self.islands.wake_up(self.bodies, body, true));
        }
    }
}
