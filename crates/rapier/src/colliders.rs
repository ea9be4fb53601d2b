use crate::contacts::Contacts;
use crate::polyline::Surface;
use crate::solids::Solids;
use crate::{ColliderOptions, PhysicsSets};
use rapier2d::prelude::{ColliderHandle, RigidBodyBuilder, RigidBodyHandle, Vector};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use tilewright_grid::{CellPos, ChunkPos, Layout, Vec2};
use tilewright_store::Map;

#[derive(Clone, Copy, Debug)]
struct Handles {
    body: RigidBodyHandle,
    collider: ColliderHandle,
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
        let at = self.map_origin - self.physics_origin + self.layout.corner(cell);
        Vector::new(at.x as f32, at.y as f32)
    }

    pub(crate) fn to_world(self, physics: Vector) -> Vec2 {
        self.physics_origin + Vec2::new(physics.x.into(), physics.y.into())
    }
}

/// The bodies and colliders of one map in one physics world.
#[derive(Clone, Debug, Default)]
pub struct MapColliders {
    pub(crate) options: ColliderOptions,
    pub(crate) placement: Placement,
    pub(crate) solids: Solids,
    pub(crate) chunk_of: FxHashMap<ColliderHandle, ChunkPos>,
    pub(crate) contacts: Contacts,
    /// Ordered, since the order of changes to a physics world can reach its results.
    handles: BTreeMap<ChunkPos, Handles>,
    next_physics_origin: Vec2,
    stale: Vec<ChunkPos>,
    surface: Surface,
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

    /// Brings the colliders up to date with the map's committed state. After one commit the cost
    /// follows the edit; after several, or with another snapshot, it compares each chunk once.
    pub fn sync<'a>(&mut self, map: &Map, physics: impl Into<PhysicsSets<'a>>) {
        let physics = &mut physics.into();
        let placement = Placement {
            layout: map.layout(),
            map_origin: map.origin(),
            physics_origin: self.next_physics_origin,
            enabled: map.is_enabled(),
        };
        let before = std::mem::replace(&mut self.placement, placement);
        if placement != before {
            self.place_bodies(physics);
        }
        if placement.layout != before.layout {
            self.stale.extend(self.solids.chunks());
        }
        self.solids.catch_up(map, &mut self.stale);
        self.stale.sort_unstable();
        self.stale.dedup();
        while let Some(chunk) = self.stale.pop() {
            self.rebuild(chunk, physics);
        }
    }

    /// Takes the map's bodies out of the physics world. The next step's events still give the
    /// exits of what was touching them.
    pub fn clear<'a>(&mut self, physics: impl Into<PhysicsSets<'a>>) {
        let mut physics = physics.into();
        std::mem::take(&mut self.handles)
            .values()
            .for_each(|handles| physics.remove_body(handles.body));
        self.chunk_of.clear();
        self.solids = Solids::default();
    }

    /// Whether a collider is one of this map's.
    pub fn owns(&self, collider: ColliderHandle) -> bool {
        self.chunk_of.contains_key(&collider)
    }

    /// The collider of each chunk that has a surface, row by row.
    pub fn colliders(&self) -> impl Iterator<Item = (ChunkPos, ColliderHandle)> {
        self.handles.iter().map(|(&chunk, handles)| (chunk, handles.collider))
    }

    /// How many shapes it has built so far.
    pub fn shapes_built(&self) -> u64 {
        self.shapes_built
    }

    fn place_bodies(&self, physics: &mut PhysicsSets<'_>) {
        for (chunk, handles) in &self.handles {
            if let Some(body) = physics.bodies.get_mut(handles.body) {
                body.set_translation(self.placement.corner(chunk.origin()), false);
                body.set_enabled(self.placement.enabled);
            }
        }
        if self.placement.enabled {
            physics.bodies.propagate_modified_body_positions_to_colliders(physics.colliders);
            self.handles.values().for_each(|handles| physics.refresh_bounds(handles.collider));
        }
    }

    fn rebuild(&mut self, chunk: ChunkPos, physics: &mut PhysicsSets<'_>) {
        self.surface.trace(&self.solids.halo(chunk), self.placement.layout.cell_size() as f32);
        if self.surface.is_empty() {
            // An empty polyline has no bounds, so a buried chunk has no body at all.
            if let Some(Handles { body, collider }) = self.handles.remove(&chunk) {
                self.chunk_of.remove(&collider);
                physics.remove_body(body);
            }
            return;
        }
        let existing = self.handles.get(&chunk).map(|handles| handles.collider);
        let collider = match existing.filter(|&handle| physics.colliders.contains(handle)) {
            // A new shape wakes what sleeps on the chunk, so only a real change gets one.
            Some(handle) if self.surface.is_same_as(physics.colliders[handle].shape()) => return,
            // Removing and inserting would end and begin every contact.
            Some(handle) => {
                physics.colliders[handle].set_shape(self.surface.to_shape());
                handle
            }
            None => self.insert(chunk, physics),
        };
        self.shapes_built += 1;
        if self.placement.enabled {
            physics.refresh_bounds(collider);
        }
    }

    fn insert(&mut self, chunk: ChunkPos, physics: &mut PhysicsSets<'_>) -> ColliderHandle {
        let body = RigidBodyBuilder::fixed()
            .translation(self.placement.corner(chunk.origin()))
            .enabled(self.placement.enabled)
            .user_data(self.options.owner);
        let body = physics.bodies.insert(body);
        let collider = self.options.collider(self.surface.to_shape());
        let collider = physics.colliders.insert_with_parent(collider, body, physics.bodies);
        self.handles.insert(chunk, Handles { body, collider });
        self.chunk_of.insert(collider, chunk);
        collider
    }
}
