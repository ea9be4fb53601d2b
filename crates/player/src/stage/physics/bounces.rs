//! Keeps bounces from adding energy.
//!
//! Rapier applies restitution at each point of a contact in turn, which makes a body spin faster.
//! It also gives a fast body a whole step's gravity, even if a wall has cut that step short.

use super::sweeps::{StepStarts, index_of};
use rapier2d_f64::prelude::*;

/// The speed, in units a second, up to which kinematic bodies and a bounciness above 1 may
/// accelerate a body.
const MAX_DRIVEN_SPEED: f64 = 400.0;

/// The energy that one body has after a step, and the energy that it may have.
#[derive(Clone, Copy, Default)]
struct EnergyBudget {
    /// The body's parent in a union-find forest of touching bodies. The root of each tree holds the
    /// totals of its group.
    parent: usize,
    mass: f64,
    energy: f64,
    /// The energy that the body began with, plus the work that forces have done on it.
    allowed: f64,
    has_bounced: bool,
    is_touching: bool,
    /// The speed that the body may reach whatever its energy, since something is driving it.
    driven_speed: f64,
}

#[derive(Default)]
pub(super) struct Bounces {
    /// The budget of each body. This list and `free_flight_gains` go by the index of the body's
    /// handle.
    budgets: Vec<EnergyBudget>,
    /// The energy that each body gained in the last step, while it touched nothing.
    free_flight_gains: Vec<f64>,
}

impl Bounces {
    /// Slows each group of touching bodies that has bounced to the energy that it may have.
    pub(super) fn remove_gained_energy(&mut self, world: &mut PhysicsWorld, starts: &StepStarts) {
        self.reset_budgets(world, starts);
        self.join_touching(world);
        for (index, gain) in self.free_flight_gains.iter_mut().enumerate() {
            let EnergyBudget { energy, allowed, is_touching, .. } = self.budgets[index];
            self.budgets[index].allowed -= *gain;
            *gain = if is_touching { 0.0 } else { (energy - allowed).max(0.0) };
        }
        if !self.budgets.iter().any(|budget| budget.has_bounced) {
            return;
        }
        for index in 0..self.budgets.len() {
            let (root, own) = (self.root_of(index), self.budgets[index]);
            if root != index {
                let group = &mut self.budgets[root];
                (group.mass, group.energy, group.allowed) =
                    (group.mass + own.mass, group.energy + own.energy, group.allowed + own.allowed);
                (group.has_bounced, group.driven_speed) = (
                    group.has_bounced || own.has_bounced,
                    group.driven_speed.max(own.driven_speed),
                );
            }
        }
        for start in starts.iter() {
            let root = self.root_of(index_of(start.body));
            let group = self.budgets[root];
            let allowed =
                group.allowed.max(group.mass * group.driven_speed * group.driven_speed / 2.0);
            if group.has_bounced && group.energy > allowed {
                let body = &mut world.bodies[start.body];
                body.set_vels(*body.vels() * (allowed / group.energy).sqrt(), false);
            }
        }
    }

    fn reset_budgets(&mut self, world: &PhysicsWorld, starts: &StepStarts) {
        let count = starts.iter().last().map_or(0, |start| index_of(start.body) + 1);
        self.free_flight_gains.resize(count, 0.0);
        self.budgets.clear();
        self.budgets
            .extend((0..count).map(|parent| EnergyBudget { parent, ..EnergyBudget::default() }));
        for start in starts.iter().filter(|start| world.bodies[start.body].is_dynamic()) {
            let (body, budget) =
                (&world.bodies[start.body], &mut self.budgets[index_of(start.body)]);
            let force = world.gravity * body.gravity_scale() * body.mass() + body.user_force();
            (budget.mass, budget.energy) = (body.mass(), body.kinetic_energy());
            budget.allowed = start.energy + force.dot(body.translation() - start.position);
        }
    }

    fn join_touching(&mut self, world: &PhysicsWorld) {
        for pair in world.contact_pairs().filter(|pair| pair.has_any_active_contact()) {
            let colliders = [pair.collider1, pair.collider2].map(|handle| &world.colliders[handle]);
            let bodies = || {
                colliders
                    .iter()
                    .filter_map(|collider| collider.parent())
                    .filter(|&body| world.bodies[body].is_enabled())
            };
            let bounciness = colliders[0].restitution().max(colliders[1].restitution());
            let drivers = bodies()
                .map(|body| &world.bodies[body])
                .filter(|body| body.is_kinematic() && body.is_moving());
            // A body that bounces off a moving wall may leave at three times the wall's speed.
            let by_drivers =
                drivers.map(|body| (3.0 * body.linvel().length()).max(MAX_DRIVEN_SPEED));
            let driven_speed =
                by_drivers.fold(if bounciness > 1.0 { MAX_DRIVEN_SPEED } else { 0.0 }, f64::max);
            let mut roots = [None; 2];
            for (root, index) in roots
                .iter_mut()
                .zip(bodies().filter(|&body| world.bodies[body].is_dynamic()).map(index_of))
            {
                let budget = &mut self.budgets[index];
                budget.is_touching = true;
                (budget.has_bounced, budget.driven_speed) =
                    (budget.has_bounced || bounciness > 0.0, budget.driven_speed.max(driven_speed));
                *root = Some(self.root_of(index));
            }
            if let [Some(first), Some(second)] = roots {
                self.budgets[first].parent = second;
            }
        }
    }

    fn root_of(&mut self, mut index: usize) -> usize {
        while self.budgets[index].parent != index {
            self.budgets[index].parent = self.budgets[self.budgets[index].parent].parent;
            index = self.budgets[index].parent;
        }
        index
    }
}
