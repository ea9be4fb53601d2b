use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_tilewright::prelude::*;
use bevy_tilewright::tilewright::prelude::{Atlas, Extent, Layer, LiveMap, Map, PixelSize, Role};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub(crate) fn assets_in(folder: &Path, is_watched: bool) -> AssetPlugin {
    let file_path = folder.canonicalize().unwrap().display().to_string();
    AssetPlugin { file_path, watch_for_changes_override: Some(is_watched), ..default() }
}

/// An app without a renderer, whose every update is one fixed step.
pub(crate) fn server(assets: AssetPlugin, more: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets, TransformPlugin, TilewrightPlugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Time::<Fixed>::default().timestep()));
    more(&mut app);
    app.finish();
    app.cleanup();
    app
}

/// Files load on other threads. The limit is there only so that a fault cannot hang the tests.
#[track_caller]
pub(crate) fn update_until(app: &mut App, mut is_done: impl FnMut(&mut World) -> bool) {
    for _ in 0..6000 {
        app.update();
        if is_done(app.world_mut()) {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("it never happened");
}

#[track_caller]
pub(crate) fn load(app: &mut App, path: &str, more: impl Bundle) -> Entity {
    let file = app.world().load_asset(path.to_owned());
    let map = app.world_mut().spawn((TilemapHandle(file), more)).id();
    update_until(app, |world| {
        assert_eq!(take::<TilemapFailed>(world), []);
        world.entity(map).contains::<Tilemap>()
    });
    map
}

pub(crate) fn take<M: Message>(world: &mut World) -> Vec<M> {
    world.resource_mut::<Messages<M>>().drain().collect()
}

pub(crate) fn tilemap(app: &mut App, map: Entity) -> Mut<'_, Tilemap> {
    app.world_mut().get_mut(map).unwrap()
}

/// 128x32 cells of 16 pixels, with tile 1 from row 10 down.
pub(crate) fn floor() -> (LiveMap, LayerId) {
    let atlas = Atlas::new("tiles.png", 4, 4, PixelSize::new(16, 16)).unwrap();
    let builder = Map::builder(Extent::Bounded(CellRect::sized(128, 32))).tileset(atlas);
    let mut map = LiveMap::from(
        builder.layer(Layer::new("solid").with_role(Role::Colliding)).build().unwrap(),
    );
    let solid = map.layer_id("solid").unwrap();
    map.fill_rect(solid, rect(0, 10, 128, 22), Tile::from(1)).unwrap();
    map.commit();
    (map, solid)
}

pub(crate) fn rect(x: i32, y: i32, width: u32, height: u32) -> CellRect {
    CellRect::new(CellPos::new(x, y), width, height).unwrap()
}
