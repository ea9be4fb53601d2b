//! Bodies that rapier would leave asleep.

use crate::workshop::{Workshop, crate_at};
use serde_json::json;

const BODY: &str = "function Body() return Actor.Find('probe'):GetComponent('Rigidbody') end\n";

#[test]
fn a_slow_body_drifts_on() {
    let script =
        "function Probe:OnStart() Physics.SetGravity(0, 0); Body():SetVelocity(0.05, 0) end
        function Probe:OnQuit() print(('%.2f'):format(Body():GetPosition().x)) end";
    let shop = Workshop::with_probe(crate_at(2.0, 1.0), &format!("{BODY}{script}"));
    assert_eq!(shop.play(120).ok(), "2.10");
}

#[test]
fn a_new_gravity_scale_wakes_a_sleeping_body() {
    let script =
        "function Probe:OnUpdate() if Frame() == 200 then Body().gravity_scale = -1 end end
        function Probe:OnQuit() print(Body():GetPosition().y < 1) end";
    let shop = Workshop::with_probe(crate_at(2.0, 3.5), &format!("{BODY}{script}"));
    assert_eq!(shop.play(260).ok(), "true");
}

#[test]
fn a_wall_that_appears_on_a_sleeping_body_pushes_it() {
    let script =
        "function Probe:OnUpdate() if Frame() == 200 then Actor.Instantiate('wall') end end
        function Probe:OnQuit() print(Body():GetPosition().x < 7.8) end";
    let shop = Workshop::with_probe(crate_at(8.0, 3.5), &format!("{BODY}{script}"));
    let mut wall = crate_at(8.5, 3.5);
    wall["body"]["body_type"] = json!("static");
    shop.write("actor_templates/wall.template", json!({"components": wall}).to_string());
    assert_eq!(shop.play(260).ok(), "true");
}
