//! A process that dies while it saves.

use crate::formats::{SAMPLE_HASH, in_repository};
use crate::samples::{PAINTED_HASH, meadow};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tilewright::prelude::*;
use tilewright::stream::{Margins, SqliteStorage, StorageError};
use tilewright::world::{NewChunk, SourceError, StreamOptions};
use tilewright_oracles::scenes::noise;
use tilewright_tests::worlds::*;

/// Holds the save's path in the process that is to be killed.
const VICTIM: &str = "TILEWRIGHT_TEST_VICTIM";
const TEST: &str = "killed::a_save_is_whole_after_a_kill_at_any_of_200_moments";

fn open(path: &Path) -> World {
    let mut options = StreamOptions::default();
    (options.margins, options.fit_terrain) = (Margins::new(0, 1).unwrap(), false);
    let empty: Generator = |_: &mut NewChunk| Ok::<_, SourceError>(());
    World::open(empty, SqliteStorage::open(path).unwrap(), options).unwrap()
}

fn round_of(world: &World) -> u64 {
    world.streamer.data().map_or(0, |data| u64::from_le_bytes(data.try_into().unwrap()))
}

/// Visits six chunks, each of which evicts the one before, with the values that a round gives them.
/// Those are noise, so that a record fills more than a page of the file.
fn tour(world: &mut World, round: u64, mut visit: impl FnMut(&mut LiveMap, CellPos, u32)) {
    for area in (0..6).map(|place| rect(place * 320, 0, 32, 32)) {
        world.tick();
        world.streamer.wait_for(&mut world.map, area).unwrap();
        let value = |cell| if round == 0 { 0 } else { noise(round, cell) as u32 };
        area.cells().for_each(|cell| visit(&mut world.map, cell, value(cell)));
    }
}

/// Runs one test of this program, as the victim.
fn start_victim(test: &str, path: &Path) -> Child {
    let mut victim = Command::new(std::env::current_exe().unwrap());
    victim
        .args([test, "--exact", "--nocapture"])
        .env(VICTIM, path)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap()
}

fn save_for_ever(path: &Path) -> ! {
    let mut world = open(path);
    loop {
        let round = round_of(&world) + 1;
        tour(&mut world, round, |map, cell, value| _ = map.set_value(solid(map), cell, value));
        // It fails once the parent is gone, so that no victim outlives its test.
        println!("\nsaving {round}");
        world.streamer.save(&mut world.map, &round.to_le_bytes()).unwrap();
    }
}

#[test]
fn a_save_is_whole_after_a_kill_at_any_of_200_moments() {
    if let Some(path) = std::env::var_os(VICTIM) {
        save_for_ever(path.as_ref());
    }
    let folder = tempfile::tempdir().unwrap();
    let (path, mut last) = (folder.path().join("a.world"), 0);
    for moment in 0..200 {
        let mut victim = start_victim(TEST, &path);
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut rounds = lines.filter_map(|line| line.strip_prefix("saving ")?.parse::<u64>().ok());
        let begun = rounds.nth(usize::from(moment % 8 == 0)).expect("the victim saves");
        assert!(matches!(SqliteStorage::open(&path), Err(StorageError::InUse(_))));
        std::thread::sleep(Duration::from_micros(
            noise(3, CellPos::new(moment, 0)) % (500 << (moment % 5)),
        ));
        victim.kill().unwrap();
        victim.wait().unwrap();
        let begun = rounds.last().unwrap_or(begun);

        let mut world = open(&path);
        last = round_of(&world);
        assert!(last == begun || last + 1 == begun, "save {begun} had begun, and {last} was found");
        tour(&mut world, last, |map, cell, value| {
            assert_eq!(map.value_pending(solid(map), cell), value)
        });
    }
    assert!(last >= 25);
}

#[test]
fn a_save_of_version_1_is_whole_after_a_kill_at_any_of_60_moments_of_its_migration() {
    let open = |path: &Path| {
        let is_endless = path.ends_with("version1.world");
        let map = if is_endless { blank(Extent::Unbounded, Layout::default()) } else { meadow() };
        let mut world =
            tilewright::world::World::open(map, SqliteStorage::open(path).unwrap()).unwrap();
        if is_endless {
            world.make_endless(Box::new(plain), StreamOptions::default()).unwrap();
        }
        world
    };
    if let Some(path) = std::env::var_os(VICTIM) {
        let mut world = open(path.as_ref());
        println!("\nsaving");
        return world.save(b"migrated").unwrap();
    }
    for moment in 0..60 {
        let (name, hash) =
            [("version1.world", SAMPLE_HASH), ("version1_paint.world", PAINTED_HASH)][moment % 2];
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        std::fs::write(&path, std::fs::read(in_repository("fixtures/saves").join(name)).unwrap())
            .unwrap();
        let test = "killed::a_save_of_version_1_is_whole_after_a_kill_at_any_of_60_moments_of_its_migration";
        let mut victim = start_victim(test, &path);
        let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.any(|line| line == "saving"));
        std::thread::sleep(Duration::from_micros(100 * moment as u64));
        victim.kill().unwrap();
        victim.wait().unwrap();
        assert_eq!(open(&path).state_hash(), hash);
    }
}
