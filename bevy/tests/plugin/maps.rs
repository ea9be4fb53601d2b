//! Loading, edits, objects, streaming and saves, on a server.

use crate::apps::*;
use bevy::math::bounding::Aabb2d;
use bevy::prelude::*;
use bevy_tilewright::prelude::*;
use bevy_tilewright::tilewright::{
    self, prelude::Textures, store::PlaneId, store::Property, world::NewChunk,
};
use std::fs;

const FARM: &str = "farm/maps/farm.tilemap.json";

fn with_fixtures() -> App {
    server(assets_in(&repository("fixtures"), false), |_| {})
}

#[test]
fn every_format_loads_as_it_does_from_the_disk() {
    let mut app = with_fixtures();
    for file in
        [FARM, "imported/maps/yard.tmx", "imported/maps/world.ldtk", "platformer/maps/level.tmx"]
    {
        let expected =
            tilewright::open(repository("fixtures").join(file), &mut Textures::new()).unwrap();
        let map = load(&mut app, file, ());
        assert_eq!(tilemap(&mut app, map).state_hash(), expected.state_hash(), "{file}");
    }
    let [whole, level] = [
        load(&mut app, "imported/maps/world.ldtk", ()),
        load(&mut app, "imported/maps/world.ldtk", TilemapLevel("East".into())),
    ];
    assert!(tilemap(&mut app, whole).levels().count() > 1);
    assert_eq!(tilemap(&mut app, level).levels().map(|it| it.name).collect::<Vec<_>>(), ["East"]);
}

#[test]
fn a_failure_is_a_message_that_names_its_cause() {
    let mut app = with_fixtures();
    for (file, level, cause) in
        [("none.tmx", "", "none.tmx"), ("imported/maps/world.ldtk", "Moon", "Moon")]
    {
        let file = app.world().load_asset(file);
        let map = app.world_mut().spawn((TilemapHandle(file), TilemapLevel(level.into()))).id();
        update_until(&mut app, |world| {
            take::<TilemapFailed>(world).iter().any(|it| it.map == map && it.cause.contains(cause))
        });
        assert!(!app.world().entity(map).contains::<Tilemap>());
    }
}

#[test]
fn an_edit_is_committed_and_told_in_the_same_frame() {
    let mut app = with_fixtures();
    let (map, other, cell) =
        (load(&mut app, FARM, ()), load(&mut app, FARM, ()), CellPos::new(20, 3));
    assert!(
        take::<TilemapChanged>(app.world_mut())
            .contains(&TilemapChanged { map: other, change: TilemapChange::Everything })
    );
    let solid = tilemap(&mut app, map).layer_id("solid").unwrap();
    tilemap(&mut app, map).set(solid, cell, Tile::from(2)).unwrap();
    app.update();

    let told = take::<TilemapChanged>(app.world_mut());
    let cells = told
        .iter()
        .flat_map(|it| it.change.cells_on(PlaneId::Tiles(solid)).map(|cell| (it.map, cell)));
    assert_eq!(cells.collect::<Vec<_>>(), [(map, cell)]);
    assert!(tilemap(&mut app, map).is_solid(cell) && !tilemap(&mut app, other).is_solid(cell));
}

fn tmx(cells: &str, objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="set.tsx"/>
        <layer id="1" name="solid" width="3" height="1"><data encoding="csv">{cells}</data></layer>
        <objectgroup id="2" name="things">{objects}</objectgroup></map>"#
    )
}

