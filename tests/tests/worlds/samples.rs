//! Samples with Wang paint, data and an update behind them, and moving a save of version 1 on.

use crate::formats::{SAMPLE_HASH, assert_is_sample, in_repository};
use std::fs;
use tilewright::prelude::*;
use tilewright::stream::{Generation, MemoryStorage, Record, SqliteStorage, Storage};
use tilewright::world::{NewChunk, SetAsideReason, SourceError, StateError, StreamOptions, World};
use tilewright_tests::terrain::{self, layer};
use tilewright_tests::worlds::{self, SharedStorage, rect};

/// As the first release gave it.
pub(crate) const PAINTED_HASH: u64 = 0x55F89781B840D724;
const UPDATED_HASH: u64 = 0xA4DAEA0A80FBA35B;

/// A copy in memory of a sample save.
fn sample(name: &str) -> SharedStorage {
    let (folder, mut copy) = (tempfile::tempdir().unwrap(), SharedStorage::default());
    fs::write(
        folder.path().join(name),
        fs::read(in_repository("fixtures/saves").join(name)).unwrap(),
    )
    .unwrap();
    let mut file = SqliteStorage::open(folder.path().join(name)).unwrap();
    for chunk in file.chunks(Generation::Saved).unwrap() {
        copy.stage(&[Record { chunk, bytes: file.read(Generation::Saved, chunk).unwrap() }])
            .unwrap();
    }
    copy.promote(&file.head().unwrap().unwrap()).unwrap();
    copy
}

fn delta(name: &str) -> Vec<u8> {
    fs::read(in_repository("fixtures/saves").join(name)).unwrap()
}

/// A meadow over two chunks, with one value.
pub(crate) fn meadow() -> LiveMap {
    let mut map = terrain::blank(Extent::Bounded(rect(0, 0, 70, 9)), Layout::default());
    map.fill_rect(layer(&map), rect(0, 0, 70, 9), Tile::from(201)).unwrap();
    map.set_value(layer(&map), CellPos::new(0, 0), 77);
    map.commit();
    map
}

#[test]
fn paint_among_the_values_of_version_1_is_read_as_paint_and_keeps_its_hash() {
    let (mut expected, mut sent) = (meadow(), meadow());
    let (id, sand) = (layer(&sent), sent.terrains().id("sand").unwrap());
    expected.set_terrain(id, CellPos::new(31, 4), Some(sand)).unwrap();
    expected.reveal(CellPos::new(66, 4), 1).unwrap();
    expected.commit();
    sent.apply_delta(&delta("version1_paint.delta")).unwrap();
    let storage = sample("version1_paint.world");
    let mut saved = World::open(meadow(), storage.clone()).unwrap();
    saved.save(&[]).unwrap();
    for map in [&sent, &saved, &World::open(meadow(), storage).unwrap()] as [&LiveMap; 3] {
        assert_eq!([map.state_hash(), expected.state_hash()], [PAINTED_HASH; 2]);
        assert!(
            map.layer(id).paint() == expected.layer(id).paint()
                && map.layer(id).values().count() == 1
        );
    }
}

#[test]
fn an_update_shows_in_a_chunk_of_version_1_that_has_only_fog_and_after_a_save_in_all() {
    let (storage, mut updated, brick) =
        (sample("version1_paint.world"), meadow(), Tile::from(terrain::PLAIN));
    let (id, cells) = (layer(&updated), [5, 66].map(|x| CellPos::new(x, 0)));
    cells.into_iter().for_each(|cell| _ = updated.set_now(id, cell, brick));
    let shown = || {
        cells.map(|cell| {
            World::open(updated.clone(), storage.clone()).unwrap().get(id, cell)
                == Lookup::Tile(brick)
        })
    };
    assert_eq!(shown(), [false, true]);
    World::open(meadow(), storage.clone()).unwrap().save(&[]).unwrap();
    assert_eq!(shown(), [true, true]);
}

