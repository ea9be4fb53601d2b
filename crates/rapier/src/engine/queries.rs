//! Ray casts and overlap tests. They use the grid and not the colliders, because a polyline is
//! two-sided to rays, lets some through at its corners, and has no inside.

use super::MapColliders;
use super::rapier2d::parry::shape::ConvexPolygon;
use super::rapier2d::prelude::{ColliderHandle, Pose, QueryPipeline};
use super::vectors::to_physics;
use tilewright_contour::{Ray, RayHit};
use tilewright_grid::CellPos;

/// Where a ray meets a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapHit {
    /// The map's [`super::ColliderOptions::owner`].
    pub owner: u128,
    /// The cell, the normal and the world position.
    pub at: RayHit,
}

impl MapColliders {
    /// Finds the first surface that a ray in world coordinates meets, as of the last sync.
    pub fn cast_ray(&self, ray: &Ray) -> Option<MapHit> {
        Some(MapHit { owner: self.options.owner, at: ray.cast(self.surface.obstacles())? })
    }

    /// Finds a collider that a solid tile in `cell` would bury. Call it before you place a tile,
    /// since a body that is wholly inside solid is held there. Sensors, and colliders that only
    /// rest against the cell, do not count.
    pub fn collider_in_cell(
        &self,
        cell: CellPos,
        queries: &QueryPipeline<'_>,
    ) -> Option<ColliderHandle> {
        /// The cell is shrunk to this scale, to allow for how far a resting body sinks into its
        /// support.
        const SCALE: f64 = 0.96;
        let (layout, middle) = (self.placement.layout, self.placement.layout.cell_box() / 2.0);
        let center = Pose::from_translation(self.placement.corner(cell) + to_physics(middle));
        let mut corners: Vec<_> =
            layout.outline().map(|at| to_physics((at - middle) * SCALE)).collect();
        corners.dedup();
        let block = ConvexPolygon::from_convex_polyline(corners)?;
        let mut found = queries.intersect_shape(center, &block);
        found
            .find(|(handle, collider)| !collider.is_sensor() && !self.owns(*handle))
            .map(|(handle, _)| handle)
    }
}
