//! LDtk's own samples, whose stored tiles LDtk has laid.

use crate::{art, assert_same_art};
use serde_json::{Value, json};
use std::{fs, io, path::Path, path::PathBuf};
use tilewright::format::{self, Document};
use tilewright::grid::GridView;
use tilewright::prelude::*;
use tilewright::world::{Region, WriteOptions};
use tilewright_oracles::shared_folder;
use tilewright_tests::rules::{ProjectScene, scenes_of};

fn projects() -> Vec<PathBuf> {
    let Some(corpus) = shared_folder().map(|shared| shared.join("corpus")) else {
        return Vec::new();
    };
    let manifest = fs::read_to_string(corpus.join("manifest.tsv")).unwrap();
    let fields = manifest.split(['\t', '\n']).filter(|field| field.ends_with(".ldtk"));
    let projects: Vec<_> =
        fields.map(|path| corpus.join(path)).filter(|path| path.exists()).collect();
    assert!(projects.len() >= 9);
    projects
}

fn open(path: &Path, textures: &mut Textures) -> Document {
    tilewright::open_document(path, &Default::default(), textures).unwrap()
}

fn read_json(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// The levels of a project, each from its own file if it has one.
fn levels(path: &Path) -> Vec<Value> {
    let project = read_json(path);
    let worlds = project["worlds"].as_array().into_iter().flatten().chain([&project]);
    let whole = |level: &Value| {
        level["externalRelPath"]
            .as_str()
            .map_or(level.clone(), |file| read_json(path.with_file_name(file)))
    };
    worlds.flat_map(|world| world["levels"].as_array().unwrap()).map(whole).collect()
}

#[test]
fn the_rules_lay_every_stored_tile_in_its_order() {
    for path in projects() {
        let (document, levels) = (open(&path, &mut Textures::new()), levels(&path));
        let (map, mut compared) = (&document.map, 0);
        for ProjectScene { layer, level, scene } in scenes_of(&document) {
            let iid = map.levels().nth(level).unwrap().id;
            let mut instances =
                levels.iter().find(|level| level["iid"] == *iid).unwrap()["layerInstances"]
                    .as_array()
                    .unwrap()
                    .iter();
            let stored = instances
                .find(|it| it["layerDefUid"] == map.layer(layer).info().source_id)
                .unwrap();
            let (side, width) =
                (stored["__gridSize"].as_i64().unwrap() as i32, scene.level.cells.width() as i32);
            let (laid, stored) =
                (scene.tuned(scene.level.cells), stored["autoLayerTiles"].as_array().unwrap());
            assert!(laid == scene.plain() && laid.len() == stored.len(), "{path:?}, {iid}");
            for (laid, stored) in laid.iter().zip(stored) {
                let (cell, (set, index)) = (laid.origin, map.tileset_of(laid.tile).unwrap());
                let source = set
                    .picture(index)
                    .map_or(stored["src"].clone(), |(_, rect)| json!([rect.x, rect.y]));
                let flips = [Flips::HORIZONTAL, Flips::VERTICAL]
                    .map(|flip| u8::from(laid.tile.flips().contains(flip)));
                let found = [
                    json!([cell.x * side + laid.offset[0], cell.y * side + laid.offset[1]]),
                    source,
                    json!(flips[0] + 2 * flips[1]),
                    json!([scene.set.rules()[usize::from(laid.rule)].uid, cell.x + cell.y * width]),
                ];
                assert_eq!(
                    found,
                    ["px", "src", "f", "d"].map(|key| stored[key].clone()),
                    "{path:?}, {iid}"
                );
            }
            compared += laid.len();
        }
        let instances = levels.iter().flat_map(|level| level["layerInstances"].as_array().unwrap());
        let stored: usize =
            instances.map(|it| it["autoLayerTiles"].as_array().unwrap().len()).sum();
        assert_eq!(compared, stored, "{path:?}");
    }
}

fn wipe(json: &mut Value) {
    match json {
        Value::Object(fields) if fields.contains_key("autoLayerTiles") => {
            fields["autoLayerTiles"] = json!([]);
            fields["intGridCsv"].as_array_mut().unwrap().fill(0.into());
        }
        Value::Object(fields) => fields.values_mut().for_each(wipe),
        Value::Array(items) => items.iter_mut().for_each(wipe),
        _ => {}
    }
}

fn read_wiped(path: &str) -> io::Result<Vec<u8>> {
    if !path.ends_with(".ldtk") && !path.ends_with(".ldtkl") {
        return fs::read(path);
    }
    let mut file = read_json(path);
    wipe(&mut file);
    Ok(file.to_string().into_bytes())
}

#[test]
fn a_wiped_project_gets_its_art_back_with_its_values() {
    for path in projects() {
        let textures = &mut Textures::new();
        let [mut stored, mut map] =
            [open(&path, textures), format::import(&path, &read_wiped, None).unwrap()]
                .map(|document| LiveMap::new(document.map, document.terrains).unwrap());
        assert_eq!(stored.warnings(), [], "{path:?}");
        let (all, layers) = (map.extent().rect(), Vec::from_iter(map.layers().map(|(id, _)| id)));
        for &layer in
            layers.iter().filter(|&&it| stored.layer(it).info().ldtk.as_ref().unwrap().is_int_grid)
        {
            // Some rules lay tiles on empty ground, so every cell has to change.
            map.fill_values(layer, &Region::rect(all).unwrap(), 999).unwrap();
            map.commit();
            let mut values = Vec::new();
            stored.layer(layer).values().read(all, &mut values);
            map.set_values(layer, GridView::new(all, &values).unwrap(), WriteOptions::default())
                .unwrap();
            map.commit();
        }
        println!("{path:?}");
        assert_same_art(&art(&map), &art(&stored));

        // A level without tiles shows the colours of its other IntGrids.
        for layer in layers {
            let has_rules = map.is_auto_layer(layer);
            [&mut map, &mut stored].into_iter().for_each(|map| map.set_visible(layer, has_rules));
        }
        let [found, expected] =
            [map, stored].map(|map| tilewright::picture(&map, textures).unwrap());
        assert!(found.pixels() == expected.pixels(), "{path:?}");
    }
}
