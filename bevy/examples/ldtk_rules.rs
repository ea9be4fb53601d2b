//! An LDtk level under its own rules. The left mouse button digs and the right one builds. The program only sets
//! values: the grass, the edges and the shadows come from the rules. Save the project in LDtk, and it shows here at once.
//!
//! `cargo run --release --example ldtk_rules`

use bevy::prelude::*;
use bevy_tilewright::prelude::*;

const AIR: u32 = 0;
const EARTH: u32 = 1;

fn main() -> AppExit {
    let assets = AssetPlugin { file_path: "../fixtures/quarry".into(), ..default() };
    App::new()
        .add_plugins((
            DefaultPlugins.set(assets).set(ImagePlugin::default_nearest()),
            TilewrightPlugin,
        ))
        .add_systems(Startup, set_up)
        .add_systems(Update, (show_miner, edit))
        .run()
}

fn set_up(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(TilemapHandle(assets.load("maps/quarry.ldtk")));
    commands.spawn((
        Camera2d,
        Transform::from_xyz(240.0, -135.0, 0.0).with_scale(Vec3::new(0.375, 0.375, 1.0)),
    ));
}

fn show_miner(
    mut commands: Commands,
    assets: Res<AssetServer>,
    objects: Query<(Entity, &MapObject), Added<MapObject>>,
) {
    for (entity, start) in objects.iter().filter(|(_, object)| object.class() == "Start") {
        let middle = (start.size() * Vec2::new(0.5, -0.5)).extend(1.0);
        commands.entity(entity).with_child((
            Sprite::from_image(assets.load("images/miner.png")),
            Transform::from_translation(middle),
        ));
    }
}

fn edit(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    map: Single<(&mut Tilemap, &GlobalTransform)>,
) -> Result {
    let ((mut map, transform), (camera, eye)) = (map.into_inner(), *camera);
    let pointer = window.cursor_position().and_then(|at| camera.viewport_to_world_2d(eye, at).ok());
    let Some(cell) = pointer.and_then(|at| map.space(transform).cell_at(at)) else { return Ok(()) };
    let solid = map.layer_id("Solid")?;
    if buttons.pressed(MouseButton::Left) {
        map.set_value(solid, cell, AIR);
    } else if buttons.pressed(MouseButton::Right) {
        map.set_value(solid, cell, EARTH);
    }
    Ok(())
}
