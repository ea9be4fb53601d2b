//! Which save a map gets, slots, and the folder that a game's saves are in.

use crate::workshop::{Workshop, fixture};
use serde_json::{Value, json};
use std::fs;
use tilewright_player::user_save_dir;

/// Prints what the map's save holds, and then saves the actor's name.
const KEEPER: &str = "Keeper = {}
    function Keeper:OnStart()
        local map = self.actor:GetComponent('Tilemap')
        print(map:GetSavedData()); map:Save(self.actor:GetName())
        if self.next then Scene.Load(self.next) end
    end";

fn shop() -> Workshop {
    let shop = Workshop::new();
    shop.write("component_types/Keeper.lua", KEEPER);
    for name in ["other", "third"] {
        shop.write(&format!("maps/{name}.tilemap.json"), shop.read("maps/floor.tilemap.json"));
    }
    shop
}

fn actor(name: &str, resource: &str) -> Value {
    let resource = if resource.contains('.') {
        resource.to_owned()
    } else {
        format!("{resource}.tilemap.json")
    };
    json!({"name": name, "components": {"keeper": {"type": "Keeper"}, "map": {"type": "Tilemap", "map_resource": resource}}})
}

/// The actor with one more field, at a path such as `components/map/save`.
fn with(mut actor: Value, path: &str, value: impl Into<Value>) -> Value {
    *path.split('/').fold(&mut actor, |part, key| &mut part[key]) = value.into();
    actor
}

fn play(shop: &Workshop, actors: Value) -> String {
    shop.scene("main", actors);
    shop.play_saved(2).ok().replace('\n', " ")
}

#[test]
fn a_map_finds_its_save_by_uid_then_name_then_resource() {
    let (shop, uid) = (shop(), |actor, uid| with(actor, "uid", uid));
    assert_eq!(
        play(&shop, json!([uid(actor("a", "floor"), 1), actor("b", "floor"), actor("c", "other")])),
        "nil nil nil"
    );
    let updated = json!([
        actor("renamed", "other"),
        actor("b", "third"),
        uid(actor("c", "third"), 1),
        actor("a", "floor")
    ]);
    assert_eq!(play(&shop, updated), "c b a nil");

    shop.run(&["convert", "maps/other.tilemap.json", "maps/other.tmx"]).ok();
    assert_eq!(play(&shop, json!([actor("converted", "other.tmx")])), "renamed");
}

#[test]
fn two_maps_never_get_each_others_save() {
    let shop = shop();
    play(&shop, json!([actor("a", "floor"), actor("b", "floor")]));
    shop.scene("main", json!([actor("d", "floor"), actor("c", "floor")]));
    let ambiguous = shop.play_saved(1);
    assert_eq!(ambiguous.ok(), "nil\nnil");
    assert!(ambiguous.messages().contains("fits no single map of the scene \"main\""));
    assert_eq!(play(&shop, json!([actor("b", "floor"), actor("a", "floor")])), "b a");

    // Twins go by their positions.
    shop.write(
        "component_types/Keeper.lua",
        KEEPER.replace("GetName()", "GetComponent('Transform').x"),
    );
    let twin = |x: u32| {
        with(actor("twin", "other"), "components/place", json!({"type": "Transform", "x": x}))
    };
    play(&shop, json!([twin(1), twin(2)]));
    assert_eq!(play(&shop, json!([twin(2), twin(1)])), "2.0 1.0");
    assert_eq!(play(&shop, json!([twin(1), twin(2), twin(3)])), "1.0 2.0 nil");
    assert_eq!(play(&shop, json!([twin(1), twin(2), twin(9)])), "1.0 2.0 3.0");
    assert_eq!(
        play(&shop, json!([twin(2), twin(9), twin(10)])),
        "nil nil nil",
        "all moved, or only one"
    );
}

#[test]
fn scenes_share_a_save_only_through_the_save_field_which_takes_the_scenes_save_along() {
    let (shop, named) = (shop(), |actor| with(actor, "components/map/save", "overworld"));
    let first = with(actor("world", "floor"), "components/keeper/next", "two");
    shop.scene("two", json!([actor("world", "floor")]));
    assert_eq!(play(&shop, json!([first])), "nil nil");
    shop.scene("two", json!([named(actor("again", "floor"))]));
    assert_eq!(
        [(); 2].map(|()| play(&shop, json!([named(first.clone())]))),
        ["world world", "again world"]
    );

    shop.scene("main", json!([named(actor("a", "floor")), named(actor("b", "other"))]));
    shop.play(1).fails(&["main.scene", "actors[1]", "actors[0] has the same save"]);
    shop.scene("main", json!([named(actor("a", "floor"))]));
    shop.write("actor_templates/room.template", named(actor("b", "floor")).to_string());
    shop.write(
        "component_types/Keeper.lua",
        "Keeper = { OnStart = function() Actor.Instantiate('room') end }",
    );
    shop.play(1).fails(&["room.template", "has the same save"]);
}

