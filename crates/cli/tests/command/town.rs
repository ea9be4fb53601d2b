//! Imported maps in play, and the town.

use crate::workshop::{Ran, Workshop, crate_at, picture};
use serde_json::{Value, json};
use tilewright::prelude::Rgba;

/// Cells of 16x8 pixels. Row 2 of `meta` is tile 1 and row 4 is tile 2, which is `Collidable`.
const YARD: &str = r##"<map orientation="orthogonal" width="2" height="7" tilewidth="16" tileheight="8" backgroundcolor="#102030">
 <properties><property name="tint" type="color" value="#80ff0000"/></properties>
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="../images/tiles/demo.png"/>
  <properties><property name="kind" value="stone"/></properties>
  <tile id="1" type="wall"><properties><property name="Collidable" value="True"/><property name="hp" type="int" value="3"/></properties></tile>
 </tileset>
 <group name="logic"><layer name="meta" width="2" height="7" visible="0">
  <properties><property name="speed" type="float" value="0.5"/></properties>
  <data encoding="csv">0,0,0,0,1,1,0,0,2,2147483650,0,0,0,0</data>
 </layer></group>
 <layer name="SOLID" width="2" height="7"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,1,1</data></layer>
 <objectgroup name="things" offsetx="16"><object id="7" name="gate" type="door" x="8" y="24"><polygon points="0,0 16,0 0,8"/></object></objectgroup>
</map>"##;

/// Where the underside of a box that falls onto the yard comes to rest, in rows.
fn resting_row(mut map: Value) -> (Workshop, Ran) {
    let script = "function Probe:OnUpdate()
        if Frame() == 90 then print(math.floor((self.actor:GetComponent('Rigidbody'):GetPosition().y + 0.4) * 2 + 0.5)) end
    end";
    let shop = Workshop::with_probe(json!({}), script);
    shop.write("maps/yard.tmx", YARD);
    (map["type"], map["map_resource"]) = (json!("Tilemap"), json!("yard.tmx"));
    let mut body = crate_at(1.0, 0.0);
    body["probe"] = json!({"type": "Probe"});
    shop.scene("main", json!([{"components": {"map": map}}, {"components": body}]));
    let ran = shop.run(&["run", ".", "--headless", "--frames", "91", "--screenshot", "out.png"]);
    (shop, ran)
}

#[test]
fn the_layer_named_solid_collides_unless_the_component_names_another() {
    let (shop, ran) = resting_row(json!({}));
    assert_eq!(ran.ok(), "6");
    assert_eq!(picture(shop.path("out.png")).get(0, 0), Some(Rgba::opaque(16, 32, 48)));
    assert_eq!(resting_row(json!({"solid": "logic/meta"})).1.ok(), "2");
    assert_eq!(resting_row(json!({"solid": {"meta": "Collidable"}})).1.ok(), "4");
    resting_row(json!({"solid": ["walls"]})).1.fails(&[
        "components.map.solid",
        "\"walls\"",
        "meta, SOLID",
    ]);
    resting_row(json!({"solid": {"meta": [0]}})).1.fails(&["solid", "values from 1"]);
}

