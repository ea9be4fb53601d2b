//! What is on a ray or in a box.

use super::{Physics, Spot, from_physics, to_physics};
use rapier2d::parry::query::contact;
use rapier2d::prelude::{self as rapier, Cuboid, Pose, Shape};
use tilewright::lua::mlua::AnyUserData;
use tilewright::prelude::{Ray, Vec2};

impl Physics {
    /// The nearest map or body on a ray. It passes triggers, and any body that it starts in.
    pub(crate) fn cast_ray(&self, ray: &Ray) -> Option<Spot> {
        let on_maps = self.maps.iter().filter_map(|(id, map)| {
            let hit = map.colliders.cast_ray(ray)?.at;
            Some((
                hit.distance,
                Spot {
                    actor: self.map_actors[id].clone(),
                    point: hit.point,
                    normal: hit.normal,
                    cell: Some(hit.cell),
                },
            ))
        });
        let line =
            rapier::Ray::new(to_physics(ray.start() - self.origin), to_physics(ray.direction()));
        let on_bodies = self.solid_bodies().filter_map(|(actor, pose, shape)| {
            let hit = shape.cast_ray_and_get_normal(pose, &line, ray.length() as f32, true)?;
            let distance =
                Some(f64::from(hit.time_of_impact)).filter(|&distance| distance > 0.0)?;
            let (actor, point) = (actor.clone(), ray.start() + ray.direction() * distance);
            Some((distance, Spot { actor, point, normal: from_physics(hit.normal), cell: None }))
        });
        on_maps.chain(on_bodies).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, spot)| spot)
    }

    /// The actors whose bodies reach into a box, oldest first. One that only rests against it does
    /// not count, nor does a trigger.
    pub(crate) fn bodies_in(&self, center: Vec2, size: Vec2) -> Vec<AnyUserData> {
        let (place, block) = (
            Pose::from_translation(to_physics(center - self.origin)),
            Cuboid::new(to_physics(size / 2.0)),
        );
        let resting = self.world.integration_parameters.prediction_distance();
        let inside = self.solid_bodies().filter(|&(_, pose, shape)| {
            matches!(contact(&place, &block, pose, shape, 0.0), Ok(Some(at)) if at.dist < -resting)
        });
        inside.map(|(actor, ..)| actor.clone()).collect()
    }

    /// By the bodies themselves, since the broad phase only learns of a teleport at the next step.
    fn solid_bodies(&self) -> impl Iterator<Item = (&AnyUserData, &Pose, &dyn Shape)> {
        self.bodies.values().map(|&body| &self.world.bodies[body]).filter_map(|body| {
            let handle = *body.colliders().first().filter(|_| body.is_enabled())?;
            let collider = self.world.colliders.get(handle).filter(|at| !at.is_sensor())?;
            Some((&self.owners.get(&handle)?.handle, body.position(), collider.shape()))
        })
    }
}
