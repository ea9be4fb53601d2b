//! The physics world, and which actor each thing in it belongs to.

mod bounces;
mod broad_phase;
mod buoyancy;
mod collisions;
mod convert;
mod poses;
mod queries;
mod sweeps;

pub(crate) use collisions::{Collision, SurfacePoint};
pub(crate) use convert::{from_physics, to_physics};

use super::{ActorId, Pose, TICK_SECONDS};
use crate::project::components::{BodySpec, BodyType, ColliderType, TilemapSpec};
use rapier2d_f64::prelude::*;
use std::collections::{BTreeMap, HashMap};
use std::sync::mpsc;
use tilewright::grid;
use tilewright::lua::mlua::AnyUserData;
use tilewright::prelude::Map;
use tilewright::rapier::double::{ColliderOptions, MapColliders};

const GRAVITY: Vector = Vector::new(0.0, 9.8);
/// The speed, in units a second, below which a body without friction counts as jittering and not as
/// sliding.
const MIN_SLIDE_SPEED: f64 = 0.001;

/// The actor that owns a collider. Its Lua handle is kept after the actor is removed, for the exit
/// callbacks of its last contacts.
#[derive(Clone)]
struct Owner {
    id: ActorId,
    handle: AnyUserData,
}

struct MapEntry {
    colliders: MapColliders,
    is_removed: bool,
}

/// Returns the actor that a collider belongs to, which is stored in its user data.
fn actor_of(collider: &Collider) -> ActorId {
    ActorId(collider.user_data as u64)
}

/// Passes each contact to the hooks of the map that it involves, which handle that map's one-way
/// tiles.
struct OneWayHooks<'a>(&'a BTreeMap<ActorId, MapEntry>);

impl OneWayHooks<'_> {
    fn map_of(&self, pair: [ColliderHandle; 2], colliders: &ColliderSet) -> Option<&MapColliders> {
        pair.into_iter()
            .find_map(|collider| Some(&self.0.get(&actor_of(&colliders[collider]))?.colliders))
    }
}

impl PhysicsHooks for OneWayHooks<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let map = self.map_of([pair.collider1, pair.collider2], pair.colliders);
        map.map_or(Some(SolverFlags::default()), |map| map.filter_contact_pair(pair))
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext<'_>) {
        if let Some(map) = self.map_of([pair.collider1, pair.collider2], pair.colliders) {
            map.modify_solver_contacts(pair);
        }
    }
}

pub(crate) struct Physics {
    pub(crate) world: PhysicsWorld,
    maps: BTreeMap<ActorId, MapEntry>,
    /// The Lua handles of the maps' actors. They cannot be in `maps`, since physics hooks must be
    /// `Sync` and Lua values are not.
    map_actors: BTreeMap<ActorId, AnyUserData>,
    bodies: BTreeMap<ActorId, RigidBodyHandle>,
    /// The state of the movable bodies at the start of the current step.
    starts: sweeps::StepStarts,
    bounces: bounces::Bounces,
    floaters: buoyancy::Floaters,
    /// The map in each pair of touching colliders. It is recorded when they touch, since the map's
    /// collider may be gone when they part.
    touched_maps: HashMap<[ColliderHandle; 2], ActorId>,
    owners: HashMap<ColliderHandle, Owner>,
    removed: Vec<ColliderHandle>,
    collector: ChannelEventCollector,
    events: mpsc::Receiver<CollisionEvent>,
}

impl Physics {
    pub(super) fn new() -> Physics {
        let (sender, events) = mpsc::channel();
        let mut world = PhysicsWorld { gravity: GRAVITY, ..PhysicsWorld::default() };
        world.integration_parameters.dt = TICK_SECONDS;
        // By default rapier silently limits every body to 400 units a second.
        world.integration_parameters.normalized_max_linear_velocity = f64::MAX;
        // A recycled contact that began while a body slept would never push that body.
        world.integration_parameters.contact_recycling = false;
        let collector = ChannelEventCollector::new(sender, mpsc::channel().0, mpsc::channel().0);
        Physics {
            world,
            maps: BTreeMap::new(),
            map_actors: BTreeMap::new(),
            bodies: BTreeMap::new(),
            starts: Default::default(),
            bounces: Default::default(),
            floaters: Default::default(),
            touched_maps: HashMap::new(),
            owners: HashMap::new(),
            removed: Vec::new(),
            collector,
            events,
        }
    }

    /// Empties the world for the next scene. Gravity stays, as the camera does.
    pub(crate) fn clear(&mut self) {
        let gravity = self.world.gravity;
        *self = Physics::new();
        self.world.gravity = gravity;
    }

