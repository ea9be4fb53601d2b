//! The order of a tick, contacts, and removal.

use crate::workshop::{Workshop, crate_at, terrain};
use serde_json::json;

#[test]
fn an_edit_shows_after_the_late_update_of_its_tick() {
    let script = "
        function Probe:OnStart() print('start', Map():GetCell('solid', 0, 4), Map().revision) end
        local function ray() return Physics.Raycast(Vector2(0.5, 0), Vector2(0, 1), 9).cell.y end
        function Probe:OnUpdate() print('update', Map():SetCell('solid', 0, 2, 1), Map().revision, ray()) end
        function Probe:OnLateUpdate() print('late', Map():GetCell('solid', 0, 2)) end";
    assert_eq!(
        Workshop::with_probe(json!({}), script).play(2).ok(),
        "start 2 0\nupdate true 0 4.0\nlate 0\nupdate false 1 2.0\nlate 1"
    );
}

#[test]
fn an_edit_in_a_contact_callback_waits_for_the_next_commit() {
    let script = "
        function Probe:OnCollisionEnter(hit)
            print(hit.other:GetName(), hit.cell, hit.normal.y < -0.99, Map():SetCell('solid', hit.cell.x, hit.cell.y, 0))
            print(pcall(Map().OnDestroy, Map()))
            self.hit = Frame()
        end
        function Probe:OnLateUpdate()
            if self.hit and Frame() <= self.hit + 2 then print(Frame() - self.hit, Map():GetCell('solid', 3, 4)) end
        end
        function Probe:OnCollisionExit() print('exit') end";
    let output = Workshop::with_probe(crate_at(3.5, 2.0), script).play(120).ok();
    let lines: Vec<_> = output.lines().collect();
    assert!(lines[1].starts_with("false") && lines[1].contains("RemoveComponent"), "{output}");
    assert_eq!(
        [lines[0], lines[2], lines[3], lines[4]],
        ["terrain (3, 4) true true", "1 2", "exit", "2 0"]
    );
}

#[test]
fn a_body_slides_over_seams_with_one_enter_and_one_exit() {
    let script = "
        function Probe:OnStart() self.body = self.actor:GetComponent('Rigidbody'); self.body:SetVelocity(Vector2(30, 0)) end
        function Probe:OnCollisionEnter() print('enter') end
        function Probe:OnCollisionExit() print('exit', self.body:GetPosition().x > 70, math.abs(self.body:GetVelocity().x - 30) < 0.3) end";
    let mut puck = crate_at(1.0, 3.6);
    puck["body"]["friction"] = json!(0);
    assert_eq!(Workshop::with_probe(puck, script).play(200).ok(), "enter\nexit true true");
}

#[test]
fn enabled_reads_as_requested_and_applies_at_the_commit() {
    let script = "
        function Probe:OnUpdate()
            Map().enabled = Frame() ~= 0
            print(Map().enabled, Physics.Raycast(Vector2(0.5, 0), Vector2(0, 1), 9) ~= nil, Map().revision)
        end";
    assert_eq!(
        Workshop::with_probe(json!({}), script).play(3).ok(),
        "false true 0\ntrue false 0\ntrue true 0"
    );
}

#[test]
fn a_map_follows_its_transform_at_the_commit_and_never_turns() {
    let shop = Workshop::with_probe(json!({}), "
        function Probe:OnUpdate()
            local transform = Map().actor:GetComponent('Transform')
            transform.x = 0
            print(Map():GetCellCenter(8, 8), (pcall(function() transform.rotation = 1 end)), transform.rotation)
        end");
    let probe = json!({"components": {"probe": {"type": "Probe"}}});
    shop.scene(
        "main",
        json!([terrain(json!({"transform": {"type": "Transform", "x": -8, "y": -8}})), probe]),
    );
    assert_eq!(shop.play(2).ok(), "(0.5, 0.5) false 0.0\n(8.5, 0.5) false 0.0");
}

#[test]
fn removal_is_deferred_and_leaves_references_stale() {
    for (removal, actor_survives) in [
        ("map.actor:RemoveComponent(map)", true),
        ("Actor.Destroy(map.actor)", false),
        ("Scene.Load('main')", false),
    ] {
        let script = format!(
            "function Probe:OnUpdate()
                if Frame() == 0 then map = Map(); {removal} end
                print(map:GetCell('solid', 0, 4), map:SetCell('solid', Frame(), 0, 1), map.actor:IsValid(), map.width)
            end"
        );
        assert_eq!(
            Workshop::with_probe(json!({}), &script).play(2).ok(),
            format!("2 true true 70\nnil false {actor_survives} 70")
        );
    }
}

#[test]
fn removing_a_map_ends_its_contacts() {
    let script = "
        function Probe:OnCollisionEnter(hit) Actor.Destroy(hit.other) end
        function Probe:OnCollisionExit(hit) print(hit.other:GetName(), hit.other:IsValid()) end";
    assert_eq!(Workshop::with_probe(crate_at(3.5, 3.0), script).play(90).ok(), "terrain false");
}

#[test]
fn instances_of_one_resource_are_independent() {
    let script = "
        function Probe:OnStart() Map():SetCell('solid', 0, 4, 0) end
        function Probe:OnUpdate()
            if Frame() == 1 then print(Map():GetCell('solid', 0, 4), Actor.Instantiate('copy'):GetComponent('Tilemap'):GetCell('solid', 0, 4)) end
        end";
    let shop = Workshop::with_probe(json!({}), script);
    shop.write("actor_templates/copy.template", terrain(json!({})).to_string());
    assert_eq!(shop.play(2).ok(), "0 2");
}

#[test]
fn a_new_actor_hears_of_its_first_contact_once_it_has_started() {
    let shop = Workshop::with_probe(crate_at(3.5, 3.6), "
        function Probe:OnUpdate() if Frame() == 5 then Actor.Instantiate('shot'); Actor.Destroy(Actor.Instantiate('shot')) end end
        Shot = {}
        function Shot:OnStart() print('start', Frame()) end
        function Shot:OnTriggerEnter(hit) print(hit.other:GetName(), Frame()); Actor.Destroy(self.actor) end
        function Shot:OnDestroy() print('destroy', Frame()) end");
    let mut shot = crate_at(3.5, 3.0);
    (shot["body"]["is_trigger"], shot["shot"]) = (json!(true), json!({"type": "Shot"}));
    shop.write("actor_templates/shot.template", json!({"components": shot}).to_string());
    assert_eq!(shop.play(9).ok(), "start 6\nprobe 6\ndestroy 7");
}

#[test]
fn a_parent_carries_a_body_that_is_not_dynamic() {
    let shop = Workshop::with_probe(json!({}), "
        function Probe:OnUpdate() if Frame() == 120 then print(('%.2f'):format(self.actor:GetComponent('Rigidbody'):GetPosition().y)) end end");
    let mut child = crate_at(0.0, -2.0);
    (child["body"]["body_type"], child["probe"]) = (json!("kinematic"), json!({"type": "Probe"}));
    shop.scene("main", json!([terrain(json!({})), {"parent_uid": 2, "components": child}, {"uid": 2, "components": crate_at(3.5, 0.0)}]));
    assert_eq!(shop.play(121).ok(), "1.60");
}

#[test]
fn a_body_that_leaves_the_range_of_floats_is_an_error() {
    let script = "function Probe:OnUpdate() for _ = 1, 2 do self.actor:GetComponent('Rigidbody'):AddForce(3e38, 0) end end";
    Workshop::with_probe(crate_at(3.5, 0.0), script).play(60).fails(&["actor 11", "32-bit floats"]);
}
