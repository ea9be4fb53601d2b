//! The physics world, and which actor each thing in it belongs to.

mod collisions;
mod origin;
mod queries;

pub(crate) use collisions::{Collision, Spot};

use super::{ActorId, Pose, TICK_SECONDS};
use crate::project::components::{BodySpec, BodyType, ColliderType, TilemapSpec};
use rapier2d::prelude::*;
use std::collections::{BTreeMap, HashMap};
use std::sync::mpsc;
use tilewright::lua::mlua::AnyUserData;
use tilewright::prelude::{Map, Vec2};
use tilewright::rapier::{ColliderOptions, MapColliders};

const GRAVITY: Vector = Vector::new(0.0, 9.8);

/// An actor as physics knows it. The handle outlives the actor, for the last exits.
#[derive(Clone)]
struct Owner {
    id: ActorId,
    handle: AnyUserData,
}

struct MapEntry {
    colliders: MapColliders,
    is_removed: bool,
}

/// The hooks of every map, each of which minds only its own one-way tiles.
struct Platforms<'a>(&'a BTreeMap<ActorId, MapEntry>);

impl PhysicsHooks for Platforms<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        self.0
            .values()
            .try_fold(SolverFlags::default(), |_, map| map.colliders.filter_contact_pair(pair))
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext<'_>) {
        self.0.values().for_each(|map| map.colliders.modify_solver_contacts(pair));
    }
}

pub(crate) struct Physics {
    pub(crate) world: PhysicsWorld,
    /// The world position that the physics world's (0, 0) stands for.
    origin: Vec2,
    /// Where each body was last put, more exactly than physics can hold it.
    placed: HashMap<RigidBodyHandle, Vec2>,
    maps: BTreeMap<ActorId, MapEntry>,
    /// Apart from the entries, since hooks must be `Sync` and Lua values are not.
    map_actors: BTreeMap<ActorId, AnyUserData>,
    bodies: BTreeMap<ActorId, RigidBodyHandle>,
    owners: HashMap<ColliderHandle, Owner>,
    removed: Vec<ColliderHandle>,
    collector: ChannelEventCollector,
    events: mpsc::Receiver<CollisionEvent>,
}

pub(crate) fn to_physics(vector: Vec2) -> Vector {
    Vector::new(vector.x as f32, vector.y as f32)
}

pub(crate) fn from_physics(vector: Vector) -> Vec2 {
    Vec2::new(vector.x.into(), vector.y.into())
}

