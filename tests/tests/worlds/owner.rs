//! A `World`, which is the same to its user whether it is bounded or endless.

use tilewright::prelude::*;
use tilewright::stream::{Generation, Record, Storage};
use tilewright::world::{StateError, StreamOptions, World};
use tilewright_tests::worlds::{BRICK, SharedStorage, blank, cave, rect, solid};

const CELL: CellPos = CellPos::new(3, 4);

fn open(storage: &SharedStorage) -> World {
    World::open(blank(Extent::Bounded(CellRect::sized(9, 9)), Layout::default()), storage.clone())
        .unwrap()
}

fn start(storage: &SharedStorage, seed: Option<u64>) -> World {
    let (mut world, mut options) = (open(storage), StreamOptions::default());
    if let Some(seed) = seed {
        options.seed = seed;
        world.make_endless(Box::new(cave), options).unwrap();
    }
    world.wait_for(rect(0, 0, 9, 9)).unwrap();
    world
}

fn build(world: &mut World, tile: Tile) {
    let layer = solid(world);
    world.set(layer, CELL, tile).unwrap();
}

#[test]
fn the_data_of_an_endless_save_is_there_before_the_source_and_no_bounded_save_replaces_it() {
    let storage = SharedStorage::default();
    start(&storage, Some(1)).save(b"score").unwrap();
    let mut waiting = open(&storage);
    assert_eq!(waiting.saved_data().unwrap().as_deref(), Some(&b"score"[..]));
    assert!(matches!(waiting.save(b""), Err(StateError::EndlessSave(_))));
}

#[test]
fn a_switch_of_storage_takes_its_save_or_a_new_game_and_a_damaged_one_changes_nothing() {
    for seed in [None, Some(1)] {
        let [first, second, empty, mut damaged] = [(); 4].map(|()| SharedStorage::default());
        let mut other = start(&second, seed.map(|_| 2));
        build(&mut other, Tile::from(61));
        other.commit().unwrap();
        other.save(b"second").unwrap();
        damaged.stage(&[Record { chunk: CELL.chunk(), bytes: Some(vec![1]) }]).unwrap();
        damaged.promote(b"no head").unwrap();

        let mut world = start(&first, seed);
        let new_game = (world.state_hash(), world.get(solid(&world), CELL));
        build(&mut world, BRICK);
        world.save(b"first").unwrap();
        let played = world.state_hash();
        assert!(world.open_storage(damaged).is_err());
        let opened = world.open_storage(second.clone()).unwrap();
        assert_eq!(world.state_hash(), played);

        world.switch_to(opened).unwrap();
        assert_eq!(world.state_hash(), other.state_hash());
        assert_eq!(crate::describe(&world, CELL.chunk()), crate::describe(&other, CELL.chunk()));
        assert_eq!(world.saved_data().unwrap().as_deref(), Some(&b"second"[..]));

        let opened = world.open_storage(empty.clone()).unwrap();
        world.switch_to(opened).unwrap();
        assert_eq!((world.state_hash(), world.get(solid(&world), CELL)), new_game);
        build(&mut world, BRICK);
        world.save(&[]).unwrap();
        assert_eq!(empty.clone().chunks(Generation::Saved).unwrap(), [CELL.chunk()]);
        assert_eq!(start(&first, seed).state_hash(), played);
    }
}
