//! Files as people really save them, and names that must stay text.

use crate::workshop::{Workshop, fixture};
use serde_json::json;
use std::fs;

const TEXT_FILES: [&str; 7] = [
    "game.config",
    "rendering.config",
    "scenes/farm.scene",
    "actor_templates/bale.template",
    "component_types/FarmLogic.lua",
    "maps/farm.tilemap.json",
    "day.jsonl",
];

/// A way to save a text.
type Form<'a> = &'a dyn Fn(&str) -> Vec<u8>;

fn farm(folder: &str) -> Workshop {
    let shop = Workshop::empty();
    shop.copy("farm", folder);
    shop
}

#[test]
fn a_project_plays_the_same_in_every_encoding_and_under_any_name() {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let forms: [Form<'_>; 5] = [
        &|text| text.into(),
        &|text| format!("\u{FEFF}{text}").into(),
        &|text| format!("\n{text}\n").replace('\n', "\r\n\r\n").into(),
        &|text| utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes),
        &|text| utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
    ];
    let hashes = forms.map(|form| {
        let shop = farm("我的 农场");
        for file in TEXT_FILES.map(|file| format!("我的 农场/{file}")) {
            shop.write(&file, form(&shop.read(&file).replace("tiles/farm", "tiles\\\\farm")));
        }
        let flags = ["--headless", "--frames", "200", "--hash", "--input", "我的 农场/day.jsonl"];
        shop.run(&[&["run", "我的 农场"], &flags[..]].concat()).ok()
    });
    assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_in_another_letter_case_is_pointed_out() {
    for (name, twin) in [
        ("rendering.config", "Rendering.config"),
        ("component_types", "Component_Types"),
        ("scenes/farm.scene", "scenes/farm.SCENE"),
        ("images/tiles/farm.png", "images/tiles/Farm.PNG"),
        ("images/tiles", "images/Tiles"),
    ] {
        let shop = farm(".");
        fs::rename(shop.path(name), shop.path(twin)).unwrap();
        shop.play(1).fails(&[twin, "letter case"]);
    }
}

#[test]
fn names_reach_a_terminal_and_an_xml_file_as_text() {
    let (shop, name) = (Workshop::new(), "\u{1b}[2J\nerror: forged");
    shop.run(&["convert", "maps/floor.tilemap.json", "a.tmj"]).ok();
    let mut map: serde_json::Value = serde_json::from_str(&shop.read("a.tmj")).unwrap();
    (map["x²"], map["a:b"]) = (json!(1), json!(2));
    shop.write("a.tmj", map.to_string());
    shop.run(&["convert", "a.tmj", "a.tmx"]).fails(&["x²", "a:b"]);

    map["tilesets"][0]["image"] = json!(name);
    shop.write("a.tmj", map.to_string());
    let said = shop.run(&["check", "a.tmj"]).messages();
    assert!(said.contains("\\u{1b}[2J\n  error: forged") && !said.contains('\u{1b}'), "{said}");
    assert!(shop.exec("map:GetCell(('x'):rep(1e6), 0, 0)", &[]).messages().len() < 5000);
}

#[test]
fn an_agent_that_speaks_utf_16_is_told_so() {
    let request: String = "{\"cmd\": \"observe\"}".chars().flat_map(|it| [it, '\0']).collect();
    let reply =
        Workshop::empty().run_with_input(&["run", &fixture("paint_tile"), "--agent"], &request);
    assert!(reply.ok().contains("UTF-16"));
}

#[test]
fn a_native_map_that_is_saved_elsewhere_opens_there() {
    let shop = farm("here");
    fs::create_dir(shop.path("there")).unwrap();
    shop.run(&["convert", "here/maps/farm.tilemap.json", "there/a.tilemap.json"]).ok();
    shop.run(&["check", "there/a.tilemap.json"]).ok();
}
