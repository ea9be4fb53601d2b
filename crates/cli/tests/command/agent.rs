//! `run --agent`.

use crate::workshop::{Workshop, crate_at};
use serde_json::{Value, json};

fn talk(shop: &Workshop, requests: &[Value]) -> Vec<Value> {
    let input: String = requests.iter().map(|request| format!("{request}\n")).collect();
    shop.run_with_input(&["run", ".", "--agent"], &input)
        .ok()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn query(cells: Value) -> Value {
    json!({"actor_uid": "10", "component_key": "map", "layer": "solid", "cells": cells})
}

#[test]
fn observing_never_commits() {
    let script =
        "function Probe:OnCollisionEnter() print('hit'); Map():SetCell('solid', 0, 4, 0) end";
    let ask = |cmd| json!({"cmd": cmd, "id": cmd, "tilemaps": [query(json!([[0, 4], [-1, 0]]))]});
    let replies = talk(
        &Workshop::with_probe(crate_at(3.5, 3.6), script),
        &[ask("step"), ask("observe"), ask("step"), json!({"cmd": "quit"})],
    );
    let seen = |revision, tile| {
        let cells = json!([{"x": 0, "y": 4, "tile": tile}, {"x": -1, "y": 0, "tile": null}]);
        json!([{"actor_uid": "10", "component_key": "map", "layer": "solid", "revision": revision, "cells": cells}])
    };
    assert_eq!(
        [0, 1, 2].map(|at| &replies[at]["tilemaps"]),
        [&seen(0, 2), &seen(0, 2), &seen(1, 0)]
    );
    assert_eq!((&replies[1]["id"], &replies[1]["frame"]), (&json!("observe"), &json!(1)));
    assert_eq!(
        replies[1]["actors"][0],
        json!({"uid": 10, "name": "terrain", "position": {"x": 0.0, "y": 0.0}})
    );
    assert_eq!(replies[3], json!({"ok": true, "frame": 2}));
}

#[test]
fn a_bad_request_is_refused_before_any_tick_and_the_next_is_served() {
    let step = |tilemaps: Value| json!({"cmd": "step", "id": 7, "tilemaps": tilemaps});
    let with = |field: &str, value: Value| {
        let mut query = query(json!([]));
        query[field] = value;
        step(json!([query]))
    };
    let bad = [
        json!({"cmd": "jump", "id": 7}),
        json!({"cmd": "step", "id": 7, "frames": 0}),
        json!({"cmd": "step", "id": 7, "frames": 3601}),
        json!({"cmd": "step", "id": 7, "keys": ["jump"]}),
        step(json!(vec![query(json!([])); 17])),
        step(json!([query(json!(vec![[0, 0]; 200])), query(json!(vec![[0, 0]; 57]))])),
        with("cells", json!([[0.5, 0]])),
        with("layer", json!("roof")),
        with("actor_uid", json!(99)),
        with("component_key", json!("transform")),
    ];
    let replies = talk(
        &Workshop::with_probe(json!({}), ""),
        &[&bad[..], &[step(json!(vec![query(json!(vec![[0, 0]; 16])); 16]))]].concat(),
    );
    for reply in &replies[..bad.len()] {
        assert!(
            reply["ok"] == false
                && reply["frame"] == 0
                && reply["id"] == 7
                && reply["error"].is_string(),
            "{reply}"
        );
    }
    assert!(replies[bad.len()]["ok"] == true && replies[bad.len()]["frame"] == 1);
}
