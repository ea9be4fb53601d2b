//! A shape against the things near it, one convex part at a time. Rapier's own queries take a
//! polyline whole and from both sides, so a floor that a body rests on would hide the wall ahead.

use super::PhysicsSets;
use super::rapier2d::parry::query::{ShapeCastOptions, cast_shapes, contact};
use super::rapier2d::prelude::*;

/// How often a shape that slides may be turned aside.
const MAX_TURNS: usize = 4;

/// A shape in the physics world.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub(crate) pose: Pose,
    pub(crate) shape: &'a dyn Shape,
}

impl<'a> Placed<'a> {
    /// Where a collider's body has it now. The collider itself learns of that at the next step.
    pub(crate) fn of(collider: &'a Collider, bodies: &RigidBodySet) -> Placed<'a> {
        let on_body = collider.parent().zip(collider.position_wrt_parent());
        let pose =
            on_body.map_or(*collider.position(), |(body, offset)| bodies[body].position() * offset);
        Placed { pose, shape: collider.shape() }
    }

    pub(crate) fn moved(self, by: Vector) -> Placed<'a> {
        Placed { pose: self.pose.append_translation(by), ..self }
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.shape.compute_aabb(&self.pose)
    }

    /// All that it covers on a straight move.
    pub(crate) fn swept(&self, by: Vector) -> Aabb {
        self.bounds().merged(&self.moved(by).bounds())
    }

    /// The gap to another shape and the direction toward it, if they are within `reach`. Shapes
    /// that overlap have a negative gap.
    pub(crate) fn gap_to(&self, other: Placed<'_>, reach: Real) -> Option<Gap> {
        let found = contact(&self.pose, self.shape, &other.pose, other.shape, reach).ok()??;
        Some(Gap { width: found.dist, toward: found.normal1 })
    }
}

pub(crate) struct Gap {
    pub(crate) width: Real,
    pub(crate) toward: Vector,
}

/// A part of a collider.
#[derive(Clone, Copy)]
pub(crate) struct Face<'a> {
    pub(crate) placed: Placed<'a>,
    /// Of an edge that holds from one side only.
    pub(crate) outward: Option<Vector>,
}

impl PhysicsSets<'_> {
    /// Visits the parts of a collider that may reach into an area, and whose outside `from` is on.
    pub(crate) fn faces(
        &self,
        collider: ColliderHandle,
        area: Aabb,
        from: Vector,
        mut visit: impl FnMut(Face<'_>),
    ) {
        let placed = Placed::of(&self.colliders[collider], self.bodies);
        let Some(line) = placed.shape.as_polyline() else {
            return visit(Face { placed, outward: None });
        };
        let is_one_sided =
            line.flags().contains(super::rapier2d::parry::shape::PolylineFlags::ORIENTED);
        let (local_area, from) =
            (area.transform_by(&placed.pose.inverse()), placed.pose.inverse_transform_point(from));
        for edge in line.bvh().intersect_aabb(&local_area).map(|index| line.segment(index)) {
            let outward = edge.normal().filter(|_| is_one_sided);
            if outward.is_none_or(|outward| outward.dot(from - edge.a) > 0.0) {
                let outward = outward.map(|outward| placed.pose.rotation * outward);
                visit(Face { placed: Placed { shape: &edge, ..placed }, outward });
            }
        }
    }

    /// How far a shape gets on a move among some colliders, along which it slides.
    pub(crate) fn slide(
        &self,
        mut shape: Placed<'_>,
        mut by: Vector,
        among: &[ColliderHandle],
    ) -> Vector {
        let (start, slop) =
            (shape.pose.translation, self.integration_parameters.allowed_linear_error());
        for _ in 0..MAX_TURNS {
            let mut first: Option<(Real, Vector)> = None;
            for &collider in among {
                self.faces(
                    collider,
                    shape.swept(by).loosened(slop),
                    shape.pose.translation,
                    |face| {
                        let hit = meeting(shape, by, face, slop);
                        first =
                            hit.filter(|hit| first.is_none_or(|first| hit.0 < first.0)).or(first);
                    },
                );
            }
            let Some((time, normal)) = first else { return shape.pose.translation + by - start };
            shape = shape.moved(by * time);
            by = (by * (1.0 - time)).reject_from_normalized(normal);
        }
        shape.pose.translation - start
    }
}

/// The share of a move after which a shape runs into a face, and the face's normal there. A resting
/// body is sunk in by `slop`, so the corners that it only grazes by as much do not count.
fn meeting(shape: Placed<'_>, by: Vector, face: Face<'_>, slop: Real) -> Option<(Real, Vector)> {
    let least = by.length() * 1e-3;
    if face.outward.is_some_and(|outward| outward.dot(by) >= -least) {
        return None;
    }
    let options = ShapeCastOptions {
        max_time_of_impact: 1.0,
        stop_at_penetration: false,
        ..ShapeCastOptions::default()
    };
    let Placed { pose, shape: other } = face.placed;
    let hit =
        cast_shapes(&pose, Vector::ZERO, other, &shape.pose, by, shape.shape, options).ok()??;
    let normal = pose.rotation * hit.normal1;
    let aside = by.perp().normalize_or_zero() * 2.0 * slop;
    let is_hit_aside = |aside: Vector| {
        let moved = shape.moved(aside);
        matches!(
            cast_shapes(
                &pose,
                Vector::ZERO,
                other,
                &moved.pose,
                by,
                moved.shape,
                ShapeCastOptions {
                    stop_at_penetration: true,
                    max_time_of_impact: Real::MAX,
                    ..options
                }
            ),
            Ok(Some(_))
        )
    };
    (normal.dot(by) < -least && is_hit_aside(aside) && is_hit_aside(-aside))
        .then_some((hit.time_of_impact, normal))
}
