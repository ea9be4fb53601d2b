use rapier2d_f64::prelude::{PhysicsWorld, RigidBodyHandle};

/// Updates the broad phase for a body that has been moved, so that queries find it at once. Rapier
/// would update it only at the next step.
pub(super) fn update_broad_phase(world: &mut PhysicsWorld, handle: RigidBodyHandle) {
    let body = &world.bodies[handle];
    for &collider in body.colliders().iter().filter(|_| body.is_enabled()) {
        let bounds = world.colliders[collider].shape().compute_aabb(body.position());
        world.broad_phase.set_aabb(&world.integration_parameters, collider, bounds);
    }
}
