//! Rapier reports contacts for each chunk, so a body that crosses a seam ends one and starts
//! another. This counts them, and reports only a body's first and last.

use crate::MapColliders;
use rapier2d::prelude::{
    ColliderHandle, ColliderSet, CollisionEvent, NarrowPhase, RigidBodyHandle, Vector,
};
use rustc_hash::FxHashMap;
use tilewright_grid::{CellPos, Vec2};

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
    /// The solid cell.
    pub cell: CellPos,
    /// The world position.
    pub point: Vec2,
    /// The unit normal, pointing out of the map.
    pub normal: Vec2,
}

/// A body began or ceased to touch a map. Its sensors are counted apart from its other colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapContact {
    /// Whether it began or ended.
    pub phase: ContactPhase,
    /// The map's [`crate::ColliderOptions::owner`].
    pub owner: u128,
    /// The body, if the collider has one. After an exit it may be gone.
    pub body: Option<RigidBodyHandle>,
    /// The body's collider that last began to touch.
    pub collider: ColliderHandle,
    /// Whether that is a sensor.
    pub is_sensor: bool,
    /// Where that collider began to touch.
    pub touch: Touch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Visitor {
    Body { body: RigidBodyHandle, is_sensor: bool },
    LoneCollider(ColliderHandle),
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
        let visitor =
            body.map_or(Visitor::LoneCollider(collider), |body| Visitor::Body { body, is_sensor });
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

    fn describe(
        &self,
        [ours, theirs]: [ColliderHandle; 2],
        colliders: &ColliderSet,
        narrow_phase: &NarrowPhase,
    ) -> Option<MapContact> {
        let (chunk, other) =
            (colliders.get(ours).filter(|_| self.owns(ours))?, colliders.get(theirs)?);
        let pair = narrow_phase.contact_pair(ours, theirs);
        let (point, normal) = match pair
            .and_then(|pair| Some((pair.collider1 == ours, pair.find_deepest_contact()?.0)))
        {
            Some((is_first, manifold)) => {
                // The middle of the contact, since its ends may lie on the lines between cells.
                let points = manifold
                    .points
                    .iter()
                    .map(|point| if is_first { point.local_p1 } else { point.local_p2 });
                let middle =
                    chunk.translation() + points.sum::<Vector>() / manifold.points.len() as f32;
                (middle, if is_first { manifold.data.normal } else { -manifold.data.normal })
            }
            None => (
                chunk.shape().project_point(chunk.position(), other.translation(), false).point,
                Vector::ZERO,
            ),
        };
        Some(MapContact {
            phase: ContactPhase::Enter,
            owner: self.options.owner,
            body: other.parent(),
            collider: theirs,
            is_sensor: other.is_sensor(),
            touch: self.touch_at(point, normal),
        })
    }

    /// Names the solid cell behind a point of the surface. A zero normal is worked out from the cell.
    fn touch_at(&self, point: Vector, normal: Vector) -> Touch {
        let (place, normal) = (self.placement, Vec2::new(normal.x.into(), normal.y.into()));
        let point = place.to_world(point);
        let behind = point - place.map_origin - normal * (place.layout.cell_size() / 4.0);
        let near = place.layout.cell_at(behind).unwrap_or_default();
        let distance = |cell: &CellPos| (place.layout.center(*cell) - behind).length();
        let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| near.offset(dx, dy)));
        let solid = around.filter(|&cell| self.solids.contains(cell));
        let cell = solid.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(near);
        let normal = match behind - place.layout.center(cell) {
            _ if normal != Vec2::ZERO => normal,
            out if out.x.abs() > out.y.abs() => Vec2::new(out.x.signum(), 0.0),
            out => Vec2::new(0.0, out.y.signum()),
        };
        Touch { cell, point, normal }
    }
}
