//! Stored bytes: the samples that every release must read, and damage of any kind.

use crate::{describe, flow, pour};
use proptest::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};
use tilewright::prelude::*;
use tilewright::stream::{MemoryStorage, SqliteStorage, Storage};
use tilewright_tests::stored_bytes::{
    assert_delta, assert_head, assert_record, small_map, small_world, with_checksum,
};
use tilewright_tests::worlds::*;

pub(crate) const SAMPLE_HASH: u64 = 0xD5E6A1385029B4B6;

pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The play that the samples were made from.
fn sample(storage: impl Storage + 'static) -> World {
    let mut world = World::new(plain, storage);
    for x in [-1_000_000_000, 0] {
        world.visit(x, 0);
        world.set(x + 1, 20, Tile::from(7).with_flips(Flips::HORIZONTAL));
        world.map.reveal(CellPos::new(x, 9), 5).unwrap();
        pour(&mut world.map, rect(x + 2, 2, 20, 3), LiquidKind::Water);
        flow(&mut world.map, 2);
    }
    world.tick();
    world
}

pub(crate) fn assert_is_sample(mut world: World) {
    let mut expected = sample(MemoryStorage::new());
    assert_eq!([world.map.state_hash(), expected.map.state_hash()], [SAMPLE_HASH; 2]);
    assert_eq!(flow(&mut world.map, 9), flow(&mut expected.map, 9));
    for x in [0, -1_000_000_000] {
        [&mut world, &mut expected].into_iter().for_each(|world| world.visit(x, 0));
        let chunk = CellPos::new(x, 0).chunk();
        assert_eq!(describe(&world.map, chunk), describe(&expected.map, chunk));
    }
}

#[test]
fn the_sample_save_of_version_1_loads() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("a.world");
    fs::write(&copy, fs::read(in_repository("fixtures/saves/version1.world")).unwrap()).unwrap();
    let world = World::new(plain, SqliteStorage::open(copy).unwrap());
    assert_eq!(world.streamer.data(), Some(&b"the game's own"[..]));
    assert_is_sample(world);
}

#[test]
fn the_sample_delta_of_version_1_applies() {
    let mut world = World::new(plain, MemoryStorage::new());
    world.visit(0, 0);
    let delta = fs::read(in_repository("fixtures/saves/version1.delta")).unwrap();
    world.streamer.apply_delta(&mut world.map, &delta).unwrap();
    assert_is_sample(world);
}

/// The fuzzers' seeds lack their checksums.
fn seeds(target: &str) -> Vec<Vec<u8>> {
    let files = fs::read_dir(in_repository("fuzz/seeds").join(target)).unwrap();
    let mut seeds: Vec<_> = files.map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    seeds.sort();
    seeds
}

#[test]
fn the_fuzzers_start_from_deltas_that_apply() {
    for delta in seeds("delta").iter().map(|seed| with_checksum(seed)) {
        let World { mut map, mut streamer } = small_world(SharedStorage::default());
        assert!(
            small_map().apply_delta(&delta).is_ok()
                || streamer.apply_delta(&mut map, &delta).is_ok()
        );
    }
}

#[test]
fn a_record_that_passes_for_pristine_is_refused() {
    let (mut storage, chunk) = (SharedStorage::default(), ChunkPos::new(0, 0));
    let World { mut map, mut streamer } = small_world(storage.clone());
    // An empty chunk, and the digest of one as its pristine state.
    let bytes = with_checksum(&[b"TWCH\x01".as_slice(), &[0; 12]].concat());
    storage.stage(&[tilewright::stream::Record { chunk, bytes: Some(bytes) }]).unwrap();
    let error = streamer.wait_for(&mut map, CellRect::sized(1, 1)).unwrap_err().to_string();
    assert!(error.contains("differs from its pristine state"), "{error}");
}

fn damaged(target: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
    let changes = prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..3);
    (prop::sample::select(seeds(target)), changes).prop_map(|(mut bytes, changes)| {
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        bytes
    })
}

proptest! {
    #![proptest_config(tilewright_oracles::seeded(1500))]

    #[test]
    fn damage_under_a_right_checksum_does_no_harm(record in damaged("chunk_record"), delta in damaged("delta"), head in damaged("save_head")) {
        assert_record(&record);
        assert_delta(&delta);
        assert_head(&head);
    }
}