#[test]
fn a_thousand_instantiated_maps_go_by_their_order_of_birth_within_the_usual_limit_on_files() {
    let script = "function Probe:OnStart()
            local resumed = 0
            for number = 1, 1000 do
                local map = Actor.Instantiate('room'):GetComponent('Tilemap')
                if map:GetSavedData() == number then resumed = resumed + 1 else map:Save(number) end
            end
            print(resumed)
        end";
    let shop = Workshop::with_probe(json!({}), script);
    let map = json!({"type": "Tilemap", "map_resource": "floor.tilemap.json"});
    shop.write("actor_templates/room.template", json!({"components": {"map": map}}).to_string());
    let play = || {
        let line = "ulimit -n 256 && exec \"$0\" run . --headless --frames 1 --save-dir saves --max-seconds 600";
        let mut command = std::process::Command::new("sh");
        let output = command
            .args(["-c", line, env!("CARGO_BIN_EXE_tilewright")])
            .current_dir(shop.path(""))
            .output();
        crate::workshop::Ran(output.unwrap()).ok()
    };
    assert_eq!([play(), play()], ["0", "1000"]);
}

#[test]
fn slots_keep_games_apart_and_reload_every_map() {
    for start in ["", "Map():MakeEndless({ generator = function() end }); Map():WaitFor(0, 0)"] {
        let script = format!(
            "local function show() print(Saves.Current(), Map():GetSavedData(), Map():GetCell('solid', 0, 0), table.concat(Saves.List(), '|')) end
            function Probe:OnStart()
                {start}
                for id, slot in ipairs({{ 'default', '../Ann é' }}) do
                    Saves.Use(slot); show()
                    Map():SetCell('solid', 0, 0, id); Map():Save(id)
                end
                Saves.Use('new'); show()
                print(Saves.Delete('default'), Saves.Delete('none'), (pcall(Saves.Delete, 'new')), (pcall(Saves.Use, '')))
            end"
        );
        let shop = Workshop::with_probe(json!({}), &script);
        let end = "new nil 0 ../Ann é|default\ntrue false false false";
        assert_eq!(
            shop.play_saved(1).ok(),
            format!("default nil 0 \n../Ann é nil 0 default\n{end}")
        );
        assert_eq!(
            shop.play_saved(1).ok(),
            format!("default nil 0 ../Ann é\n../Ann é 2 2 ../Ann é|default\n{end}")
        );
        assert!(shop.path("saves/slot-%2E%2E%2F%41nn%20%C3%A9/saves.json").exists());
    }
}

#[test]
fn a_script_that_saves_in_on_destroy_never_carries_its_state_into_another_slot() {
    for (leave, expected) in [
        ("Saves.Use('b'); Scene.Load('main')", "1 nil"),
        ("Actor.Destroy(self.actor); Saves.Use('b')", "1"),
    ] {
        let script = format!(
            "function Probe:OnStart()
                self.map, self.state = Map(), Map():GetSavedData()
                if Frame() == 0 then self.state = 1 end
                print(self.state)
                if Frame() == 0 then {leave} end
            end
            function Probe:OnDestroy() if not Application.IsQuitting() then self.map:Save(self.state) end end"
        );
        let shop = Workshop::with_probe(json!({}), &script);
        assert_eq!(shop.play_saved(3).ok().replace('\n', " "), expected);
        assert!(!shop.path("saves/slot-b/saves.json").exists());
    }
}

#[test]
fn a_slot_with_one_damaged_save_changes_no_map() {
    let shop = shop();
    let script = "Keeper = {}
        function Keeper:OnStart()
            local first, second = Actor.Find('a'):GetComponent('Tilemap'), Actor.Find('b'):GetComponent('Tilemap')
            first:SetLiquid(0, 0, 'water', 9)
            if pcall(Saves.Use, 'two') then first:Save(); second:Save() end
            print(Saves.Current(), first:GetLiquidAmount(0, 0))
        end";
    shop.write("component_types/Keeper.lua", script);
    let actors =
        json!([actor("a", "floor"), with(actor("b", "other"), "components/keeper/enabled", false)]);
    assert_eq!(play(&shop, actors.clone()), "two 0");
    let mut files = fs::read_dir(shop.path("saves/slot-two")).unwrap().map(Result::unwrap);
    fs::write(
        files.find(|file| file.file_name().to_string_lossy().starts_with("b-")).unwrap().path(),
        "",
    )
    .unwrap();
    assert_eq!(play(&shop, actors), "default 9");
}

