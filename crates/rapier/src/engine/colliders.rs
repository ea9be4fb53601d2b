use super::burial::Burials;
use super::contacts::Contacts;
use super::platforms::Fall;
use super::rapier2d::prelude::{ColliderHandle, RigidBodyBuilder, RigidBodyHandle, Vector};
use super::shapes::{Built, Geometry, Slot, Tracer, build_ahead, from_physics, to_physics};
use super::{AsPhysicsSets, ColliderOptions, PhysicsSets};
use crate::solids::Solids;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use tilewright_grid::{CellPos, ChunkPos, Layout, Vec2};
use tilewright_store::Map;

#[derive(Clone, Debug)]
struct Handles {
    body: RigidBodyHandle,
    /// In the order of their slots.
    colliders: Vec<(Slot, ColliderHandle)>,
}

impl Handles {
    fn all(&self) -> impl Iterator<Item = ColliderHandle> {
        self.colliders.iter().map(|&(_, collider)| collider)
    }

    fn find(&self, slot: Slot) -> Option<ColliderHandle> {
        let place = self.colliders.binary_search_by_key(&slot, |&(slot, _)| slot);
        place.ok().map(|place| self.colliders[place].1)
    }
}

/// Where a map lies in the world and in the physics world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placement {
    pub(crate) layout: Layout,
    pub(crate) map_origin: Vec2,
    pub(crate) physics_origin: Vec2,
    pub(crate) enabled: bool,
}

impl Placement {
    /// The physics position of a cell's top-left corner.
    pub(crate) fn corner(&self, cell: CellPos) -> Vector {
        to_physics(self.map_origin - self.physics_origin + self.layout.corner(cell))
    }

    pub(crate) fn to_world(self, physics: Vector) -> Vec2 {
        self.physics_origin + from_physics(physics)
    }
}

/// The bodies and colliders of one map in one physics world.
///
/// Call [`MapColliders::clear`] before you drop it, or its bodies stay in your world.
#[derive(Clone, Debug, Default)]
pub struct MapColliders {
    pub(crate) options: ColliderOptions,
    pub(crate) placement: Placement,
    pub(crate) solids: Solids,
    pub(crate) slots: FxHashMap<ColliderHandle, (ChunkPos, Slot)>,
    pub(crate) falls: Vec<Fall>,
    pub(crate) contacts: Contacts,
    pub(crate) burials: Burials,
    /// `None` for the usual, which is toward larger y.
    pub(crate) gravity: Option<Vector>,
    /// Ordered, since the order of changes to a physics world can reach its results.
    handles: BTreeMap<ChunkPos, Handles>,
    next_physics_origin: Vec2,
    leaves_bodies_alone: bool,
    stale: Vec<ChunkPos>,
    tracer: Tracer,
    /// The colliders of the chunk that is being rebuilt.
    kept: Vec<(Slot, ColliderHandle)>,
    shapes_built: u64,
}

