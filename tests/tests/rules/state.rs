//! The art of the rules through saves, rollback, deltas, updates and streaming.

use crate::{
    EARTH, PLANK, add_fine_layer, art, art_in, assert_same_art, laid_again, quarry, quarry_with,
    solid,
};
use proptest::prelude::*;
use serde_json::{Value, json};
use tilewright::prelude::*;
use tilewright::stream::ViewerId;
use tilewright::world::{NewChunk, SourceError, StreamOptions, World};
use tilewright_oracles::{scenes::is_rock, seeded};
use tilewright_tests::worlds::{SharedStorage, rect};

type Edit = (i32, i32, u32);

fn edits(columns: i32, rows: i32) -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec((0..columns, 0..rows, 0..4u32), 1..12)
}

fn play(world: &mut World, edits: &[Edit]) {
    let layer = solid(world);
    for &(x, y, value) in edits {
        world.set_value(layer, CellPos::new(x, y), value);
    }
    world.commit().unwrap();
}

fn hills(chunk: &mut NewChunk) -> Result<(), SourceError> {
    let layer = solid(chunk.map());
    for cell in chunk.rect().cells().filter(|&cell| is_rock(3, cell)) {
        chunk.set_value(layer, cell, EARTH);
    }
    Ok(())
}

fn endless(storage: &SharedStorage) -> World {
    let mut world = World::open(quarry(), storage.clone()).unwrap();
    world.make_endless(Box::new(hills), StreamOptions::default()).unwrap();
    world
}

fn visit(world: &mut World, view: CellRect) {
    world.set_viewer(ViewerId(0), view).unwrap();
    while !world.commit().unwrap().is_empty() {}
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn art_comes_back_from_a_save_a_snapshot_and_a_delta(first in edits(30, 17), second in edits(30, 17), is_coarse: bool) {
        let open = |storage: &SharedStorage| {
            World::open(if is_coarse { quarry_with(add_fine_layer) } else { quarry() }, storage.clone()).unwrap()
        };
        let storage = SharedStorage::default();
        let (mut world, mut peer) = (open(&storage), open(&SharedStorage::default()));
        play(&mut world, &first);
        let (early, early_art) = (world.snapshot().unwrap(), art(&world));
        peer.apply_delta(&world.delta(None, &early).unwrap()).unwrap();
        assert_same_art(&art(&peer), &early_art);

        play(&mut world, &second);
        let late = world.snapshot().unwrap();
        peer.apply_delta(&world.delta(Some(&early), &late).unwrap()).unwrap();
        world.save(b"").unwrap();
        for other in [&peer, &open(&storage)] {
            assert_same_art(&art(other), &art(&world));
            prop_assert_eq!(other.state_hash(), world.state_hash());
        }

        peer.apply_delta(&world.delta(Some(&late), &early).unwrap()).unwrap();
        world.restore(&early).unwrap();
        assert_same_art(&art(&world), &early_art);
        assert_same_art(&art(&peer), &early_art);
    }

    #[test]
    fn an_endless_map_has_the_art_of_one_pass_in_any_order_of_loading(edits in edits(8, 8), start in [-150..150, -150..150]) {
        let (storage, home) = (SharedStorage::default(), rect(0, 0, 64, 64));
        let mut world = endless(&storage);
        visit(&mut world, home);
        assert!(art_in(&world, home).len() > 1000);
        // These lie round the corner of four chunks.
        play(&mut world, &Vec::from_iter(edits.iter().map(|&(x, y, value)| (x + 28, y + 28, value))));
        let (expected, hash) = (art_in(&laid_again(&world, home), home), world.state_hash());
        assert_same_art(&art_in(&world, home), &expected);

        visit(&mut world, rect(5000, 0, 8, 8));
        world.save(b"").unwrap();
        for mut world in [world, endless(&storage)] {
            visit(&mut world, rect(start[0], start[1], 8, 8));
            visit(&mut world, home);
            assert_same_art(&art_in(&world, home), &expected);
            prop_assert_eq!(world.state_hash(), hash);
        }
    }
}

#[test]
fn what_the_player_has_built_gets_the_art_of_an_update() {
    let (storage, cell) = (SharedStorage::default(), CellPos::new(3, 2));
    let mut world = World::open(quarry(), storage.clone()).unwrap();
    play(&mut world, &[(2, 2, PLANK), (3, 2, PLANK), (4, 2, PLANK)]);
    world.save(b"").unwrap();
    assert_eq!(world.layer(solid(&world)).tiles().get(cell), 8.into());

    let other_planks = |project: &mut Value| {
        project["defs"]["layers"][1]["autoRuleGroups"][0]["rules"][6]["tileRectsIds"] = json!([[3]])
    };
    let world = World::open(quarry_with(other_planks), storage).unwrap();
    assert_eq!(world.layer(solid(&world)).tiles().get(cell), 4.into());
    assert_eq!(world.set_aside().unwrap(), []);
}
