//! Saves that come back whole.

use crate::{describe, flow, pour};
use tilewright::prelude::*;
use tilewright::stream::{Generation, SqliteStorage, Storage};
use tilewright::world::{SavedMap, StreamOptions};
use tilewright_tests::maps;
use tilewright_tests::worlds::*;

#[test]
fn edits_at_40_000_and_a_billion_cells_survive_in_every_quadrant() {
    let folder = tempfile::tempdir().unwrap();
    let open = |seed| {
        let mut options = StreamOptions::default();
        options.seed = seed;
        World::open(cave, SqliteStorage::open(folder.path().join("a.world")).unwrap(), options)
            .unwrap()
    };
    let places =
        [40_000, 1_000_000_000].map(|far| [(far, far), (-far, far), (far, -far), (-far, -far)]);
    let mut world = open(11);
    for (&(x, y), id) in places.as_flattened().iter().zip(1..) {
        world.visit(x, y);
        world.set(x, y, Tile::from(id));
    }
    world.streamer.save(&mut world.map, b"score 9").unwrap();
    let saved = world.map.state_hash();
    // Staged, and never saved.
    world.visit(40_000, 40_000);
    world.set(40_000, 40_000, BRICK);
    world.visit(0, 0);
    drop(world);

    let mut world = open(12);
    assert_eq!((world.streamer.seed(), world.streamer.data()), (11, Some(&b"score 9"[..])));
    for (&(x, y), id) in places.as_flattened().iter().zip(1..) {
        assert_eq!(world.map.state_hash(), saved);
        world.visit(x, y);
        assert_eq!(world.get(x, y), Lookup::Tile(Tile::from(id)));
    }
}

#[test]
fn an_endless_world_saved_in_mid_fall_resumes_exactly() {
    let storage = SharedStorage::default();
    let mut world = World::new(cave, storage.clone());
    world.visit(0, 0);
    pour(&mut world.map, rect(-30, -30, 90, 4), LiquidKind::Water);
    pour(&mut world.map, rect(0, 0, 9, 9), LiquidKind::Lava);
    flow(&mut world.map, 7);
    assert!(!world.map.liquid().activity().queues.is_empty());
    world.streamer.save(&mut world.map, &[]).unwrap();
    let onward = flow(&mut world.map, 40);

    world.visit(700, 0);
    assert!(world.streamer.load(&mut world.map).unwrap());
    assert_eq!(flow(&mut world.map, 40), onward);
    assert_eq!(flow(&mut World::new(cave, storage).map, 40), onward);
}

#[test]
fn a_bounded_map_stores_its_changed_chunks_alone_and_resumes_exactly() {
    let fresh = || LiveMap::from(maps::cave(CellRect::sized(200, 70)));
    let (mut map, mut storage) = (fresh(), SharedStorage::default());
    let mut saves = SavedMap::open(&mut map, storage.clone()).unwrap();
    assert!(!saves.load(&mut map).unwrap() && saves.data().is_none());

    let layer = solid(&map);
    map.set(layer, CellPos::new(199, 69), BRICK).unwrap();
    map.reveal(CellPos::new(100, 10), 3).unwrap();
    pour(&mut map, rect(2, 0, 20, 5), LiquidKind::Water);
    flow(&mut map, 3);
    saves.save(&map, b"day 2").unwrap();
    assert_eq!(
        storage.chunks(Generation::Saved).unwrap(),
        [(0, 0), (3, 0), (6, 2)].map(|(x, y)| ChunkPos::new(x, y))
    );
    map.commit();
    let all = |map: &LiveMap| {
        map.extent().rect().chunks().map(|chunk| describe(map, chunk)).collect::<Vec<_>>()
    };
    let (then, onward) = (all(&map), flow(&mut map, 30));

    map.set(layer, CellPos::new(64, 64), BRICK).unwrap();
    assert!(saves.load(&mut map).unwrap());
    let mut resumed = fresh();
    assert_eq!(SavedMap::open(&mut resumed, storage.clone()).unwrap().data(), Some(&b"day 2"[..]));
    for map in [&mut map, &mut resumed] {
        assert!(all(map) == then);
        assert_eq!(flow(map, 30), onward);
    }

    saves.save(&fresh(), &[]).unwrap();
    assert_eq!(storage.chunks(Generation::Saved).unwrap(), []);
}
