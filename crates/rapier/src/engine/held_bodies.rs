use super::rapier2d::prelude::*;
use rustc_hash::FxHashMap;

/// The bodies that a map holds in place because they are trapped in solid.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeldBodies {
    /// Each held body, with the axes that were locked before the map locked them all.
    held: FxHashMap<RigidBodyHandle, LockedAxes>,
}

impl HeldBodies {
    /// Lists the held bodies, in the order of their handles.
    pub(crate) fn iter(&self) -> impl Iterator<Item = RigidBodyHandle> + use<> {
        let mut held: Vec<_> = self.held.keys().copied().collect();
        held.sort_unstable_by_key(|body| body.into_raw_parts());
        held.into_iter()
    }

    pub(crate) fn contains(&self, body: RigidBodyHandle) -> bool {
        self.held.contains_key(&body)
    }

    pub(crate) fn release_all(&mut self, bodies: &mut RigidBodySet) {
        self.iter().for_each(|body| self.release(body, bodies));
    }

    pub(crate) fn release(&mut self, handle: RigidBodyHandle, bodies: &mut RigidBodySet) {
        if let Some(own) = self.held.remove(&handle)
            && let Some(body) = bodies.get_mut(handle)
        {
            body.set_locked_axes(own, true);
        }
    }

    pub(crate) fn hold(&mut self, handle: RigidBodyHandle, body: &mut RigidBody) {
        // A body that is fully locked already may be held by another map, which will restore its
        // axes.
        if body.locked_axes() != LockedAxes::all() {
            self.held.entry(handle).or_insert(body.locked_axes());
            body.set_locked_axes(LockedAxes::all(), false);
        }
        if self.held.contains_key(&handle) {
            body.set_vels(RigidBodyVelocity::zero(), false);
        }
    }
}
