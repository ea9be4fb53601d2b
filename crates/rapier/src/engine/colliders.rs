use super::ColliderOptions;
use super::collider_key::ColliderKey;
use super::contact_tracker::ContactTracker;
use super::drop_through::DropThrough;
use super::held_bodies::HeldBodies;
use super::placement::Placement;
use super::rapier2d::prelude::{ColliderHandle, RigidBodyHandle, Vector};
use super::shapes::Tracer;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use tilewright_grid::{ChunkPos, Vec2};
use tilewright_store::Stamp;
use tilewright_surface::MapSurface;

/// The fixed body of one chunk, and its colliders.
#[derive(Clone, Debug)]
pub(crate) struct Handles {
    pub(crate) body: RigidBodyHandle,
    /// The colliders, sorted by their keys.
    pub(crate) colliders: Vec<(ColliderKey, ColliderHandle)>,
}

impl Handles {
    pub(crate) fn all(&self) -> impl Iterator<Item = ColliderHandle> {
        self.colliders.iter().map(|&(_, collider)| collider)
    }

    pub(crate) fn find(&self, key: ColliderKey) -> Option<ColliderHandle> {
        let place = self.colliders.binary_search_by_key(&key, |&(key, _)| key);
        place.ok().map(|place| self.colliders[place].1)
    }
}

/// The bodies and colliders of one map in one physics world.
///
/// Call [`MapColliders::clear`] before you drop it, or its bodies stay in your world.
#[derive(Clone, Debug, Default)]
pub struct MapColliders {
    pub(crate) options: ColliderOptions,
    pub(crate) placement: Placement,
    pub(crate) surface: MapSurface,
    pub(crate) collider_keys: FxHashMap<ColliderHandle, (ChunkPos, ColliderKey)>,
    pub(crate) drops: Vec<DropThrough>,
    pub(crate) contacts: ContactTracker,
    pub(crate) held_bodies: HeldBodies,
    /// The stamp that the map had when buried bodies were last looked for.
    pub(crate) burials_checked_at: Option<Stamp>,
    /// The bodies to check for burial. Between syncs it is empty, and only keeps its allocation.
    pub(crate) burial_candidates: Vec<RigidBodyHandle>,
    /// The direction of gravity. `None` means the default, which is toward larger y.
    pub(crate) gravity: Option<Vector>,
    /// The body and the colliders of each chunk. The map is ordered, since the order of changes to
    /// a physics world can affect its results.
    pub(crate) handles: BTreeMap<ChunkPos, Handles>,
    pub(crate) next_physics_origin: Vec2,
    pub(crate) leaves_bodies_alone: bool,
    /// The chunks whose colliders this sync has to rebuild.
    pub(crate) stale: Vec<ChunkPos>,
    pub(crate) tracer: Tracer,
    /// The colliders of the chunk that is being rebuilt.
    pub(crate) kept: Vec<(ColliderKey, ColliderHandle)>,
    pub(crate) shapes_built: u64,
}

impl MapColliders {
    /// Creates an empty set of colliders. The first [`MapColliders::sync`] builds them.
    pub fn new(options: ColliderOptions) -> Self {
        Self { options, surface: MapSurface::new(options.frontier_is_wall), ..Self::default() }
    }

    /// Sets the world position that the physics world's (0, 0) stands for, from the next sync on.
    /// Far from the world's origin, keep it near the action and move your own bodies to match.
    pub fn set_physics_origin(&mut self, origin: Vec2) {
        self.next_physics_origin = origin;
    }

    /// Sets the direction of gravity, which is toward larger y by default. It decides what stands
    /// on the map. A moving map carries the bodies that stand on it, and with zero gravity no body
    /// does.
    pub fn set_gravity(&mut self, gravity: Vector) {
        self.gravity = Some(gravity);
    }

    /// Sets whether [`MapColliders::sync`] may carry, push and hold bodies, as it does by default.
    pub fn set_moves_bodies(&mut self, moves_bodies: bool) {
        self.leaves_bodies_alone = !moves_bodies;
    }

    /// Whether a collider is one of this map's.
    pub fn owns(&self, collider: ColliderHandle) -> bool {
        self.collider_keys.contains_key(&collider)
    }

    /// Lists the colliders with their chunks, row by row. A chunk of plain solid cells has at most
    /// one.
    pub fn colliders(&self) -> impl Iterator<Item = (ChunkPos, ColliderHandle)> {
        let of = |(&chunk, handles)| Handles::all(handles).map(move |collider| (chunk, collider));
        self.handles.iter().flat_map(of)
    }

    /// How many collider shapes have been built so far.
    pub fn shapes_built(&self) -> u64 {
        self.shapes_built
    }
}
