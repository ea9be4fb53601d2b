//! Tiled's `.world` files.

use crate::{objects, tile, tmx};
use serde_json::{Value, json};
use tilewright::format;
use tilewright::prelude::*;
use tilewright::store::{Direction, Property};
use tilewright_oracles::shared_folder;
use tilewright_tests::imported::Memory;

/// Two cells of one tile, and a door that refers to itself.
fn room(id: u32) -> String {
    let body = format!(
        r#"<layer id="1" name="solid" width="2" height="1"><data encoding="csv">{id},{id}</data></layer>
<objectgroup id="2" name="doors"><object id="1" x="4" y="8"><properties><property name="to" type="object" value="1"/></properties></object></objectgroup>"#
    );
    tmx(r#"width="2" height="1""#, &body)
}

fn files(world: Value) -> Memory {
    let rooms = Memory::default().with("w/room_0_0.tmx", room(3)).with("w/room_1_0.tmx", room(4));
    rooms.with("w/room_1_0.tmx.bak", "").with("w/all.world", world.to_string())
}

fn patterned() -> Memory {
    files(
        json!({"patterns": [{"regexp": r"room_(\d+)_(\d+)\.tmx", "multiplierX": 32, "multiplierY": 16, "offsetX": -32}]}),
    )
}

#[test]
fn listed_maps_and_those_of_a_pattern_become_one_map_with_levels() {
    let listed = json!({"maps": [{"fileName": "room_0_0.tmx", "x": -32, "y": 0}, {"fileName": "room_1_0.tmx", "x": 0, "y": 0}]});
    for files in [files(listed), patterned()] {
        let map = files.load("w/all.world").unwrap().map;
        assert_eq!((map.layers().len(), map.tilesets().len()), (1, 1));
        assert_eq!([-2, -1, 0, 1].map(|x| tile(&map, "solid", x, 0).id()), [3, 3, 4, 4]);
        assert!(map.is_solid(CellPos::new(-2, 0)));
        let [west, east] = objects(&map, "doors") else { panic!() };
        assert_eq!([west.position.x, east.position.x], [-28.0, 4.0]);
        assert!(
            west.id != east.id && east.properties.get("to") == Some(&Property::Object(east.id))
        );
        let neighbor = &map.info().neighbors[0][0];
        assert_eq!((&*neighbor.name, neighbor.direction), ("room_1_0", Direction::East));
    }
}

#[test]
fn one_map_of_a_world_starts_at_the_origin_and_knows_its_place() {
    let map = format::import("w/all.world", &patterned(), Some("room_0_0")).unwrap().map;
    assert_eq!((map.extent().rect(), tile(&map, "solid", 0, 0)), (CellRect::sized(2, 1), 3.into()));
    assert_eq!(map.levels().next().unwrap().in_world, Some(CellPos::new(-2, 0)));
    assert_eq!(map.info().neighbors[0][0].name, "room_1_0");
}

#[test]
fn a_fault_names_the_world_and_the_place() {
    let other_grid = patterned().with("w/room_1_0.tmx", room(4).replacen("16", "8", 1));
    let faults = [
        (files(json!({})), "lists no map"),
        (files(json!({"maps": [{"fileName": "gone.tmx"}]})), "gone.tmx"),
        (files(json!({"maps": [{"fileName": "room_0_0.tmx", "x": "left"}]})), "maps[0].x"),
        (
            files(json!({"patterns": [{"regexp": "room"}]})),
            "patterns[0].regexp: it needs two groups",
        ),
        (other_grid, "room_1_0.tmx: it is orthogonal with cells of 8x16"),
    ];
    for (files, cause) in faults {
        let error = files.load("w/all.world").unwrap_err().to_string();
        assert!(error.starts_with("w/all.world: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_public_world_has_all_the_objects_of_its_maps() {
    let Some(shared) = shared_folder() else { return };
    let path = shared.join("corpus/tiled/examples/sticker-knight/sticker-knight.world");
    let count =
        |map: &Map| map.info().scenery.iter().map(|layer| layer.objects().len()).sum::<usize>();
    let open = |path| tilewright::open(path, &mut Textures::new()).unwrap();
    let world = open(path.clone());
    let of_maps: usize =
        world.levels().map(|level| 1 + count(&open(path.with_file_name(level.id)))).sum();
    assert!(count(&world) == of_maps && of_maps > 100);
}
