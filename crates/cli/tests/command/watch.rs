//! `run --watch`: each kind of file changes under a game that an agent steps.

use crate::workshop::{Workshop, fixture, picture, terrain};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout};
use tilewright::prelude::{Picture, PixelSize, Rgba};

/// Scripts report a number as the x of their actor, and `probe` is the second actor.
struct Watched<'a> {
    shop: &'a Workshop,
    game: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Watched<'_> {
    fn start<'a>(shop: &'a Workshop, flags: &[&str]) -> Watched<'a> {
        let mut game =
            shop.command(&[&["run", ".", "--watch", "--agent"], flags].concat()).spawn().unwrap();
        let replies = BufReader::new(game.stdout.take().unwrap()).lines();
        let mut watched = Watched { shop, game, replies };
        watched.step(&[]);
        watched
    }

    fn step(&mut self, keys: &[&str]) -> Value {
        let cells = json!([{"actor_uid": 10, "component_key": "map", "layer": "solid", "cells": [[0, 4], [1, 4], [2, 4]]}]);
        writeln!(
            self.game.stdin.as_ref().unwrap(),
            "{}",
            json!({"cmd": "step", "keys": keys, "tilemaps": cells})
        )
        .unwrap();
        let reply: Value = serde_json::from_str(&self.replies.next().unwrap().unwrap()).unwrap();
        assert_eq!(reply["ok"], true, "{reply}");
        reply
    }

    /// The limit is there only so that a fault cannot hang the tests.
    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Value) -> bool) -> Value {
        for _ in 0..1500 {
            let reply = self.step(&[]);
            if is_done(&reply) {
                return reply;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("it never happened: {}", self.step(&[]));
    }

    #[track_caller]
    fn until_x(&mut self, x: f64) -> Value {
        self.until(|reply| reply["actors"][1]["position"]["x"] == x && reply["problems"].is_null())
    }

    #[track_caller]
    fn until_problem(&mut self, part: &str) -> Value {
        self.until(|reply| reply["problems"].to_string().contains(part))
    }

    /// Saves as many editors do: to another name, and then by renaming.
    fn replace(&self, file: &str, old: &str, new: &str) {
        let text = self.shop.read(file);
        assert!(text.contains(old), "{file} has no {old}");
        self.shop.write(&format!("{file}.tmp"), text.replacen(old, new, 1));
        fs::rename(self.shop.path(&format!("{file}.tmp")), self.shop.path(file)).unwrap();
    }

    /// Returns what it wrote to standard error, and whether it succeeded.
    fn quit(self) -> (String, bool) {
        let output = self.game.wait_with_output().unwrap();
        (String::from_utf8(output.stderr).unwrap(), output.status.success())
    }
}

fn with_script(script: &str) -> Workshop {
    Workshop::with_probe(
        json!({"place": {"type": "Transform"}}),
        &format!(
            "function Report(self, x) self.actor:GetComponent('Transform').x = x end\n{script}"
        ),
    )
}

fn tiles(reply: &Value) -> Vec<u64> {
    reply["tilemaps"][0]["cells"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cell| cell["tile"].as_u64().unwrap())
        .collect()
}

const PROBE: &str = "component_types/Probe.lua";

#[test]
fn scripts_get_new_functions_and_constants_and_keep_their_state() {
    let shop = with_script(
        "local counter = require('lib.counter')
        local BONUS = counter.bonus
        Probe.base, Probe.starts, Score = 100, 0, 0
        function Probe:OnStart() self.own, Probe.starts, Score = 10, Probe.starts + 1, 20; counter.add() end
        function Probe:OnUpdate() Report(self, self.base + self.own + Probe.starts + Score + BONUS + counter.get()) end",
    );
    shop.write("lib/counter.lua", "local M = { count = 0, bonus = 0 }\nfunction M.add() M.count = M.count + 1 end\nfunction M.get() return M.count * 1000 end\nreturn M");
    let mut game = Watched::start(&shop, &[]);
    game.until_x(1131.0);
    game.replace(PROBE, "self.base +", "2 * self.base +");
    game.until_x(1231.0);
    game.replace(PROBE, "= 100,", "= 200,");
    game.until_x(1431.0);
    game.replace("lib/counter.lua", "* 1000", "* 2000");
    game.until_x(2431.0);
    game.replace("lib/counter.lua", "bonus = 0", "bonus = 5");
    game.until_x(2436.0);
    assert_eq!(game.quit(), (String::new(), true));
}

#[test]
fn a_broken_script_leaves_the_last_good_one_running_until_it_is_mended() {
    let shop = with_script("function Probe:OnUpdate() Report(self, Frame() + 0) end");
    let mut game = Watched::start(&shop, &["--screenshot", "last.png"]);
    let is_running = |game: &mut Watched<'_>, lead: u64| {
        let reply = game.step(&[]);
        reply["actors"][1]["position"]["x"] == (reply["frame"].as_u64().unwrap() - 1 + lead) as f64
    };
    for (broken, problem) in [
        ("+ +", "unexpected symbol"),
        ("+ 0) end error('early') do (print)(", "early"),
        ("+ nil", "arithmetic"),
    ] {
        game.replace(PROBE, "+ 0", broken);
        game.until_problem(problem);
        assert!(is_running(&mut game, 0), "{broken}");
        game.replace(PROBE, broken, "+ 7");
        game.until(|reply| reply["problems"].is_null());
        assert!(is_running(&mut game, 7), "{broken}");
        game.replace(PROBE, "+ 7", "+ 0");
        game.until(|reply| {
            reply["actors"][1]["position"]["x"] == (reply["frame"].as_u64().unwrap() - 1) as f64
        });
    }
    game.replace(PROBE, "+ 0", "+ +");
    game.until_problem("Probe.lua:3:");
    let (errors, is_ok) = game.quit();
    assert!(
        is_ok && errors.matches("error: component_types/Probe.lua:3:").count() == 4,
        "{errors}"
    );
    assert!(
        picture(shop.path("last.png"))
            .get(630, 1)
            .is_some_and(|pixel| pixel.r > 100 && pixel.g < 40)
    );
}

