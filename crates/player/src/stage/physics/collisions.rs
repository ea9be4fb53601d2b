//! Turns the contacts of a step into the collisions that scripts are told about.

use super::sweeps::Crossing;
use super::{Owner, Physics, actor_of, from_physics};
use crate::stage::ActorId;
use rapier2d_f64::prelude::{Collider, CollisionEvent};
use std::collections::{BTreeMap, BTreeSet};
use tilewright::lua::mlua::AnyUserData;
use tilewright::prelude::{CellPos, Vec2};
use tilewright::rapier::double::ContactPhase;

/// A point on the surface of an actor's body or map.
#[derive(Clone)]
pub(crate) struct SurfacePoint {
    pub(crate) actor: AnyUserData,
    pub(crate) point: Vec2,
    /// The normal, which points out of that surface.
    pub(crate) normal: Vec2,
    pub(crate) cell: Option<CellPos>,
}

/// A contact, as it is reported to the scripts of one actor.
pub(crate) struct Collision {
    pub(crate) receiver: ActorId,
    pub(crate) phase: ContactPhase,
    pub(crate) is_trigger: bool,
    pub(crate) other: SurfacePoint,
}

impl Collision {
    /// Makes one collision for each of the two actors in a contact. `surface` is on the first
    /// actor.
    fn both(
        first: ActorId,
        surface: SurfacePoint,
        second: &Owner,
        phase: ContactPhase,
        is_trigger: bool,
    ) -> [Collision; 2] {
        let mirrored =
            SurfacePoint { actor: second.handle.clone(), normal: -surface.normal, ..surface };
        [
            Collision { receiver: second.id, phase, is_trigger, other: surface },
            Collision { receiver: first, phase, is_trigger, other: mirrored },
        ]
    }
}

/// Drops each sensor event that starts and at once stops. Rapier reports some of the sensors that a
/// fast body crosses that way, but without a position, so those come from the sweeps instead.
fn without_crossings(events: impl Iterator<Item = CollisionEvent>) -> Vec<CollisionEvent> {
    let mut kept = Vec::<CollisionEvent>::new();
    for event in events {
        let pair = |event: &CollisionEvent| (event.collider1(), event.collider2());
        let is_stop_of = |last: &mut CollisionEvent| {
            last.started() && event.stopped() && event.sensor() && pair(last) == pair(&event)
        };
        if kept.pop_if(is_stop_of).is_none() {
            kept.push(event);
        }
    }
    kept
}

impl Physics {
    /// Returns the collisions of the step that has just run.
    pub(super) fn collisions(&mut self, crossings: &[Crossing]) -> Vec<Collision> {
        let events = without_crossings(self.events.try_iter());
        let (mut of_maps, mut of_bodies) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for &event in &events {
            match self.map_in(event) {
                Some(id) => of_maps.entry(id).or_default().push(event),
                None => of_bodies.extend(self.between_bodies(event).into_iter().flatten()),
            }
        }
        let (mut collisions, mut crossed) = (Vec::new(), BTreeSet::new());
        for (id, events) in of_maps {
            self.collect_map_contacts(id, &events, &mut collisions);
        }
        collisions.append(&mut of_bodies);
        for &Crossing { mover, other, point, normal } in crossings {
            let id = actor_of(&self.world.colliders[other]);
            if let Some(map) = self.maps.get_mut(&id) {
                map.colliders.report_crossing(other, mover, point, &self.world.colliders);
                crossed.insert(id);
            } else if let (Some(first), Some(second)) =
                (self.owners.get(&other), self.owners.get(&mover))
            {
                let surface = SurfacePoint {
                    actor: first.handle.clone(),
                    point: from_physics(point),
                    normal: from_physics(normal),
                    cell: None,
                };
                let is_trigger = self.world.colliders[mover].is_sensor()
                    || self.world.colliders[other].is_sensor();
                for phase in [ContactPhase::Enter, ContactPhase::Exit] {
                    collisions.extend(Collision::both(
                        id,
                        surface.clone(),
                        second,
                        phase,
                        is_trigger,
                    ));
                }
            }
        }
        crossed.into_iter().for_each(|id| self.collect_map_contacts(id, &[], &mut collisions));
        collisions
    }

    /// The map that an event is about, if it is about one.
    fn map_in(&mut self, event: CollisionEvent) -> Option<ActorId> {
        let mut pair = [event.collider1(), event.collider2()];
        pair.sort_unstable_by_key(|collider| collider.into_raw_parts());
        if event.stopped() {
            return self.touched_maps.remove(&pair);
        }
        let mut actors = pair
            .into_iter()
            .filter_map(|collider| self.world.colliders.get(collider).map(actor_of));
        actors
            .find(|id| self.maps.contains_key(id))
            .inspect(|&id| _ = self.touched_maps.insert(pair, id))
    }

    fn collect_map_contacts(
        &mut self,
        id: ActorId,
        events: &[CollisionEvent],
        collisions: &mut Vec<Collision>,
    ) {
        if let Some(map) = self.maps.get_mut(&id) {
            for contact in
                map.colliders.contacts(events, &self.world.colliders, &self.world.narrow_phase)
            {
                let (Some(body), touch) = (self.owners.get(&contact.collider), contact.touch)
                else {
                    continue;
                };
                let surface = SurfacePoint {
                    actor: self.map_actors[&id].clone(),
                    point: touch.point,
                    normal: touch.normal,
                    cell: Some(touch.cell),
                };
                collisions.extend(Collision::both(
                    id,
                    surface,
                    body,
                    contact.phase,
                    contact.is_sensor || contact.is_trigger,
                ));
            }
        }
    }

    fn between_bodies(&self, event: CollisionEvent) -> Option<[Collision; 2]> {
        let (one, two) = (event.collider1(), event.collider2());
        let (first, second) = (self.owners.get(&one)?, self.owners.get(&two)?);
        let center = |collider| self.world.colliders.get(collider).map(Collider::translation);
        let touching =
            self.world.narrow_phase.contact_pair(one, two).filter(|_| event.started()).and_then(
                |pair| {
                    let (manifold, contact) = pair.find_deepest_contact()?;
                    let point =
                        self.world.colliders.get(pair.collider1)?.position() * contact.local_p1;
                    Some((
                        point,
                        if pair.collider1 == one {
                            manifold.data.normal
                        } else {
                            -manifold.data.normal
                        },
                    ))
                },
            );
        // Triggers and exits have no contact point. They get the midpoint of the two centres, and
        // the direction from one to the other.
        let (point, normal) = touching.unwrap_or_else(|| {
            let (from, to) = (
                center(one).or(center(two)).unwrap_or_default(),
                center(two).or(center(one)).unwrap_or_default(),
            );
            (from.midpoint(to), (to - from).normalize_or_zero())
        });
        let surface = SurfacePoint {
            actor: first.handle.clone(),
            point: from_physics(point),
            normal: from_physics(normal),
            cell: None,
        };
        let phase = if event.started() { ContactPhase::Enter } else { ContactPhase::Exit };
        Some(Collision::both(first.id, surface, second, phase, event.sensor()))
    }
}
