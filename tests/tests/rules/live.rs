//! Edits of values in a map.

use crate::{
    EARTH, PLANK, add_fine_layer, art, assert_same_art, laid_again, quarry, quarry_with, solid,
};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::num::NonZeroU32;
use tilewright::grid::{Material, Solidity};
use tilewright::prelude::*;
use tilewright::store::Object;
use tilewright_oracles::seeded;
use tilewright_tests::worlds::rect;

const GRASS: u32 = 5;

fn ids_at(map: &Map, x: i32, y: i32) -> Vec<u32> {
    let tiles = art(map).remove(&(solid(map), CellPos::new(x, y))).unwrap_or_default();
    tiles.iter().map(|free| free.tile.id()).collect()
}

#[test]
fn grass_moves_down_with_the_ground_that_is_dug_and_comes_back() {
    let (mut map, cell) = (quarry(), CellPos::new(2, 9));
    let (layer, before) = (solid(&map), art(&map));
    assert_eq!(map.warnings(), []);
    assert!(ids_at(&map, 2, 9).contains(&GRASS) && !ids_at(&map, 2, 10).contains(&GRASS));

    assert!(map.set_value(layer, cell, 0));
    assert_eq!(art(&map), before, "it waits for the commit");
    map.commit();
    assert!(!ids_at(&map, 2, 9).contains(&GRASS) && ids_at(&map, 2, 10).contains(&GRASS));
    assert!(!map.is_solid(cell));

    map.set_value(layer, cell, EARTH);
    map.commit();
    assert_same_art(&art(&map), &before);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn edits_leave_the_art_of_a_project_that_was_saved_with_those_values(
        edits in prop::collection::vec((0..30, 0..17, 1..4u32, 0..4u32, any::<bool>()), 1..25),
        is_coarse: bool,
    ) {
        let (scale, prepare): (i32, fn(&mut Value)) = if is_coarse { (2, add_fine_layer) } else { (1, |_| ()) };
        let mut map = quarry_with(prepare);
        let layer = solid(&map);
        for (x, y, width, value, commits) in edits {
            let cells = rect(x * scale, y * scale, width, 1).intersection(map.extent().rect());
            map.fill_values(layer, &tilewright::world::Region::rect(cells).unwrap(), value).unwrap();
            if commits {
                map.commit();
            }
        }
        map.commit();
        let saved = quarry_with(|project| {
            prepare(project);
            for (level, left) in project["levels"].as_array_mut().unwrap().iter_mut().zip([0, 15]) {
                let value = |cell: CellPos| map.layer(layer).values().get(CellPos::new(cell.x * scale, cell.y * scale));
                level["layerInstances"][1]["intGridCsv"] = rect(left, 0, 15, 17).cells().map(value).collect();
                (1..3).for_each(|layer| level["layerInstances"][layer]["autoLayerTiles"] = json!([]));
            }
        });
        assert_same_art(&art(&map), &art(&laid_again(&saved, saved.extent().rect())));
    }
}

#[test]
fn a_value_fills_its_whole_coarse_cell() {
    let mut map = quarry_with(add_fine_layer);
    let layer = solid(&map);
    map.set_value(layer, CellPos::new(5, 3), EARTH);
    map.commit();
    let filled: Vec<_> = rect(0, 0, 10, 10).cells().filter(|&cell| map.is_solid(cell)).collect();
    assert_eq!(filled, Vec::from_iter(rect(4, 2, 2, 2).cells()));
}

#[test]
fn stored_tiles_that_are_out_of_date_stay_and_are_named() {
    let mut map = quarry_with(|project| {
        project["defs"]["layers"][1]["autoRuleGroups"][0]["rules"][1]["active"] = false.into()
    });
    assert!(map.warnings()[0].to_string().contains("\"Solid\""), "{:?}", map.warnings());
    map.set_value(solid(&map), CellPos::new(13, 9), 0);
    map.commit();
    assert!(ids_at(&map, 2, 9).contains(&GRASS) && !ids_at(&map, 12, 9).contains(&GRASS));
}

#[test]
fn a_tile_on_the_layer_that_kills_keeps_the_art_away() {
    let mut map = quarry_with(|project| {
        let doors = json!({"identifier": "Doors", "uid": 4, "__type": "Tiles", "gridSize": 16, "tilesetDefUid": 9});
        project["defs"]["layers"].as_array_mut().unwrap().push(doors);
        project["defs"]["layers"][1]["autoTilesKilledByOtherLayerUid"] = 4.into();
    });
    let (doors, before) = (map.layer_id("Doors").unwrap(), ids_at(&map, 2, 11));
    for (door, expected) in [(4.into(), Vec::new()), (Tile::EMPTY, before)] {
        map.set(doors, CellPos::new(2, 11), door).unwrap();
        map.commit();
        assert_eq!(ids_at(&map, 2, 11), expected);
    }
}

#[test]
fn a_value_has_its_own_material_and_shapes() {
    let mut map = quarry();
    let (layer, plank) = (solid(&map), NonZeroU32::new(PLANK).unwrap());
    let stop = |map: &LiveMap, from: f64, by: f64| {
        let bounds = Bounds::from_min_size(Vec2::new(11.25, from), Vec2::new(0.5, 0.5));
        (map.move_box(&Mover::default(), bounds, Vec2::new(0.0, by)).unwrap().bounds.min.y * 100.0)
            .round()
            / 100.0
    };
    assert_eq!([stop(&map, 4.0, 4.0), stop(&map, 8.0, -4.0)], [5.5, 7.0]);

    let mut one_way = Material::default();
    one_way.solidity = Solidity::OneWay;
    map.set_value_material(layer, plank, one_way).unwrap();
    assert_eq!([stop(&map, 4.0, 4.0), stop(&map, 8.0, -4.0)], [5.5, 4.0]);

    let lower_half =
        [(0.0, 8.0), (16.0, 8.0), (16.0, 16.0), (0.0, 16.0)].map(|(x, y)| Vec2::new(x, y));
    map.set_value_shapes(layer, plank, vec![Object::polygon(lower_half)]).unwrap();
    assert_eq!(stop(&map, 4.0, 4.0), 6.0);
}