#[test]
fn a_changed_map_or_tileset_reloads_and_keeps_what_was_dug() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let tileset = |class| {
        format!(
            r#"<tileset name="set" tilewidth="16" tileheight="16"><image source="tiles.png"/><tile id="0" type="{class}"/></tileset>"#
        )
    };
    fs::copy(repository("fixtures/quarry/images/tiles.png"), folder.path().join("tiles.png"))
        .unwrap();
    write("set.tsx", &tileset("old"));
    write(
        "game.tiled-project",
        r#"{"folders": ["."], "propertyTypes": [{"id": 1, "name": "coin", "type": "class", "useAs": ["object"], "members": [{"name": "worth", "type": "int", "value": 5}]}]}"#,
    );
    write(
        "map.tmx",
        &tmx(
            "1,1,1",
            r#"<object id="1" name="gold" type="coin" x="8" y="4"/><object id="2" name="door"/>"#,
        ),
    );
    let mut app = server(assets_in(folder.path(), true), |_| {});
    let map = load(&mut app, "map.tmx", ());

    let mut objects = app.world_mut().query::<(Entity, &Name, &MapObject, &Transform)>();
    let (coin, _, object, transform) =
        objects.iter(app.world()).find(|it| it.1.as_str() == "gold").unwrap();
    assert_eq!(
        (object.class(), object.object.properties.get("worth")),
        ("coin", Some(&Property::Int(5)))
    );
    assert_eq!(transform.translation, vec3(8.0, -4.0, 0.0));

    let solid = tilemap(&mut app, map).layer_id("solid").unwrap();
    tilemap(&mut app, map).set(solid, CellPos::new(0, 0), Tile::EMPTY).unwrap();
    let ids = |world: &World| {
        [0, 1, 2].map(|x| {
            world.get::<Tilemap>(map).unwrap().get(solid, CellPos::new(x, 0)).tile().unwrap().id()
        })
    };
    write("map.tmx", "<map");
    update_until(&mut app, |world| !take::<TilemapFailed>(world).is_empty());
    assert_eq!(ids(app.world()), [0, 1, 1]);
    write("map.tmx", &tmx("1,1,2", r#"<object id="1" name="gold" type="coin" x="24" y="4"/>"#));
    update_until(&mut app, |world| ids(world) == [0, 1, 2]);
    let left: Vec<_> = objects
        .iter(app.world())
        .map(|(entity, .., transform)| (entity, transform.translation.x))
        .collect();
    assert_eq!(left, [(coin, 24.0)]);

    write("set.tsx", &tileset("new"));
    update_until(&mut app, |world| {
        world.get::<Tilemap>(map).unwrap().tile_info(Tile::from(1)).unwrap().properties.class()
            == "new"
    });
    tilemap(&mut app, map).edit_object(1, |edit| edit.is_removed = true).unwrap();
    app.update();
    assert_eq!((objects.iter(app.world()).count(), ids(app.world())), (0, [0, 1, 2]));
}

#[test]
fn the_mover_rays_and_paths_follow_the_transform() {
    let map = Tilemap::new(floor().0, Textures::new());
    let transform =
        GlobalTransform::from(Transform::from_xyz(100.0, 500.0, 0.0).with_scale(Vec3::splat(2.0)));
    let (space, ground) = (map.space(&transform), 500.0 - 10.0 * 32.0);
    assert_eq!(space.cell_at(vec2(133.0, 499.0)), Some(CellPos::new(1, 0)));
    assert_eq!(space.cell_center(CellPos::new(1, 0)), vec2(148.0, 484.0));

    let moved = space
        .move_box(
            &Mover::default(),
            Aabb2d::new(vec2(200.0, 400.0), Vec2::splat(8.0)),
            vec2(0.0, -900.0),
        )
        .unwrap();
    assert!(moved.center.abs_diff_eq(vec2(200.0, ground + 8.0), 0.1));
    assert_eq!(moved.ground.map(|it| (it.cell, it.normal)), Some((CellPos::new(3, 10), Vec2::Y)));
    let down = Ray2d::new(vec2(200.0, ground + 50.0), Dir2::NEG_Y);
    assert_eq!(
        [49.0, 51.0].map(|far| space.cast_ray(down, far).unwrap().map(|hit| hit.point.y)),
        [None, Some(ground)]
    );

    for mut finder in [
        Pathfinder::top_down(&map, default(), vec![]).unwrap(),
        Pathfinder::side_view(&map, default(), vec![]).unwrap(),
    ] {
        assert_eq!(
            finder
                .find_path(&map, CellPos::new(0, 9), CellPos::new(4, 9))
                .unwrap()
                .unwrap()
                .cells()
                .len(),
            5
        );
    }
}

#[test]
fn an_endless_map_streams_round_its_viewers_and_resumes_its_save() {
    let (folder, mut app) = (tempfile::tempdir().unwrap(), with_fixtures());
    let (far, dug) = (Transform::from_xyz(160_000.0, -80.0, 0.0), CellPos::new(10_000, 5));
    let viewer = app.world_mut().spawn((TilemapViewer { size: Vec2::splat(100.0) }, far)).id();
    let start = |app: &mut App| {
        let map = load(app, FARM, TilemapStorage::file(folder.path().join("a.save")));
        let solid = tilemap(app, map).layer_id("solid").unwrap();
        let rock = move |chunk: &mut NewChunk| {
            chunk.rect().cells().for_each(|cell| chunk.set(solid, cell, Tile::from(2)));
            Ok(())
        };
        tilemap(app, map).make_endless(rock, default()).unwrap();
        (0..10).for_each(|_| app.update());
        (map, solid)
    };
    let (map, solid) = start(&mut app);
    assert!(tilemap(&mut app, map).set(solid, dug, Tile::EMPTY).unwrap());
    tilemap(&mut app, map).save(b"").unwrap();
    app.world_mut().entity_mut(viewer).insert(Transform::IDENTITY);
    app.update();
    assert!(
        take::<TilemapChanged>(app.world_mut())
            .iter()
            .any(|it| it.change == TilemapChange::Evicted(dug.chunk()))
    );

    app.world_mut().despawn(map);
    app.world_mut().entity_mut(viewer).insert(far);
    let (map, _) = start(&mut app);
    assert_eq!(
        [dug, dug.offset(1, 0)].map(|cell| tilemap(&mut app, map).is_solid(cell)),
        [false, true]
    );
}
