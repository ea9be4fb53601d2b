//! Rapier reports contacts for each chunk, so a body that crosses a seam ends one and starts
//! another. The tracker counts them, and reports only a body's first and last. Each trigger cell is
//! counted on its own.

use super::rapier2d::prelude::{ColliderHandle, RigidBodyHandle};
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

/// A point of contact on a map's surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The cell of the tile that is touched.
    pub cell: CellPos,
    /// The world position of the contact. For a trigger it is the trigger's nearest point to the
    /// body's collider.
    pub point: Vec2,
    /// The unit normal, pointing out of the map. For a trigger it points away from the cell's
    /// centre.
    pub normal: Vec2,
}

/// Reports that a body began or stopped touching a map, or one of its trigger cells. A body's
/// sensors are reported separately from its other colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapContact {
    /// Whether the contact began or ended.
    pub phase: ContactPhase,
    /// The map's [`super::ColliderOptions::owner`].
    pub owner: u128,
    /// The body, if the collider has one. By the time of an exit it may have been removed.
    pub body: Option<RigidBodyHandle>,
    /// The body's collider that last began to touch.
    pub collider: ColliderHandle,
    /// Whether `collider` is a sensor.
    pub is_sensor: bool,
    /// Whether the body touches a trigger cell rather than a surface.
    pub is_trigger: bool,
    /// Where `collider` began to touch.
    pub touch: Touch,
}

/// What touches the map. A body's sensors count as one, and so do its other colliders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum OtherParty {
    Body { body: RigidBodyHandle, is_sensor: bool },
    LoneCollider(ColliderHandle),
}

/// Identifies one reported contact: what touches, and which trigger cell, if it touches one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ContactKey {
    other: OtherParty,
    trigger: Option<CellPos>,
}

/// A contact that has begun and has not been reported as ended.
#[derive(Clone, Copy, Debug)]
struct OpenContact {
    /// How many pairs of colliders keep the contact going.
    pairs: u32,
    announced: bool,
    contact: MapContact,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ContactTracker {
    /// The contact that each touching pair belongs to, by the map's collider and the other one.
    /// Either collider may have been removed by the time they part.
    pairs: FxHashMap<[ColliderHandle; 2], ContactKey>,
    open: FxHashMap<ContactKey, OpenContact>,
    /// The contacts that had an event in this step, in the order of the events.
    affected: Vec<ContactKey>,
    reports: Vec<MapContact>,
}

impl ContactTracker {
    pub(crate) fn is_touching(&self, pair: [ColliderHandle; 2]) -> bool {
        self.pairs.contains_key(&pair)
    }

    pub(crate) fn start(&mut self, pair: [ColliderHandle; 2], contact: MapContact) {
        let MapContact { body, is_sensor, collider, .. } = contact;
        let other = body.map_or(OtherParty::LoneCollider(collider), |body| OtherParty::Body {
            body,
            is_sensor,
        });
        let key = ContactKey { other, trigger: contact.is_trigger.then_some(contact.touch.cell) };
        if self.pairs.insert(pair, key).is_none() {
            let open =
                self.open.entry(key).or_insert(OpenContact { pairs: 0, announced: false, contact });
            open.pairs += 1;
            open.contact = contact;
            self.affected.push(key);
        }
    }

    pub(crate) fn stop(&mut self, pair: [ColliderHandle; 2]) {
        if let Some(key) = self.pairs.remove(&pair) {
            self.open.entry(key).and_modify(|open| open.pairs -= 1);
            self.affected.push(key);
        }
    }

    pub(crate) fn report(&mut self) -> &[MapContact] {
        self.reports.clear();
        for key in self.affected.drain(..) {
            let Some(open) = self.open.get_mut(&key) else { continue };
            // A fast sensor can come and go within one step, and then gets both reports.
            if !std::mem::replace(&mut open.announced, true) {
                self.reports.push(open.contact);
            }
            if open.pairs == 0 {
                self.reports.push(MapContact { phase: ContactPhase::Exit, ..open.contact });
                self.open.remove(&key);
            }
        }
        &self.reports
    }
}
