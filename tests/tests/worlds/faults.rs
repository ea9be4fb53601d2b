//! Full disks, damage and the wrong file.

use tilewright::prelude::*;
use tilewright::stream::{Generation, Record, Storage};
use tilewright::world::{SavedMap, StateError, StreamOptions};
use tilewright_tests::worlds::*;

const HOME: ChunkPos = ChunkPos::new(0, 0);

/// A save with a brick at (5, 5), made far from there.
fn saved_world() -> SharedStorage {
    let storage = SharedStorage::default();
    let mut world = World::new(plain, storage.clone());
    world.visit(0, 0);
    world.set(5, 5, BRICK);
    world.visit(900, 0);
    world.streamer.save(&mut world.map, b"one").unwrap();
    storage
}

fn tamper(storage: &mut SharedStorage, change: impl FnOnce(Vec<u8>) -> Option<Vec<u8>>) {
    let bytes = change(storage.read(Generation::Saved, HOME).unwrap().unwrap());
    let head = storage.head().unwrap().unwrap();
    storage.stage(&[Record { chunk: HOME, bytes }]).unwrap();
    storage.promote(&head).unwrap();
}

#[test]
fn a_failed_write_is_reported_and_the_edits_wait_in_memory_for_the_next_try() {
    let storage = saved_world();
    let mut world = World::new(plain, storage.clone());
    world.visit(0, 0);
    world.set(6, 6, BRICK);
    world.tick();
    storage.disk().refuses_staging = true;
    world.look(-900, 0);
    let errors: Vec<_> =
        (0..9).filter_map(|_| world.streamer.commit(&mut world.map).err()).collect();
    assert_eq!(errors[0].to_string(), "disk: the disk is full; the changes stay in memory");
    assert_eq!([world.get(6, 6), world.get(40, 6)], [Lookup::Tile(BRICK), Lookup::NotLoaded]);
    assert!(world.get(-900, 0).tile().is_some());
    assert!(matches!(world.streamer.save(&mut world.map, b"two"), Err(StateError::Write(_))));

    (storage.disk().refuses_staging, storage.disk().refuses_saving) = (false, true);
    world.visit(-900, 0);
    assert!(matches!(world.streamer.save(&mut world.map, b"two"), Err(StateError::Write(_))));
    assert_eq!(world.streamer.data(), Some(&b"one"[..]));
    storage.disk().refuses_saving = false;
    world.streamer.save(&mut world.map, b"two").unwrap();

    let mut world = World::new(plain, storage);
    world.visit(0, 0);
    assert_eq!([world.get(5, 5), world.get(6, 6)], [Lookup::Tile(BRICK); 2]);
}

#[test]
fn a_bounded_save_that_failed_leaves_nothing_behind_in_the_next() {
    let fresh = || blank(Extent::Bounded(CellRect::sized(9, 9)), Layout::default());
    let (mut map, storage) = (fresh(), SharedStorage::default());
    let mut saves = SavedMap::open(&mut map, storage.clone()).unwrap();
    map.reveal(CellPos::new(1, 1), 1).unwrap();
    storage.disk().refuses_saving = true;
    assert!(saves.save(&map, &[]).is_err());
    storage.disk().refuses_saving = false;
    assert!(matches!(saves.save(&map, &vec![0; (1 << 24) + 1]), Err(StateError::DataTooLarge(_))));
    saves.save(&fresh(), &[]).unwrap();
    assert!(saves.load(&mut map).unwrap() && map.state_hash() == fresh().state_hash());
}

#[test]
fn a_damaged_or_newer_chunk_is_named_and_neither_regenerated_nor_overwritten() {
    for (at, cause) in [
        (9, "it is damaged or cut short: its checksum is wrong"),
        (4, "it has format version 3, and this release reads up to 2"),
        (0, "it is not a chunk record"),
    ] {
        let mut storage = saved_world();
        tamper(&mut storage, |mut bytes| {
            bytes[at] ^= 1;
            Some(bytes)
        });
        let damaged = storage.read(Generation::Saved, HOME).unwrap();
        let mut world = World::new(plain, storage.clone());
        world.look(0, 0);
        for _ in 0..5 {
            let error = world.streamer.commit(&mut world.map).unwrap_err();
            assert_eq!(error.to_string(), format!("disk: chunk (0, 0): {cause}"));
        }
        assert_eq!(
            [world.get(5, 5), world.get(-5, 5)],
            [Lookup::NotLoaded, Lookup::Tile(Tile::EMPTY)]
        );
        world.streamer.save(&mut world.map, &[]).unwrap();
        assert_eq!(storage.read(Generation::Saved, HOME).unwrap(), damaged);
    }
}

#[test]
fn a_save_that_lost_a_chunk_or_is_of_the_other_kind_of_map_is_refused() {
    let endless =
        |storage| World::open(plain, storage, StreamOptions::default()).err().unwrap().to_string();
    let mut storage = saved_world();
    tamper(&mut storage, |_| None);
    assert_eq!(
        endless(storage),
        "disk: this save cannot be loaded: it is damaged: its chunks are not the ones that were saved"
    );

    let sized = |width| blank(Extent::Bounded(CellRect::sized(width, 9)), Layout::default());
    assert!(matches!(
        SavedMap::open(&mut sized(9), saved_world()),
        Err(StateError::EndlessSave(_))
    ));
    let storage = SharedStorage::default();
    SavedMap::open(&mut sized(9), storage.clone()).unwrap().save(&sized(9), &[]).unwrap();
    assert!(endless(storage).contains("and this is an endless world"));
}
