//! A digging platformer on avian. A and D walk, Space jumps and S drops through a platform. The left mouse
//! button digs, and the right one pours water.
//!
//! `cargo run --release --features avian --example platformer`

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_tilewright::prelude::*;

#[derive(Component)]
struct Hero;

fn main() -> AppExit {
    let assets = AssetPlugin { file_path: "../fixtures/platformer".into(), ..default() };
    let physics =
        PhysicsPlugins::default().with_length_unit(16.0).with_collision_hooks::<TilemapHooks>();
    App::new()
        .add_plugins((
            DefaultPlugins.set(assets).set(ImagePlugin::default_nearest()),
            physics,
            TilewrightPlugin,
        ))
        .insert_resource(Gravity(Vec2::NEG_Y * 640.0))
        .insert_resource(ClearColor(Color::srgb(0.55, 0.75, 0.95)))
        .add_systems(Startup, set_up)
        .add_systems(Update, (spawn_hero, walk, dig, collect_coins))
        .add_systems(FixedUpdate, flow)
        .run()
}

fn set_up(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((TilemapHandle(assets.load("maps/level.tmx")), TilemapLiquid::default()));
    commands.spawn((
        Camera2d,
        Transform::from_xyz(320.0, -92.0, 0.0).with_scale(Vec3::new(0.5, 0.5, 1.0)),
    ));
}

/// He comes once the map is there, so that he does not fall past it.
fn spawn_hero(_: Single<(), Added<Tilemap>>, mut commands: Commands, assets: Res<AssetServer>) {
    let body = (RigidBody::Dynamic, Collider::capsule(5.0, 6.0), LockedAxes::ROTATION_LOCKED);
    commands.spawn((
        Hero,
        body,
        Sprite::from_image(assets.load("images/hero.png")),
        Transform::from_xyz(72.0, -216.0, 1.0),
    ));
}

fn walk(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    collisions: Collisions,
    hero: Single<(Entity, &mut LinearVelocity), With<Hero>>,
) {
    let (hero, mut velocity) = hero.into_inner();
    velocity.x =
        112.0 * (f32::from(keys.pressed(KeyCode::KeyD)) - f32::from(keys.pressed(KeyCode::KeyA)));
    let is_ground = |pair: &ContactPair| {
        let up = if pair.collider1 == hero { -1.0 } else { 1.0 };
        pair.generates_constraints()
            && pair.manifolds.iter().any(|manifold| manifold.normal.y * up > 0.6)
    };
    if keys.just_pressed(KeyCode::Space) && collisions.collisions_with(hero).any(is_ground) {
        velocity.y = 280.0;
    }
    if keys.just_pressed(KeyCode::KeyS) {
        commands.entity(hero).insert(DropThrough);
    } else if keys.just_released(KeyCode::KeyS) {
        commands.entity(hero).remove::<DropThrough>();
    }
}

fn dig(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    map: Single<(&mut Tilemap, &GlobalTransform)>,
) -> Result {
    let ((mut map, transform), (camera, eye)) = (map.into_inner(), *camera);
    let pointer = window.cursor_position().and_then(|at| camera.viewport_to_world_2d(eye, at).ok());
    let Some(cell) = pointer.and_then(|at| map.space(transform).cell_at(at)) else { return Ok(()) };
    if buttons.pressed(MouseButton::Left) {
        let solid = map.layer_id("solid")?;
        map.set_terrain(solid, cell, None)?;
    } else if buttons.pressed(MouseButton::Right) && !map.is_solid(cell) {
        map.set_liquid(cell, Liquid::full(LiquidKind::Water));
    }
    Ok(())
}

fn collect_coins(
    mut starts: MessageReader<CollisionStart>,
    coins: Query<&TileTrigger>,
    mut map: Single<&mut Tilemap>,
) -> Result {
    for coin in coins.iter_many(starts.read().flat_map(|start| [start.collider1, start.collider2]))
    {
        let solid = map.layer_id("solid")?;
        map.set(solid, coin.cell, Tile::EMPTY)?;
    }
    Ok(())
}

fn flow(mut map: Single<&mut Tilemap>) -> Result {
    map.step_liquid(&LiquidStep::default())?;
    Ok(())
}
