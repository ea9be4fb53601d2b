use super::rapier2d::parry::math::Pose;
use super::rapier2d::parry::shape::{ConvexPolygon, Shape, SharedShape};

/// The shape that a collider should have.
pub(crate) trait Geometry {
    fn is_empty(&self) -> bool;
    fn is_same_as(&self, shape: &dyn Shape) -> bool;
    fn to_shape(&self) -> SharedShape;
}

/// The convex parts of a trigger.
impl Geometry for Vec<ConvexPolygon> {
    fn is_empty(&self) -> bool {
        self[..].is_empty()
    }

    fn is_same_as(&self, shape: &dyn Shape) -> bool {
        let old = shape.as_compound().map_or(&[][..], |compound| compound.shapes());
        let old = old.iter().map(|(_, part)| part.as_convex_polygon().map(ConvexPolygon::points));
        old.eq(self.iter().map(|part| Some(part.points())))
    }

    fn to_shape(&self) -> SharedShape {
        let parts = self.iter().map(|part| (Pose::IDENTITY, SharedShape::new(part.clone())));
        SharedShape::compound(parts.collect())
    }
}

/// A shape that was built in advance, for a chunk that had no collider to compare it with.
impl Geometry for SharedShape {
    fn is_empty(&self) -> bool {
        false
    }

    fn is_same_as(&self, _: &dyn Shape) -> bool {
        false
    }

    fn to_shape(&self) -> SharedShape {
        self.clone()
    }
}
