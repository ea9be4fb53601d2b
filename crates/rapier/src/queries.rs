//! Rays and overlaps. They go by the grid: a polyline is two-sided to rays, lets some through at
//! its corners, and has no inside.

use crate::MapColliders;
use parry2d::shape::Cuboid;
use rapier2d::prelude::{ColliderHandle, Pose, QueryPipeline, Vector};
use tilewright_contour::{Ray, RayHit};
use tilewright_grid::CellPos;

/// Where a ray meets a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapHit {
    /// The map's [`crate::ColliderOptions::owner`].
    pub owner: u128,
    /// The cell, its side and the world position.
    pub at: RayHit,
}

impl MapColliders {
    /// The first solid cell that a ray in world coordinates enters, as of the last sync.
    pub fn cast_ray(&self, ray: &Ray) -> Option<MapHit> {
        let place = Some(self.placement).filter(|place| place.enabled)?;
        let at = ray.cast(place.map_origin, place.layout, self.solids.bounds(), |cell| {
            self.solids.contains(cell)
        })?;
        Some(MapHit { owner: self.options.owner, at })
    }

    /// A collider that a block in `cell` would bury. Ask before you build: a body inside solid is
    /// not pushed out. One that only rests against the cell does not count, nor does a sensor.
    pub fn collider_in_cell(
        &self,
        cell: CellPos,
        queries: &QueryPipeline<'_>,
    ) -> Option<ColliderHandle> {
        /// Leaves room for how far a resting body sinks into what it rests on.
        const HALF_SIDE: f32 = 0.48;
        let size = self.placement.layout.cell_size() as f32;
        let center =
            Pose::from_translation(self.placement.corner(cell) + Vector::splat(size / 2.0));
        let block = Cuboid::new(Vector::splat(size * HALF_SIDE));
        let mut found = queries.intersect_shape(center, &block);
        found
            .find(|(handle, collider)| !collider.is_sensor() && !self.owns(*handle))
            .map(|(handle, _)| handle)
    }
}
