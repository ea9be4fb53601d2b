//! `convert`, and the other commands on Tiled and LDtk maps.

use crate::workshop::{Workshop, fixture, picture};
use serde_json::{Value, json};
use std::process::Command;
use tilewright::prelude::Picture;
use tilewright_oracles::say_skipped;

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn rendered(shop: &Workshop, map: &str, flags: &[&str]) -> Picture {
    shop.run(&[&["render", map, "-o", "out.png"], flags].concat()).ok();
    picture(shop.path("out.png"))
}

#[test]
fn a_native_map_comes_back_whole_from_tiled_in_another_folder() {
    let (shop, farm) = (Workshop::empty(), fixture("farm/maps/farm.tilemap.json"));
    shop.run(&["convert", &farm, "direct.tilemap.json"]).ok();
    for (from, to) in [(&*farm, "a.tmx"), ("a.tmx", "b.tmj"), ("b.tmj", "back.tilemap.json")] {
        shop.run(&["convert", from, to]).ok();
        assert!(rendered(&shop, to, &[]) == rendered(&shop, &farm, &[]), "{to}");
    }
    assert_eq!(shop.read("back.tilemap.json"), shop.read("direct.tilemap.json"));

    shop.write("images/tiles/farm.png", "another image");
    shop.run(&["convert", "a.tmx", "again.tilemap.json"]).fails(&["farm.png", "another image"]);
    assert!(!shop.path("again.tilemap.json").exists());
}

#[test]
fn what_would_be_lost_is_named_and_needs_lossy() {
    let (shop, yard) = (Workshop::empty(), fixture("imported/maps/yard.tmx"));
    let lost = [
        "layer \"things\"",
        "the flipped tiles of layer \"Ground\"",
        "the animations of tileset \"farm\"",
        "--lossy",
    ];
    shop.run(&["convert", &yard, "a.tilemap.json"]).fails(&lost);
    assert_eq!(std::fs::read_dir(shop.path("")).unwrap().count(), 0);
    let ran = shop.run(&["convert", &yard, "a.tilemap.json", "--lossy"]);
    assert!(ran.0.status.success() && ran.messages().contains(lost[1]));
    let info = parsed(&shop.run(&["info", "a.tilemap.json"]).ok());
    assert_eq!(
        (&info["layers"][1], &info["tiles"]),
        (&json!({"name": "solid", "tiles": 2}), &json!(12)),
        "the hidden roof is left out"
    );
    // The packed atlas has the tiles of every tileset under their old ids.
    for view in ["0,32,48,16", "16,0,16,16"].map(|view| ["--tiles-only", "--view", view]) {
        let (old, new) = (rendered(&shop, &yard, &view), rendered(&shop, "a.tilemap.json", &view));
        assert!(old.pixels()[4..16] == new.pixels()[4..16] && old.get(8, 8) == new.get(8, 8));
    }
    shop.run(&["convert", &yard, "a.ldtk"]).fails(&["a.ldtk", "must end in"]);
}

#[test]
fn an_ldtk_project_is_described_scripted_and_converted() {
    let (shop, world) = (Workshop::empty(), fixture("imported/maps/world.ldtk"));
    let layers = json!([{"name": "Floor", "tiles": 1}, {"name": "Solid", "tiles": 0}]);
    assert_eq!(
        parsed(&shop.run(&["info", &world, "--level", "East"]).ok()),
        json!({"width": 1, "height": 1, "orientation": "orthogonal", "infinite": false, "layers": layers, "tiles": 1})
    );
    shop.write("script.lua", "print(map:GetCell('Floor', 3, 0))");
    assert_eq!(shop.run(&["exec", &world, "script.lua"]).ok(), "6");
    shop.run(&["convert", &world, "a.tmx"]).fails(&["the values of layer \"Solid\""]);
    assert!(shop.run(&["convert", &world, "a.tmx", "--lossy"]).0.status.success());
    assert!(
        rendered(&shop, "a.tmx", &["--view", "0,16,32,16"]).get(24, 8)
            == rendered(&shop, &world, &["--view", "0,16,32,16"]).get(24, 8)
    );
    shop.run(&["info", "a.tmx", "--level", "East"])
        .fails(&["only an LDtk project or a Tiled world has levels"]);
}

#[test]
fn exec_saves_a_tiled_map_with_all_that_it_had() {
    let (shop, yard) = (Workshop::empty(), fixture("imported/maps/yard.tmx"));
    shop.write("script.lua", "print(map:GetCell('Ground', 3, 0)) map:SetCell('Ground', 3, 0, 55)");
    assert_eq!(
        shop.run(&["exec", &yard, "script.lua", "--save", "a.tmj", "--encoding", "zstd"]).ok(),
        "0"
    );
    assert_eq!(shop.run(&["exec", "a.tmj", "script.lua"]).ok(), "55");
    let saved = parsed(&shop.read("a.tmj"));
    assert_eq!(
        (&saved["weather"], &saved["layers"][1]["compression"]),
        (&json!("rain"), &json!("zstd"))
    );
}

#[test]
fn tiled_draws_what_we_write_as_it_draws_the_original() {
    let shop = Workshop::empty();
    let by_tiled = |map: &str| {
        let mut command = Command::new("tmxrasterizer");
        command.args(["--no-smoothing", map, "tiled.png"]).env("QT_QPA_PLATFORM", "offscreen");
        let output = command.current_dir(shop.path("")).output().ok()?;
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Some(picture(shop.path("tiled.png")))
    };
    let (yard, farm) = (fixture("imported/maps/yard.tmx"), fixture("farm/maps/farm.tilemap.json"));
    let Some(original) = by_tiled(&yard) else {
        return say_skipped("Tiled's tmxrasterizer is not installed");
    };
    for (saved, encoding) in [("a.tmx", "gzip"), ("a.tmj", "zstd"), ("b.tmj", "csv")] {
        shop.run(&["convert", &yard, saved, "--encoding", encoding]).ok();
        assert!(by_tiled(saved).as_ref() == Some(&original), "{saved}");
    }
    shop.run(&["convert", &farm, "farm.tmx", "--encoding", "zlib"]).ok();
    let (theirs, ours) = (by_tiled("farm.tmx").unwrap(), rendered(&shop, &farm, &[]));
    assert!(
        theirs.size() == ours.size()
            && theirs.bytes().iter().zip(ours.bytes()).all(|(a, b)| a.abs_diff(*b) <= 3)
    );
}
