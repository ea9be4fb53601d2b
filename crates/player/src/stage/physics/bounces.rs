//! Keeps bounces from making energy.
//!
//! Rapier gives speed back at each point of a contact in turn, which spins a body up, and it leaves a
//! fast body a whole step's gravity even if a wall has cut that step short.

use super::sweeps::{Starts, index_of};
use rapier2d_f64::prelude::*;

/// In units a second. Springs and moving bodies add speed, but not past this.
const MAX_DRIVEN_SPEED: f64 = 400.0;

/// One body's books for a step.
#[derive(Clone, Copy, Default)]
struct Account {
    /// A body that it touches, itself or through others. Following these ends at the one that keeps
    /// the books of the whole group.
    keeper: usize,
    mass: f64,
    energy: f64,
    /// The energy that it began with, and the work that forces have done on it.
    allowed: f64,
    has_bounced: bool,
    is_touching: bool,
    /// The speed up to which something may drive it.
    driven: f64,
}

#[derive(Default)]
pub(super) struct Bounces {
    /// By the index of a body's handle, as is `unearned`.
    accounts: Vec<Account>,
    /// The energy that each body gained in the last step, while it touched nothing.
    unearned: Vec<f64>,
}

impl Bounces {
    /// Slows each group of touching bodies that has bounced to the energy that it may have.
    pub(super) fn take_back_gains(&mut self, world: &mut PhysicsWorld, starts: &Starts) {
        self.open_accounts(world, starts);
        self.join_touching(world);
        for (index, unearned) in self.unearned.iter_mut().enumerate() {
            let Account { energy, allowed, is_touching, .. } = self.accounts[index];
            self.accounts[index].allowed -= *unearned;
            *unearned = if is_touching { 0.0 } else { (energy - allowed).max(0.0) };
        }
        if !self.accounts.iter().any(|account| account.has_bounced) {
            return;
        }
        for index in 0..self.accounts.len() {
            let (keeper, own) = (self.keeper_of(index), self.accounts[index]);
            if keeper != index {
                let all = &mut self.accounts[keeper];
                (all.mass, all.energy, all.allowed) =
                    (all.mass + own.mass, all.energy + own.energy, all.allowed + own.allowed);
                (all.has_bounced, all.driven) =
                    (all.has_bounced || own.has_bounced, all.driven.max(own.driven));
            }
        }
        for start in starts.iter() {
            let keeper = self.keeper_of(index_of(start.body));
            let all = self.accounts[keeper];
            let allowed = all.allowed.max(all.mass * all.driven * all.driven / 2.0);
            if all.has_bounced && all.energy > allowed {
                let body = &mut world.bodies[start.body];
                body.set_vels(*body.vels() * (allowed / all.energy).sqrt(), false);
            }
        }
    }

    fn open_accounts(&mut self, world: &PhysicsWorld, starts: &Starts) {
        let count = starts.iter().last().map_or(0, |start| index_of(start.body) + 1);
        self.unearned.resize(count, 0.0);
        self.accounts.clear();
        self.accounts.extend((0..count).map(|keeper| Account { keeper, ..Account::default() }));
        for start in starts.iter().filter(|start| world.bodies[start.body].is_dynamic()) {
            let (body, account) =
                (&world.bodies[start.body], &mut self.accounts[index_of(start.body)]);
            let force = world.gravity * body.gravity_scale() * body.mass() + body.user_force();
            (account.mass, account.energy) = (body.mass(), body.kinetic_energy());
            account.allowed = start.energy + force.dot(body.translation() - start.position);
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
            // What a wall throws back may have three times the wall's speed.
            let by_drivers =
                drivers.map(|body| (3.0 * body.linvel().length()).max(MAX_DRIVEN_SPEED));
            let driven =
                by_drivers.fold(if bounciness > 1.0 { MAX_DRIVEN_SPEED } else { 0.0 }, f64::max);
            let mut keepers = [None; 2];
            for (keeper, index) in keepers
                .iter_mut()
                .zip(bodies().filter(|&body| world.bodies[body].is_dynamic()).map(index_of))
            {
                let account = &mut self.accounts[index];
                account.is_touching = true;
                (account.has_bounced, account.driven) =
                    (account.has_bounced || bounciness > 0.0, account.driven.max(driven));
                *keeper = Some(self.keeper_of(index));
            }
            if let [Some(first), Some(second)] = keepers {
                self.accounts[first].keeper = second;
            }
        }
    }

    fn keeper_of(&mut self, mut index: usize) -> usize {
        while self.accounts[index].keeper != index {
            self.accounts[index].keeper = self.accounts[self.accounts[index].keeper].keeper;
            index = self.accounts[index].keeper;
        }
        index
    }
}