#[test]
fn a_full_disk_during_a_migration_leaves_version_1_whole_and_a_later_try_works() {
    let [mut endless, mut bounded] = ["version1.world", "version1_paint.world"].map(sample);
    let heads = [endless.head().unwrap(), bounded.head().unwrap()];
    let (mut streamed, mut whole) = (
        worlds::World::new(worlds::plain, endless.clone()),
        World::open(meadow(), bounded.clone()).unwrap(),
    );
    for (staging, saving) in [(true, false), (false, true), (false, false)] {
        assert!([endless.head().unwrap(), bounded.head().unwrap()] == heads);
        for storage in [&endless, &bounded] {
            let mut disk = storage.disk();
            (disk.refuses_staging, disk.refuses_saving) = (staging, saving);
        }
        for saved in [streamed.streamer.save(&mut streamed.map, &[]), whole.save(&[])] {
            assert_eq!(matches!(saved, Err(StateError::Write(_))), staging || saving);
        }
    }
    assert_eq!([endless.head().unwrap().unwrap()[4], bounded.head().unwrap().unwrap()[4]], [2, 2]);
    assert_eq!(World::open(meadow(), bounded).unwrap().state_hash(), PAINTED_HASH);
    let world = worlds::World::new(worlds::plain, endless);
    assert_eq!(world.map.state_hash(), SAMPLE_HASH);
    assert_is_sample(world);
}

/// The world of the samples of version 2. Its update has removed a layer and turned a cell to water.
fn shore(is_updated: bool, storage: impl Storage + 'static) -> World {
    let old = meadow();
    let builder =
        old.builder_like(Extent::Unbounded).layer(old.layer(layer(&old)).clone().emptied());
    let map =
        if is_updated { builder } else { builder.layer(Layer::new("signs")) }.build().unwrap();
    let mut world =
        World::open(LiveMap::new(map, old.terrains().clone()).unwrap(), storage).unwrap();
    world.define_data("health", 100u8).unwrap();
    let source = move |chunk: &mut NewChunk| -> Result<(), SourceError> {
        for cell in chunk.rect().intersection(rect(24, 0, 16, 9)).cells() {
            let name = if is_updated && cell == CellPos::new(32, 5) { "water" } else { "grass" };
            chunk.set_terrain(layer(chunk.map()), cell, chunk.map().terrains().id(name).ok());
        }
        Ok(())
    };
    world.make_endless(Box::new(source), StreamOptions::default()).unwrap();
    world.wait_for(rect(31, 4, 1, 1)).unwrap();
    world
}

/// The play that those samples were made from.
fn play_on_the_shore(storage: SharedStorage) -> World {
    let mut world = shore(false, storage.clone());
    let (id, signs, sand) =
        (layer(&world), world.layer_id("signs").unwrap(), world.terrains().id("sand").ok());
    world.set_terrain(id, CellPos::new(31, 4), sand).unwrap();
    world.set(signs, CellPos::new(1, 1), Tile::from(terrain::PLAIN)).unwrap();
    world.save(&[]).unwrap();

    let mut world = shore(true, storage);
    let health = world.find_data("health").unwrap();
    world.set_data(health, CellPos::new(2, 2), 40u8).unwrap();
    world.set_value(id, CellPos::new(3, 3), 77);
    world.reveal(CellPos::new(-3, 4), 2).unwrap();
    crate::pour(&mut world, rect(25, -9, 3, 2), LiquidKind::Honey);
    crate::flow(&mut world, 5);
    world.save(b"after the update").unwrap();
    world
}

#[test]
fn the_sample_save_and_delta_of_version_2_load() {
    let mut expected = play_on_the_shore(SharedStorage::default());
    let (mut saved, mut sent) =
        (shore(true, sample("version2.world")), shore(true, MemoryStorage::new()));
    sent.apply_delta(&delta("version2.delta")).unwrap();
    assert_eq!(saved.saved_data().unwrap().as_deref(), Some(&b"after the update"[..]));
    assert_eq!(saved.set_aside().unwrap()[0].reason, SetAsideReason::Layer("signs".into()));

    let read = |world: &mut World| {
        let (hash, health) = (
            world.state_hash(),
            world.data(world.find_data::<u8>("health").unwrap(), CellPos::new(2, 2)),
        );
        let chunks: Vec<_> =
            rect(-3, -9, 40, 20).chunks().map(|chunk| crate::describe(world, chunk)).collect();
        (
            hash,
            health,
            chunks,
            world.terrain(layer(world), CellPos::new(31, 4)),
            crate::flow(world, 9),
        )
    };
    let expected = read(&mut expected);
    assert_eq!((expected.0, expected.1), (UPDATED_HASH, Some(40)));
    assert!(read(&mut saved) == expected && read(&mut sent) == expected);
}
