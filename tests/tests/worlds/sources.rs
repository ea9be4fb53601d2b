//! Generators, threads and prefabs.

use crate::{describe, flow, pour};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use tilewright::grid::Bounds;
use tilewright::lua::LuaMap;
use tilewright::prelude::*;
use tilewright::stream::MemoryStorage;
use tilewright::world::{ChunkSource, MapError, NewChunk, Prefab, Prefabs, StreamOptions, Workers};
use tilewright_tests::worlds::*;

fn open<S: ChunkSource>(source: S, seed: u64) -> World<S> {
    let mut options = StreamOptions::default();
    options.seed = seed;
    World::open(source, MemoryStorage::new(), options).unwrap()
}

fn workers<S: ChunkSource + Clone + Send + 'static>(source: S, threads: usize) -> Workers<S> {
    Workers::new(source, NonZeroUsize::new(threads).unwrap()).unwrap()
}

/// Runs faster than chunks come, so what it digs and floods depends on when each one does.
fn replay(source: impl ChunkSource) -> u64 {
    let mut world = open(source, 7);
    for tick in 0..120 {
        let cell = CellPos::new(tick * 23 % 900, tick * 11 % 300);
        world.look(cell.x, cell.y);
        world.map.set_terrain(solid(&world.map), cell, None).unwrap();
        pour(&mut world.map, rect(cell.x, cell.y, 40, 1), LiquidKind::Water);
        flow(&mut world.map, 1);
        world.tick();
    }
    world.map.state_hash()
}

#[test]
fn a_replay_gives_the_same_hash_with_no_worker_one_and_four() {
    assert_eq!(
        [replay(cave), replay(workers(cave, 1)), replay(workers(cave, 4))],
        [0xF703CF4B28326A86; 3]
    );
}

#[test]
fn a_walk_generates_each_chunk_once_and_the_seed_matters() {
    let counts = Arc::new(Mutex::new(BTreeMap::<_, u32>::new()));
    let tally = counts.clone();
    let counted = move |chunk: &mut NewChunk| {
        *tally.lock().unwrap().entry(chunk.position()).or_default() += 1;
        cave(chunk)
    };
    let (mut world, mut other) = (open(counted, 1), open(cave, 2));
    (0..300).step_by(5).for_each(|x| world.visit(x, 0));
    assert!(counts.lock().unwrap().values().all(|&count| count == 1));
    other.visit(295, 0);
    assert_ne!(
        describe(&world.map, ChunkPos::new(9, 0)),
        describe(&other.map, ChunkPos::new(9, 0))
    );
    assert_ne!(world.map.state_hash(), other.map.state_hash());
}

#[test]
fn a_failing_generator_names_the_chunk_and_holds_up_no_distant_one() {
    fn check(source: impl ChunkSource, cause: &str) {
        let mut world = open(source, 0);
        world.look(0, 0);
        let World { map, streamer } = &mut world;
        for _ in 0..6 {
            let error = streamer.commit(map).unwrap_err().to_string();
            assert_eq!(
                error,
                format!("cannot generate chunk (1, 0), whose first cell is (32, 0): {cause}")
            );
        }
        assert!(!map.is_loaded(ChunkPos::new(1, 0)) && map.is_loaded(ChunkPos::new(-1, 0)));
    }
    let only_there = |fault: Generator| {
        move |chunk: &mut NewChunk| {
            if chunk.position() == ChunkPos::new(1, 0) { fault(chunk) } else { Ok(()) }
        }
    };
    check(only_there(|_| Err("out of ideas".into())), "out of ideas");
    check(workers(only_there(|_| panic!("oh no")), 2), "the source panicked: oh no");
    let bad_tile: Generator = |chunk| {
        chunk.set(solid(chunk.map()), chunk.rect().origin(), Tile::from(99));
        Ok(())
    };
    check(only_there(bad_tile), "tile id 99 is in no tileset; allowed are 0 and 1 to 64");
}

