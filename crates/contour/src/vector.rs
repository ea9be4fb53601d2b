use tilewright_grid::{Bounds, Side, Vec2};

/// The outward normal of an edge, as long as the edge. Adding zero turns -0 into 0, so that users
/// never see it.
#[inline]
pub(crate) fn outward(heading: Vec2) -> Vec2 {
    Vec2::new(heading.y + 0.0, 0.0 - heading.x)
}

/// Whether an edge's outward normal points at least partly toward a side.
#[inline]
pub(crate) fn faces(heading: Vec2, side: Side) -> bool {
    outward(heading).dot(side.normal()) > 0.0
}

#[inline]
pub(crate) fn unit(vector: Vec2) -> Vec2 {
    vector / vector.length()
}

#[inline]
pub(crate) fn grown(area: Bounds, by: Vec2) -> Bounds {
    Bounds { min: area.min - by, max: area.max + by }
}

/// Whether two boxes overlap or touch, even at a single point.
#[inline]
pub(crate) fn touch(a: Bounds, b: Bounds) -> bool {
    a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y
}
