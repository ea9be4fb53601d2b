//! Nothing is dropped or read in silence.

use crate::workshop::Workshop;
use serde_json::json;

fn with_tmx() -> Workshop {
    let shop = Workshop::new();
    shop.run(&["convert", "maps/floor.tilemap.json", "maps/floor.tmx"]).ok();
    shop
}

#[test]
fn save_refuses_by_name_what_the_file_cannot_hold() {
    let shop = with_tmx();
    for (script, words) in [
        ("map:SetValue('solid', 0, 0, 7)", "values"),
        ("map:SetLiquid(0, 0, 'water', 9)", "the liquid"),
        ("map:RevealMap(0, 0, 2)", "the fog"),
        (
            "map:DefineData('heat', { type = 'u8' }); map:SetData('heat', 0, 0, 1)",
            "the data \"heat\"",
        ),
        ("map:SetLayerSolid('ground', true)", "layer \"ground\""),
    ] {
        shop.write("script.lua", script);
        for (from, to) in [
            ("maps/floor.tmx", "maps/out.tmx"),
            ("maps/floor.tilemap.json", "maps/out.tilemap.json"),
        ] {
            _ = std::fs::remove_file(shop.path(to));
            shop.run(&["exec", from, "script.lua", "--save", to]).fails(&[words, "--lossy"]);
            assert!(!shop.path(to).exists());
            let lossy = shop.run(&["exec", from, "script.lua", "--save", to, "--lossy"]);
            assert!(lossy.ok().is_empty() && lossy.messages().contains(words));
        }
    }
}

#[test]
fn shapes_and_materials_are_kept_in_a_tiled_map_and_refused_by_a_native_one() {
    let shop = with_tmx();
    let set = "map:SetTileMaterial(2, { friction = 0.5 }); map:SetTileShapes(2, { { y = 8, width = 16, height = 8 } })";
    shop.exec(set, &["--save", "maps/out.tilemap.json"]).fails(&["--lossy"]);
    shop.run(&["exec", "maps/floor.tmx", "script.lua", "--save", "maps/out.tmx"]).ok();
    shop.write(
        "read.lua",
        "local hit = map:Raycast(0.5, 0, 0, 1, 9); print(hit.distance, hit.friction)",
    );
    assert_eq!(shop.run(&["exec", "maps/out.tmx", "read.lua"]).ok(), "4.5 0.5");
}

#[test]
fn convert_names_a_picture_that_it_copies_from_elsewhere() {
    let shop = with_tmx();
    std::fs::create_dir_all(shop.path("other/maps")).unwrap();
    let ran = shop.run(&["convert", "maps/floor.tmx", "other/maps/floor.tilemap.json"]);
    assert!(
        ran.ok().is_empty()
            && ran.messages().contains("demo.png, which is outside the map's folder"),
        "{}",
        ran.messages()
    );
}

#[cfg(unix)]
#[test]
fn a_projects_own_folders_and_files_cannot_be_links_out_of_it() {
    for name in ["images", "maps", "scenes", "component_types", "game.config"] {
        let (shop, elsewhere) = (Workshop::with_probe(json!({}), ""), Workshop::empty());
        std::fs::rename(shop.path(name), elsewhere.path(name)).unwrap();
        std::os::unix::fs::symlink(elsewhere.path(name), shop.path(name)).unwrap();
        shop.play(1).fails(&[name, "a link leads out of the project"]);
    }
}

#[test]
fn two_scripts_that_define_one_component_are_both_named() {
    let shop = Workshop::with_probe(json!({}), "");
    shop.write("component_types/Probe_old.lua", "Probe = {}");
    shop.play(1).fails(&["component_types/Probe.lua", "component_types/Probe_old.lua"]);
}

#[test]
fn an_error_in_a_components_field_gives_its_line() {
    let shop = Workshop::new();
    shop.write("scenes/main.scene", "{\"actors\": [{},\n{\"components\": {\"body\": {\n\"type\": \"Rigidbody\",\n\"width\": \"wide\"}}}]}");
    shop.play(1).fails(&["main.scene", "line 4", "actors[1].components.body.width"]);
}

#[test]
fn a_tmx_is_read_in_the_encoding_that_it_declares_and_nothing_is_guessed() {
    let shop = Workshop::new();
    let map = |name: &[u8], encoding: &str| {
        let head = format!(
            r#"<?xml version="1.0" encoding="{encoding}"?><map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><layer width="1" height="1" name=""#
        );
        [head.as_bytes(), name, br#""><data encoding="csv">0</data></layer></map>"#].concat()
    };
    shop.write("a.tmx", map(b"caf\xE9 \x80", "windows-1252"));
    assert!(shop.run(&["info", "a.tmx"]).ok().contains("café €"));
    shop.write("a.tmx", map(b"caf\xE9", "UTF-8"));
    shop.run(&["info", "a.tmx"]).fails(&["a.tmx", "not UTF-8"]);
    shop.write("a.tmx", Vec::from_iter(map(b"a", "UTF-16").into_iter().flat_map(|byte| [byte, 0])));
    shop.run(&["info", "a.tmx"]).fails(&["a.tmx", "UTF-16 without a byte order mark"]);
}
