//! Rollback and late joiners.

use crate::{describe, flow, pour};
use tilewright::prelude::*;
use tilewright::rapier::{MapColliders, rapier2d::prelude::PhysicsWorld};
use tilewright::stream::MemoryStorage;
use tilewright::world::{DecodeError, NewChunk, StateError, StreamOptions};
use tilewright_tests::maps;
use tilewright_tests::worlds::*;

fn cave_map() -> LiveMap {
    maps::cave(CellRect::sized(256, 128)).into()
}

/// One tick of a game, whose input is the tick's number.
fn play(map: &mut LiveMap, tick: i32) {
    let (layer, cell) = (solid(map), CellPos::new(tick * 37 % 90, tick * 13 % 50));
    map.commit();
    map.set(layer, cell, if tick % 3 == 0 { BRICK } else { Tile::EMPTY }).unwrap();
    map.set_value(layer, cell.offset(1, 0), tick as u32);
    map.reveal(cell, 4).unwrap();
    pour(map, rect(cell.x, cell.y, 9, 2), LiquidKind::BUILT_IN[tick as usize % 3]);
    flow(map, 1);
}

#[test]
fn a_late_joiner_and_a_client_that_rewinds_and_replays_reach_the_hosts_hash() {
    let (mut host, mut joiner) =
        (cave_map(), blank(Extent::Bounded(CellRect::sized(256, 128)), Layout::default()));
    (0..30).for_each(|tick| play(&mut host, tick));
    let mut sent = host.snapshot();
    joiner.reveal(CellPos::new(250, 120), 2).unwrap();
    joiner.apply_delta(&sent.delta(None).unwrap()).unwrap();
    for tick in 30..50 {
        play(&mut host, tick);
        let now = host.snapshot();
        joiner.apply_delta(&now.delta(Some(&sent)).unwrap()).unwrap();
        assert_eq!(joiner.state_hash(), host.state_hash());
        sent = now;
    }

    let agreed = joiner.snapshot();
    (900..920).for_each(|guess| play(&mut joiner, guess));
    joiner.restore(&agreed).unwrap();
    for tick in 50..80 {
        play(&mut host, tick);
        play(&mut joiner, tick);
        assert_eq!(joiner.state_hash(), host.state_hash());
    }
    host.commit();
    joiner.commit();
    assert!(
        host.extent()
            .rect()
            .chunks()
            .all(|chunk| describe(&host, chunk) == describe(&joiner, chunk))
    );
}

#[test]
fn a_snapshot_has_the_queued_edits_and_resumes_liquid_exactly_but_leaves_the_origin() {
    let mut map = cave_map();
    (0..=9).for_each(|tick| play(&mut map, tick));
    let (snapshot, cell) = (map.snapshot(), CellPos::new(63, 17));
    let onward = flow(&mut map, 30);
    map.set_origin(Vec2::new(3.0, 0.0)).unwrap();
    map.commit();
    map.restore(&snapshot).unwrap();
    assert!(
        map.get_pending(solid(&map), cell) == Lookup::Tile(BRICK)
            && map.get(solid(&map), cell) != Lookup::Tile(BRICK)
    );
    assert_eq!((flow(&mut map, 30), map.origin().x), (onward, 3.0));
    let other = LiveMap::from(maps::cave(CellRect::sized(9, 9))).snapshot();
    assert!(matches!(map.restore(&other), Err(StateError::OtherMap(_))));
}

#[test]
fn after_a_restore_colliders_and_drawing_rebuild_the_changed_chunk_alone() {
    let (mut map, cell) = (cave_map(), CellPos::new(48, 48));
    let (mut physics, mut colliders, mut drawer) =
        (PhysicsWorld::default(), MapColliders::default(), MapDrawer::new());
    let (textures, view) =
        (maps::textures(&map), View::new(PixelSize::new(256, 128), Vec2::ZERO, 1.0).unwrap());
    let mut sync = |map: &Map| {
        colliders.sync(map, &mut physics);
        drawer.draw(map, &textures, &view, &mut DrawList::new()).unwrap();
        [colliders.shapes_built(), drawer.batches_built()]
    };
    let (snapshot, tile) = (map.snapshot(), if map.is_solid(cell) { Tile::EMPTY } else { BRICK });
    map.set_now(solid(&map), cell, tile).unwrap();
    let before = sync(&map);
    map.restore(&snapshot).unwrap();
    let [change] = map.last_commit().chunks() else { panic!("one chunk changed") };
    assert_eq!((change.chunk, change.cells.cells().collect()), (cell.chunk(), vec![cell.local()]));
    assert_eq!(sync(&map), before.map(|count| count + 1));
}

