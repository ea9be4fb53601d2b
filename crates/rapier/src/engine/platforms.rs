//! One-way tiles. Their polylines face one way, but rapier would still lift a body that is half through.

use super::MapColliders;
use super::rapier2d::prelude::*;
use super::shapes::Slot;
use tilewright_grid::{Side, Solidity};

/// A body on its way down through a platform.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fall {
    body: RigidBodyHandle,
    /// From this height on it is too deep for the platform to hold it, in the world's coordinates.
    through: f64,
    has_begun: bool,
}

impl MapColliders {
    /// Lets a body fall through the one-way tiles that it stands on, and land on the next ones.
    /// It needs the map's hooks in the step, and one [`MapColliders::sync`] before each step.
    pub fn drop_through(
        &mut self,
        body: RigidBodyHandle,
        bodies: &mut RigidBodySet,
        colliders: &ColliderSet,
    ) {
        let Some(state) = bodies.get_mut(body) else { return };
        state.wake_up(true);
        let own = state.colliders().iter().filter_map(|&handle| colliders.get(handle));
        let depth = own.map(|collider| self.grip(collider)).fold(0.0, Real::max);
        let through = self.placement.to_world(state.translation()).y + f64::from(depth) * 1.25;
        self.falls.retain(|fall| fall.body != body);
        self.falls.push(Fall { body, through, has_begun: false });
    }

    /// Ends the falls that are through, and those that something solid has stopped.
    pub(crate) fn follow_falls(&mut self, bodies: &RigidBodySet) {
        self.falls.retain_mut(|fall| {
            let Some(body) = bodies.get(fall.body) else { return false };
            let is_falling = body.linvel().y > self.placement.layout.cell_size() as Real / 1000.0;
            let is_above = self.placement.to_world(body.translation()).y < fall.through;
            !std::mem::replace(&mut fall.has_begun, true) || is_falling && is_above
        });
    }

    /// How deep a collider may be in a platform that holds it. Rapier lets a landing one sink by up
    /// to half of its thickness.
    pub(super) fn grip(&self, collider: &Collider) -> Real {
        let cell = self.placement.layout.cell_size() as Real;
        (collider.shape().ccd_thickness() * 0.75).clamp(cell * 0.05, cell * 0.5)
    }

    /// The side that a collider holds on, if it is one of this map's one-way surfaces.
    fn facing(&self, collider: ColliderHandle) -> Option<Side> {
        match self.slots.get(&collider)? {
            &(_, Slot::Surface { solidity: Solidity::OneWay, facing, .. }) => Some(facing),
            _ => None,
        }
    }

    /// Whether a body is on its way down through a collider.
    pub(super) fn drops_through(
        &self,
        body: Option<RigidBodyHandle>,
        collider: ColliderHandle,
    ) -> bool {
        self.falls.iter().any(|fall| Some(fall.body) == body)
            && self.facing(collider) == Some(Side::Up)
    }
}

/// Pass the colliders as the hooks of every step, or call these from hooks of your own. They are for
/// one-way tiles and slick walls, and leave alone every pair that has no collider of this map.
impl PhysicsHooks for MapColliders {
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let drops = self.drops_through(pair.rigid_body2, pair.collider1)
            || self.drops_through(pair.rigid_body1, pair.collider2);
        (!drops).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext<'_>) {
        self.slicken_wall(pair);
        let (other, outward) = match [pair.collider1, pair.collider2] {
            [first, second] if self.facing(first).is_some() => (second, 1.0),
            [first, second] if self.facing(second).is_some() => (first, -1.0),
            _ => return,
        };
        let (other, bodies) = (&pair.colliders[other], pair.bodies);
        let Some(contacts) = pair.rigid_mut() else { return };
        let velocity = other.parent().map_or(Vector::ZERO, |body| bodies[body].linvel());
        let up = *contacts.normal * outward;
        let depth = |at: &SolverContact| match other.shape().as_support_map() {
            // Near the end of a platform, parry gives the depth of a capsule's top for its bottom.
            Some(shape) if other.shape().as_capsule().is_some() => {
                let surface = if outward > 0.0 { at.anchor1 } else { at.anchor2 };
                (surface - shape.support_point(other.position(), -up)).dot(up)
            }
            _ => -at.dist,
        };
        let is_through = contacts.solver_contacts.iter().any(|at| depth(at) > self.grip(other));
        // In cells a second. A body at rest may rise by less while it is pushed out.
        let rise = velocity.dot(up) / self.placement.layout.cell_size() as Real;
        if is_through || rise > 0.1 {
            contacts.solver_contacts.clear();
        }
    }
}
