//! Whole games.

use crate::workshop::{Workshop, crate_at, fixture, picture};
use serde_json::{Value, json};
use tilewright::prelude::PixelSize;
use tilewright_oracles::shared_folder;
use tilewright_tests::gpu;
use tilewright_tests::pictures::worst_distance;

#[test]
fn a_day_on_the_farm() {
    let ask = |layer, cells| json!({"actor_uid": 10, "component_key": "map", "layer": layer, "cells": cells});
    let tilemaps =
        json!([ask("crops", json!([[21, 14]])), ask("solid", json!([[27, 9], [28, 11]]))]);
    // Each step: the keys, for how many frames, and then the crop and whether each wall stands.
    let day = [
        ("down", 24, 0, [true, true]),
        ("right", 24, 0, [true, true]),
        ("e", 2, 1, [true, true]),
        ("", 130, 2, [false, true]),
        ("", 240, 4, [false, true]),
        ("e", 2, 0, [false, true]),
        ("up", 24, 0, [false, true]),
        ("right", 84, 0, [false, true]),
        ("up", 15, 0, [false, true]),
        ("space", 2, 0, [false, false]),
    ];
    let request = |(keys, frames, ..): &(&str, u32, _, _)| {
        format!(
            "{}\n",
            json!({"cmd": "step", "keys": keys.split_whitespace().collect::<Vec<_>>(), "frames": frames, "tilemaps": tilemaps})
        )
    };
    let output = Workshop::empty()
        .run_with_input(
            &["run", &fixture("farm"), "--agent"],
            &day.iter().map(request).collect::<String>(),
        )
        .ok();
    assert_eq!(output.lines().count(), day.len());
    for (line, (keys, _, crop, walls)) in output.lines().zip(day) {
        let reply: Value = serde_json::from_str(line).unwrap();
        let tile = |query: usize, cell: usize| {
            reply["tilemaps"][query]["cells"][cell]["tile"].as_u64().unwrap()
        };
        assert_eq!(
            (tile(0, 0), [0, 1].map(|wall| tile(1, wall) != 0)),
            (crop, walls),
            "after {keys:?}"
        );
    }
}

#[test]
fn the_same_input_gives_the_checked_in_hash() {
    let (shop, farm) = (Workshop::empty(), fixture("farm"));
    let play = |flags: &[&str]| {
        shop.run(&[&["run", &farm, "--headless", "--frames", "560", "--hash"], flags].concat()).ok()
    };
    assert_eq!(play(&["--input", &fixture("farm/day.jsonl")]), "19f598098c882e7c");
    assert_ne!(play(&[]), "19f598098c882e7c");
}

