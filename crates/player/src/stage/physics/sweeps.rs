//! What fast bodies pass within one step.
//!
//! Rapier stops a fast dynamic body at maps and static bodies. This does the same among bodies that
//! move, and finds what a body has crossed without being stopped.

use super::places::note_move;
use rapier2d_f64::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier2d_f64::parry::query::{ShapeCastHit, ShapeCastOptions, cast_shapes, contact};
use rapier2d_f64::prelude::*;
use std::collections::HashSet;

/// How often bodies are stopped in one step. One that has been stopped may be in another's way.
const MAX_ROUNDS: usize = 8;

/// How a body began a step.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub(super) body: RigidBodyHandle,
    pub(super) position: Vector,
    pub(super) energy: f64,
}

/// The starts of all bodies that can move, by the index of their handles.
#[derive(Default)]
pub(super) struct Starts(Vec<Option<Start>>);

pub(super) fn index_of(body: RigidBodyHandle) -> usize {
    body.into_raw_parts().0 as usize
}

impl Starts {
    pub(super) fn note(
        &mut self,
        world: &PhysicsWorld,
        bodies: impl Iterator<Item = RigidBodyHandle>,
    ) {
        self.0.clear();
        for handle in bodies {
            let body = &world.bodies[handle];
            if !body.is_fixed() && body.is_enabled() {
                self.0.resize(self.0.len().max(index_of(handle) + 1), None);
                self.0[index_of(handle)] = Some(Start {
                    body: handle,
                    position: body.translation(),
                    energy: body.kinetic_energy(),
                });
            }
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Start> {
        self.0.iter().flatten()
    }

    fn of(&self, body: RigidBodyHandle) -> Option<Start> {
        *self.0.get(index_of(body))?
    }
}

/// Two colliders that met and parted within a step, and did not stop each other.
pub(super) struct Crossing {
    pub(super) mover: ColliderHandle,
    pub(super) other: ColliderHandle,
    /// On the other.
    pub(super) point: Vector,
    /// Points out of the other.
    pub(super) normal: Vector,
}

/// The straight way that a collider has gone in this step.
#[derive(Clone, Copy)]
struct Path<'a> {
    handle: ColliderHandle,
    collider: &'a Collider,
    body: &'a RigidBody,
    by: Vector,
}

impl<'a> Path<'a> {
    fn of(handle: ColliderHandle, world: &'a PhysicsWorld, starts: &Starts) -> Option<Path<'a>> {
        let collider = world.colliders.get(handle)?;
        let (body, start) = (&world.bodies[collider.parent()?], starts.of(collider.parent()?));
        let by = start.map_or(Vector::ZERO, |start| body.translation() - start.position);
        (body.is_enabled() && by.is_finite()).then_some(Path { handle, collider, body, by })
    }

    /// Its pose at a share of the step.
    fn at(&self, time: f64) -> Pose {
        self.body.position().append_translation(self.by * (time - 1.0))
    }

    fn bounds(&self) -> Aabb {
        self.collider.shape().compute_swept_aabb(&self.at(0.0), &self.at(1.0))
    }

    /// Rapier finds and mends an overlap of this depth by itself.
    fn leeway(&self) -> f64 {
        self.collider.shape().ccd_thickness() / 2.0
    }

    fn is_fast(&self) -> bool {
        self.by.length() > self.leeway()
    }
}

/// Where a fast collider comes to another one.
struct Meeting<'a> {
    mover: Path<'a>,
    other: Path<'a>,
    /// Its first shape is the other's.
    hit: ShapeCastHit,
}

impl Meeting<'_> {
    fn normal(&self) -> Vector {
        *self.other.body.rotation() * self.hit.normal1
    }

    /// Where the bodies should be, so that the next step finds them touching.
    fn stops(&self, world: &PhysicsWorld) -> Vec<(RigidBodyHandle, Vector)> {
        let (Meeting { mover, other, .. }, time) = (self, self.hit.time_of_impact);
        let rest = 1.0 - time;
        let stop = |path: &Path<'_>, then: Vector| {
            let there = path.at(time).translation;
            path.collider
                .parent()
                .map(|body| (body, there + short_of_walls(world, there, path.leeway(), then)))
        };
        let stops =
            if (other.by - mover.by).dot(self.normal()) * rest <= mover.leeway() + other.leeway() {
                [None, None]
            } else if !mover.body.is_dynamic() {
                [stop(other, mover.by * rest), None]
            } else if other.body.is_dynamic() && other.is_fast() {
                [stop(mover, Vector::ZERO), stop(other, Vector::ZERO)]
            } else {
                [stop(mover, other.by * rest), None]
            };
        stops.into_iter().flatten().collect()
    }

    /// `None` if rapier will report it, since they still touch.
    fn crossing(&self, world: &PhysicsWorld) -> Option<Crossing> {
        let (Meeting { mover, other, hit }, normal) = (self, self.normal());
        let is_trigger = mover.collider.is_sensor() || other.collider.is_sensor();
        let reach =
            if is_trigger { 0.0 } else { world.integration_parameters.prediction_distance() };
        let at_end = contact(
            &mover.at(1.0),
            mover.collider.shape(),
            &other.at(1.0),
            other.collider.shape(),
            reach,
        );
        let is_from_behind = other.collider.shape().as_polyline().is_some_and(|line| {
            !is_trigger
                && line
                    .segment(hit.subshape1)
                    .normal()
                    .is_some_and(|outward| outward.dot(mover.by) > 0.0)
        });
        let point = other.at(hit.time_of_impact) * hit.witness1;
        (matches!(at_end, Ok(None)) && !is_from_behind).then_some(Crossing {
            mover: mover.handle,
            other: other.handle,
            point,
            normal,
        })
    }
}

