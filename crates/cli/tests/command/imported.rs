//! LDtk's rules and levels, and Tiled's objects, in scripts and in the player.

use crate::workshop::{Ran, Workshop, crate_at, fixture, picture};
use serde_json::json;

fn quarry() -> Workshop {
    let shop = Workshop::empty();
    shop.copy("quarry", ".");
    shop
}

fn exec(shop: &Workshop, map: &str, script: &str) -> Ran {
    shop.write("script.lua", script);
    shop.run(&["exec", map, "script.lua"])
}

#[test]
fn the_miner_digs_down_to_a_gem() {
    let (project, replay) = (fixture("quarry"), fixture("quarry/dig.jsonl"));
    let arguments = ["run", &project, "--headless", "--frames", "400", "--input", &replay];
    assert_eq!(Workshop::empty().run(&arguments).ok(), "found gem 1 in West");
}

#[test]
fn render_draws_what_a_script_has_dug() {
    let shop = quarry();
    shop.write("dig.lua", "map:FillValues('Solid', 2, 9, 2, 1, 0)");
    shop.run(&["render", "maps/quarry.ldtk", "-o", "whole.png"]).ok();
    shop.run(&["render", "maps/quarry.ldtk", "-o", "dug.png", "--script", "dig.lua"]).ok();
    let [whole, dug] = ["whole.png", "dug.png"].map(|name| picture(shop.path(name)));
    let top_of = |row: usize| row * 16 * 480 + 40;
    assert_eq!(
        [9, 10].map(|row| dug.pixels()[top_of(row)]),
        [8, 9].map(|row| whole.pixels()[top_of(row)])
    );

    shop.write("dig.lua", "map:SetValue('Sold', 2, 9, 0)");
    shop.run(&["render", "maps/quarry.ldtk", "-o", "no.png", "--script", "dig.lua"])
        .fails(&["dig.lua:1", "Sold"]);
    assert!(!shop.path("no.png").exists());
}

#[test]
fn a_script_reads_and_writes_values_and_tints() {
    let script = "
        print(map:SetValues('Solid', 0, 0, 3, 1, { 1, 0, 3 }), map:SetCellTint('Solid', 0, 0, { 1, 2, 3 }))
        tick()
        print(table.concat(map:GetValues('Solid', 0, 0, 3, 1), ','), table.concat(map:GetCellTint('Solid', 0, 0), ','))
        print(map:GetCell('Solid', 2, 0), map:GetCellTint('Solid', -1, 0))
        map:SetValueMaterial('Solid', 2, { one_way = true })
        print(map:GetValueMaterial('Solid', 2).one_way, map:GetValueMaterial('Solid', 1).one_way)";
    assert_eq!(
        exec(&quarry(), "maps/quarry.ldtk", script).ok(),
        "2 true\n1,0,3 1,2,3,255\n4 nil\ntrue false"
    );
}

#[test]
fn a_game_makes_each_level_when_it_needs_it_and_each_has_its_own_save() {
    let shop = quarry();
    let room = json!({"map": {"type": "Tilemap", "map_resource": "quarry.ldtk"}, "place": {"type": "Transform"}});
    shop.write("actor_templates/room.template", json!({"components": room}).to_string());
    shop.scene("quarry", json!([{"components": {"tour": {"type": "Tour"}}}]));
    let tour = |first: &str| {
        let script = format!(
            "Tour = {{}}
            local function enter(name, x)
                local map = Actor.Instantiate('room', {{ level = name, place = {{ x = x }} }}):GetComponent('Tilemap')
                local level = map:GetLevels()[1]
                print(level.name, level.world_x, level.neighbors[1].direction, map:GetCellCenter(0, 0).x, map:GetSavedData())
                map:Save(name)
                return level.neighbors[1].name
            end
            function Tour:OnStart() enter(enter('{first}', 0), 20) end"
        );
        shop.write("component_types/Tour.lua", script);
        shop.play_saved(1)
    };
    assert_eq!(tour("West").ok(), "West 0 e 0.5 nil\nEast 15 w 20.5 nil");
    assert_eq!(tour("East").ok(), "East 15 w 0.5 East\nWest 0 e 20.5 West");
    tour("North").fails(&["North", "West, East"]);
}