#[test]
fn an_error_with_nothing_to_go_back_to_pauses_the_game_and_saves_nothing() {
    let shop = with_script(
        "function Probe:OnStart() Report(self, 1 + missing) end
        function Probe:OnUpdate() if Input.GetKey('e') then error('half done') end end
        function Probe:OnQuit() Map():Save() end",
    );
    let mut game = Watched::start(&shop, &["--save-dir", "saves"]);
    game.until_problem("missing");
    game.replace(PROBE, "missing", "1");
    game.until_x(2.0);
    // The first failure goes back to the older script, which fails in the same way.
    (0..2).for_each(|_| drop(game.step(&["e"])));
    let (errors, is_ok) = game.quit();
    assert!(!is_ok && errors.contains("half done") && shop.saves().is_empty(), "{errors}");
}

#[test]
fn a_map_is_merged_and_its_save_stays_as_it_is() {
    let shop = with_script(
        "function Probe:OnStart() Map():SetCell('solid', 0, 4, 0); Map():Save(); Report(self, 3) end
        function Probe:OnUpdate() if Input.GetKey('e') then Map():SetCell('solid', 1, 4, 0) end end",
    );
    let mut game = Watched::start(&shop, &["--save-dir", "saves"]);
    assert_eq!(tiles(&game.step(&["e"])), [0, 0, 2]);
    let (file, saved) = ("maps/floor.tilemap.json", fs::read(&shop.saves()[0]).unwrap());
    let mut map: Value = serde_json::from_str(&shop.read(file)).unwrap();
    (280..283).for_each(|cell| map["layers"]["solid"]["cells"][cell] = json!(1));

    // It is written in two parts, and the game meets the first alone.
    let text = map.to_string();
    shop.write(file, &text[..100]);
    assert_eq!(tiles(&game.until_problem("floor.tilemap.json")), [0, 0, 2]);
    fs::OpenOptions::new()
        .append(true)
        .open(shop.path(file))
        .unwrap()
        .write_all(&text.as_bytes()[100..])
        .unwrap();
    assert_eq!(tiles(&game.until_x(3.0)), [0, 0, 1]);
    assert!(game.quit().1 && fs::read(&shop.saves()[0]).unwrap() == saved);
}

