//! Ray casts and box queries.

use super::{Physics, SurfacePoint, from_physics, to_physics};
use crate::stage::ActorId;
use rapier2d_f64::parry::query::contact;
use rapier2d_f64::prelude::{self as rapier, BoundingVolume, Cuboid, Pose, RayCast, Shape};
use tilewright::lua::mlua::AnyUserData;
use tilewright::prelude::{Ray, Vec2};

impl Physics {
    /// Returns the nearest hit on a map or a body. The ray passes through triggers, and through any
    /// body that it starts in.
    pub(crate) fn cast_ray(&self, ray: &Ray) -> Option<SurfacePoint> {
        let line = rapier::Ray::new(to_physics(ray.start()), to_physics(ray.direction()));
        let near = self.actors_near(|bounds| bounds.intersects_local_ray(&line, ray.length()));
        let on_maps = near.iter().filter_map(|id| {
            let hit = self.maps.get(id)?.colliders.cast_ray(ray)?.at;
            let actor = self.map_actors[id].clone();
            Some((
                hit.distance,
                SurfacePoint { actor, point: hit.point, normal: hit.normal, cell: Some(hit.cell) },
            ))
        });
        let on_bodies = near.iter().filter_map(|&id| {
            let (actor, pose, shape) = self.solid_body(id)?;
            let hit = shape.cast_ray_and_get_normal(pose, &line, ray.length(), true)?;
            let distance = Some(hit.time_of_impact).filter(|&distance| distance > 0.0)?;
            let (point, normal) =
                (ray.start() + ray.direction() * distance, from_physics(hit.normal));
            Some((distance, SurfacePoint { actor: actor.clone(), point, normal, cell: None }))
        });
        on_maps.chain(on_bodies).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, surface)| surface)
    }

    /// Returns the actors whose bodies overlap a box, oldest first. Triggers do not count, nor do
    /// bodies that only rest against the box.
    pub(crate) fn bodies_in(&self, center: Vec2, size: Vec2) -> Vec<AnyUserData> {
        let (box_pose, box_shape) =
            (Pose::from_translation(to_physics(center)), Cuboid::new(to_physics(size / 2.0)));
        let (area, resting) =
            (box_shape.aabb(&box_pose), self.world.integration_parameters.prediction_distance());
        let near = self
            .actors_near(|bounds| bounds.intersects(&area))
            .into_iter()
            .filter_map(|id| self.solid_body(id));
        let inside = near.filter(|&(_, pose, shape)| {
            matches!(contact(&box_pose, &box_shape, pose, shape, 0.0), Ok(Some(at)) if at.dist < -resting)
        });
        inside.map(|(actor, ..)| actor.clone()).collect()
    }

    fn solid_body(&self, id: ActorId) -> Option<(&AnyUserData, &Pose, &dyn Shape)> {
        let body = &self.world.bodies[*self.bodies.get(&id)?];
        let handle = *body.colliders().first().filter(|_| body.is_enabled())?;
        let collider = self.world.colliders.get(handle).filter(|at| !at.is_sensor())?;
        Some((&self.owners.get(&handle)?.handle, body.position(), collider.shape()))
    }
}