/// As much of a move as a ball can make before it meets a map or a static body.
fn short_of_walls(world: &PhysicsWorld, from: Vector, radius: f64, by: Vector) -> Vector {
    // Only one-way tiles filter their pairs.
    let is_wall = |_, collider: &Collider| {
        !collider.active_hooks().contains(ActiveHooks::FILTER_CONTACT_PAIRS)
    };
    let walls = QueryFilter::only_fixed().exclude_sensors().predicate(&is_wall);
    let options = ShapeCastOptions {
        max_time_of_impact: 1.0,
        stop_at_penetration: false,
        ..ShapeCastOptions::default()
    };
    let hit = (by != Vector::ZERO).then(|| {
        world.cast_shape(&Pose::from_translation(from), by, &Ball::new(radius), options, walls)
    });
    by * hit.flatten().map_or(1.0, |(_, hit)| hit.time_of_impact)
}

/// Whether either can push the other.
fn stop_each_other(a: &Path<'_>, b: &Path<'_>) -> bool {
    !a.collider.is_sensor()
        && !b.collider.is_sensor()
        && (a.body.is_dynamic() || b.body.is_dynamic())
}

/// The meetings of the pairs that pass a test and were apart when the step began, earliest first.
fn meetings<'a>(
    world: &'a PhysicsWorld,
    starts: &Starts,
    matters: impl Fn(&Path<'_>, &Path<'_>) -> bool,
) -> Vec<Meeting<'a>> {
    let colliders = starts.iter().flat_map(|start| world.bodies[start.body].colliders());
    let fast: Vec<_> = colliders
        .filter_map(|&handle| Path::of(handle, world, starts))
        .filter(Path::is_fast)
        .collect();
    // Rapier's own index has a body only where it has ended.
    let ways = (fast.len() > 1).then(|| {
        Bvh::from_leaves(BvhBuildStrategy::Binned, &Vec::from_iter(fast.iter().map(Path::bounds)))
    });
    let mut meetings = Vec::new();
    for (index, mover) in fast.iter().enumerate() {
        let bounds = mover.bounds();
        let near = world
            .query_pipeline()
            .bvh
            .intersect_aabb(&bounds)
            .filter_map(|leaf| world.colliders.get_unknown_gen(leaf));
        let slow = near
            .filter_map(|(_, handle)| Path::of(handle, world, starts))
            .filter(|other| !other.is_fast());
        let later = ways
            .iter()
            .flat_map(|ways| ways.intersect_aabb(&bounds))
            .filter(|&other| other as usize > index);
        for other in slow.chain(later.map(|other| fast[other as usize])) {
            if matters(mover, &other)
                && (mover.by - other.by).length() > mover.leeway() + other.leeway()
            {
                let (from, options) =
                    (other.at(0.0), ShapeCastOptions::with_max_time_of_impact(1.0));
                let hit = cast_shapes(
                    &from,
                    other.by,
                    other.collider.shape(),
                    &mover.at(0.0),
                    mover.by,
                    mover.collider.shape(),
                    options,
                );
                let hit = hit.ok().flatten().filter(|hit| hit.time_of_impact > 0.0);
                meetings.extend(hit.map(|hit| Meeting { mover: *mover, other, hit }));
            }
        }
    }
    meetings.sort_by(|a, b| a.hit.time_of_impact.total_cmp(&b.hit.time_of_impact));
    meetings
}

/// Puts the bodies that have run into each other back to where they met, and gives the crossings.
pub(super) fn catch_fast_bodies(world: &mut PhysicsWorld, starts: &Starts) -> Vec<Crossing> {
    for _ in 0..MAX_ROUNDS {
        let (mut stops, mut stopped) = (Vec::new(), HashSet::new());
        for meeting in meetings(world, starts, |mover, other| {
            stop_each_other(mover, other) && !other.body.is_fixed()
        }) {
            if [meeting.mover, meeting.other]
                .iter()
                .all(|path| !stopped.contains(&path.collider.parent()))
            {
                for (body, position) in meeting.stops(world) {
                    stopped.insert(Some(body));
                    stops.push((body, position));
                }
            }
        }
        if stops.is_empty() {
            break;
        }
        for (body, position) in stops {
            world.bodies[body].set_translation(position, true);
            note_move(world, body);
        }
    }
    let notice = |a: &Path<'_>, b: &Path<'_>| {
        let types = a.collider.active_collision_types() | b.collider.active_collision_types();
        let is_known =
            world.contact_pair(a.handle, b.handle).is_some_and(ContactPair::has_any_active_contact);
        !stop_each_other(a, b) && types.test(a.body.body_type(), b.body.body_type()) && !is_known
    };
    meetings(world, starts, notice).iter().filter_map(|meeting| meeting.crossing(world)).collect()
}
