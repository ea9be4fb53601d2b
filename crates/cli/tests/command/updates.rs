//! A save across updates of real map files.

use crate::workshop::Workshop;
use serde_json::{Value, json};

/// Puts `tile` in the first cell of a layer if there is no save yet, and prints the first row of that.
fn play(shop: &Workshop, resource: &str, layer: &str, tile: u32) -> String {
    let script = format!(
        "Probe = {{}}
        function Probe:OnStart()
            local map = self.actor:GetComponent('Tilemap')
            if not map:GetSavedData() then map:SetCell('{layer}', 0, 0, {tile}); map:Save(true); map:Load() end
            print(table.concat(map:GetCells('{layer}', 0, 0, 3, 1), ','), #map:GetSetAside())
        end"
    );
    shop.write("component_types/Probe.lua", script);
    let components =
        json!({"map": {"type": "Tilemap", "map_resource": resource}, "probe": {"type": "Probe"}});
    shop.scene("main", json!([{"uid": 1, "components": components}]));
    shop.play_saved(1).ok()
}

/// Writes `maps/m.tmj`, with tilesets of two tiles by name and image, and empty layers by id and name.
fn tiled(shop: &Workshop, tilesets: &[(&str, &str)], layers: &[(u32, &str)]) {
    let tileset = |(&(name, image), place): (&(&str, &str), u32)| {
        shop.write(
            &format!("images/{image}"),
            std::fs::read(shop.path("images/tiles/demo.png")).unwrap(),
        );
        json!({"firstgid": 1 + 2 * place, "name": name, "image": format!("../images/{image}"), "imagewidth": 32,
            "imageheight": 16, "tilewidth": 16, "tileheight": 16, "tilecount": 2, "columns": 2})
    };
    let layer = |&(id, name): &(u32, &str)| json!({"type": "tilelayer", "id": id, "name": name, "width": 3, "height": 1, "data": [0, 0, 0]});
    let (tilesets, layers): (Value, Value) =
        (tilesets.iter().zip(0..).map(tileset).collect(), layers.iter().map(layer).collect());
    let map = json!({"type": "map", "orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": tilesets, "layers": layers});
    shop.write("maps/m.tmj", map.to_string());
}

const LAYERS: [(u32, &str); 2] = [(2, "ground"), (1, "solid")];

#[test]
fn a_renamed_layer_and_a_renamed_tileset_are_not_taken_for_new_ones_with_their_old_names() {
    let shop = Workshop::new();
    tiled(&shop, &[("tiles", "grass.png")], &LAYERS);
    assert_eq!(play(&shop, "m.tmj", "ground", 2), "2,0,0 0");
    tiled(
        &shop,
        &[("tiles", "lava.png"), ("grass", "grass.png")],
        &[(3, "ground"), (2, "lawn"), LAYERS[1]],
    );
    assert_eq!(
        [play(&shop, "m.tmj", "lawn", 0), play(&shop, "m.tmj", "ground", 0)],
        ["4,0,0 0", "0,0,0 0"]
    );
}

#[test]
fn the_ids_that_a_conversion_gives_layers_move_no_edit() {
    let shop = Workshop::new();
    tiled(&shop, &[("tiles", "grass.png")], &LAYERS);
    play(&shop, "m.tmj", "ground", 2);
    shop.run(&["convert", "maps/m.tmj", "maps/m.tilemap.json", "--lossy"]).ok();
    shop.run(&["convert", "maps/m.tilemap.json", "maps/m.tmx"]).ok();
    assert_eq!(
        ["m.tilemap.json", "m.tmx"].map(|resource| play(&shop, resource, "ground", 0)),
        ["2,0,0 0"; 2]
    );
}

#[test]
fn packed_tilesets_keep_their_tiles_only_if_they_are_numbered_as_they_were() {
    let (shop, [a, b]) = (Workshop::new(), [("a", "a.png"), ("b", "b.png")]);
    tiled(&shop, &[a, b], &LAYERS);
    play(&shop, "m.tmj", "ground", 3);
    for (tilesets, expected) in [([a, b], "3,0,0 0"), ([b, a], "0,0,0 1")] {
        tiled(&shop, &tilesets, &LAYERS);
        shop.run(&["convert", "maps/m.tmj", "maps/m.tilemap.json", "--lossy"]).ok();
        assert_eq!(play(&shop, "m.tilemap.json", "ground", 0), expected);
    }
}

#[test]
fn edits_stay_with_the_contents_of_an_ldtk_level_that_grows_on_either_side() {
    let shop = Workshop::new();
    let ldtk = |x: i32, width: i32| {
        let tileset = json!({"uid": 1, "identifier": "T", "relPath": "../images/tiles/demo.png", "pxWid": 32, "pxHei": 16, "tileGridSize": 16});
        let layer = json!({"uid": 2, "identifier": "Floor", "__type": "Tiles", "type": "Tiles", "gridSize": 16, "tilesetDefUid": 1});
        let instance = json!({"layerDefUid": 2, "__cWid": width, "__cHei": 1, "gridTiles": []});
        let level = json!({"identifier": "A", "iid": "a", "worldX": 16 * x, "worldY": 0, "pxWid": 16 * width, "pxHei": 16, "layerInstances": [instance]});
        let project = json!({"worldLayout": "Free", "defaultGridSize": 16, "defs": {"tilesets": [tileset], "layers": [layer]}, "levels": [level]});
        shop.write("maps/m.ldtk", project.to_string());
        play(&shop, "m.ldtk", "Floor", 2)
    };
    assert_eq!([ldtk(0, 3), ldtk(9, 5), ldtk(-2, 5)], ["2,0,0 0", "2,0,0 0", "0,0,2 0"]);
}
