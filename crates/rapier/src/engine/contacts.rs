//! Rapier reports contacts for each chunk, so a body that crosses a seam ends one and starts
//! another. This counts them, and reports only a body's first and last. Each trigger cell is
//! counted on its own.

use super::MapColliders;
use super::rapier2d::prelude::{
    ColliderHandle, ColliderSet, CollisionEvent, NarrowPhase, Real, RigidBodyHandle, Vector,
};
use super::shapes::{Slot, from_physics};
use rustc_hash::FxHashMap;
use tilewright_contour::Contact;
use tilewright_grid::{CellPos, ChunkPos, Vec2};

/// Whether a contact began or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactPhase {
    /// The body touches the map, and did not before.
    Enter,
    /// The body no longer touches any part of the map.
    Exit,
}

/// A place on a map's surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The cell whose tile it is.
    pub cell: CellPos,
    /// The world position. Of a trigger it is the point nearest to the body's collider.
    pub point: Vec2,
    /// The unit normal, pointing out of the map. Of a trigger it points from the cell's centre.
    pub normal: Vec2,
}

/// A body began or ceased to touch a map, or one of its trigger cells. Its sensors are counted
/// apart from its other colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapContact {
    /// Whether it began or ended.
    pub phase: ContactPhase,
    /// The map's [`super::ColliderOptions::owner`].
    pub owner: u128,
    /// The body, if the collider has one. After an exit it may be gone.
    pub body: Option<RigidBodyHandle>,
    /// The body's collider that last began to touch.
    pub collider: ColliderHandle,
    /// Whether that is a sensor.
    pub is_sensor: bool,
    /// Whether it is a trigger cell that it touches.
    pub is_trigger: bool,
    /// Where that collider began to touch.
    pub touch: Touch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Guest {
    Body { body: RigidBodyHandle, is_sensor: bool },
    LoneCollider(ColliderHandle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Visitor {
    guest: Guest,
    trigger: Option<CellPos>,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    pairs: u32,
    announced: bool,
    contact: MapContact,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Contacts {
    /// By the map's collider and the other one, either of which may be gone by the time they part.
    pairs: FxHashMap<[ColliderHandle; 2], Visitor>,
    visits: FxHashMap<Visitor, Visit>,
    /// Those with an event in this step, in the events' order.
    affected: Vec<Visitor>,
    reports: Vec<MapContact>,
}

impl Contacts {
    fn start(&mut self, pair: [ColliderHandle; 2], contact: MapContact) {
        let MapContact { body, is_sensor, collider, .. } = contact;
        let guest =
            body.map_or(Guest::LoneCollider(collider), |body| Guest::Body { body, is_sensor });
        let visitor = Visitor { guest, trigger: contact.is_trigger.then_some(contact.touch.cell) };
        if self.pairs.insert(pair, visitor).is_none() {
            let visit =
                self.visits.entry(visitor).or_insert(Visit { pairs: 0, announced: false, contact });
            visit.pairs += 1;
            visit.contact = contact;
            self.affected.push(visitor);
        }
    }

    fn stop(&mut self, pair: [ColliderHandle; 2]) {
        if let Some(visitor) = self.pairs.remove(&pair) {
            self.visits.entry(visitor).and_modify(|visit| visit.pairs -= 1);
            self.affected.push(visitor);
        }
    }

    fn report(&mut self) -> &[MapContact] {
        self.reports.clear();
        for visitor in self.affected.drain(..) {
            let Some(visit) = self.visits.get_mut(&visitor) else { continue };
            // A fast sensor can come and go within one step, and then gets both reports.
            if !std::mem::replace(&mut visit.announced, true) {
                self.reports.push(visit.contact);
            }
            if visit.pairs == 0 {
                self.reports.push(MapContact { phase: ContactPhase::Exit, ..visit.contact });
                self.visits.remove(&visitor);
            }
        }
        &self.reports
    }
}

impl MapColliders {
    /// Turns all collision events of one step into one enter and one exit for each body. Call it
    /// right after every step. Events that do not concern this map are ignored.
    pub fn contacts(
        &mut self,
        events: &[CollisionEvent],
        colliders: &ColliderSet,
        narrow_phase: &NarrowPhase,
    ) -> &[MapContact] {
        for event in events {
            let (first, second) = (event.collider1(), event.collider2());
            for pair in [[first, second], [second, first]] {
                if event.stopped() {
                    self.contacts.stop(pair);
                } else if let Some(contact) = self.describe(pair, colliders, narrow_phase) {
                    self.contacts.start(pair, contact);
                }
            }
        }
        self.contacts.report()
    }

    /// Has the next [`MapColliders::contacts`] report that a collider went through one of the map's
    /// within one step, which rapier does not notice of a kinematic body. `point` is where they met,
    /// in the physics world.
    pub fn note_crossing(
        &mut self,
        ours: ColliderHandle,
        theirs: ColliderHandle,
        point: Vector,
        colliders: &ColliderSet,
    ) {
        let Some(own) = colliders.get(ours) else { return };
        let pair = [ours, theirs];
        if !self.contacts.pairs.contains_key(&pair)
            && let Some(contact) =
                self.entry(pair, colliders, point - own.translation(), Vector::ZERO)
        {
            self.contacts.start(pair, contact);
            self.contacts.stop(pair);
        }
    }

    fn describe(
        &self,
        [ours, theirs]: [ColliderHandle; 2],
        colliders: &ColliderSet,
        narrow_phase: &NarrowPhase,
    ) -> Option<MapContact> {
        self.slots.get(&ours)?;
        let (own, other) = (colliders.get(ours)?, colliders.get(theirs)?);
        // Contacts that a one-way tile has let through are still among the manifolds.
        let solved = narrow_phase.contact_pair(ours, theirs).and_then(|pair| {
            let held = pair.manifolds().iter().filter(|at| !at.data.solver_contacts.is_empty());
            let depths = held.filter_map(|at| Some((at.find_deepest_contact()?.dist, at)));
            Some((pair.collider1 == ours, depths.min_by(|a, b| a.0.total_cmp(&b.0))?.1))
        });
        let (local, normal) = match solved {
            Some((is_first, manifold)) => {
                // The middle of the contact, since its ends may lie on the lines between cells.
                let points = manifold
                    .points
                    .iter()
                    .map(|point| if is_first { point.local_p1 } else { point.local_p2 });
                let middle = points.sum::<Vector>() / manifold.points.len() as Real;
                (middle, if is_first { manifold.data.normal } else { -manifold.data.normal })
            }
            None => {
                let center = other.translation() - own.translation();
                (own.shape().project_local_point(center, own.is_sensor()).point, Vector::ZERO)
            }
        };
        self.entry([ours, theirs], colliders, local, normal)
    }

    /// The start of a contact at a point of our collider.
    fn entry(
        &self,
        [ours, theirs]: [ColliderHandle; 2],
        colliders: &ColliderSet,
        local: Vector,
        normal: Vector,
    ) -> Option<MapContact> {
        let &(chunk, slot) = self.slots.get(&ours)?;
        let (own, other) = (colliders.get(ours)?, colliders.get(theirs)?);
        Some(MapContact {
            phase: ContactPhase::Enter,
            owner: self.options.owner,
            body: other.parent(),
            collider: theirs,
            is_sensor: other.is_sensor(),
            is_trigger: own.is_sensor(),
            touch: self.touch_at(chunk, slot, from_physics(local), from_physics(normal)),
        })
    }

    /// Names the cell at a point of a chunk's collider. A zero normal is worked out from the map.
    fn touch_at(&self, chunk: ChunkPos, slot: Slot, local: Vec2, normal: Vec2) -> Touch {
        let (layout, origin) = (self.placement.layout, self.placement.map_origin);
        let point = origin + (layout.corner(chunk.origin()) + local);
        if let Slot::Trigger(cell) = slot {
            let out = point - origin - layout.center(cell);
            let normal = if out == Vec2::ZERO { Vec2::new(0.0, -1.0) } else { out / out.length() };
            return Touch { cell, point, normal };
        }
        match Contact::near(&self.solids, point, normal) {
            Some(near) if normal == Vec2::ZERO => {
                Touch { cell: near.cell, point, normal: near.normal }
            }
            Some(near) => Touch { cell: near.cell, point, normal },
            None => {
                Touch { cell: layout.cell_at(point - origin).unwrap_or_default(), point, normal }
            }
        }
    }
}