#[test]
fn a_save_of_version_1_is_found_by_every_scene_that_would_have_opened_it_and_stays_as_it_is() {
    let (shop, old) = (Workshop::empty(), "saves/world-ea268839.world");
    shop.copy("saves/project", ".");
    shop.write(
        "component_types/Keeper.lua",
        KEEPER.replace("map:GetSavedData()", "map:GetSavedData().level"),
    );
    shop.scene("two", json!([actor("world", "notes")]));
    assert_eq!(
        play(&shop, json!([with(actor("world", "notes"), "components/keeper/next", "two")])),
        "3 3"
    );
    assert_eq!(
        shop.play_saved(2).ok(),
        "nil\nnil",
        "each scene now has a save of its own, with a name in it"
    );
    shop.saves()
        .iter()
        .filter(|file| !file.ends_with(old))
        .for_each(|file| fs::remove_file(file).unwrap());
    shop.write("component_types/Keeper.lua", KEEPER);
    assert_eq!(shop.play_saved(2).ok(), "nil\nnil", "a player who deletes a save starts anew");
    assert_eq!(
        fs::read(shop.path(old)).unwrap(),
        fs::read(fixture(&format!("saves/project/{old}"))).unwrap()
    );
}

#[test]
fn saves_follow_a_game_that_gains_a_title_is_moved_and_gains_an_id() {
    let shop = Workshop::empty();
    let folder = |project: &str, fields: &str| {
        shop.write(
            &format!("{project}/game.config"),
            format!(r#"{{{fields} "initial_scene": "main"}}"#),
        );
        user_save_dir(&shop.path(project), &shop.path("user")).unwrap()
    };
    let by_path = folder("here/game", "");
    fs::create_dir_all(by_path.join("slot-two")).unwrap();
    fs::write(by_path.join("slot-two/a.world"), "played").unwrap();
    assert_ne!(folder("elsewhere/game", ""), by_path);

    let (title, id) = (r#""game_title": "Dig","#, r#""game_id": "dig.1", "game_title": "Dig","#);
    assert_eq!(folder("here/game", title), folder("there/game", title));
    assert_eq!(folder("there/game", id), shop.path("user/dig.1"));
    assert_eq!(shop.read("user/dig.1/slot-two/a.world"), "played");

    fs::remove_dir_all(shop.path("user/dig.1")).unwrap();
    assert!(!folder("there/game", id).exists(), "a player who deletes the folder starts again");
    shop.write("game.config", r#"{"game_id": "../up", "initial_scene": "main"}"#);
    shop.play(1).fails(&["game.config", "game_id", "../up"]);
}

#[test]
fn each_new_project_has_an_id_of_its_own_and_the_caves_resume() {
    let [shop, other] = [(); 2].map(|()| Workshop::empty());
    let ids = [&shop, &other].map(|shop| {
        shop.run(&["new", "My Caves"]).ok();
        serde_json::from_str::<Value>(&shop.read("My Caves/game.config")).unwrap()["game_id"]
            .clone()
    });
    assert!(ids[0] != ids[1] && ids[0].as_str().unwrap().starts_with("my_caves-"));

    let play = |input: Value| -> Value {
        let reply = shop
            .run_with_input(
                &["run", "My Caves", "--agent", "--save-dir", "saves"],
                &input.to_string(),
            )
            .ok();
        serde_json::from_str(&reply).unwrap()
    };
    let step = |frames: u32, buttons: &[&str], at: &Value| {
        let [x, y] = ["x", "y"].map(|axis| at[axis].as_f64().unwrap_or(0.0) as i64);
        let cells: Vec<_> =
            (0..144).map(|index| [x - 6 + index % 12, y - 2 + index / 12]).collect();
        let near =
            json!([{"actor_uid": 1, "component_key": "map", "layer": "solid", "cells": cells}]);
        play(
            json!({"cmd": "step", "frames": frames, "buttons": buttons, "mouse": [480, 250], "tilemaps": near}),
        )
    };
    let start = step(1, &[], &Value::Null)["actors"][1]["position"].clone();
    let [before, dug, resumed] =
        [step(1, &[], &start), step(20, &["left"], &start), step(1, &[], &start)];
    let cells = |reply: &Value| reply["tilemaps"][0]["cells"].clone();
    assert!(cells(&before) != cells(&dug) && cells(&dug) == cells(&resumed));
}
