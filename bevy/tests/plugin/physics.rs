//! Avian's bodies on a map whose floor is at y = -160.

use crate::apps::*;
use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_tilewright::prelude::*;
use bevy_tilewright::tilewright::grid::{Material, Solidity};
use bevy_tilewright::tilewright::prelude::{LiveMap, Textures};
use bevy_tilewright::tilewright::store::Object;

fn with_map(map: LiveMap) -> (App, Entity) {
    let physics =
        PhysicsPlugins::default().with_length_unit(16.0).with_collision_hooks::<TilemapHooks>();
    let mut app = server(AssetPlugin::default(), |app| {
        _ = app.add_plugins(physics).insert_resource(Gravity(Vec2::NEG_Y * 640.0))
    });
    let map = app.world_mut().spawn(Tilemap::new(map, Textures::new())).id();
    app.update();
    (app, map)
}

fn body(app: &mut App, at: Vec2, more: impl Bundle) -> Entity {
    app.world_mut()
        .spawn((RigidBody::Dynamic, Transform::from_translation(at.extend(0.0)), more))
        .id()
}

fn after(app: &mut App, steps: u32, body: Entity) -> Vec2 {
    (0..steps).for_each(|_| app.update());
    app.world().get::<Position>(body).unwrap().0
}

fn material(change: impl FnOnce(&mut Material)) -> Material {
    let mut material = Material::default();
    change(&mut material);
    material
}

#[test]
fn bodies_slide_over_the_seams_of_chunks_and_materials_at_full_speed() {
    let (mut map, solid) = floor();
    map.set_tile_material(Tile::from(2), material(|it| it.friction = Some(0.5))).unwrap();
    for x in (3..120).step_by(5) {
        map.set(solid, CellPos::new(x, 10), Tile::from(2)).unwrap();
    }
    for (shape, speed) in [
        (Collider::rectangle(12.0, 12.0), 400.0f32),
        (Collider::rectangle(12.0, 12.0), -130.0),
        (Collider::circle(6.0), 400.0),
        (Collider::capsule(4.0, 4.0), -400.0),
    ] {
        let (mut app, _) = with_map(map.clone());
        let start = vec2(1024.0 - speed * 2.0, -154.0);
        let slider = body(
            &mut app,
            start,
            (shape, Friction::ZERO, LockedAxes::ROTATION_LOCKED, LinearVelocity(Vec2::X * speed)),
        );
        for _ in 0..256 {
            let (at, velocity) =
                (after(&mut app, 1, slider), app.world().get::<LinearVelocity>(slider).unwrap());
            assert!(
                (at.y + 154.0).abs() < 0.3 && (velocity.x - speed).abs() < 1.0,
                "{speed}: at {at} with {velocity:?}"
            );
        }
    }
}

#[test]
fn a_sleeping_ball_falls_into_a_dug_hole_and_a_wall_stops_it() {
    let (map, solid) = floor();
    let (mut app, map) = with_map(map);
    let ball = body(&mut app, vec2(520.0, -100.0), Collider::circle(6.0));
    assert!(
        (after(&mut app, 200, ball).y + 154.0).abs() < 0.3
            && app.world().entity(ball).contains::<Sleeping>()
    );
    tilemap(&mut app, map).fill_rect(solid, rect(30, 10, 4, 3), Tile::EMPTY).unwrap();
    assert!((after(&mut app, 100, ball).y + 202.0).abs() < 0.3);

    app.world_mut().entity_mut(ball).insert(LinearVelocity(Vec2::NEG_X * 2000.0));
    assert!((486.0 - 0.3..520.0).contains(&after(&mut app, 3, ball).x));
    app.world_mut().entity_mut(map).remove::<Tilemap>();
    assert!(after(&mut app, 100, ball).y < -600.0);
}

#[test]
fn a_platform_holds_from_above_until_the_body_drops_through() {
    let (mut map, solid) = floor();
    map.set_tile_material(Tile::from(2), material(|it| it.solidity = Solidity::OneWay)).unwrap();
    map.fill_rect(solid, rect(28, 7, 8, 1), Tile::from(2)).unwrap();
    for shape in [Collider::rectangle(12.0, 12.0), Collider::circle(6.0)] {
        let (mut app, _) = with_map(map.clone());
        let jumper = body(
            &mut app,
            vec2(512.0, -154.0),
            (shape, LockedAxes::ROTATION_LOCKED, LinearVelocity(Vec2::Y * 300.0)),
        );
        assert!((after(&mut app, 200, jumper).y + 106.0).abs() < 0.3);
        app.world_mut().entity_mut(jumper).insert(DropThrough);
        assert!((after(&mut app, 64, jumper).y + 154.0).abs() < 0.3);
    }
}

#[test]
fn shapes_bounciness_friction_and_triggers_count() {
    let (mut map, solid) = floor();
    let slope = [(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)].map(Into::into);
    map.set_tile_shapes(Tile::from(2), vec![Object::polygon(slope)]).unwrap();
    map.set_tile_material(Tile::from(3), material(|it| it.bounciness = Some(1.0))).unwrap();
    map.set_tile_material(Tile::from(4), material(|it| it.solidity = Solidity::Trigger)).unwrap();
    for (x, y, tile) in [(20, 9, 2), (40, 10, 3), (60, 5, 4)] {
        map.set(solid, CellPos::new(x, y), Tile::from(tile)).unwrap();
    }
    let (mut app, _) = with_map(map);
    let [roller, bouncer, _] =
        [20.5, 40.5, 60.5].map(|x| body(&mut app, vec2(x * 16.0, -40.0), Collider::circle(4.0)));
    let crate_ = body(
        &mut app,
        vec2(1600.0, -154.0),
        (Collider::rectangle(12.0, 12.0), LinearVelocity(Vec2::X * 100.0)),
    );
    let mut met = Vec::new();
    for _ in 0..70 {
        app.update();
        let colliders = take::<CollisionStart>(app.world_mut())
            .into_iter()
            .flat_map(|it| [it.collider1, it.collider2]);
        met.extend(
            colliders
                .filter_map(|it| app.world().get::<TileTrigger>(it).map(|trigger| trigger.cell)),
        );
    }
    assert_eq!(met, [CellPos::new(60, 5)]);
    assert!(after(&mut app, 0, roller).x < 310.0 && after(&mut app, 0, bouncer).y > -80.0);
    assert!((1605.0..1640.0).contains(&after(&mut app, 0, crate_).x));
}

#[test]
#[should_panic(expected = "with_collision_hooks::<TilemapHooks>")]
fn avian_without_the_hooks_is_refused() {
    _ = server(AssetPlugin::default(), |app| _ = app.add_plugins(PhysicsPlugins::default()));
}
