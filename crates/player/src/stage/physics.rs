//! The physics world, and which actor each thing in it belongs to.

mod origin;
mod queries;

use super::{ActorId, Pose, TICK_SECONDS};
use crate::project::components::{BodySpec, BodyType, ColliderType, TilemapSpec};
use rapier2d::prelude::*;
use std::collections::{BTreeMap, HashMap};
use std::sync::mpsc;
use tilewright::lua::mlua::AnyUserData;
use tilewright::prelude::{CellPos, Map, Vec2};
use tilewright::rapier::{ColliderOptions, ContactPhase, MapColliders};

const GRAVITY: Vector = Vector::new(0.0, 9.8);

/// An actor as physics knows it. The handle outlives the actor, for the last exits.
#[derive(Clone)]
struct Owner {
    id: ActorId,
    handle: AnyUserData,
}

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
        let mirrored =
            Spot { actor: second.handle.clone(), normal: Vec2::ZERO - spot.normal, ..spot };
        [
            Collision { receiver: second.id, phase, is_trigger, other: spot },
            Collision { receiver: first, phase, is_trigger, other: mirrored },
        ]
    }
}

struct MapEntry {
    handle: AnyUserData,
    colliders: MapColliders,
    is_removed: bool,
}

/// The hooks of every map, each of which minds only its own one-way tiles.
struct Platforms<'a>(Vec<&'a MapColliders>);

impl PhysicsHooks for Platforms<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        self.0.iter().try_fold(SolverFlags::default(), |_, map| map.filter_contact_pair(pair))
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext<'_>) {
        self.0.iter().for_each(|map| map.modify_solver_contacts(pair));
    }
}

pub(crate) struct Physics {
    pub(crate) world: PhysicsWorld,
    /// The world position that the physics world's (0, 0) stands for.
    origin: Vec2,
    /// Where each body was last put, more exactly than physics can hold it.
    placed: HashMap<RigidBodyHandle, Vec2>,
    maps: BTreeMap<ActorId, MapEntry>,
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
        let collector = ChannelEventCollector::new(sender, mpsc::channel().0, mpsc::channel().0);
        Physics {
            world,
            origin: Vec2::ZERO,
            placed: HashMap::new(),
            maps: BTreeMap::new(),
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
        self.maps.insert(
            id,
            MapEntry { handle, colliders: MapColliders::new(options), is_removed: false },
        );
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

    pub(super) fn step(&mut self) -> Vec<Collision> {
        let hooks = Platforms(self.maps.values().map(|map| &map.colliders).collect());
        self.world.step_with_events(&hooks, &self.collector);
        for &body in self.bodies.values() {
            if self.world.bodies[body].user_force() != Vector::ZERO {
                self.world.bodies[body].reset_forces(false);
            }
        }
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
                    actor: map.handle.clone(),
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
        self.maps.retain(|_, map| !map.is_removed);
        self.removed.drain(..).for_each(|collider| drop(self.owners.remove(&collider)));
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
