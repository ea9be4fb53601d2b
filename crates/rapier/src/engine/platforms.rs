//! One-way tiles. Their polylines face one way, but rapier would still lift a body that is half through.

use super::MapColliders;
use super::collider_key::ColliderKey;
use super::drop_through::DropThrough;
use super::rapier2d::prelude::*;
use tilewright_grid::{Side, Solidity};

impl MapColliders {
    /// Lets a body fall through the one-way tiles that it stands on, and land on the next ones.
    /// This works only if these colliders are passed as the step's hooks, and
    /// [`MapColliders::sync`] is called once before each step.
    pub fn drop_through(
        &mut self,
        body: RigidBodyHandle,
        bodies: &mut RigidBodySet,
        colliders: &ColliderSet,
    ) {
        let Some(state) = bodies.get_mut(body) else { return };
        state.wake_up(true);
        let own = state.colliders().iter().filter_map(|&handle| colliders.get(handle));
        let depth = own.map(|collider| self.max_sink_depth(collider)).fold(0.0, Real::max);
        let clear_y = self.placement.to_world(state.translation()).y + f64::from(depth) * 1.25;
        self.drops.retain(|dropping| dropping.body != body);
        self.drops.push(DropThrough { body, clear_y, has_begun: false });
    }

    /// Ends the drops of bodies that have passed their platform, or that something solid has
    /// stopped.
    pub(crate) fn end_finished_drops(&mut self, bodies: &RigidBodySet) {
        self.drops.retain_mut(|dropping| {
            let Some(body) = bodies.get(dropping.body) else { return false };
            let is_falling = body.linvel().y > self.placement.layout.cell_size() as Real / 1000.0;
            let is_above = self.placement.to_world(body.translation()).y < dropping.clear_y;
            !std::mem::replace(&mut dropping.has_begun, true) || is_falling && is_above
        });
    }

    /// How deep a collider may sink into a platform and still be held by it. Rapier lets a landing
    /// collider sink by up to half of its thickness.
    pub(super) fn max_sink_depth(&self, collider: &Collider) -> Real {
        let cell = self.placement.layout.cell_size() as Real;
        (collider.shape().ccd_thickness() * 0.75).clamp(cell * 0.05, cell * 0.5)
    }

    /// The side on which a collider blocks, if it is one of this map's one-way surfaces.
    pub(super) fn facing(&self, collider: ColliderHandle) -> Option<Side> {
        match self.collider_keys.get(&collider)? {
            &(_, ColliderKey::Surface { solidity: Solidity::OneWay, facing, .. }) => Some(facing),
            _ => None,
        }
    }

    /// Whether a body is on its way down through a collider.
    pub(super) fn drops_through(
        &self,
        body: Option<RigidBodyHandle>,
        collider: ColliderHandle,
    ) -> bool {
        self.drops.iter().any(|dropping| Some(dropping.body) == body)
            && self.facing(collider) == Some(Side::Up)
    }
}
