use super::edges::TileSurface;
use avian2d::prelude::*;
use bevy::ecs::{lifecycle::HookContext, system::SystemParam, world::DeferredWorld};
use bevy::prelude::*;
use tilewright::grid::Solidity;

/// While a body has this, it falls through one-way tiles.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(on_add = wake)]
pub struct DropThrough;

fn wake(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    world.commands().entity(entity).try_remove::<Sleeping>();
}

/// The collision hooks for seams and one-way tiles: `PhysicsPlugins::default().with_collision_hooks::<TilemapHooks>()`.
///
/// If you have hooks of your own, make this one of their fields, and call its `modify_contacts` from yours.
#[derive(SystemParam)]
pub struct TilemapHooks<'w, 's> {
    surfaces: Query<
        'w,
        's,
        (&'static TileSurface, &'static Collider, &'static Position, &'static Rotation),
    >,
    velocities: Query<'w, 's, &'static LinearVelocity>,
    dropping: Query<'w, 's, (), With<DropThrough>>,
}

impl CollisionHooks for TilemapHooks<'_, '_> {
    fn modify_contacts(&self, pair: &mut ContactPair, _: &mut Commands) -> bool {
        let (found, outward, [map, body]) =
            match [pair.collider1, pair.collider2].map(|it| self.surfaces.get(it)) {
                [Ok(found), _] => (found, 1.0, [pair.body1, pair.body2]),
                [_, Ok(found)] => (found, -1.0, [pair.body2, pair.body1]),
                _ => return true,
            };
        let (surface, collider, position, rotation) = found;
        let velocity = |body: Option<Entity>| {
            body.and_then(|it| self.velocities.get(it).ok()).map_or(Vec2::ZERO, |it| it.0)
        };
        let (is_one_way, cell) = (
            surface.material.solidity == Solidity::OneWay,
            surface.cell * collider.scale().x.abs(),
        );
        let is_dropping = body.is_some_and(|body| self.dropping.contains(body));
        pair.manifolds.retain_mut(|manifold| {
            let normal = manifold.normal * outward;
            let own_normal = (rotation.inverse() * normal * collider.scale()).normalize_or_zero();
            if surface.has_slick_walls && own_normal.y < 0.1 {
                manifold.friction = 0.0;
            }
            if is_one_way {
                // A platform holds only what is not rising through it, and has not sunk far in.
                let is_rising = (velocity(body) - velocity(map)).dot(normal) > cell / 10.0;
                let is_deep = manifold.points.iter().any(|it| it.penetration > cell / 4.0);
                if is_dropping || is_rising || is_deep {
                    return false;
                }
            }
            let real = manifold.points.iter().find_map(|contact| {
                // Avian's point lies halfway between the two surfaces.
                let point = contact.point + normal * contact.penetration / 2.0;
                surface.normal_at(
                    rotation.inverse() * (point - position.0) / collider.scale(),
                    own_normal,
                )
            });
            // Even a slight tilt, as at the end of the next edge, would launch a fast body.
            real.map(|real| {
                manifold.normal = *rotation * (real / collider.scale()).normalize() * outward
            })
            .is_some()
        });
        !pair.manifolds.is_empty()
    }
}
