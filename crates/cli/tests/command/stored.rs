//! Samples of what users store, which every later release must open. Never remake them.

use crate::workshop::{Workshop, fixture};
use std::fs;

#[test]
fn a_project_of_version_1_resumes_its_bounded_save_with_the_data_from_lua() {
    let shop = Workshop::empty();
    shop.copy("saves/project", ".");
    let replay = ["--input", "replay.jsonl", "--save-dir", "saves"];
    let said = shop.run(&[&["run", ".", "--headless", "--frames", "3"], &replay[..]].concat()).ok();
    assert_eq!(said, "矿工 3 0.5 true false gem\n1 water 200 true\n0,3,1 2:0,1:456,1:0\nsign");

    shop.write("game.config", r#"{"version": 2, "initial_scene": "main"}"#);
    shop.play(1).fails(&["game.config", "version", "found 2"]);
}

#[test]
fn a_tiled_map_with_our_properties_of_version_1_gives_its_native_map_back() {
    let shop = Workshop::empty();
    shop.copy("saves/project", ".");
    shop.run(&["convert", "maps/notes.tmx", "maps/back.tilemap.json"]).ok();
    let parsed = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let native = fs::read_to_string(fixture("saves/project/maps/notes.tilemap.json")).unwrap();
    assert_eq!(parsed(&shop.read("maps/back.tilemap.json")), parsed(&native));

    let newer = r#"<properties><property name="tilewright.version" type="int" value="2"/>"#;
    shop.write("maps/notes.tmx", shop.read("maps/notes.tmx").replacen("<properties>", newer, 1));
    shop.run(&["check", "maps/notes.tmx"]).fails(&["notes.tmx", "tilewright.version"]);
}

#[test]
fn a_folder_of_version_2_gives_its_save_to_the_map_that_its_index_names() {
    let shop = Workshop::empty();
    shop.copy("saves/project", ".");
    fs::remove_dir_all(shop.path("saves")).unwrap();
    shop.copy("saves/version2", "saves");
    shop.write("scenes/main.scene", shop.read("scenes/main.scene").replace("world", "renamed"));
    assert!(shop.play_saved(1).ok().starts_with("矿工 3 0.5 true false gem\n1 water 200 true\n"));

    shop.write(
        "saves/saves.json",
        shop.read("saves/saves.json").replace("\"version\": 1", "\"version\": 2"),
    );
    shop.play_saved(1).fails(&["saves.json", "found 2"]);
}
