//! What liquid does to bodies: it lifts them, slows them and carries them along.

use super::{ActorId, Physics, TICK_SECONDS, to_physics};
use rapier2d_f64::prelude::*;
use std::collections::BTreeMap;
use tilewright::prelude::LiveMap;

/// The share of its speed that a body loses in a second, in a liquid as dense as itself.
const DRAG: f64 = 2.0;
/// The speed at which flowing liquid carries a body, in cells a second.
const FLOW_SPEED: f64 = 4.0;

/// The liquid that a body has pushed aside.
#[derive(Clone, Copy, Default, PartialEq)]
struct Displaced {
    /// The mass of that liquid, divided by the body's area.
    density: f64,
    /// `density` multiplied by the liquid's velocity.
    momentum: Vector,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Floater {
    now: Displaced,
    before: Displaced,
}

pub(super) type Floaters = BTreeMap<ActorId, Floater>;

impl Physics {
    /// Records how much of a map's liquid each body displaces.
    pub(in crate::stage) fn measure_submersion(&mut self, map: &LiveMap) {
        if map.liquid().cells().is_empty() || !map.is_enabled() {
            return;
        }
        let mut floaters = std::mem::take(&mut self.floaters);
        for (id, floater) in &mut floaters {
            let bounds = self.bounds_of(self.bodies[id]);
            let Some(liquid) = bounds.and_then(|bounds| map.submerged(bounds).ok()) else {
                continue;
            };
            let density = liquid.share * liquid.density;
            floater.now.density += density;
            floater.now.momentum +=
                to_physics(liquid.flow) * FLOW_SPEED * map.layout().cell_size() * density;
        }
        self.floaters = floaters;
    }

    /// Adds the forces of buoyancy, drag and flow for the next step.
    pub(super) fn apply_buoyancy(&mut self) {
        for (id, floater) in &mut self.floaters {
            let liquid = std::mem::take(&mut floater.now);
            let has_changed = std::mem::replace(&mut floater.before, liquid) != liquid;
            let handle = self.bodies[id];
            if has_changed && self.world.bodies[handle].is_sleeping() {
                self.world.bodies[handle].wake_up(true);
            }
            let body = &self.world.bodies[handle];
            if liquid.density == 0.0 || body.is_sleeping() || !body.is_enabled() {
                continue;
            }
            let own_density = self.world.colliders[body.colliders()[0]].density();
            let (ratio, gravity) =
                (liquid.density / own_density, self.world.gravity * body.gravity_scale());
            // Drag is computed from the speed at the end of the step, so that even a very light
            // body never overshoots.
            let pull = gravity * (1.0 - ratio) + liquid.momentum / own_density * DRAG;
            let kept = 1.0 / (1.0 + DRAG * ratio * TICK_SECONDS);
            let velocity = (body.linvel() + pull * TICK_SECONDS) * kept;
            let force = ((velocity - body.linvel()) / TICK_SECONDS - gravity) * body.mass();
            let body = &mut self.world.bodies[handle];
            body.add_force(force, false);
            body.set_angvel(body.angvel() * kept, false);
        }
    }
}
