use super::geometry::Geometry;
use super::rapier2d::parry::math::Vector;
use super::rapier2d::parry::shape::{Polyline, PolylineFlags, Shape, SharedShape};
use super::vectors::to_physics;
use tilewright_contour::{Chain, Corner, Outlines};
use tilewright_grid::Vec2;

/// A turn whose sine is no larger than this is only a rounding error, and counts as straight.
const STRAIGHT: f64 = 1e-6;

/// Builds a surface as a polyline for parry, in reusable buffers.
#[derive(Clone, Debug, Default)]
pub(crate) struct PolylineBuilder {
    vertices: Vec<Vector>,
    segments: Vec<[u32; 2]>,
    /// The corners of the outline that is being added.
    corners: Vec<Vector>,
}

impl PolylineBuilder {
    /// Replaces the contents with `outlines`, scaled to cells of the size `cell`.
    pub(crate) fn set_outlines(&mut self, outlines: &Outlines, cell: Vec2) {
        self.vertices.clear();
        self.segments.clear();
        let place = |at: &Corner| Vector::new(at.x.into(), at.y.into()) * to_physics(cell);
        for outline in outlines.iter() {
            self.corners.extend(outline.corners.iter().map(place));
            self.add_corners(outline.ghosts.is_none());
        }
    }

    pub(crate) fn add_chain(&mut self, chain: Chain<'_>) {
        self.corners.extend(chain.corners.iter().copied().map(to_physics));
        // Two colliders cannot share a vertex, so a chain extends a little way into the next one.
        // Otherwise a ball would sink into a convex corner, or lose its contact right on a slanted
        // seam.
        if let (Some(after), &[.., before, last]) = (chain.after, chain.corners) {
            let (old, new) = (last - before, after - last);
            let sine = old.cross(new) / (old.length() * new.length());
            self.corners.pop_if(|_| sine.abs() <= STRAIGHT);
            self.corners.extend((sine >= -STRAIGHT).then(|| to_physics(last + new / 8.0)));
        }
        self.corners.dedup();
        self.add_corners(chain.is_closed);
    }

    /// Parry lets a contact normal swing between those of the segments that share a vertex. That
    /// is right at a convex corner only, so everywhere else each segment gets its own vertex.
    fn add_corners(&mut self, is_closed: bool) {
        let PolylineBuilder { vertices, segments, corners } = self;
        let is_convex = |[a, b, c]: [Vector; 3]| (b - a).perp_dot(c - b) > 0.0;
        let first = vertices.len() as u32;
        corners.extend(corners.first().copied().filter(|_| is_closed));
        for end in 1..corners.len() {
            let [from, to] = [corners[end - 1], corners[end]];
            if end == 1 || !is_convex([corners[end - 2], from, to]) {
                vertices.push(from);
            }
            let start = vertices.len() as u32 - 1;
            if is_closed && end == corners.len() - 1 && is_convex([from, to, corners[1]]) {
                segments.push([start, first]);
            } else {
                vertices.push(to);
                segments.push([start, start + 1]);
            }
        }
        corners.clear();
    }
}

impl Geometry for PolylineBuilder {
    fn is_same_as(&self, shape: &dyn Shape) -> bool {
        shape
            .as_polyline()
            .is_some_and(|old| old.vertices() == self.vertices && old.indices() == self.segments)
    }

    fn is_empty(&self) -> bool {
        self.segments.is_empty()
    }

    fn to_shape(&self) -> SharedShape {
        let (vertices, segments) = (self.vertices.clone(), self.segments.clone());
        SharedShape::new(Polyline::with_flags(vertices, Some(segments), PolylineFlags::ORIENTED))
    }
}
