//! Which contacts a surface can really make.

use bevy::prelude::*;
use tilewright::grid::Material;

/// The cosine within which a contact's normal counts as an edge's own.
const ALONG_NORMAL: f32 = 0.999;

/// A straight piece of surface. Solid lies on its right, with Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Edge {
    pub(super) from: Vec2,
    pub(super) to: Vec2,
    /// Where the surface comes from and where it goes on, also in another collider.
    pub(super) before: Option<Vec2>,
    pub(super) after: Option<Vec2>,
}

/// The edges of one collider, in its own frame.
#[derive(Component, Clone, Debug, PartialEq)]
pub(super) struct TileSurface {
    pub(super) edges: Vec<Edge>,
    pub(super) material: Material,
    /// The width of a cell.
    pub(super) cell: f32,
    /// Whether only its ground has friction.
    pub(super) has_slick_walls: bool,
}

impl TileSurface {
    /// The surface's own normal for a contact, or `None` if it does not face that way there. It faces
    /// straight out of an edge, and anywhere round a convex corner.
    pub(super) fn normal_at(&self, point: Vec2, normal: Vec2) -> Option<Vec2> {
        let near = self.cell / 50.0;
        self.edges.iter().find_map(|&Edge { from, to, before, after }| {
            let (heading, length) = (to - from).normalize_and_length();
            let nearest = from + heading * (point - from).dot(heading).clamp(0.0, length);
            let is_round_corner = point.distance(from) < near
                && before.is_some_and(|it| turns_through(from - it, heading, normal))
                || point.distance(to) < near
                    && after.is_some_and(|it| turns_through(heading, it - to, normal));
            let is_out_of_edge =
                point.distance(nearest) < near && normal.dot(heading.perp()) > ALONG_NORMAL;
            is_round_corner.then_some(normal).or(is_out_of_edge.then_some(heading.perp()))
        })
    }
}

/// Whether a corner between two headings is convex, and has this among its normals.
fn turns_through(old: Vec2, new: Vec2, normal: Vec2) -> bool {
    old.perp_dot(new) < 0.0 && normal.dot(old) >= 0.0 && normal.dot(new) <= 0.0
}