#[test]
fn a_script_reads_properties_objects_and_flips() {
    let shop = Workshop::new();
    shop.write("maps/yard.tmx", YARD);
    shop.write("script.lua", "
        print(map.orientation, map.width, map.tile_height, map.cell_size, table.concat(map:GetProperties().tint, ','))
        local wall, class = map:GetCellProperties('meta', 0, 4)
        print(wall.hp, wall.kind, class, map:GetTileProperties(1).hp, map:GetLayerProperties('meta').speed, map:FindCellProperty(1, 4, 'Collidable'))
        local gate = map:GetObjects('things')[1]
        print(gate.id, gate.name, gate.class, gate.shape, gate.x, gate.y, gate.points[3].y)
        map:SetCell('meta', 0, 0, 2, { vertical = true })
        map:SetLayerSolid('meta', 'Collidable')
        tick()
        print(map:GetCell('meta', 1, 4), map:GetCellFlips('meta', 1, 4).horizontal, map:GetCellFlips('meta', 0, 0).vertical)
        print(map:IsSolid(0, 0), map:IsSolid(0, 2), map:WorldToCell(1.5, 1.25).y, map:GetCellCenter(0, 1).y)
        print(table.concat(map:SortFootprints({ { id = 'unit', x = 4, y = 0.5, w = 0.5, h = 0.5 }, { id = 2.5, x = 0, y = 0, w = 4, h = 2 } }), ' '))
        map:SortFootprints({ { id = 1, x = 0, y = 0, w = 0, h = 1 } })");
    let ran = shop.run(&["exec", "maps/yard.tmx", "script.lua"]);
    ran.fails(&["footprints[1].w", "above zero"]);
    let expected = "orthogonal 2 8 1.0 255,0,0,128\n3 stone wall nil 0.5 True\n7 gate door polygon 1.5 1.5 0.5\n\
                    2 true true\ntrue false 2.0 0.75\n2.5 unit\n";
    assert_eq!(String::from_utf8_lossy(&ran.0.stdout).replace('\t', " "), expected);
}

#[test]
fn a_map_in_a_project_reads_nothing_outside_it() {
    let shop = Workshop::new();
    shop.run(&["new", "game", "--template", "town"]).ok();
    let map = shop.read("game/maps/town.tmx");
    shop.write(
        "game/maps/town.tmx",
        map.replace("../images/meta.png", "../../images/tiles/demo.png"),
    );
    shop.run(&["run", "game", "--headless", "--frames", "1"]).fails(&[
        "town.tmx",
        "demo.png",
        "leads out",
    ]);
}

#[test]
fn light_and_liquid_refuse_other_grids() {
    let shop = Workshop::empty();
    shop.run(&["new", "game", "--template", "town"]).ok();
    for call in [
        "StepLiquid()",
        "SetLiquid(1, 1, 'water', 9)",
        "ComputeLight(0, 0, 4, 4, { image = 'dynamic:a' })",
    ] {
        shop.write("script.lua", format!("map:{call}"));
        shop.run(&["exec", "game/maps/town.tmx", "script.lua"]).fails(&["orthogonal", "staggered"]);
    }
}

#[test]
fn buildings_are_placed_refused_moved_and_removed() {
    let shop = Workshop::empty();
    shop.run(&["new", ".", "--template", "town"]).ok();
    let scene = shop.read("scenes/town.scene");
    shop.write(
        "scenes/town.scene",
        scene.replace("\"builder\":", "\"probe\": {\"type\": \"Probe\"}, \"builder\":"),
    );
    shop.write("component_types/Probe.lua", "Probe = {}
        function Probe:OnLateUpdate()
            local town = self.actor:GetComponent('Town')
            if Application.GetFrame() % 4 == 3 then print(#town.buildings, town.preview.tint[2] == 255 and 'green' or 'red') end
        end");
    let (lawn, other_lawn, river) = ([736, 304], [330, 420], [930, 440]);
    let clicks = [
        (lawn, None),
        (lawn, Some(1)),
        (river, Some(1)),
        (lawn, Some(1)),
        (other_lawn, Some(1)),
        (other_lawn, Some(3)),
    ];
    let lines = clicks.iter().zip(0..).flat_map(|((mouse, button), turn)| {
        [(4 * turn, Vec::from_iter(*button)), (4 * turn + 1, Vec::new())].map(|(frame, buttons)| {
            json!({"frame": frame, "keys": [], "mouse": mouse, "buttons": buttons}).to_string()
        })
    });
    shop.write("clicks.jsonl", lines.collect::<Vec<_>>().join("\n"));
    let output =
        shop.run(&["run", ".", "--headless", "--frames", "24", "--input", "clicks.jsonl"]).ok();
    assert_eq!(
        output.lines().collect::<Vec<_>>(),
        ["13 green", "14 red", "14 red", "13 green", "14 red", "13 green"]
    );
}