/// Adds `maps/walls.tmx`: 8x8 cells with one layer of objects.
fn add_walls(shop: &Workshop, grid: &str, layer: &str, objects: &str) {
    let text = format!(
        r#"<map {grid} width="8" height="8" tilewidth="16" tileheight="16"><objectgroup id="1" name="{layer}">{objects}</objectgroup></map>"#
    );
    shop.write("maps/walls.tmx", text);
}

#[test]
fn objects_collide_by_their_layers_rule_and_follow_a_script() {
    let shop = Workshop::empty();
    let objects = r#"<object id="1" x="0" y="40" width="128" height="8"/>
<object id="2" x="0" y="64"><properties><property name="hard" type="bool" value="true"/></properties><polygon points="0,32 32,0 32,32"/></object>"#;
    add_walls(&shop, r#"orientation="orthogonal""#, "walls", objects);
    let script = "
        local function depth() local hit = map:Raycast(1.5, 0, 0, 1, 20); return hit and hit.distance end
        local depths = { tostring(depth()) }
        for _, step in ipairs({
            function() map:SetLayerSolid('walls', 'hard') end,
            function() map:SetLayerSolid('walls', true) end,
            function() map:SetObjectVisible(1, false) end,
            function() map:MoveObject(1, 0, 1) end,
            function() map:RemoveObject(1) end,
        }) do step(); depths[#depths + 1] = depth() end
        print(table.concat(depths, ' '), map:GetObject(1), map:RemoveObject(1), #map:GetObjects('walls'))";
    assert_eq!(exec(&shop, "maps/walls.tmx", script).ok(), "nil 4.5 2.5 2.5 1.0 4.5 nil false 1");
    exec(&shop, "maps/walls.tmx", "map:RemoveObject(9)").fails(&["no object with the id 9"]);
}

#[test]
fn a_crate_rests_on_an_object_until_that_is_removed() {
    let script = "
        function Probe:OnUpdate()
            if Frame() == 90 or Frame() == 180 then
                print(('%.1f'):format(self.actor:GetComponent('Transform').y))
                Map():RemoveObject(1)
            end
        end";
    let shop = Workshop::with_probe(json!({}), script);
    let objects = r#"<object id="1" x="0" y="40" width="128" height="8"/><object id="2" x="0" y="72" width="128" height="40"/>"#;
    add_walls(&shop, r#"orientation="orthogonal""#, "walls", objects);
    let (mut probe, map) = (
        crate_at(3.0, 1.0),
        json!({"type": "Tilemap", "map_resource": "walls.tmx", "solid": "walls"}),
    );
    probe["probe"] = json!({"type": "Probe"});
    shop.scene(
        "main",
        json!([{"name": "terrain", "components": {"map": map}}, {"components": probe}]),
    );
    assert_eq!(shop.play(181).ok(), "2.1\n4.1");
}

#[test]
fn the_top_down_mover_stops_at_an_object_on_every_grid() {
    let staggered = r#"staggeraxis="y" staggerindex="odd" hexsidelength="8""#;
    // On the isometric map it is a diamond whose left corner is at the same point.
    let grids = [("staggered", [48, 16]), ("hexagonal", [48, 16]), ("isometric", [32, 16])];
    for (grid, [x, y]) in grids {
        let shop = Workshop::empty();
        let object = format!(r#"<object id="1" x="{x}" y="{y}" width="32" height="48"/>"#);
        add_walls(&shop, &format!(r#"orientation="{grid}" {staggered}"#), "solid", &object);
        let script =
            "print(('%.2f'):format(map:MoveBox(1, 3, 0.5, 0.5, 5, 0, { top_down = true }).x))";
        assert_eq!(exec(&shop, "maps/walls.tmx", script).ok(), "2.75", "{grid}");
        exec(&shop, "maps/walls.tmx", "map:MoveBox(1, 3, 0.5, 0.5, 5, 0)").fails(&["top_down"]);
    }
}
