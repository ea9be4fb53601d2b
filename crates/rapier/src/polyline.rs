use parry2d::math::Vector;
use parry2d::shape::{Polyline, PolylineFlags, Shape, SharedShape};
use tilewright_contour::{Corner, Outlines};
use tilewright_grid::Halo;

/// The surface of one chunk as parry wants it, in reusable buffers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surface {
    outlines: Outlines,
    vertices: Vec<Vector>,
    segments: Vec<[u32; 2]>,
}

impl Surface {
    /// Parry lets a contact normal swing between those of the segments that share a vertex. That
    /// is right at a convex corner only, so everywhere else each segment gets its own vertex.
    pub(crate) fn trace(&mut self, solid: &Halo, cell_size: f32) {
        self.outlines.trace_chains(solid);
        self.vertices.clear();
        self.segments.clear();
        let mut add = |corner: Corner| {
            self.vertices.push(Vector::new(corner.x.into(), corner.y.into()) * cell_size);
            self.vertices.len() as u32 - 1
        };
        for outline in self.outlines.iter() {
            let first_segment = self.segments.len();
            let mut previous: Option<([Corner; 2], u32)> = None;
            for edge @ [from, to] in outline.edges() {
                let shared = previous.filter(|&(before, _)| turns_clockwise(before, edge));
                let start = shared.map_or_else(|| add(from), |(_, vertex)| vertex);
                let closes = outline.ghosts.is_none() && to == outline.corners[0];
                let end = match self.segments.get(first_segment) {
                    Some(first) if closes && turns_clockwise(edge, [to, outline.corners[1]]) => {
                        first[0]
                    }
                    _ => add(to),
                };
                self.segments.push([start, end]);
                previous = Some((edge, end));
            }
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.segments.is_empty()
    }

    pub(crate) fn is_same_as(&self, shape: &dyn Shape) -> bool {
        shape
            .as_polyline()
            .is_some_and(|old| old.vertices() == self.vertices && old.indices() == self.segments)
    }

    pub(crate) fn to_shape(&self) -> SharedShape {
        let (vertices, segments) = (self.vertices.clone(), self.segments.clone());
        SharedShape::new(Polyline::with_flags(vertices, Some(segments), PolylineFlags::ORIENTED))
    }
}

fn turns_clockwise(first: [Corner; 2], second: [Corner; 2]) -> bool {
    let heading = |[from, to]: [Corner; 2]| [(to.x - from.x).signum(), (to.y - from.y).signum()];
    let ([ax, ay], [bx, by]) = (heading(first), heading(second));
    ax * by > ay * bx
}
