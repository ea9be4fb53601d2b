//! Continuous collision detection for the cases that rapier leaves out.
//!
//! Rapier stops a fast dynamic body at maps and static bodies. This module does the same between
//! moving bodies, and finds the colliders that a body has crossed without being stopped.

use super::broad_phase::update_broad_phase;
use rapier2d_f64::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier2d_f64::parry::query::{ShapeCastHit, ShapeCastOptions, cast_shapes, contact};
use rapier2d_f64::prelude::*;
use std::collections::HashSet;

/// The most rounds of stopping bodies in one step. A body that has been stopped may then be in the
/// way of another.
const MAX_ROUNDS: usize = 8;

/// A body's position and kinetic energy at the start of a step.
#[derive(Clone, Copy)]
pub(super) struct StepStart {
    pub(super) body: RigidBodyHandle,
    pub(super) position: Vector,
    pub(super) energy: f64,
}

/// The starts of all bodies that can move, by the index of their handles.
#[derive(Default)]
pub(super) struct StepStarts(Vec<Option<StepStart>>);

pub(super) fn index_of(body: RigidBodyHandle) -> usize {
    body.into_raw_parts().0 as usize
}

impl StepStarts {
    pub(super) fn record(
        &mut self,
        world: &PhysicsWorld,
        bodies: impl Iterator<Item = RigidBodyHandle>,
    ) {
        self.0.clear();
        for handle in bodies {
            let body = &world.bodies[handle];
            if !body.is_fixed() && body.is_enabled() {
                self.0.resize(self.0.len().max(index_of(handle) + 1), None);
                self.0[index_of(handle)] = Some(StepStart {
                    body: handle,
                    position: body.translation(),
                    energy: body.kinetic_energy(),
                });
            }
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &StepStart> {
        self.0.iter().flatten()
    }

    fn of(&self, body: RigidBodyHandle) -> Option<StepStart> {
        *self.0.get(index_of(body))?
    }
}

/// Two colliders that met and parted within a step, and did not stop each other.
pub(super) struct Crossing {
    pub(super) mover: ColliderHandle,
    pub(super) other: ColliderHandle,
    /// The point where they met, on the collider `other`.
    pub(super) point: Vector,
    /// The normal at that point, which points out of `other`.
    pub(super) normal: Vector,
}

/// The straight line along which a collider has moved in this step.
#[derive(Clone, Copy)]
struct Sweep<'a> {
    handle: ColliderHandle,
    collider: &'a Collider,
    body: &'a RigidBody,
    by: Vector,
}

impl<'a> Sweep<'a> {
    fn of(
        handle: ColliderHandle,
        world: &'a PhysicsWorld,
        starts: &StepStarts,
    ) -> Option<Sweep<'a>> {
        let collider = world.colliders.get(handle)?;
        let (body, start) = (&world.bodies[collider.parent()?], starts.of(collider.parent()?));
        let by = start.map_or(Vector::ZERO, |start| body.translation() - start.position);
        (body.is_enabled() && by.is_finite()).then_some(Sweep { handle, collider, body, by })
    }

    /// Returns the collider's pose at `time`, which runs from 0 to 1 over the step.
    fn at(&self, time: f64) -> Pose {
        self.body.position().append_translation(self.by * (time - 1.0))
    }

    fn bounds(&self) -> Aabb {
        self.collider.shape().compute_swept_aabb(&self.at(0.0), &self.at(1.0))
    }

    /// The depth of overlap that rapier detects and resolves by itself.
    fn tolerance(&self) -> f64 {
        self.collider.shape().ccd_thickness() / 2.0
    }

    fn is_fast(&self) -> bool {
        self.by.length() > self.tolerance()
    }
}

/// The first contact of a fast collider with another collider.
struct Impact<'a> {
    mover: Sweep<'a>,
    other: Sweep<'a>,
    /// The result of the shape cast, in which shape 1 is `other` and shape 2 is `mover`.
    hit: ShapeCastHit,
}