#[test]
fn tilesets_and_images_are_reloaded() {
    let shop = with_script(
        "function Probe:OnUpdate()
            local of_tile, of_sprite = Image.GetPixel(Image.GetTile(Map(), 1), 0, 0), Image.GetPixel('hero', 0, 0)
            Report(self, Map():GetTileProperties(1).worth * 100 + of_tile * 10 + of_sprite)
        end",
    );
    let paint = |file: &str, red| {
        shop.write(file, "");
        tilewright::save_png(
            &Picture::filled(PixelSize::new(16, 16), Rgba::opaque(red, 0, 0)).unwrap(),
            shop.path(file),
        )
        .unwrap();
    };
    paint("art/set.png", 1);
    paint("images/hero.png", 1);
    shop.write("art/set.tsx", r#"<tileset tilewidth="16" tileheight="16"><image source="set.png"/><properties><property name="worth" type="int" value="1"/></properties></tileset>"#);
    let layer = format!(
        r#"<layer name="solid" width="3" height="5"><data encoding="csv">{}</data></layer>"#,
        ["1"; 15].join(",")
    );
    shop.write("maps/a.tmx", format!(r#"<map orientation="orthogonal" width="3" height="5" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../art/set.tsx"/>{layer}</map>"#));
    shop.write(
        "scenes/main.scene",
        shop.read("scenes/main.scene").replace("floor.tilemap.json", "a.tmx"),
    );

    let mut game = Watched::start(&shop, &[]);
    game.until_x(111.0);
    game.replace("art/set.tsx", r#"value="1""#, r#"value="2""#);
    game.until_x(211.0);
    paint("art/set.png", 3);
    game.until_x(231.0);
    shop.write("images/hero.png", "not a picture");
    assert_eq!(game.until_problem("hero.png")["actors"][1]["position"]["x"], 231.0);
    paint("images/hero.png", 4);
    game.until_x(234.0);
}

#[test]
fn a_scene_changes_only_what_its_author_changed() {
    let shop = with_script(
        "function Probe:OnStart() self.age = 0; Map():SetCell('solid', 0, 4, 0) end
        function Probe:OnUpdate() self.age = self.age + 1; Report(self, self.age > 5 and self.speed + self.actor:GetComponent('Rigidbody').width or 0) end",
    );
    let scene = |speed: u32, width: u32, others: &[Value]| {
        let components = json!({"probe": {"type": "Probe", "speed": speed}, "place": {"type": "Transform"}, "body": {"type": "Rigidbody", "body_type": "static", "width": width}});
        shop.scene(
            "main",
            [&[terrain(json!({})), json!({"name": "probe", "components": components})], others]
                .concat()
                .into(),
        );
    };
    let gem =
        |y: u32| json!({"name": "gem", "components": {"place": {"type": "Transform", "y": y}}});
    scene(10, 1, &[]);
    let mut game = Watched::start(&shop, &[]);
    game.until_x(11.0);
    scene(20, 2, &[gem(1)]);
    // A script that had started again would report 0 first.
    let reply = game.until(|reply| reply["actors"][1]["position"]["x"] != 11.0);
    assert_eq!(
        (&reply["actors"][1]["position"]["x"], &reply["actors"][2]["name"]),
        (&json!(22.0), &json!("gem"))
    );
    scene(20, 2, &[gem(5)]);
    game.until(|reply| reply["actors"][2]["position"]["y"] == 5.0);
    scene(20, 2, &[json!({"components": {"a": {"type": "Nothing"}}})]);
    game.until_problem("Nothing");
    scene(20, 2, &[]);
    assert_eq!(tiles(&game.until(|reply| reply["actors"][2].is_null())), [0, 2, 2]);

    game.replace("scenes/main.scene", r#""type":"Tilemap""#, r#""type":"Tilemap","friction":1"#);
    game.until_x(0.0);
    game.until_x(22.0);
}

/// The generator of `endless` reads the map of the home area, which has to be reloaded first.
#[test]
fn what_is_painted_in_a_generators_source_reaches_the_endless_map() {
    let shop = Workshop::empty();
    shop.run(&["new", ".", "--template", "endless"]).ok();
    let mut scene: Value = serde_json::from_str(&shop.read("scenes/world.scene")).unwrap();
    let actors = scene["actors"].as_array_mut().unwrap();
    actors.iter_mut().find(|actor| actor["name"] == "world").unwrap()["uid"] = json!(10);
    shop.write("scenes/world.scene", scene.to_string());
    let mut game = Watched::start(&shop, &[]);
    let before = tiles(&game.until(|reply| reply["frame"].as_u64() > Some(9)));

    let paint = "for x = 0, 2 do
        map:SetTerrain('solid', x, 4, map:GetTerrain('solid', x, 4) == '' and 'rock' or '')
    end";
    shop.write("paint.lua", paint);
    let file = "maps/world.tilemap.json";
    shop.run(&["exec", file, "paint.lua", "--save", file]).ok();
    game.until(|reply| {
        tiles(reply).iter().zip(&before).all(|(now, was)| (*now == 0) != (*was == 0))
    });
    assert_eq!(game.quit(), (String::new(), true));
}

#[test]
fn f3_shows_colliders_over_a_watched_game_alone() {
    let shop = Workshop::empty();
    shop.write("f3.jsonl", r#"{"frame": 1, "keys": ["f3"]}"#);
    let green = |flags: &[&str]| {
        let project = fixture("platformer");
        shop.run(
            &[
                &[
                    "run",
                    &project,
                    "--headless",
                    "--frames",
                    "9",
                    "--input",
                    "f3.jsonl",
                    "--screenshot",
                    "a.png",
                ],
                flags,
            ]
            .concat(),
        )
        .ok();
        picture(shop.path("a.png"))
            .pixels()
            .iter()
            .filter(|&&pixel| pixel == Rgba::opaque(60, 255, 90))
            .count()
    };
    assert!(green(&["--watch"]) > 500 && green(&[]) == 0);
}