#[test]
fn a_painted_tile_shows_in_the_screenshot_of_its_tick() {
    let (shop, project) = (Workshop::empty(), fixture("paint_tile"));
    let atlas = picture(fixture("paint_tile/images/tiles/demo.png"));
    shop.write("keys.jsonl", r#"{"frame": 2, "keys": ["e"]}"#);
    for (frames, tile) in [("2", 0), ("3", 1), ("9", 1)] {
        shop.run(&[
            "run",
            &project,
            "--headless",
            "--frames",
            frames,
            "--input",
            "keys.jsonl",
            "--screenshot",
            "out.png",
        ])
        .ok();
        // The cell covers 100 pixels from (220, 80).
        assert_eq!(
            picture(shop.path("out.png")).get(220 + 53, 80 + 28),
            atlas.get(tile * 16 + 8, 4)
        );
    }
}

#[test]
fn a_body_falls_into_a_hole_dug_in_a_sample_map() {
    let Some(shared) = shared_folder() else { return };
    let shop = Workshop::with_probe(crate_at(30.5, 1.0), "
        function Probe:OnStart()
            for y = 0, 19 do Map():SetCell('solid', 30, y, 0) end
            Map():SetCell('solid', 30, 20, 5)
        end
        function Probe:OnCollisionEnter(hit) print(hit.cell) end
        function Probe:OnUpdate() if Frame() == 239 then print(('%.2f'):format(self.actor:GetComponent('Transform').y)) end end");
    for (from, to) in [
        ("maps/island.tilemap.json", "maps/floor.tilemap.json"),
        ("images/tiles/island.png", "images/tiles/island.png"),
    ] {
        shop.write(to, std::fs::read(shared.join("samples").join(from)).unwrap());
    }
    assert_eq!(shop.play(240).ok(), "(30, 20)\n19.60");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_demo_saves_a_picture_and_says_where() {
    let shop = Workshop::empty();
    let ran = shop.run(&["demo"]);
    assert!(
        ran.ok().is_empty()
            && ran.messages().contains("120 ticks")
            && ran.messages().contains("caves.png")
    );
    assert_eq!(picture(shop.path("caves.png")).size(), PixelSize::new(960, 540));
}

#[test]
fn digging_into_the_lake_floods_a_tunnel_that_a_torch_lights() {
    let shop = Workshop::empty();
    shop.run(&["new", "game"]).ok();
    shop.run(&["new", "game"]).fails(&["never overwrites"]);
    let at_night = shop.read("game/scenes/world.scene").replace("\"hour\": 10", "\"hour\": 0");
    shop.write(
        "game/scenes/world.scene",
        at_night.replace("\"hud\":", "\"probe\": {\"type\": \"Probe\"}, \"hud\":"),
    );
    shop.write("game/component_types/Probe.lua", "
        Probe = {}
        function Probe:OnLateUpdate()
            local world, frame = Actor.Find('world'):GetComponent('World'), Application.GetFrame()
            if frame ~= 158 and frame ~= 190 and frame ~= 290 and frame ~= 480 then return end
            -- The light's picture starts 25 cells before the view.
            local red = Image.GetPixel('dynamic:light', 503 - world.top_left.x // 1 + 25, 94 - world.top_left.y // 1 + 25)
            local map = world.map
            print(red > 200, map:GetLiquidAmount(503, 94) > 200, map:GetLiquid(514, 92), map:GetTerrain('solid', 515, 106))
        end");
    let output = shop
        .run(&[
            "run",
            "game",
            "--headless",
            "--frames",
            "481",
            "--input",
            &fixture("caves_lake.jsonl"),
        ])
        .ok();
    let stages: Vec<_> =
        output.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        stages,
        ["false false water", "true false water", "true true water", "true false obsidian"]
    );
}

#[test]
fn a_lit_caves_frame_is_the_same_on_both_backends() {
    let (Some(_), shop, input) = (gpu::open(), Workshop::empty(), fixture("caves_lake.jsonl"))
    else {
        return;
    };
    let [cpu, gpu] = ["cpu", "gpu"].map(|backend| {
        let flags = [
            "--frames",
            "345",
            "--input",
            &input,
            "--backend",
            backend,
            "--screenshot",
            "out.png",
            "--hash",
        ];
        (
            shop.run(&[&["demo", "caves", "--headless"][..], &flags].concat()).ok(),
            picture(shop.path("out.png")),
        )
    });
    assert_eq!(cpu.0, gpu.0);
    assert!(worst_distance(&cpu.1, &gpu.1) <= 2);
}

#[test]
fn the_manuals_map_scene_and_script_work_as_written() {
    let (Some(shared), shop) = (shared_folder(), Workshop::new()) else { return };
    let manual = std::fs::read_to_string(shared.join("seeds/000_44e022d4e29665ee.txt")).unwrap();
    let listing = |start: &str| {
        let rest = &manual[manual.find(start).unwrap()..];
        rest[..rest.find("\n}").unwrap() + 2].to_owned()
    };
    shop.write("maps/demo.tilemap.json", listing("{\n  \"version\""));
    shop.write("component_types/PaintTile.lua", listing("PaintTile = {"));
    let terrain: Value = serde_json::from_str(&listing("{\n  \"uid\"")).unwrap();
    shop.scene("main", json!([terrain, {"components": {"paint": {"type": "PaintTile"}}}]));

    let query =
        json!([{"actor_uid": 10, "component_key": "map", "layer": "ground", "cells": [[0, 0]]}]);
    let step =
        |keys: &[&str]| format!("{}\n", json!({"cmd": "step", "keys": keys, "tilemaps": query}));
    let output = shop
        .run_with_input(
            &["run", ".", "--agent"],
            &[step(&[]), step(&["e"]), step(&[]), step(&["e"])].concat(),
        )
        .ok();
    let tile = |line| {
        serde_json::from_str::<Value>(line).unwrap()["tilemaps"][0]["cells"][0]["tile"].clone()
    };
    assert_eq!(output.lines().map(tile).collect::<Vec<_>>(), [1, 2, 2, 1]);
}