impl Physics {
    pub(super) fn new() -> Physics {
        let (sender, events) = mpsc::channel();
        let mut world = PhysicsWorld { gravity: GRAVITY, ..PhysicsWorld::default() };
        world.integration_parameters.dt = TICK_SECONDS as f32;
        // Rapier would quietly hold every body to 400 units a second.
        world.integration_parameters.normalized_max_linear_velocity = f32::MAX;
        // A recycled contact that began while a body slept would never push that body.
        world.integration_parameters.contact_recycling = false;
        let collector = ChannelEventCollector::new(sender, mpsc::channel().0, mpsc::channel().0);
        Physics {
            world,
            origin: Vec2::ZERO,
            placed: HashMap::new(),
            maps: BTreeMap::new(),
            map_actors: BTreeMap::new(),
            bodies: BTreeMap::new(),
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

    /// An actor whose body the last step had to switch off, because it was no longer finite.
    pub(super) fn runaway(&self) -> Option<ActorId> {
        let quarantine = self.world.quarantine();
        let of_bodies = quarantine
            .bodies()
            .iter()
            .filter_map(|&body| self.world.bodies.get(body)?.colliders().first());
        of_bodies
            .chain(quarantine.colliders())
            .find_map(|collider| Some(self.owners.get(collider)?.id))
    }

    pub(super) fn add_map(&mut self, id: ActorId, handle: AnyUserData, spec: &TilemapSpec) {
        let mut options = ColliderOptions::default();
        (options.friction, options.bounciness) = (spec.friction.0 as f32, spec.bounciness.0 as f32);
        self.maps.insert(id, MapEntry { colliders: MapColliders::new(options), is_removed: false });
        self.map_actors.insert(id, handle);
    }

    pub(super) fn sync_map(&mut self, id: ActorId, map: &Map) {
        self.maps.entry(id).and_modify(|entry| {
            entry.colliders.set_physics_origin(self.origin);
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
        let body = match spec.body_type {
            BodyType::Dynamic => RigidBodyBuilder::dynamic(),
            BodyType::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
            BodyType::Static => RigidBodyBuilder::fixed(),
        };
        let body = body
            .pose(self.to_physics_pose(pose))
            .gravity_scale(spec.gravity_scale.0 as f32)
            .enabled(enabled);
        let (body, collider) = self.world.insert(
            if spec.fixed_rotation { body.lock_rotations() } else { body },
            collider_of(spec),
        );
        self.owners.insert(collider, Owner { id, handle });
        self.bodies.insert(id, body);
        self.placed.insert(body, pose.position);
        body
    }

    pub(super) fn remove_body(&mut self, id: ActorId) {
        if let Some(body) = self.bodies.remove(&id) {
            self.removed.extend(self.world.bodies[body].colliders());
            self.world.remove_body(body);
            self.placed.remove(&body);
        }
    }

    pub(crate) fn drop_through(&mut self, body: RigidBodyHandle) {
        for map in self.maps.values_mut() {
            map.colliders.drop_through(body, &mut self.world.bodies, &self.world.colliders);
        }
    }

    /// Rapier stops whatever is slow for half a second, which is right only for a body at rest.
    fn keep_drifters_awake(&mut self) {
        let PhysicsWorld { bodies, narrow_phase, .. } = &mut self.world;
        let is_touching = |&collider: &ColliderHandle| {
            narrow_phase.contact_pairs_with(collider).any(ContactPair::has_any_active_contact)
        };
        for &handle in self.bodies.values() {
            let body = &bodies[handle];
            if body.is_moving() && !body.is_sleeping() && !body.colliders().iter().any(is_touching)
            {
                bodies[handle].wake_up(true);
            }
        }
    }

    pub(super) fn step(&mut self) -> Vec<Collision> {
        self.keep_drifters_awake();
        self.world.step_with_events(&Platforms(&self.maps), &self.collector);
        for &body in self.bodies.values() {
            if self.world.bodies[body].user_force() != Vector::ZERO {
                self.world.bodies[body].reset_forces(false);
            }
        }
        let collisions = self.collisions();
        self.maps.retain(|_, map| !map.is_removed);
        self.map_actors.retain(|id, _| self.maps.contains_key(id));
        self.removed.drain(..).for_each(|collider| drop(self.owners.remove(&collider)));
        collisions
    }
}

fn collider_of(spec: &BodySpec) -> ColliderBuilder {
    let (half_width, half_height) = (spec.width.0 as f32 / 2.0, spec.height.0 as f32 / 2.0);
    let radius = spec.radius() as f32;
    let shape = match spec.collider_type {
        ColliderType::Box => ColliderBuilder::cuboid(half_width, half_height),
        ColliderType::Capsule if half_height > radius => {
            ColliderBuilder::capsule_y(half_height - radius, radius)
        }
        ColliderType::Circle | ColliderType::Capsule => ColliderBuilder::ball(radius),
    };
    // A trigger also notices what no force moves.
    let moving = ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED;
    shape
        .sensor(spec.is_trigger)
        .density(spec.density.0 as f32)
        .friction(spec.friction.0 as f32)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(spec.bounciness.0 as f32)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .active_events(ActiveEvents::COLLISION_EVENTS)
        .active_collision_types(if spec.is_trigger {
            moving
        } else {
            ActiveCollisionTypes::default()
        })
}
