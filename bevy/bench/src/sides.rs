//! How each library spawns the map and digs a cell.

use crate::{has_wall_above, tmx};
use avian2d::prelude::*;
use bevy::{prelude::*, render::RenderApp};
use bevy_ecs_tiled::prelude::{
    LayerCreated, TilePos, TileStorage, TiledEvent, TiledFilter, TiledMap, TiledMapStorage,
    TiledPhysicsAvianBackend, TiledPhysicsPlugin, TiledPhysicsSettings, TiledPlugin,
    TiledPluginConfig, TilemapAnchor,
};
use bevy_tilewright::prelude::*;

pub(crate) trait Side {
    fn add_plugins(app: &mut App);
    fn spawn(world: &mut World) -> Entity;
    fn dig(world: &mut World, map: Entity, cell: UVec2);
    /// Panics unless the colliders were made again.
    fn check_dug(app: &mut App, cell: UVec2);
}

pub(crate) struct Ours;

impl Side for Ours {
    fn add_plugins(app: &mut App) {
        app.add_plugins((
            TilewrightPlugin,
            PhysicsPlugins::default().with_collision_hooks::<TilemapHooks>(),
        ));
    }

    fn spawn(world: &mut World) -> Entity {
        let file = world.load_asset(tmx::FILE);
        world.spawn(TilemapHandle(file)).id()
    }

    fn dig(world: &mut World, map: Entity, cell: UVec2) {
        let mut map = world.get_mut::<Tilemap>(map).unwrap();
        let solid = map.layer_id("solid").unwrap();
        map.set(solid, CellPos::new(cell.x as i32, cell.y as i32), Tile::EMPTY).unwrap();
    }

    fn check_dug(app: &mut App, cell: UVec2) {
        assert!(!has_wall_above(app, cell) && has_wall_above(app, cell + UVec2::Y));
    }
}

pub(crate) struct Peer;

impl Side for Peer {
    fn add_plugins(app: &mut App) {
        let tiled = TiledPlugin(TiledPluginConfig { tiled_types_export_file: None, ..default() });
        // Its plugin insists on a render world while it is built.
        app.insert_sub_app(RenderApp, SubApp::new());
        app.add_plugins((
            tiled,
            TiledPhysicsPlugin::<TiledPhysicsAvianBackend>::default(),
            PhysicsPlugins::default(),
        ));
        app.remove_sub_app(RenderApp);
    }

    fn spawn(world: &mut World) -> Entity {
        let (file, tiles_layer_filter) =
            (world.load_asset(tmx::FILE), TiledFilter::Names(vec!["solid".into()]));
        let physics =
            TiledPhysicsSettings::<TiledPhysicsAvianBackend> { tiles_layer_filter, ..default() };
        world.spawn((TiledMap(file), TilemapAnchor::TopLeft, physics, RigidBody::Static)).id()
    }

    /// It makes colliders only for a whole layer, and only from the file. The least that it could do for a dug cell is to
    /// despawn the tile and make that layer's colliders again, so that is timed, though they come back without the hole.
    fn dig(world: &mut World, map: Entity, cell: UVec2) {
        let layer = world.get::<TiledMapStorage>(map).unwrap().get_layer_entity(2).unwrap();
        let place = TilePos::new(cell.x, tmx::SIDE - 1 - cell.y);
        let mut storages = world.query::<(&mut TileStorage, &ChildOf)>();
        let tile = storages
            .iter_mut(world)
            .filter(|(_, parent)| parent.0 == layer)
            .find_map(|(mut tiles, _)| tiles.remove(&place));
        world.despawn(tile.unwrap());
        world.entity_mut(layer).remove::<Collider>();
        let file = world.get::<TiledMap>(map).unwrap().0.id();
        world.write_message(
            *TiledEvent::new(layer, LayerCreated).with_map(map, file).with_layer(layer, 2),
        );
    }

    fn check_dug(app: &mut App, cell: UVec2) {
        assert!(has_wall_above(app, cell));
    }
}
