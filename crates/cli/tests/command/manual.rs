//! The Lua, JSON and command lines of the manual and of `--help`.

use crate::workshop::{Workshop, fixture};
use serde_json::{Value, json};
use std::fs;
use tilewright_tests::manual::{Block, blocks, examples};

const TUTORIAL: &str = "first-game.md";

/// The arguments of each `tilewright` line, without its comment or redirection.
fn commands(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().flat_map(|line| line.split(['#', '>']).take(1));
    let commands = lines.flat_map(|line| line.split("&&")).map(str::trim);
    let arguments = commands.filter_map(|command| command.strip_prefix("tilewright "));
    arguments.map(|arguments| arguments.split_whitespace().collect()).collect()
}

fn farm() -> Workshop {
    let shop = Workshop::empty();
    shop.copy("farm", ".");
    shop
}

/// A folder with the map of the page on the map file.
fn with_cave() -> Workshop {
    let shop = Workshop::empty();
    shop.write("cave.tilemap.json", &examples("format.md", "json")[0]);
    fs::create_dir_all(shop.path("images/tiles")).unwrap();
    let atlas = tilewright::prelude::PixelSize::new(128, 64);
    let atlas = tilewright::prelude::Picture::filled(atlas, Default::default()).unwrap();
    tilewright::save_png(&atlas, shop.path("images/tiles/cave.png")).unwrap();
    shop
}

#[test]
fn the_first_game_is_built_from_its_page_and_won() {
    let (shop, mut said, mut has_checked) = (Workshop::empty(), String::new(), false);
    for Block { language, text, file, .. } in blocks().into_iter().filter(|it| it.page == TUTORIAL)
    {
        match (file, language.as_str()) {
            (Some(file), _) => shop.write(&format!("hop/{file}"), text),
            (None, "sh") => commands(&text).iter().for_each(|line| said = shop.run(line).ok()),
            (None, _) => has_checked = said == text,
        }
    }
    assert!(has_checked, "the game said: {said}");
}

#[test]
fn every_command_line_runs() {
    let shop = Workshop::empty();
    shop.copy("imported", "all");
    shop.copy("farm", "farm");
    shop.copy("farm/images", "images");
    let farm = fs::read(fixture("farm/maps/farm.tilemap.json")).unwrap();
    for name in ["world", "cave"] {
        shop.write(&format!("maps/{name}.tilemap.json"), &farm);
    }
    shop.run(&["convert", "all/maps/yard.tmx", "town.tmx"]).ok();
    shop.write("dig.lua", "map:SetTerrain('solid', 3, 3, '')");

    let pages = blocks().into_iter().filter(|it| it.language == "sh" && it.page != TUTORIAL);
    let names = "help check info render exec convert renumber run demo new export edit completions"
        .split(' ');
    let help = names.map(|name| {
        let text = shop.run(&if name == "help" { vec![name] } else { vec!["help", name] }).ok();
        text.split_once("Examples:").unwrap_or_else(|| panic!("{name} has none")).1.to_owned()
    });
    let all: Vec<_> = pages.map(|block| block.text).chain(help).collect();
    for mut line in commands(&all.join("\n")) {
        // A project names its levels and images by their places.
        line.iter_mut()
            .filter(|it| **it == "world.ldtk")
            .for_each(|it| *it = "all/maps/world.ldtk");
        match line[0] {
            "edit" => shop.run(&line).fails(&["display"]),
            // The runtimes are built apart from the tests.
            "export" if line.contains(&"--runtime") => shop.run(&line).fails(&["No such file"]),
            _ => drop(shop.run(&line).ok()),
        }
    }
}

