//! Endless maps, saves, and the endless demo.

use crate::workshop::{Workshop, crate_at, picture, terrain};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader, Write};

/// A floor on row 4 with a pillar on every 16th column.
const FLOOR: &str = "function Floor(chunk)
        for x = chunk.x, chunk.x + 31 do
            chunk:SetCell('solid', x, 4, 2)
            chunk:SetCell('solid', x, 3, x % 16 == 8 and 1 or 0)
        end
    end\n";

#[test]
fn a_bounded_map_resumes_under_a_save_dir_and_nowhere_else() {
    let shop = Workshop::with_probe(
        json!({}),
        "function Probe:OnStart() self.runs = Map():GetSavedData() or 0; print(self.runs, Map():GetCell('solid', 0, 0)) end
         function Probe:OnQuit() Map():SetCell('solid', 0, 0, 2); Map():Save(self.runs + 1) end",
    );
    assert_eq!([shop.play(1).ok(), shop.play(1).ok()], ["0 0", "0 0"]);
    assert_eq!([(); 3].map(|()| shop.play_saved(1).ok()), ["0 0", "1 2", "2 2"]);
    assert!(shop.run(&["run", "."]).ok() == "0 0" && !shop.path("user").exists());

    let [save] = &shop.saves()[..] else { panic!("there is one map") };
    fs::write(save, "a letter that someone kept here, and not a save").unwrap();
    shop.play_saved(1).fails(&["terrain-", "this is not a Tilewright save"]);
    assert!(fs::read_to_string(save).unwrap().starts_with("a letter"));
    fs::write(save, "").unwrap();
    shop.play_saved(1).fails(&["terrain-", "this save has been emptied"]);
}

#[test]
fn a_map_that_replaces_its_twin_in_one_tick_goes_on_with_the_same_save() {
    let shop = Workshop::with_probe(
        json!({}),
        "function Probe:OnUpdate()
            if self.room then Actor.Destroy(self.room) end
            self.room = Actor.Instantiate('room')
            local map = self.room:GetComponent('Tilemap')
            map:Save((map:GetSavedData() or 0) + 1); print(map:GetSavedData())
        end",
    );
    let map = json!({"type": "Tilemap", "map_resource": "floor.tilemap.json"});
    let room = json!({"name": "room", "components": {"map": map}});
    shop.write("actor_templates/room.template", room.to_string());
    assert_eq!(shop.play_saved(4).ok(), "1\n2\n3\n4");
    assert_eq!(shop.saves().len(), 1);
}

#[test]
fn a_map_with_a_bounded_save_refuses_to_become_endless_and_keeps_its_data() {
    let script = "function Probe:OnStart()
            Map():Save(5); print((pcall(Map().MakeEndless, Map(), {})), Map():GetSavedData())
        end";
    assert_eq!(Workshop::with_probe(json!({}), script).play_saved(1).ok(), "false 5");
}

#[test]
fn bodies_do_not_wait_for_an_endless_map_that_never_collides() {
    let script = "function Probe:OnStart()
            Map():SetLayerSolid('solid', false); Map():MakeEndless({ generator = function() end })
        end
        function Probe:OnQuit() print(self.actor:GetComponent('Rigidbody'):GetPosition().y > 1) end";
    assert_eq!(Workshop::with_probe(crate_at(900.0, 0.0), script).play(40).ok(), "true");
}

#[test]
fn physics_and_drawing_are_the_same_a_billion_cells_out() {
    let [near, far, other_way] = ["0", "1000000000", "-1000000000"].map(|x| {
        let script = format!(
            "{FLOOR} X = {x}
            function Probe:OnStart()
                Map():MakeEndless({{ generator = Floor }})
                Camera.SetPosition(X + 5.3, 3); Camera.SetZoom(0.37)
                self.body = self.actor:GetComponent('Rigidbody')
                self.body:SetPosition(X + 0.3125, 1); self.body:SetVelocity(7, 0)
            end
            function Probe:OnCollisionEnter(hit) print(hit.cell.x - X, hit.cell.y) end
            function Probe:OnQuit()
                local at, wall = self.body:GetPosition(), Physics.Raycast(X + 9.5, 3.5, 1, 0, 30)
                print(('%.4f %.4f %.4f'):format(at.x - X, at.y, wall.point.x - X))
            end"
        );
        let shop = Workshop::with_probe(crate_at(0.0, 0.0), &script);
        let said =
            shop.run(&["run", ".", "--headless", "--frames", "120", "--screenshot", "a.png"]).ok();
        (said, picture(shop.path("a.png")))
    });
    assert!(near.0.contains("\n7.6") && near.0.ends_with("24.0000"), "{}", near.0);
    assert_eq!([&far.0, &other_way.0], [&near.0; 2]);
    assert!(far.1 == near.1 && other_way.1 == near.1);
}

#[test]
fn a_body_waits_while_its_chunk_is_away_and_then_falls_on() {
    let script = "function Probe:OnStart() Map():MakeEndless({ generator = Floor }); self.body = self.actor:GetComponent('Rigidbody') end
        function Probe:OnUpdate()
            local at, speed = self.body:GetPosition(), self.body:GetVelocity()
            if Frame() == 20 then Camera.SetPosition(5000, 0) end
            if Frame() == 30 then self.at, self.speed = at, speed end
            if Frame() == 200 then print(at == self.at, speed == self.speed, speed.y > 1, Map():IsLoaded(2, 0)); Camera.SetPosition(0, 0) end
            if Frame() == 400 then print(('%.1f %.1f'):format(at.x, at.y)) end
        end";
    let shop = Workshop::with_probe(crate_at(2.5, -9.0), &format!("{FLOOR}{script}"));
    assert_eq!(shop.play(401).ok(), "true true true false\n2.5 3.6");
}