    /// Finds an actor whose body has a position or a velocity that is not finite, or does not fit a
    /// 32-bit float.
    pub(super) fn runaway_actor(&self) -> Option<ActorId> {
        let is_beyond = |&body: &RigidBodyHandle| {
            let body = &self.world.bodies[body];
            ![body.translation(), body.linvel()]
                .into_iter()
                .all(|vector| from_physics(vector).fits_f32())
        };
        let quarantine = self.world.quarantine();
        let bodies = quarantine
            .bodies()
            .iter()
            .copied()
            .chain(self.starts.iter().map(|start| start.body).filter(is_beyond));
        let of_bodies = bodies.filter_map(|body| self.world.bodies.get(body)?.colliders().first());
        of_bodies
            .chain(quarantine.colliders())
            .find_map(|collider| Some(self.owners.get(collider)?.id))
    }

    pub(super) fn add_map(&mut self, id: ActorId, handle: AnyUserData, spec: &TilemapSpec) {
        let mut options = ColliderOptions::default();
        options.friction = spec.friction.map_or(options.friction, |friction| friction.0);
        options.has_slick_walls = spec.friction.is_none();
        options.bounciness = spec.bounciness.0;
        options.owner = id.0.into();
        let mut colliders = MapColliders::new(options);
        // A script may still position the map before its first step, and that must not push bodies.
        colliders.set_moves_bodies(false);
        self.maps.insert(id, MapEntry { colliders, is_removed: false });
        self.map_actors.insert(id, handle);
    }

    pub(super) fn sync_map(&mut self, id: ActorId, map: &Map) {
        self.maps.entry(id).and_modify(|entry| {
            entry.colliders.set_gravity(self.world.gravity);
            entry.colliders.sync(map, &mut self.world);
        });
    }

    pub(super) fn remove_map(&mut self, id: ActorId) {
        self.maps.entry(id).and_modify(|entry| {
            entry.colliders.clear(&mut self.world);
            entry.is_removed = true;
        });
    }

    pub(super) fn add_body(
        &mut self,
        id: ActorId,
        handle: AnyUserData,
        spec: &BodySpec,
        pose: Pose,
        enabled: bool,
    ) -> RigidBodyHandle {
        let body = RigidBodyBuilder::new(body_type_of(spec))
            .pose(convert::to_physics_pose(pose))
            .gravity_scale(spec.gravity_scale.0)
            .enabled(enabled);
        let (body, collider) = self.world.insert(
            if spec.fixed_rotation { body.lock_rotations() } else { body },
            collider_of(spec).user_data(id.0.into()),
        );
        self.owners.insert(collider, Owner { id, handle });
        self.bodies.insert(id, body);
        self.set_floating(id, spec);
        broad_phase::update_broad_phase(&mut self.world, body);
        body
    }

    /// Gives a body other settings. It keeps its place and its velocity.
    pub(super) fn change_body(&mut self, handle: RigidBodyHandle, spec: &BodySpec) {
        let (body, new) = (&mut self.world.bodies[handle], collider_of(spec).build());
        body.set_body_type(body_type_of(spec), true);
        body.set_gravity_scale(spec.gravity_scale.0, true);
        body.lock_rotations(spec.fixed_rotation, true);
        let Some(&own) = body.colliders().first() else { return };
        let collider = &mut self.world.colliders[own];
        collider.set_shape(new.shared_shape().clone());
        collider.set_sensor(new.is_sensor());
        collider.set_density(new.density());
        collider.set_friction(new.friction());
        collider.set_restitution(new.restitution());
        collider.set_active_collision_types(new.active_collision_types());
        self.set_floating(self.owners[&own].id, spec);
    }

    fn set_floating(&mut self, id: ActorId, spec: &BodySpec) {
        if spec.floats && !spec.is_trigger && matches!(spec.body_type, BodyType::Dynamic) {
            self.floaters.insert(id, Default::default());
        } else {
            self.floaters.remove(&id);
        }
    }

    /// The corners of each body that reaches into an area.
    pub(crate) fn body_outlines(
        &self,
        area: grid::Bounds,
    ) -> impl Iterator<Item = Vec<grid::Vec2>> {
        let in_view = self
            .bodies
            .values()
            .filter(move |&&body| self.bounds_of(body).is_some_and(|it| it.overlaps(area)));
        in_view.flat_map(|&body| self.world.bodies[body].colliders()).map(|&collider| {
            let collider = &self.world.colliders[collider];
            let corners = match collider.shape().as_typed_shape() {
                TypedShape::Ball(ball) => ball.to_polyline(24),
                TypedShape::Capsule(capsule) => capsule.to_polyline(12),
                TypedShape::Cuboid(cuboid) => cuboid.to_polyline(),
                _ => Vec::new(),
            };
            corners.into_iter().map(|corner| from_physics(collider.position() * corner)).collect()
        })
    }

