//! Shaped, one-way and trigger tiles in the player.

use crate::workshop::{Workshop, crate_at, fixture};
use serde_json::{Value, json};

#[test]
fn the_platformer_is_played_to_its_flag_with_every_coin() {
    let (project, replay) = (fixture("platformer"), fixture("platformer/run.jsonl"));
    let arguments = ["run", &project, "--headless", "--frames", "700", "--input", &replay];
    assert_eq!(Workshop::empty().run(&arguments).ok(), "reached the flag with 10 coins");
}

#[test]
fn its_hero_crosses_the_hill_climbs_and_drops_through_platforms_slides_on_ice_and_bounces() {
    // Each step: the keys, for how many frames, and where he is then.
    let run = [
        ("right", 75, [14.0, 10.5]),
        ("right", 79, [24.6, 13.5]),
        ("", 20, [25.0, 13.5]),
        ("space", 2, [25.0, 12.9]),
        ("", 45, [25.0, 10.5]),
        ("down", 35, [25.0, 13.5]),
        ("right", 93, [37.0, 13.5]),
        ("", 30, [40.2, 13.5]),
        ("right", 124, [56.5, 7.5]),
    ];
    let request = |(keys, frames, _): &(&str, u32, _)| {
        let keys: Vec<_> = keys.split_whitespace().collect();
        format!("{}\n", json!({"cmd": "step", "keys": keys, "frames": frames}))
    };
    let requests: String = run.iter().map(request).collect();
    let output = Workshop::empty()
        .run_with_input(&["run", &fixture("platformer"), "--agent"], &requests)
        .ok();
    let place = |line| {
        let reply: Value = serde_json::from_str(line).unwrap();
        ["x", "y"].map(|axis| {
            (reply["actors"][1]["position"][axis].as_f64().unwrap() * 10.0).round() / 10.0
        })
    };
    assert_eq!(output.lines().map(place).collect::<Vec<_>>(), run.map(|(.., place)| place));
}

#[test]
fn a_body_lands_on_a_platform_drops_through_it_and_hears_of_a_trigger_cell() {
    let script = r#"
        function Probe:OnStart()
            self.body = self.actor:GetComponent("Rigidbody")
            Map():SetTileMaterial(1, { one_way = true })
            Map():SetCell("solid", 3, 1, 1)
        end
        function Probe:OnUpdate()
            if Frame() == 200 then
                print(#Physics.OverlapBox(3.5, 1.5, 1, 1), Physics.OverlapBox(3.5, 0.5, 1, 1)[1]:GetName())
                self.body:DropThrough()
            elseif Frame() == 300 then
                Map():SetTileMaterial(2, { trigger = true })
            end
        end
        for _, event in ipairs({ "CollisionEnter", "CollisionExit", "TriggerEnter", "TriggerExit" }) do
            Probe["On" .. event] = function(_, hit) print(event, hit.other:GetName(), hit.cell) end
        end"#;
    let output = Workshop::with_probe(crate_at(3.5, 0.0), script).play(400).ok();
    let expected = [
        "CollisionEnter terrain (3, 1)",
        "0 probe",
        "CollisionExit terrain (3, 1)",
        "CollisionEnter terrain (3, 4)",
        "CollisionExit terrain (3, 4)",
        "TriggerEnter terrain (3, 4)",
        "TriggerExit terrain (3, 4)",
    ];
    assert_eq!(output.lines().collect::<Vec<_>>(), expected);
}
