//! What scripts hear of a step's contacts.

use super::{Owner, Physics, from_physics};
use crate::stage::ActorId;
use rapier2d::prelude::{Collider, CollisionEvent};
use tilewright::lua::mlua::AnyUserData;
use tilewright::prelude::{CellPos, Vec2};
use tilewright::rapier::ContactPhase;

/// A place on the surface of an actor's body or map.
#[derive(Clone)]
pub(crate) struct Spot {
    pub(crate) actor: AnyUserData,
    pub(crate) point: Vec2,
    /// Points out of that surface.
    pub(crate) normal: Vec2,
    pub(crate) cell: Option<CellPos>,
}

/// What the scripts of one actor hear of a contact.
pub(crate) struct Collision {
    pub(crate) receiver: ActorId,
    pub(crate) phase: ContactPhase,
    pub(crate) is_trigger: bool,
    pub(crate) other: Spot,
}

impl Collision {
    /// The contact for both of its actors. `spot` is on the first.
    fn both(
        first: ActorId,
        spot: Spot,
        second: &Owner,
        phase: ContactPhase,
        is_trigger: bool,
    ) -> [Collision; 2] {
        let mirrored = Spot { actor: second.handle.clone(), normal: -spot.normal, ..spot };
        [
            Collision { receiver: second.id, phase, is_trigger, other: spot },
            Collision { receiver: first, phase, is_trigger, other: mirrored },
        ]
    }
}

impl Physics {
    /// Those of the step that has just run.
    pub(super) fn collisions(&mut self) -> Vec<Collision> {
        let events: Vec<_> = self.events.try_iter().collect();
        let mut collisions = Vec::new();
        for (&id, map) in &mut self.maps {
            for contact in
                map.colliders.contacts(&events, &self.world.colliders, &self.world.narrow_phase)
            {
                let (Some(body), touch) = (self.owners.get(&contact.collider), contact.touch)
                else {
                    continue;
                };
                let spot = Spot {
                    actor: self.map_actors[&id].clone(),
                    point: touch.point,
                    normal: touch.normal,
                    cell: Some(touch.cell),
                };
                collisions.extend(Collision::both(
                    id,
                    spot,
                    body,
                    contact.phase,
                    contact.is_sensor || contact.is_trigger,
                ));
            }
        }
        collisions.extend(events.iter().filter_map(|&event| self.between_bodies(event)).flatten());
        collisions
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
        // Triggers and exits have no contact, and get the line between the two centres.
        let (point, normal) = touching.unwrap_or_else(|| {
            let (from, to) = (
                center(one).or(center(two)).unwrap_or_default(),
                center(two).or(center(one)).unwrap_or_default(),
            );
            (from.midpoint(to), (to - from).normalize_or_zero())
        });
        let spot = Spot {
            actor: first.handle.clone(),
            point: self.origin + from_physics(point),
            normal: from_physics(normal),
            cell: None,
        };
        let phase = if event.started() { ContactPhase::Enter } else { ContactPhase::Exit };
        Some(Collision::both(first.id, spot, second, phase, event.sensor()))
    }
}
