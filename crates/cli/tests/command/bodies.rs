//! Bodies at rest, on moving maps and far apart.

use crate::workshop::{Workshop, crate_at, terrain};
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

#[test]
fn a_pushed_crate_comes_to_rest_and_one_without_friction_slides_on() {
    let script = "function Probe:OnStart() Body():SetVelocity(SPEED, 0) end
        function Probe:OnQuit() print(('%.2f'):format(math.abs(Body():GetVelocity().x))) end";
    for (friction, push, speed) in [(0.3, 2.0, "0.00"), (0.0, 2.0, "2.00"), (0.0, 0.05, "0.05")] {
        let mut components = crate_at(2.0, 3.6);
        components["body"]["friction"] = json!(friction);
        assert_eq!(
            Workshop::with_probe(components, &format!("{BODY}SPEED = {push} {script}"))
                .play(300)
                .ok(),
            speed
        );
    }
}

#[test]
fn a_walker_who_pushes_against_a_wall_falls_as_in_the_open() {
    let script = "function Probe:OnStart() Map():FillRect('solid', 3, 0, 1, 4, 2) end
        function Probe:OnUpdate() Body():SetVelocity(5, Body():GetVelocity().y) end
        function Probe:OnQuit() print(('%.1f'):format(Body():GetVelocity().y)) end";
    assert_eq!(
        Workshop::with_probe(crate_at(2.6, 0.5), &format!("{BODY}{script}")).play(30).ok(),
        "4.9"
    );
}

#[test]
fn a_map_carries_a_walker_whose_script_holds_it_still() {
    let script = "function Probe:OnUpdate()
            local lift = Actor.Find('terrain'):GetComponent('Transform')
            if Frame() >= 10 then lift.x, lift.y = lift.x + 0.1, lift.y - 0.2 end
            Body():SetVelocity(0, Body():GetVelocity().y)
        end
        function Probe:OnQuit() print(('%.1f %.1f'):format(Body():GetPosition().x, Body():GetPosition().y)) end";
    let shop = Workshop::with_probe(json!({}), &format!("{BODY}{script}"));
    let mut walker = crate_at(2.0, 3.6);
    walker["probe"] = json!({"type": "Probe"});
    shop.scene("main", json!([terrain(json!({"t": {"type": "Transform"}})), {"name": "probe", "components": walker}]));
    assert_eq!(shop.play(110).ok(), "12.0 -16.4");
}

#[test]
fn a_new_map_is_put_in_its_place_without_pushing_anything() {
    let script = "function Probe:OnUpdate()
            if Frame() == 30 then Actor.Instantiate('lift'):GetComponent('Transform').y = -9 end
        end
        function Probe:OnQuit() print(('%.1f'):format(Body():GetPosition().y)) end";
    let shop = Workshop::with_probe(crate_at(2.0, 3.6), &format!("{BODY}{script}"));
    let lift = json!({"components": terrain(json!({"t": {"type": "Transform"}}))["components"]});
    shop.write("actor_templates/lift.template", lift.to_string());
    assert_eq!(shop.play(60).ok(), "3.6");
}

#[test]
fn two_bodies_a_billion_units_apart_move_alike() {
    let script = "function Probe:OnStart()
            self.far = Actor.Instantiate('far'):GetComponent('Rigidbody')
            self.far:SetVelocity(0.3, 0); Body():SetVelocity(0.3, 0); Physics.SetGravity(0, 0)
        end
        function Probe:OnQuit() print(('%.4f %.4f'):format(Body():GetPosition().x, self.far:GetPosition().x - 1e9)) end";
    let shop = Workshop::with_probe(crate_at(0.0, 0.0), &format!("{BODY}{script}"));
    shop.write(
        "actor_templates/far.template",
        json!({"components": crate_at(1e9, 0.0)}).to_string(),
    );
    assert_eq!(shop.play(120).ok(), "0.6000 0.6000");
}

#[test]
fn a_body_floats_by_its_density_and_sinks_when_the_water_goes() {
    let script = "local function flood(kind)
            local map = Actor.Find('terrain'):GetComponent('Tilemap')
            for x = 0, 69 do for y = 1, 3 do map:SetLiquid(x, y, kind, 255) end end
        end
        function Probe:OnUpdate()
            if Frame() == 100 then flood('water') end
            if Frame() == 900 or Frame() == 999 then print(('%.1f'):format(Body():GetPosition().y)); flood('') end
        end";
    for (field, value, rest) in [
        ("density", json!(0.5), "1.0"),
        ("density", json!(2), "3.6"),
        ("floats", json!(false), "3.6"),
    ] {
        let mut body = crate_at(2.0, 3.5);
        body["body"]["density"] = json!(0.5);
        body["body"][field] = value;
        let shop = Workshop::with_probe(body, &format!("{BODY}{script}"));
        assert_eq!(shop.play(1000).ok(), format!("{rest}\n3.6"));
    }
}
