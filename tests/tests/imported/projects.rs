//! The classes of `.tiled-project` files.

use crate::{objects, tmx};
use serde_json::{Value, json};
use tilewright::format::{self, SaveOptions};
use tilewright::prelude::*;
use tilewright::store::{Properties, Property};
use tilewright_tests::imported::{Memory, describe};

const MAP: &str = "game/maps/a.tmx";

fn project(folder: &str, health: u32) -> String {
    let member = |name, kind, value: Value| json!({"name": name, "type": kind, "value": value});
    let loot =
        json!({"name": "loot", "type": "class", "propertyType": "Loot", "value": {"weight": 2}});
    let mood = json!({"name": "mood", "type": "string", "propertyType": "Mood", "value": "calm"});
    json!({"folders": [folder], "propertyTypes": [
        {"name": "Mood", "type": "enum", "storageType": "string", "values": ["calm", "angry"]},
        {"name": "Loot", "type": "class", "members": [
            member("weight", "float", 1.into()), member("icon", "file", "art/coin.png".into()), member("glow", "color", "".into()),
        ]},
        {"name": "Enemy", "type": "class", "members": [member("health", "int", health.into()), loot, mood]},
    ]})
    .to_string()
}

fn files() -> Memory {
    let body = r##"<objectgroup id="1" name="things"><object id="1" type="Enemy"/><object id="2" type="Enemy"><properties>
<property name="loot" type="class" propertytype="Loot"><properties>
<property name="glow" type="color" value="#ff102030"/><property name="icon" type="file" value="gem.png"/>
</properties></property></properties></object></objectgroup>"##;
    Memory::default()
        .with(MAP, tmx(r#"width="1" height="1""#, body))
        .with("game/a.tiled-project", project(".", 10))
}

fn loot(map: &Map, object: usize) -> &Properties {
    let Some(Property::Class(loot)) = objects(map, "things")[object].properties.get("loot") else {
        panic!()
    };
    loot
}

fn health(files: &Memory) -> Option<Property> {
    objects(&files.load(MAP).unwrap().map, "things")[0].properties.get("health").cloned()
}

#[test]
fn defaults_lie_under_what_an_object_states() {
    let map = files().load(MAP).unwrap().map;
    assert_eq!(health(&files()), Some(Property::Int(10)));
    assert_eq!(
        objects(&map, "things")[0].properties.get("mood"),
        Some(&Property::Text("calm".into()))
    );
    assert_eq!(loot(&map, 0).get("icon"), Some(&Property::File("../art/coin.png".into())));
    assert_eq!(loot(&map, 1).get("icon"), Some(&Property::File("gem.png".into())));
    assert_eq!(
        [0, 1].map(|object| loot(&map, object).get("weight")),
        [Some(&Property::Float(2.0)); 2]
    );
}

#[test]
fn json_as_tiled_writes_it_gives_the_same_types_and_a_members_file_follows_a_conversion() {
    let document = files().load(MAP).unwrap();
    let written = format::to_bytes("game/maps/a.tmj", &document, &SaveOptions::default()).unwrap();
    let text = String::from_utf8(written).unwrap();
    assert!(!text.contains("health"), "defaults stay in the project");

    let files = files().with("game/maps/a.tmj", text.replace("membertypes", "unknown"));
    let json = files.load("game/maps/a.tmj").unwrap();
    assert_eq!(describe(&json.map), describe(&document.map));
    let moved = files.reload("game/b.tmx", &json).map;
    assert_eq!(loot(&moved, 1).get("icon"), Some(&Property::File("maps/gem.png".into())));
}

#[test]
fn a_map_gets_the_nearest_project_that_holds_it() {
    assert_eq!(
        health(&files().with("game/maps/b.tiled-project", project(".", 20))),
        Some(Property::Int(20))
    );
    assert_eq!(
        health(&files().with("game/b.tiled-project", project("other", 20))),
        Some(Property::Int(10))
    );
    assert_eq!(health(&files().with("game/a.tiled-project", project("other", 20))), None);
}

#[test]
fn a_rival_or_damaged_project_is_named_and_the_map_still_opens() {
    for text in [project(".", 20), "{".to_owned()] {
        let files = files().with("game/b.tiled-project", text);
        let map = files.load(MAP).unwrap().map;
        assert!(
            map.info().left_out[0].contains("game/b.tiled-project"),
            "{:?}",
            map.info().left_out
        );
        assert_eq!(health(&files), None);
    }
}