    pub(super) fn remove_body(&mut self, id: ActorId) {
        self.floaters.remove(&id);
        if let Some(body) = self.bodies.remove(&id) {
            self.removed.extend(self.world.bodies[body].colliders());
            self.world.remove_body(body);
        }
    }

    pub(crate) fn drop_through(&mut self, body: RigidBodyHandle) {
        let reach = self.world.integration_parameters.prediction_distance();
        let Some(bounds) = self.aabb_of(body).map(|bounds| bounds.loosened(reach)) else { return };
        for id in self.actors_near(|near| near.intersects(&bounds)) {
            if let Some(map) = self.maps.get_mut(&id) {
                map.colliders.drop_through(body, &mut self.world.bodies, &self.world.colliders);
            }
        }
    }

    /// Keeps airborne and sliding bodies awake. Rapier puts any body to sleep that is slow for half
    /// a second, which is right only for a body at rest.
    fn keep_drifting_bodies_awake(&mut self) {
        let PhysicsWorld { bodies, colliders, narrow_phase, .. } = &mut self.world;
        let is_touching = |&collider: &ColliderHandle| {
            narrow_phase.contact_pairs_with(collider).any(ContactPair::has_any_active_contact)
        };
        for &handle in self.bodies.values() {
            let body = &bodies[handle];
            let is_slick = |&collider: &ColliderHandle| colliders[collider].friction() == 0.0;
            let slides = || {
                body.linvel().length() > MIN_SLIDE_SPEED && body.colliders().iter().all(is_slick)
            };
            if body.is_moving()
                && !body.is_sleeping()
                && (slides() || !body.colliders().iter().any(is_touching))
            {
                bodies[handle].wake_up(true);
            }
        }
    }

    pub(super) fn step(&mut self) -> Vec<Collision> {
        self.apply_buoyancy();
        self.keep_drifting_bodies_awake();
        self.starts.record(&self.world, self.bodies.values().copied());
        self.world.step_with_events(&OneWayHooks(&self.maps), &self.collector);
        let crossings = sweeps::catch_fast_bodies(&mut self.world, &self.starts);
        self.bounces.remove_gained_energy(&mut self.world, &self.starts);
        for &body in self.bodies.values() {
            if self.world.bodies[body].user_force() != Vector::ZERO {
                self.world.bodies[body].reset_forces(false);
            }
        }
        let collisions = self.collisions(&crossings);
        self.maps.retain(|_, map| !map.is_removed);
        self.maps.values_mut().for_each(|map| map.colliders.set_moves_bodies(true));
        self.map_actors.retain(|id, _| self.maps.contains_key(id));
        self.removed.drain(..).for_each(|collider| drop(self.owners.remove(&collider)));
        collisions
    }
}

fn body_type_of(spec: &BodySpec) -> RigidBodyType {
    match spec.body_type {
        BodyType::Dynamic => RigidBodyType::Dynamic,
        BodyType::Kinematic => RigidBodyType::KinematicVelocityBased,
        BodyType::Static => RigidBodyType::Fixed,
    }
}

fn collider_of(spec: &BodySpec) -> ColliderBuilder {
    let (half_width, half_height) = (spec.width.0 / 2.0, spec.height.0 / 2.0);
    let radius = spec.radius();
    let shape = match spec.collider_type {
        ColliderType::Box => ColliderBuilder::cuboid(half_width, half_height),
        ColliderType::Capsule if half_height > radius => {
            ColliderBuilder::capsule_y(half_height - radius, radius)
        }
        ColliderType::Circle | ColliderType::Capsule => ColliderBuilder::ball(radius),
    };
    // A trigger also detects kinematic and static bodies, unless both of the two are static.
    let moving = ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED;
    let solid = ActiveCollisionTypes::default() | ActiveCollisionTypes::KINEMATIC_FIXED;
    shape
        .sensor(spec.is_trigger)
        .density(spec.density.0)
        .friction(spec.friction.0)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(spec.bounciness.0)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .active_events(ActiveEvents::COLLISION_EVENTS)
        .active_collision_types(if spec.is_trigger { moving } else { solid })
}
