//! The projects that `new` copies have their worlds in their map files.

use crate::workshop::Workshop;
use serde_json::{Value, json};

#[test]
fn every_template_has_its_world_in_its_map_and_what_is_painted_there_reaches_the_game() {
    for (template, map, scene) in [
        ("caves", "world.tmx", "world"),
        ("town", "town.tmx", "town"),
        ("endless", "world.tilemap.json", "world"),
        ("colony", "colony.tilemap.json", "colony"),
        ("blank", "world.tilemap.json", "main"),
    ] {
        let (shop, map, scene) =
            (Workshop::empty(), format!("maps/{map}"), format!("scenes/{scene}.scene"));
        shop.run(&["new", ".", "--template", template]).ok();
        let info: Value = serde_json::from_str(&shop.run(&["info", &map]).ok()).unwrap();
        assert!(info["tiles"].as_u64().unwrap() > 300, "{template}: {info}");

        let mut actors: Value = serde_json::from_str(&shop.read(&scene)).unwrap();
        let owner = if matches!(template, "town" | "colony") { template } else { "world" };
        actors["actors"]
            .as_array_mut()
            .unwrap()
            .push(json!({"components": {"probe": {"type": "Probe"}}}));
        shop.write(&scene, actors.to_string());
        let probe = format!(
            "Probe = {{}}
            function Probe:OnQuit() print(Actor.Find('{owner}'):GetComponent('Tilemap'):GetCell('ground', 3, 3)) end"
        );
        shop.write("component_types/Probe.lua", probe);
        // The first run leaves a save, which must not hide the paint.
        let before = shop.play_saved(3).ok();
        let brush = match template {
            "caves" | "blank" => "'grass'",
            "endless" => "'rubble'",
            "colony" => "'water'",
            _ => "10",
        };
        shop.write("paint.lua", format!("map:FillRect('ground', 3, 3, 1, 1, {brush}); tick(); print(map:GetCell('ground', 3, 3))"));
        let painted = shop.run(&["exec", &map, "paint.lua", "--save", &map]).ok();
        assert!(painted != before && shop.play_saved(3).ok() == painted, "{template}");
    }
}

#[test]
fn water_that_is_painted_in_the_caves_flows_in_a_game_that_has_a_save() {
    let shop = Workshop::empty();
    shop.run(&["new", "."]).ok();
    shop.write(
        "scenes/world.scene",
        shop.read("scenes/world.scene")
            .replace("\"hud\":", "\"probe\": {\"type\": \"Probe\"}, \"hud\":"),
    );
    let probe = "Probe = {}
        function Probe:OnQuit()
            local map, total = Actor.Find('world'):GetComponent('Tilemap'), 0
            for y = 0, 30 do total = total + map:GetLiquidAmount(500, y) end
            print(total, map:GetCell('liquids', 500, 5))
        end";
    shop.write("component_types/Probe.lua", probe);
    assert_eq!(shop.play_saved(2).ok(), "0 0");
    shop.write("paint.lua", "map:SetTerrain('liquids', 500, 5, 'water')");
    shop.run(&["exec", "maps/world.tmx", "paint.lua", "--save", "maps/world.tmx"]).ok();
    assert_eq!([(); 2].map(|()| shop.play_saved(2).ok()), ["255 0"; 2]);
}