impl MapColliders {
    /// No colliders yet; the first [`MapColliders::sync`] builds them.
    pub fn new(options: ColliderOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Says which world position the physics world's (0, 0) stands for, from the next sync on.
    /// Far from the world's origin, keep it near the action and move your own bodies to match.
    pub fn set_physics_origin(&mut self, origin: Vec2) {
        self.next_physics_origin = origin;
    }

    /// Says which way things fall, if that is not toward larger y. A map that moves carries what
    /// stands on it, and without gravity nothing does.
    pub fn set_gravity(&mut self, gravity: Vector) {
        self.gravity = Some(gravity);
    }

    /// Says whether [`MapColliders::sync`] may carry, push and hold bodies, as it does by default.
    pub fn set_moves_bodies(&mut self, moves_bodies: bool) {
        self.leaves_bodies_alone = !moves_bodies;
    }

    /// Brings the colliders up to date with the map's committed state. The cost follows the edits
    /// since the last sync, and the bodies that are awake. Given a clone of the last map, it
    /// compares each chunk once.
    ///
    /// If the map has moved by up to 16 cells, it takes along the dynamic bodies that stand on it and
    /// pushes those in its way. A body that is partly in solid is pushed out. One that is wholly inside, or has no
    /// way out, has its axes locked until it is free.
    pub fn sync(&mut self, map: &Map, physics: &mut impl AsPhysicsSets) {
        let physics = &mut physics.as_sets();
        let placement = Placement {
            layout: map.layout(),
            map_origin: map.origin(),
            physics_origin: self.next_physics_origin,
            enabled: map.is_enabled(),
        };
        let moved = placement.map_origin - self.placement.map_origin;
        if moved != Vec2::ZERO
            && !placement.layout.is_jump(moved)
            && !self.leaves_bodies_alone
            && self.placement.enabled
            && placement.enabled
            && placement.layout == self.placement.layout
        {
            self.place(Placement { map_origin: self.placement.map_origin, ..placement }, physics);
            self.take_along(moved, physics);
        }
        self.place(placement, physics);
        self.follow_falls(physics.bodies);
        if self.solids.is_redefined(map) {
            self.solids = Solids::new(map, self.options.frontier_is_wall);
            self.stale.extend(self.handles.keys());
        }
        self.solids.catch_up(map, &mut self.stale);
        self.stale.sort_unstable();
        self.stale.dedup();
        let first_sync = self.handles.is_empty().then_some(&self.stale);
        let built = first_sync.and_then(|all| build_ahead(&self.solids, all, &self.options));
        let mut built = built.unwrap_or_default();
        while let Some(chunk) = self.stale.pop() {
            self.rebuild(chunk, built.pop(), physics);
        }
        if self.leaves_bodies_alone {
            self.burials.release_all(physics.bodies);
        } else {
            self.tend_buried(map, physics);
        }
    }

    /// Takes the map's bodies out of the physics world. The next step's events still give the
    /// exits of what was touching them.
    pub fn clear(&mut self, physics: &mut impl AsPhysicsSets) {
        let mut physics = physics.as_sets();
        std::mem::take(&mut self.handles)
            .values()
            .for_each(|handles| physics.remove_body(handles.body));
        self.slots.clear();
        self.burials.release_all(physics.bodies);
        self.solids = Solids::default();
    }

    /// Whether a collider is one of this map's.
    pub fn owns(&self, collider: ColliderHandle) -> bool {
        self.slots.contains_key(&collider)
    }

    /// The colliders with their chunks, row by row. A chunk of plain cells has at most one.
    pub fn colliders(&self) -> impl Iterator<Item = (ChunkPos, ColliderHandle)> {
        let of = |(&chunk, handles)| Handles::all(handles).map(move |collider| (chunk, collider));
        self.handles.iter().flat_map(of)
    }

    /// How many shapes it has built so far.
    pub fn shapes_built(&self) -> u64 {
        self.shapes_built
    }

    fn place(&mut self, placement: Placement, physics: &mut PhysicsSets<'_>) {
        if std::mem::replace(&mut self.placement, placement) == placement {
            return;
        }
        for (chunk, handles) in &self.handles {
            if let Some(body) = physics.bodies.get_mut(handles.body) {
                body.set_translation(self.placement.corner(chunk.origin()), false);
                body.set_enabled(self.placement.enabled);
            }
            // A collider that joins a body that is switched off is not switched off with it.
            for collider in handles.all() {
                if let Some(collider) = physics.colliders.get_mut(collider) {
                    collider.set_enabled(self.placement.enabled);
                    // Rapier would do this at the next step, or now for every body that has moved.
                    collider.set_translation(self.placement.corner(chunk.origin()));
                }
            }
        }
        if self.placement.enabled {
            self.colliders().for_each(|(_, collider)| physics.refresh_bounds(collider));
        }
    }

    fn rebuild(&mut self, chunk: ChunkPos, built: Option<Built>, physics: &mut PhysicsSets<'_>) {
        let Self { options, placement, slots, handles, kept, shapes_built, .. } = self;
        let old = handles.get(&chunk);
        let mut body = old.map(|old| old.body).filter(|&body| physics.bodies.contains(body));
        let mut place = |slot, geometry: &dyn Geometry| {
            // An empty polyline has no bounds, so a buried chunk has no collider and no body.
            if geometry.is_empty() {
                return;
            }
            let collider = match old
                .and_then(|old| old.find(slot))
                .filter(|&at| physics.colliders.contains(at))
            {
                // A new shape wakes what sleeps on the chunk, so only a real change gets one.
                Some(collider) if geometry.is_same_as(physics.colliders[collider].shape()) => {
                    return kept.push((slot, collider));
                }
                // Removing and inserting would end and begin every contact.
                Some(collider) => {
                    physics.colliders[collider].set_shape(geometry.to_shape());
                    collider
                }
                None => {
                    let fixed = RigidBodyBuilder::fixed()
                        .translation(placement.corner(chunk.origin()))
                        .enabled(placement.enabled)
                        .user_data(options.owner);
                    let body = *body.get_or_insert_with(|| physics.bodies.insert(fixed));
                    let new =
                        options.collider(slot, geometry.to_shape()).enabled(placement.enabled);
                    let collider = physics.colliders.insert_with_parent(new, body, physics.bodies);
                    slots.insert(collider, (chunk, slot));
                    collider
                }
            };
            kept.push((slot, collider));
            *shapes_built += 1;
            if placement.enabled {
                physics.refresh_bounds(collider);
            }
        };
        match built {
            Some(shapes) => shapes.iter().for_each(|(slot, shape)| place(*slot, shape)),
            None => self.tracer.trace(&self.solids, chunk, options, place),
        }
        self.keep_only(chunk, body, physics);
    }

    /// Gives a chunk the colliders in `kept`, and removes its others.
    fn keep_only(
        &mut self,
        chunk: ChunkPos,
        body: Option<RigidBodyHandle>,
        physics: &mut PhysicsSets<'_>,
    ) {
        let Some(body) = body.or_else(|| Some(self.handles.get(&chunk)?.body)) else { return };
        let handles = self.handles.entry(chunk).or_insert(Handles { body, colliders: Vec::new() });
        handles.body = body;
        std::mem::swap(&mut handles.colliders, &mut self.kept);
        for (slot, collider) in self.kept.drain(..) {
            if handles.find(slot) != Some(collider) {
                self.slots.remove(&collider);
                physics.remove_collider(collider);
            }
        }
        if handles.colliders.is_empty() {
            self.handles.remove(&chunk);
            physics.remove_body(body);
        }
    }
}
