//! Projects that break a rule.

use crate::workshop::{Workshop, terrain};
use serde_json::json;

#[test]
fn a_scene_that_breaks_a_rule_is_refused_with_its_place() {
    let shop = Workshop::new();
    shop.write("outside.tilemap.json", shop.read("maps/floor.tilemap.json"));
    let map = |resource: &str| json!([{"components": {"map": {"type": "Tilemap", "map_resource": resource}}}]);
    let mut child = terrain(json!({}));
    child["parent_uid"] = json!(1);
    for (actors, words) in [
        (
            json!([{"uid": 1}, child]),
            "actors[1].components.map: an actor with a Tilemap must not have a parent",
        ),
        (
            json!([terrain(json!({"t": {"type": "Transform", "rotation": 5}}))]),
            "must have rotation 0",
        ),
        (json!([terrain(json!({"b": {"type": "Rigidbody"}}))]), "cannot also have a Rigidbody"),
        (json!([terrain(json!({"other": {"type": "Tilemap"}}))]), "at most one Tilemap"),
        (
            json!([terrain(json!({"t": {"type": "Transform", "x": 1e39}}))]),
            "components.t.x: found 1e39",
        ),
        (map("../outside.tilemap.json"), "without \"..\""),
        (map("missing.tilemap.json"), "components.map.map_resource"),
        (
            json!([{"components": {"b": {"type": "Rigidbody", "widht": 1}}}]),
            "unknown field `widht`",
        ),
        (json!([{"components": {"b": {"type": "Rigidbody", "width": "1"}}}]), "expected a number"),
        (json!([{"components": {"s": {"type": "math"}}}]), "unknown type \"math\""),
        (json!([{"uid": 1}, {"uid": 1}]), "actors[1].uid"),
        (json!([{"uid": 1, "parent_uid": 2}, {"uid": 2, "parent_uid": 1}]), "cycle"),
        (json!([{"template": "nothing"}]), "nothing.template"),
        (json!([{"nmae": "x"}]), "line 1, column"),
    ] {
        shop.scene("main", actors);
        shop.play(0).fails(&["main.scene", words]);
    }
}

#[test]
fn an_empty_component_has_no_cells() {
    let script = "function Probe:OnStart()
        local map = self.actor:GetComponent('Tilemap')
        print(map.width, map.height, map:GetCell('solid', 0, 0), map:InBounds(0, 0), map:SetCell('solid', 0, 0, 1), map:GetFixtureCount(), Tilemap)
    end";
    assert_eq!(
        Workshop::with_probe(json!({"map": {"type": "Tilemap"}}), script).play(1).ok(),
        "0 0 nil false false 0 nil"
    );
}

#[test]
fn a_replay_holds_keys_until_its_next_line_and_names_a_bad_line() {
    let script = "function Probe:OnUpdate() print(Input.GetKeyDown('e'), Input.GetKey('e'), Input.GetKeyUp('e'), Input.GetMouseButton(3), Input.GetMousePosition()) end";
    let shop = Workshop::with_probe(json!({}), script);
    let play = || shop.run(&["run", ".", "--headless", "--frames", "3", "--input", "keys.jsonl"]);
    shop.write("keys.jsonl", "\u{FEFF}{\"frame\": 0, \"keys\": [\"E\"], \"mouse\": [4, 5], \"buttons\": [3]}\r\r{\"frame\": 2}\r\n");
    assert_eq!(
        play().ok(),
        "true true false true (4, 5)\nfalse true false true (4, 5)\nfalse false true false (4, 5)"
    );
    shop.write("keys.jsonl", "{\"frame\": 0}\n{\"frame\": 1, \"keys\": [\"jump\"]}");
    play().fails(&["keys.jsonl: keys[0], line 2", "unknown key \"jump\""]);
}