#[test]
fn every_lua_example_runs_in_a_game() {
    let lua = blocks().into_iter().filter(|it| it.language == "lua" && it.page != TUTORIAL);
    for Block { page, text, .. } in lua {
        let shop = farm();
        let mut map: Value = serde_json::from_str(&shop.read("maps/farm.tilemap.json")).unwrap();
        // These examples name a terrain of their own.
        if text.contains("DefineTerrain") {
            map["autotile"]["terrains"] = json!([]);
        }
        let wall = if text.contains("MakeEndless") { "\"rock\"" } else { "\"wall\"" };
        shop.write("maps/farm.tilemap.json", map.to_string().replace("\"wall\"", wall));
        for sound in ["jump", "music"] {
            shop.write(
                &format!("sounds/{sound}.ogg"),
                include_bytes!("../../../player/tests/tone.ogg"),
            );
        }
        shop.write("images/coin.png", include_bytes!("../../demos/endless/images/bat.png"));
        shop.copy("quarry/maps", "maps");
        shop.copy("quarry/images", "images");
        let resource = if page.ends_with("rules.md") { "quarry.ldtk" } else { "farm.tilemap.json" };
        let tilemap = json!({"type": "Tilemap", "map_resource": resource});
        let components = json!({
            "example": {"type": "Example"}, "game": {"type": "Game"}, "map": tilemap, "sprite": {"type": "SpriteRenderer"},
        });
        shop.scene("farm", json!([{"name": "world", "components": components}]));
        let script = format!(
            "Example, Game = {{}}, {{}}
            function Example:OnStart()
                local map = self.actor:GetComponent('Tilemap')
                local x, y, width, height, vx, vy, dt = 20, 12, 1, 1, 3, 4, 1 / 60
                local last, send = map:Snapshot(), function(_, delta) map:ApplyDelta(delta) end
                Game.map = map
                {text}
                print('ran')
            end"
        );
        shop.write("component_types/Example.lua", script);
        assert!(shop.play(2).ok().ends_with("ran"), "{page}");
    }
}

#[test]
fn the_map_file_loads_and_its_error_is_the_one_shown() {
    let (shop, sections) = (with_cave(), examples("format.md", "json"));
    let check = |text: String| {
        shop.write("cave.tilemap.json", text);
        shop.run(&["check", "cave.tilemap.json"])
    };
    check(sections[0].replacen('{', &format!("{{{},", sections[1]), 1)).ok();
    check(sections[0].replace("9, 9", "99, 9")).fails(&[&examples("format.md", "text")[0]]);
}

#[test]
fn the_actor_the_replay_and_the_agents_requests_are_taken() {
    let (shop, lines) = (farm(), examples("command.md", "json"));
    shop.write(
        "scenes/farm.scene",
        format!("{{\"actors\": [{}]}}", examples("projects.md", "json")[0]),
    );
    shop.write("replay.jsonl", &lines[0]);
    shop.run(&["run", ".", "--headless", "--frames", "40", "--input", "replay.jsonl"]).ok();
    let replies = shop.run_with_input(&["run", ".", "--agent"], &lines[1]).ok();
    assert_eq!(replies.matches("\"ok\":true").count(), 3, "{replies}");
}

#[test]
fn the_sprite_with_animations_is_taken() {
    let sprite: Value = serde_json::from_str(&examples("media.md", "json")[0]).unwrap();
    let script =
        "function Probe:OnUpdate() print(self.actor:GetComponent('SpriteRenderer').frame) end";
    let shop = Workshop::with_probe(json!({"sprite": sprite}), script);
    shop.write("images/hero.png", include_bytes!("../../demos/endless/images/bat.png"));
    assert!(shop.play(8).ok().ends_with("1\n2\n2"));
}

#[test]
fn a_save_has_the_tables_shown() {
    let sample = fs::read(fixture("saves/version1.world")).unwrap();
    let squeeze = |text: &str| text.split_whitespace().collect::<String>();
    let sample = squeeze(&String::from_utf8_lossy(&sample));
    for table in examples("saves.md", "sql")[0].lines() {
        assert!(sample.contains(&squeeze(table.trim_end_matches(';'))), "{table}");
    }
}

#[test]
fn no_page_has_an_example_that_these_tests_pass_over() {
    let with_json = ["command.md", TUTORIAL, "format.md", "media.md", "projects.md"];
    for Block { page, language, .. } in blocks() {
        match language.as_str() {
            "lua" | "rust" | "sh" | "text" | "toml" => {}
            "json" => assert!(with_json.contains(&page.as_str()), "{page}"),
            other => assert_eq!((page.as_str(), other), ("saves.md", "sql")),
        }
    }
}