impl Impact<'_> {
    fn normal(&self) -> Vector {
        *self.other.body.rotation() * self.hit.normal1
    }

    /// Returns the positions to put the bodies back to, so that the next step finds them touching.
    fn stops(&self, world: &PhysicsWorld) -> Vec<(RigidBodyHandle, Vector)> {
        let (Impact { mover, other, .. }, time) = (self, self.hit.time_of_impact);
        let rest = 1.0 - time;
        let stop = |sweep: &Sweep<'_>, then: Vector| {
            let there = sweep.at(time).translation;
            sweep
                .collider
                .parent()
                .map(|body| (body, there + clip_to_walls(world, there, sweep.tolerance(), then)))
        };
        let stops = if (other.by - mover.by).dot(self.normal()) * rest
            <= mover.tolerance() + other.tolerance()
        {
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

    /// Returns `None` if the colliders still touch, since rapier reports that itself, or if the
    /// mover came through a map's edge from behind.
    fn crossing(&self, world: &PhysicsWorld) -> Option<Crossing> {
        let (Impact { mover, other, hit }, normal) = (self, self.normal());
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

/// Returns the part of the move `by` that a ball can make before it hits a map or a static body.
fn clip_to_walls(world: &PhysicsWorld, from: Vector, radius: f64, by: Vector) -> Vector {
    // The colliders that filter their contact pairs are one-way tiles, which are not walls.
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

/// Whether the two colliders block each other: neither is a trigger, and at least one is dynamic.
fn stop_each_other(a: &Sweep<'_>, b: &Sweep<'_>) -> bool {
    !a.collider.is_sensor()
        && !b.collider.is_sensor()
        && (a.body.is_dynamic() || b.body.is_dynamic())
}

/// Returns the impacts of the pairs that pass `matters` and were apart when the step began,
/// earliest first.
fn impacts<'a>(
    world: &'a PhysicsWorld,
    starts: &StepStarts,
    matters: impl Fn(&Sweep<'_>, &Sweep<'_>) -> bool,
) -> Vec<Impact<'a>> {
    let colliders = starts.iter().flat_map(|start| world.bodies[start.body].colliders());
    let fast: Vec<_> = colliders
        .filter_map(|&handle| Sweep::of(handle, world, starts))
        .filter(Sweep::is_fast)
        .collect();
    // Rapier's broad phase has each body only where it ended the step, so the sweeps of fast bodies
    // need a tree of their own.
    let tree = (fast.len() > 1).then(|| {
        Bvh::from_leaves(BvhBuildStrategy::Binned, &Vec::from_iter(fast.iter().map(Sweep::bounds)))
    });
    let mut impacts = Vec::new();
    for (index, mover) in fast.iter().enumerate() {
        let bounds = mover.bounds();
        let near = world
            .query_pipeline()
            .bvh
            .intersect_aabb(&bounds)
            .filter_map(|leaf| world.colliders.get_unknown_gen(leaf));
        let slow = near
            .filter_map(|(_, handle)| Sweep::of(handle, world, starts))
            .filter(|other| !other.is_fast());
        let later = tree
            .iter()
            .flat_map(|tree| tree.intersect_aabb(&bounds))
            .filter(|&other| other as usize > index);
        for other in slow.chain(later.map(|other| fast[other as usize])) {
            if matters(mover, &other)
                && (mover.by - other.by).length() > mover.tolerance() + other.tolerance()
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
                impacts.extend(hit.map(|hit| Impact { mover: *mover, other, hit }));
            }
        }
    }
    impacts.sort_by(|a, b| a.hit.time_of_impact.total_cmp(&b.hit.time_of_impact));
    impacts
}

/// Moves bodies that have run into each other back to where they met, and returns the crossings.
pub(super) fn catch_fast_bodies(world: &mut PhysicsWorld, starts: &StepStarts) -> Vec<Crossing> {
    for _ in 0..MAX_ROUNDS {
        let (mut stops, mut stopped) = (Vec::new(), HashSet::new());
        for impact in impacts(world, starts, |mover, other| {
            stop_each_other(mover, other) && !other.body.is_fixed()
        }) {
            if [impact.mover, impact.other]
                .iter()
                .all(|sweep| !stopped.contains(&sweep.collider.parent()))
            {
                for (body, position) in impact.stops(world) {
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
            update_broad_phase(world, body);
        }
    }
    let notice = |a: &Sweep<'_>, b: &Sweep<'_>| {
        let types = a.collider.active_collision_types() | b.collider.active_collision_types();
        let is_known =
            world.contact_pair(a.handle, b.handle).is_some_and(ContactPair::has_any_active_contact);
        !stop_each_other(a, b) && types.test(a.body.body_type(), b.body.body_type()) && !is_known
    };
    impacts(world, starts, notice).iter().filter_map(|impact| impact.crossing(world)).collect()
}