#[test]
fn a_delta_is_small_and_one_that_is_cut_altered_or_for_another_state_changes_nothing() {
    let (mut host, mut client) = (cave_map(), cave_map());
    let before = host.snapshot();
    host.set(solid(&host), CellPos::new(5, 5), BRICK).unwrap();
    let delta = host.snapshot().delta(Some(&before)).unwrap();
    assert!(delta.len() <= 48, "{} bytes", delta.len());

    let untouched = client.stamp();
    for at in 0..delta.len() {
        let mut altered = delta.clone();
        altered[at] ^= 0x10;
        assert!(client.apply_delta(&delta[..at]).is_err() && client.apply_delta(&altered).is_err());
    }
    assert_eq!((client.stamp(), client.state_hash()), (untouched, before.state_hash()));
    client.apply_delta(&delta).unwrap();
    assert!(matches!(
        client.apply_delta(&delta),
        Err(StateError::Delta(DecodeError::OtherState { .. }))
    ));
    assert_eq!((client.state_hash(), client.revision()), (host.state_hash(), 1));
    let mut other = LiveMap::from(maps::cave(CellRect::sized(9, 9)));
    assert!(matches!(other.apply_delta(&delta), Err(StateError::Delta(DecodeError::OtherMap))));
}

#[test]
fn a_snapshot_is_restored_past_an_eviction_and_a_save() {
    let mut world = World::new(cave, MemoryStorage::new());
    world.visit(0, 0);
    world.set(1, 1, BRICK);
    world.visit(800, 0);
    let snapshot = world.streamer.snapshot(&mut world.map).unwrap();
    let untouched = world.get(801, 1);
    world.set(801, 1, BRICK);
    world.visit(0, 0);
    world.set(1, 1, Tile::from(61));
    world.visit(-800, 0);
    world.streamer.save(&mut world.map, &[]).unwrap();

    world.streamer.restore(&mut world.map, &snapshot).unwrap();
    assert_eq!((world.map.state_hash(), world.get(801, 1)), (snapshot.state_hash(), untouched));
    world.visit(0, 0);
    assert_eq!(world.get(1, 1), Lookup::Tile(BRICK));
    world.visit(800, 0);
    assert_eq!((world.map.state_hash(), world.get(801, 1)), (snapshot.state_hash(), untouched));
}

#[test]
fn a_delta_from_a_world_with_another_source_is_refused() {
    let mut host = World::new(cave, MemoryStorage::new());
    host.visit(0, 0);
    let before = host.streamer.snapshot(&mut host.map).unwrap();
    host.set(1, 1, BRICK);
    let after = host.streamer.snapshot(&mut host.map).unwrap();
    let delta = host.streamer.delta(Some(&before), &after).unwrap();
    let mut client =
        World::open(|_: &mut NewChunk| Ok(()), MemoryStorage::new(), StreamOptions::default())
            .unwrap();
    let refusal = client.streamer.apply_delta(&mut client.map, &delta);
    assert!(matches!(refusal, Err(StateError::Delta(DecodeError::OtherResult))));
}

#[test]
fn a_late_joiner_gets_chunks_that_were_saved_under_an_older_source() {
    let disk = SharedStorage::default();
    let mut old = World::new(plain, disk.clone());
    old.visit(0, 0);
    old.set(1, 1, BRICK);
    old.streamer.save(&mut old.map, &[]).unwrap();

    let (mut host, mut joiner) = (World::new(cave, disk), World::new(cave, MemoryStorage::new()));
    joiner.visit(0, 0);
    let now = host.streamer.snapshot(&mut host.map).unwrap();
    let whole = host.streamer.delta(None, &now).unwrap();
    joiner.streamer.apply_delta(&mut joiner.map, &whole).unwrap();
    let chunk = ChunkPos::new(0, 0);
    joiner.visit(800, 0);
    joiner.visit(0, 0);
    assert_eq!(joiner.map.state_hash(), host.map.state_hash());
    assert_eq!(describe(&joiner.map, chunk), describe(&host.map, chunk));
}
