//! Between Bevy's world, where Y points up, and a map's own units, where it points down.

use bevy::math::bounding::{Aabb2d, BoundingVolume};
use bevy::math::{DAffine2, DMat2, DVec2};
use bevy::prelude::*;
use tilewright::contour::{Contact, QueryError};
use tilewright::grid::{self, Material};
use tilewright::prelude::{Bounds, CellPos, CellRect, LiveMap, Map, Mover, Ray};

pub(crate) fn to_bevy(vector: grid::Vec2) -> DVec2 {
    DVec2::new(vector.x, vector.y)
}

pub(crate) fn from_bevy(vector: DVec2) -> grid::Vec2 {
    grid::Vec2::new(vector.x, vector.y)
}

/// What a map's own units are multiplied by to give those of its entity's children.
pub(crate) fn local_scale(map: &Map) -> DVec2 {
    to_bevy(map.pixels_per_unit()) * DVec2::new(1.0, -1.0)
}

/// A map at its place in Bevy's world. Its calls take and give Bevy's positions.
#[derive(Clone, Copy, Debug)]
pub struct MapSpace<'a> {
    map: &'a LiveMap,
    world_from_map: DAffine2,
    map_from_world: DAffine2,
}

/// A surface that a box or a ray has met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// Its cell.
    pub cell: CellPos,
    /// The direction out of the surface.
    pub normal: Vec2,
    /// What it is like.
    pub material: Material,
}

/// Where a box has ended, and what it touched.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MovedBox {
    /// The middle of the box.
    pub center: Vec2,
    /// What it stands on.
    pub ground: Option<Touch>,
    /// What it ran into at its side.
    pub wall: Option<Touch>,
    /// What it hit above.
    pub ceiling: Option<Touch>,
    /// The trigger cells on its way.
    pub triggers: Vec<CellPos>,
    /// Whether it started in solid, and could not be pushed out.
    pub is_stuck: bool,
}

/// Where a ray has met a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileHit {
    /// The point.
    pub point: Vec2,
    /// The surface there.
    pub touch: Touch,
}

impl<'a> MapSpace<'a> {
    pub(crate) fn new(map: &'a LiveMap, transform: &GlobalTransform) -> MapSpace<'a> {
        let (axes, scale) = (transform.affine().matrix3, local_scale(map));
        let axes = DMat2::from_cols(
            axes.x_axis.xy().as_dvec2() * scale.x,
            axes.y_axis.xy().as_dvec2() * scale.y,
        );
        let world_from_map =
            DAffine2::from_mat2_translation(axes, transform.translation().xy().as_dvec2());
        MapSpace { map, world_from_map, map_from_world: world_from_map.inverse() }
    }

    /// A position in the units that the calls of [`LiveMap`] take.
    pub fn to_map(&self, point: Vec2) -> grid::Vec2 {
        from_bevy(self.map_from_world.transform_point2(point.as_dvec2()))
    }

    /// A position that a call of [`LiveMap`] has given, in Bevy's world.
    pub fn to_world(&self, point: grid::Vec2) -> Vec2 {
        self.world_from_map.transform_point2(to_bevy(point)).as_vec2()
    }

    /// A box in the units that the calls of [`LiveMap`] take. If the map is turned, it is the upright box round that.
    pub fn bounds_of(&self, area: Aabb2d) -> Bounds {
        let size = self.map_from_world.matrix2.abs() * (area.half_size() * 2.0).as_dvec2();
        Bounds::from_center_size(self.to_map(area.center()), from_bevy(size))
    }

    /// The cell under a point, whether the map has it or not. `None` if no cell can lie there.
    pub fn cell_at(&self, point: Vec2) -> Option<CellPos> {
        self.map.cell_at(self.to_map(point))
    }

    /// The centre of a cell.
    pub fn cell_center(&self, cell: CellPos) -> Vec2 {
        self.to_world(self.map.cell_center(cell))
    }

    /// The cells that reach into a box.
    pub fn cells_in(&self, area: Aabb2d) -> CellRect {
        self.map.cells_in(self.bounds_of(area))
    }

    /// Moves a box through the map without a physics engine; see [`Mover`], whose `step_height` is in the map's units.
    pub fn move_box(&self, mover: &Mover, body: Aabb2d, by: Vec2) -> Result<MovedBox, QueryError> {
        let moved = self.map.move_box(mover, self.bounds_of(body), self.direction_in_map(by))?;
        let touch = |Contact { cell, normal, material, .. }| self.touch(cell, normal, material);
        Ok(MovedBox {
            center: self.to_world(moved.bounds.center()),
            ground: moved.ground.map(touch),
            wall: moved.wall.map(touch),
            ceiling: moved.ceiling.map(touch),
            triggers: moved.triggers,
            is_stuck: moved.is_stuck,
        })
    }

    /// The first surface along a ray, within a distance.
    pub fn cast_ray(&self, ray: Ray2d, distance: f32) -> Result<Option<TileHit>, QueryError> {
        let direction = self.direction_in_map(*ray.direction);
        let ray =
            Ray::new(self.to_map(ray.origin), direction, direction.length() * f64::from(distance))?;
        Ok(self.map.cast_ray(&ray).map(|hit| TileHit {
            point: self.to_world(hit.point),
            touch: self.touch(hit.cell, hit.normal, hit.material),
        }))
    }

    fn direction_in_map(&self, direction: Vec2) -> grid::Vec2 {
        from_bevy(self.map_from_world.transform_vector2(direction.as_dvec2()))
    }

    fn touch(&self, cell: CellPos, normal: grid::Vec2, material: Material) -> Touch {
        // Under an uneven scale, a normal goes by the inverse transpose.
        let normal = self.map_from_world.matrix2.transpose() * to_bevy(normal);
        Touch { cell, normal: normal.normalize_or_zero().as_vec2(), material }
    }
}