#[test]
fn prefabs_of_18_by_10_lie_side_by_side_in_every_quadrant_as_often_as_their_weights_say() {
    let mut sheet = blank(Extent::Bounded(CellRect::sized(60, 10)), Layout::default());
    let layer = solid(&sheet);
    for (cell, number) in CellRect::sized(60, 10).cells().zip(1..) {
        sheet.set(layer, cell, Tile::from(49 + cell.x as u16 / 20)).unwrap();
        sheet.set_value(layer, cell, number);
    }
    let block = |x, weight| Prefab::new(&sheet, rect(x, 0, 18, 10)).unwrap().with_weight(weight);
    let mut world = open(Prefabs::new([block(0, 3), block(20, 0), block(40, 1)]).unwrap(), 5);
    world.streamer.wait_for(&mut world.map, rect(-180, -100, 360, 200)).unwrap();
    let mut counts = [0; 3];
    for place in rect(-10, -10, 20, 20).cells() {
        let corner = CellPos::new(18 * place.x, 10 * place.y);
        let kind = world.get(corner.x, corner.y).tile().unwrap().id() as i32 - 49;
        counts[kind as usize] += 1;
        for at in CellRect::sized(18, 10).cells() {
            let expected = sheet.value_pending(layer, at.offset(20 * kind, 0));
            assert_eq!(world.map.value_pending(layer, corner.offset(at.x, at.y)), expected);
        }
    }
    assert!((270..330).contains(&counts[0]) && counts[1] == 0, "{counts:?}");

    let odd = Prefab::new(&sheet, rect(0, 0, 3, 3)).unwrap();
    assert!(matches!(Prefabs::new([block(0, 1), odd]), Err(MapError::PrefabSizes(..))));
    assert!(matches!(Prefabs::new([block(0, 0)]), Err(MapError::NoPrefab)));
    assert!(matches!(Prefab::new(&sheet, rect(50, 0, 18, 10)), Err(MapError::PrefabRect(_))));
}

#[test]
fn a_prefab_carries_free_tiles_and_liquid() {
    let mut original = World::new(plain, MemoryStorage::new());
    original.visit(0, 0);
    pour(&mut original.map, rect(5, 5, 2, 2), LiquidKind::Honey);
    let block = Prefab::new(&original.map, CellRect::sized(32, 32)).unwrap();
    let mut world = open(Prefabs::new([block]).unwrap(), 0);
    world.visit(0, 0);
    assert_eq!(
        describe(&world.map, ChunkPos::new(0, 0)),
        describe(&original.map, ChunkPos::new(0, 0))
    );
    let ground = world.map.layer(world.map.layer_id("ground").unwrap());
    assert_eq!(ground.free_tiles(ChunkPos::new(-1, -1))[1].cell, CellPos::new(-29, -28));
    assert_eq!(world.map.liquid().active_cells(ChunkPos::new(-1, 0)).count(), 4);
}

#[test]
fn a_host_gives_its_scripts_an_endless_map_with_threads_and_its_own_storage() {
    let (lua, storage) = (tilewright::lua::mlua::Lua::new(), SharedStorage::default());
    let run = |script: &str| {
        let (map, storage) =
            (LuaMap::new(blank(Extent::Unbounded, Layout::default())), storage.clone());
        map.set_storage(move || Ok(storage.clone()));
        map.resume().unwrap();
        map.make_endless(workers(cave, 2), StreamOptions::default()).unwrap();
        map.set_camera(Bounds::from_min_size(Vec2::new(5000.0, 0.0), Vec2::new(9.0, 9.0))).unwrap();
        map.commit().unwrap();
        lua.load(format!("local map = ...; {script}")).call::<Option<u32>>(map).unwrap()
    };
    run("map:SetCell('solid', 5001, 1, 61); map:Save(9)");
    assert_eq!(run("return map:GetCell('solid', 5001, 1) + map:GetSavedData()"), Some(70));
}

#[test]
fn a_map_can_still_be_saved_after_its_generator_has_panicked() {
    let (lua, storage) = (tilewright::lua::mlua::Lua::new(), SharedStorage::default());
    let open = || {
        let (map, storage) =
            (LuaMap::new(blank(Extent::Unbounded, Layout::default())), storage.clone());
        map.set_storage(move || Ok(storage.clone()));
        let source = |chunk: &mut NewChunk| {
            assert!(chunk.position().x < 100, "the generator has a fault");
            Ok(())
        };
        map.make_endless(source, StreamOptions::default()).unwrap();
        map
    };
    let run = |map: &LuaMap, script: &str| {
        lua.load(format!("local map = ...; {script}")).call::<Option<u32>>(map.clone()).unwrap()
    };
    let look_at = |map: &LuaMap, x| {
        map.set_camera(Bounds::from_min_size(Vec2::new(x, 0.0), Vec2::new(9.0, 9.0))).unwrap();
        map.commit().unwrap();
    };

    let map = open();
    look_at(&map, 0.0);
    run(&map, "map:SetCell('solid', 1, 1, 61)");
    assert!(catch_unwind(AssertUnwindSafe(|| look_at(&map, 5000.0))).is_err());
    look_at(&map, 0.0);
    run(&map, "map:Save()");

    let reopened = open();
    look_at(&reopened, 0.0);
    assert_eq!(run(&reopened, "return map:GetCell('solid', 1, 1)"), Some(61));
}
