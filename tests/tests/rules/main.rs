//! LDtk's rules: by themselves, in a live map, and with saves.

mod algorithm;
mod corpus;
mod live;
mod state;

use serde_json::{Value, json};
use std::collections::BTreeMap;
use tilewright::prelude::*;
use tilewright::store::FreeTile;
use tilewright_tests::imported::Memory;

const EARTH: u32 = 1;
const PLANK: u32 = 2;

/// The project of the quarry game after a change. It has two levels of 15x17 cells, side by side.
fn quarry_with(change: impl FnOnce(&mut Value)) -> LiveMap {
    let mut project =
        serde_json::from_str(include_str!("../../../fixtures/quarry/maps/quarry.ldtk")).unwrap();
    change(&mut project);
    let document =
        Memory::default().with("maps/a.ldtk", project.to_string()).load("maps/a.ldtk").unwrap();
    LiveMap::new(document.map, document.terrains).unwrap()
}

fn quarry() -> LiveMap {
    quarry_with(|_| ())
}

/// Makes the map's cells half as wide as those of the quarry's layers.
fn add_fine_layer(project: &mut Value) {
    let fine = json!({"identifier": "Fine", "uid": 4, "__type": "IntGrid", "gridSize": 8});
    project["defs"]["layers"].as_array_mut().unwrap().push(fine);
}

fn solid(map: &Map) -> LayerId {
    map.layer_id("Solid").unwrap()
}

/// The tiles of each cell of each layer that has any, from the lowest up.
type Art = BTreeMap<(LayerId, CellPos), Vec<FreeTile>>;

fn art_in(map: &Map, area: CellRect) -> Art {
    let mut art = Art::new();
    for (id, layer) in map.layers() {
        for free in area
            .chunks()
            .flat_map(|chunk| layer.free_tiles(chunk))
            .filter(|free| area.contains(free.cell))
        {
            art.entry((id, free.cell)).or_default().push(FreeTile {
                depth: 0,
                turn: None,
                ..*free
            });
        }
        for cell in area.cells().filter(|&cell| !layer.tiles().get(cell).is_empty()) {
            art.entry((id, cell))
                .or_insert_with(|| vec![FreeTile::new(cell, layer.tiles().get(cell))]);
        }
    }
    art
}

fn art(map: &Map) -> Art {
    art_in(map, map.extent().rect())
}

#[track_caller]
fn assert_same_art(found: &Art, expected: &Art) {
    for place in found.keys().chain(expected.keys()) {
        assert_eq!(found.get(place), expected.get(place), "at {place:?}");
    }
}

/// Has the rules lay all the art of some cells again.
fn laid_again(map: &LiveMap, area: CellRect) -> LiveMap {
    let mut fresh = map.clone();
    for (layer, _) in map.layers().filter(|&(layer, _)| map.is_auto_layer(layer)) {
        fresh.reframe(layer, area).unwrap();
    }
    fresh.commit();
    fresh
}
