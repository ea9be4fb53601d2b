//! Nothing tunnels, and no bounce runs away.

use crate::workshop::{Workshop, terrain};
use serde_json::{Value, json};

/// `Shot` starts at its `vx` and `vy`, and at the end prints what `Report(self, position, velocity)` gives.
const SHOT: &str = "Shot = {}
    function Shot:OnStart() self.heard, self.body = {}, self.actor:GetComponent('Rigidbody'); self.body:SetVelocity(self.vx, self.vy) end
    for _, name in ipairs({ 'CollisionEnter', 'CollisionExit', 'TriggerEnter', 'TriggerExit' }) do
        Shot['On' .. name] = function(self, contact) table.insert(self.heard, name .. tostring(contact.cell or '')) end
    end
    function Shot:OnQuit() print(Report(self, self.body:GetPosition(), self.body:GetVelocity())) end\n";

/// A small weightless ball, but for the fields in `body`.
fn shot([x, y]: [f64; 2], [vx, vy]: [f64; 2], body: Value) -> Value {
    let mut fields = json!({"type": "Rigidbody", "collider_type": "circle", "width": 0.2, "height": 0.2, "gravity_scale": 0});
    fields.as_object_mut().unwrap().extend(body.as_object().unwrap().clone());
    json!({"components": {"body": fields, "shot": {"type": "Shot", "vx": vx, "vy": vy}, "t": {"type": "Transform", "x": x, "y": y}}})
}

/// `set_up` runs before the first step.
fn play(shots: &[Value], set_up: &str, report: &str, frames: u32) -> String {
    let script = format!(
        "{SHOT} function Probe:OnStart() {set_up} end function Report(self, at, speed) return {report} end"
    );
    let shop = Workshop::with_probe(json!({}), &script);
    shop.scene("main", [&[terrain(json!({"probe": {"type": "Probe"}}))], shots].concat().into());
    shop.play(frames).ok()
}

#[test]
fn fast_bodies_hit_each_other_whatever_their_types() {
    for (kind, [ours, theirs]) in [
        ("kinematic", [97.0, 0.0]),
        ("dynamic", [97.0, 0.0]),
        ("dynamic", [170.0, -130.0]),
        ("kinematic", [0.0, -211.0]),
        ("kinematic", [300.0, 90.0]),
    ] {
        let plate = json!({"body_type": kind, "collider_type": "box", "width": 0.1, "height": 2, "fixed_rotation": true});
        let shots =
            [shot([1.0, -9.0], [ours, 0.0], json!({})), shot([9.3, -9.0], [theirs, 0.0], plate)];
        let lines = play(&shots, "", "self.heard[1], at.x", 30);
        let places: Vec<f64> = lines
            .lines()
            .map(|line| line.strip_prefix("CollisionEnter ").expect(&lines).parse().unwrap())
            .collect();
        assert!(places[0] < places[1], "{kind} at {ours} and {theirs}: {lines}");
    }
}

#[test]
fn what_is_not_stopped_reports_each_trigger_tile_and_wall_that_it_crosses() {
    let set_up = "Map():SetTileMaterial(1, { trigger = true })
        for x, id in pairs({ [10] = 1, [11] = 1, [40] = 2 }) do Map():SetCell('solid', x, 1, id) end";
    let coins = "TriggerEnter(10, 1) TriggerExit(10, 1) TriggerEnter(11, 1) TriggerExit(11, 1)";
    for (body, wall) in [
        (json!({}), "CollisionEnter(40, 1)"),
        (json!({"is_trigger": true}), "TriggerEnter(40, 1) TriggerExit(40, 1)"),
        (json!({"body_type": "kinematic"}), "CollisionEnter(40, 1) CollisionExit(40, 1)"),
        (
            json!({"body_type": "kinematic", "is_trigger": true}),
            "TriggerEnter(40, 1) TriggerExit(40, 1)",
        ),
    ] {
        let heard = play(
            &[shot([0.5, 1.5], [420.0, 0.0], body.clone())],
            set_up,
            "table.concat(self.heard, ' ')",
            20,
        );
        assert_eq!(heard, format!("{coins} {wall}"), "{body}");
    }
}

#[test]
fn a_fast_trigger_reports_the_body_that_it_crosses() {
    let shots = [
        shot([0.5, -9.0], [420.0, 0.0], json!({"body_type": "kinematic", "is_trigger": true})),
        shot([10.0, -9.0], [0.0, 0.0], json!({})),
    ];
    assert_eq!(
        play(&shots, "", "table.concat(self.heard, ' ')", 9),
        "TriggerEnter TriggerExit\nTriggerEnter TriggerExit"
    );
}

#[test]
fn a_bouncing_body_stays_in_its_room_and_gains_no_speed_without_bound() {
    let room = "Map():FillRect('solid', 0, 0, 9, 4, 2); Map():FillRect('solid', 1, 1, 7, 3, 0)";
    let report = "at.x > 1 and at.x < 8 and at.y > 1 and at.y < 4, speed:Length() <= 400.001, speed:Length() > 1";
    for (shape, bounciness, speed) in
        [("capsule", 1.0, 280.0), ("box", 1.0, 280.0), ("circle", 1.5, 9.0), ("box", 3.0, 9.0)]
    {
        let body = json!({"collider_type": shape, "height": 0.5, "bounciness": bounciness});
        assert_eq!(
            play(&[shot([2.5, 2.5], [speed, speed], body)], room, report, 1800),
            "true true true",
            "{shape} of {bounciness}"
        );
    }
}

#[test]
fn a_ball_that_gets_all_its_speed_back_never_bounces_higher_than_it_began() {
    let ball = shot([5.0, -6.1], [0.0, 0.0], json!({"bounciness": 1, "gravity_scale": 1}));
    let height: f64 = play(&[ball], "", "3.9 - at.y + speed.y ^ 2 / 19.6", 6000).parse().unwrap();
    assert!((7.5..10.05).contains(&height), "{height}");
}