#[test]
fn a_generator_may_call_the_player_and_its_failure_names_the_chunk_and_the_line() {
    let with = |body: &str| {
        let script = format!(
            "function Probe:OnStart() Map():MakeEndless({{ generator = function(chunk)\n{body} end }}) end"
        );
        let shop = Workshop::with_probe(json!({}), &script);
        shop.scene(
            "main",
            json!([terrain(json!({"probe": {"type": "Probe"}, "place": {"type": "Transform"}}))]),
        );
        shop.run(&["run", ".", "--headless", "--frames", "3", "--max-instructions", "1000000"])
    };
    with("Actor.Find('terrain'):GetComponent('Transform').y = Frame()").ok();
    with("chunk:SetCell('solid', 0, 0, 9)").fails(&[
        "Probe.lua:3",
        "cannot generate chunk (-1, -1)",
        "found 9",
    ]);
    with("while true do end").fails(&[
        "Probe.lua:3",
        "cannot generate chunk (-1, -1)",
        "instructions",
    ]);
}

#[test]
fn the_garbage_of_a_long_game_does_not_pile_up() {
    let script =
        "for _ = 1, 150000 do local _ = Vector2(1, 2) end; print(collectgarbage('count') < 600)";
    assert_eq!(Workshop::new().exec(script, &[]).ok(), "true");
}

#[test]
fn a_second_process_on_the_same_save_is_refused() {
    let shop = Workshop::empty();
    let mut first =
        shop.command(&["demo", "endless", "--agent", "--save-dir", "saves"]).spawn().unwrap();
    writeln!(first.stdin.as_ref().unwrap(), r#"{{"cmd": "step"}}"#).unwrap();
    let mut replies = BufReader::new(first.stdout.take().unwrap()).lines();
    assert!(replies.next().unwrap().unwrap().contains("\"ok\":true"));
    let second =
        || shop.run(&["demo", "endless", "--headless", "--frames", "1", "--save-dir", "saves"]);
    second().fails(&["world-", "this save is in use"]);
    assert!(first.wait().unwrap().success());
    second().ok();
}

/// The replies of the demo to an agent's commands.
fn demo(shop: &Workshop, commands: &[Value]) -> Vec<Value> {
    let input: String = commands.iter().map(|command| format!("{command}\n")).collect();
    let replies =
        shop.run_with_input(&["demo", "endless", "--agent", "--save-dir", "saves"], &input).ok();
    replies.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn player_at(reply: &Value) -> [f64; 2] {
    let mut actors = reply["actors"].as_array().unwrap().iter();
    let position = &actors.find(|actor| actor["name"] == "player").unwrap()["position"];
    [&position["x"], &position["y"]].map(|part| part.as_f64().unwrap())
}

#[test]
fn in_the_demo_every_direction_keeps_travelling() {
    let ways = [("right", 0, 1.0), ("w", 1, -1.0), ("a", 0, -1.0), ("down", 1, 1.0)];
    let steps = ways.map(|(key, ..)| json!({"cmd": "step", "frames": 600, "keys": [key]}));
    let (replies, mut before) = (demo(&Workshop::empty(), &steps), [20.5, 12.5]);
    for ((key, axis, sign), reply) in ways.into_iter().zip(&replies) {
        let after = player_at(reply);
        assert!((after[axis] - before[axis]) * sign > 30.0, "{key}: from {before:?} to {after:?}");
        before = after;
    }
    assert!(replies[3]["actors"].as_array().unwrap().iter().any(|actor| actor["name"] == "enemy"));
}

#[test]
fn in_the_demo_what_was_broken_stays_broken_after_a_journey_and_a_restart() {
    let shop = Workshop::empty();
    let cells: Vec<_> = (20..80).map(|x| [x, 12]).collect();
    let step = |frames: u32, keys: &[&str]| {
        let row =
            json!([{"actor_uid": 1, "component_key": "map", "layer": "solid", "cells": cells}]);
        json!({"cmd": "step", "frames": frames, "keys": keys, "tilemaps": row})
    };
    let row = |reply: &Value| reply["tilemaps"][0]["cells"].clone();
    let first = demo(&shop, &[step(1, &[]), step(420, &["right"]), step(9, &[]), step(30, &["t"])]);
    assert!(row(&first[0]) != row(&first[2]) && row(&first[3])[9]["tile"].is_null());

    let second = demo(&shop, &[step(1, &[]), step(30, &["t"])]);
    assert!(player_at(&second[0]) == player_at(&first[3]) && player_at(&second[0])[0] > 1e9);
    assert_eq!(row(&second[1]), row(&first[2]));
}

#[test]
fn the_demo_resumes_a_save_that_its_first_release_made() {
    let shop = Workshop::empty();
    shop.copy("saves/endless_demo", "saves");
    let remains =
        json!([{"actor_uid": 1, "component_key": "map", "layer": "remains", "cells": [[10, 0]]}]);
    let replies = demo(&shop, &[json!({"cmd": "step", "frames": 1, "tilemaps": remains})]);
    assert_eq!(player_at(&replies[0]).map(f64::floor), [16.0, 16.0]);
    // The player has broken a crate in this cell, and left its splinters.
    assert_eq!(replies[0]["tilemaps"][0]["cells"][0]["tile"], 90);
}
