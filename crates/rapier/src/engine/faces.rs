//! Tests a shape against nearby colliders, one face at a time. Rapier's own queries treat a
//! polyline as one two-sided shape, so the floor that a body rests on would hide the wall ahead of
//! it.

use super::PhysicsSets;
use super::rapier2d::parry::query::{ShapeCastOptions, cast_shapes, contact};
use super::rapier2d::prelude::*;

/// How many times a sliding shape may be deflected in one move.
const MAX_DEFLECTIONS: usize = 4;

/// A shape with its position in the physics world.
#[derive(Clone, Copy)]
pub(crate) struct PosedShape<'a> {
    pub(crate) pose: Pose,
    pub(crate) shape: &'a dyn Shape,
}

impl<'a> PosedShape<'a> {
    /// Returns a collider's shape at its body's current position. The collider's own position is
    /// updated only at the next step.
    pub(crate) fn of(collider: &'a Collider, bodies: &RigidBodySet) -> PosedShape<'a> {
        let on_body = collider.parent().zip(collider.position_wrt_parent());
        let pose =
            on_body.map_or(*collider.position(), |(body, offset)| bodies[body].position() * offset);
        PosedShape { pose, shape: collider.shape() }
    }

    pub(crate) fn moved(self, by: Vector) -> PosedShape<'a> {
        PosedShape { pose: self.pose.append_translation(by), ..self }
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.shape.compute_aabb(&self.pose)
    }

    /// The box round everything that the shape covers on a straight move.
    pub(crate) fn swept(&self, by: Vector) -> Aabb {
        self.bounds().merged(&self.moved(by).bounds())
    }

    /// The gap to another shape and the direction toward it, if they are within `reach`. Shapes
    /// that overlap have a negative gap.
    pub(crate) fn gap_to(&self, other: PosedShape<'_>, reach: Real) -> Option<Gap> {
        let found = contact(&self.pose, self.shape, &other.pose, other.shape, reach).ok()??;
        Some(Gap { width: found.dist, toward: found.normal1 })
    }
}

pub(crate) struct Gap {
    pub(crate) width: Real,
    pub(crate) toward: Vector,
}

/// One edge of a polyline, or the whole of any other collider.
#[derive(Clone, Copy)]
pub(crate) struct Face<'a> {
    pub(crate) posed: PosedShape<'a>,
    /// The outward normal, if the face is an edge that collides from one side only.
    pub(crate) outward: Option<Vector>,
}

impl PhysicsSets<'_> {
    /// Visits the faces of a collider that may reach into `area`. A one-sided edge is skipped
    /// unless the point `from` is on its outer side.
    pub(crate) fn faces(
        &self,
        collider: ColliderHandle,
        area: Aabb,
        from: Vector,
        mut visit: impl FnMut(Face<'_>),
    ) {
        let posed = PosedShape::of(&self.colliders[collider], self.bodies);
        let Some(line) = posed.shape.as_polyline() else {
            return visit(Face { posed, outward: None });
        };
        let is_one_sided =
            line.flags().contains(super::rapier2d::parry::shape::PolylineFlags::ORIENTED);
        let (local_area, from) =
            (area.transform_by(&posed.pose.inverse()), posed.pose.inverse_transform_point(from));
        for edge in line.bvh().intersect_aabb(&local_area).map(|index| line.segment(index)) {
            let outward = edge.normal().filter(|_| is_one_sided);
            if outward.is_none_or(|outward| outward.dot(from - edge.a) > 0.0) {
                let outward = outward.map(|outward| posed.pose.rotation * outward);
                visit(Face { posed: PosedShape { shape: &edge, ..posed }, outward });
            }
        }
    }

    /// Moves a shape by `by`, sliding along the colliders in `among`, and returns how far it really
    /// gets.
    pub(crate) fn slide(
        &self,
        mut shape: PosedShape<'_>,
        mut by: Vector,
        among: &[ColliderHandle],
    ) -> Vector {
        let (start, slop) =
            (shape.pose.translation, self.integration_parameters.allowed_linear_error());
        for _ in 0..MAX_DEFLECTIONS {
            let mut first: Option<(Real, Vector)> = None;
            for &collider in among {
                self.faces(
                    collider,
                    shape.swept(by).loosened(slop),
                    shape.pose.translation,
                    |face| {
                        let hit = cast_against(shape, by, face, slop);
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

/// Returns the fraction of a move after which a shape hits a face, and the face's normal there. A
/// resting body is sunk in by `slop`, so a corner that it grazes by no more than that is not a hit.
fn cast_against(
    shape: PosedShape<'_>,
    by: Vector,
    face: Face<'_>,
    slop: Real,
) -> Option<(Real, Vector)> {
    let least = by.length() * 1e-3;
    if face.outward.is_some_and(|outward| outward.dot(by) >= -least) {
        return None;
    }
    let options = ShapeCastOptions {
        max_time_of_impact: 1.0,
        stop_at_penetration: false,
        ..ShapeCastOptions::default()
    };
    let PosedShape { pose, shape: other } = face.posed;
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
