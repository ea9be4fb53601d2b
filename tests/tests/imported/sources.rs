//! Every format loads alike from the disk, from memory and from bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fs, io};
use tilewright::format::{self, LoadOptions};
use tilewright::prelude::*;
use tilewright_oracles::shared_folder;
use tilewright_tests::imported::{Memory, describe};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures").join(name)
}

/// Fetches as an asynchronous host would, and counts the rounds that it takes.
fn fetch_all(path: &Path) -> (LoadOptions, usize) {
    let (mut files, mut asked) = (BTreeMap::<String, Vec<u8>>::new(), BTreeSet::new());
    for round in 0.. {
        let options = LoadOptions::from_files(files.clone());
        let mut new = format::needed_files(path, &options).unwrap();
        new.retain(|file| asked.insert(file.clone()));
        if new.is_empty() {
            return (options, round);
        }
        files.extend(new.into_iter().filter_map(|file| Some((file.clone(), fs::read(file).ok()?))));
    }
    unreachable!()
}

fn assert_same_from_memory(path: &Path, options: &LoadOptions) {
    let (mut on_disk, mut in_memory) = (Textures::new(), Textures::new());
    let expected = tilewright::open(path, &mut on_disk).unwrap();
    let found = tilewright::open_with(path, options, &mut in_memory).unwrap();
    assert_eq!(found.state_hash(), expected.state_hash(), "{path:?}");
    assert_eq!(found.warnings().len(), expected.warnings().len(), "{path:?}");
    assert!(describe(&found) == describe(&expected), "{path:?}");
    for name in expected.images().map(|image| image.name()) {
        let [ours, theirs] = [&in_memory, &on_disk].map(|all| all[all.id(name).unwrap()].picture());
        assert!(ours == theirs, "{path:?}: {name}");
    }
}

#[test]
fn a_host_that_fetches_the_needed_files_gets_the_map_that_the_disk_gives() {
    let maps =
        ["farm/maps/farm.tilemap.json", "imported/maps/yard.tmx", "imported/maps/early.json"];
    for path in maps.into_iter().chain(["imported/maps/world.ldtk"]).map(fixture) {
        let (options, rounds) = fetch_all(&path);
        assert!((2..=4).contains(&rounds), "{path:?} took {rounds} rounds");
        assert_same_from_memory(&path, &options);
    }
}

#[test]
fn the_needed_files_are_enough_for_every_public_map() {
    let Some(corpus) = shared_folder().map(|shared| shared.join("corpus")) else { return };
    let manifest = fs::read_to_string(corpus.join("manifest.tsv")).unwrap();
    let mut rows = manifest.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let column = rows.next().unwrap().iter().position(|&name| name == "path").unwrap();
    let paths: Vec<_> = rows.map(|row| corpus.join(row[column])).collect();
    assert!(paths.len() > 100);
    for path in paths {
        let needed = format::needed_files(&path, &LoadOptions::default()).unwrap().into_iter();
        let files = needed.filter_map(|file| Some((file.clone(), fs::read(file).ok()?)));
        assert_same_from_memory(&path, &LoadOptions::from_files(BTreeMap::from_iter(files)));
    }
}

#[test]
fn a_world_needs_its_maps_and_their_project() {
    let files = Memory::default()
        .with("all.world", r#"{"maps": [{"fileName": "rooms/a.tmx"}, {"fileName": "b.tmj"}]}"#)
        .with("game.tiled-project", "{}")
        .with("rooms/a.tmx", r#"<map><objectgroup><object template="t.tx"/></objectgroup></map>"#)
        .with("rooms/t.tx", r#"<template><object template="t.tx"/></template>"#);
    let needed = format::needed_files("all.world", &LoadOptions::from_files(files)).unwrap();
    assert_eq!(needed, ["all.world", "rooms/a.tmx", "b.tmj", "rooms/t.tx", "game.tiled-project"]);
}

#[test]
fn bytes_show_their_format() {
    let farm = format::load(fixture("farm/maps/farm.tilemap.json"), &Default::default()).unwrap();
    let images = |_: &str| Ok(farm.map.images().next().unwrap().size());
    let solid = |map: &Map| map.layer(map.layer_id("solid").unwrap()).tile_count();
    for name in ["a.tilemap.json", "a.tmx", "a.tmj"] {
        let bytes = format::to_bytes(name, &farm, &Default::default()).unwrap();
        let read = format::from_bytes("no ending", &bytes, &images).unwrap();
        assert_eq!(solid(&read.map), solid(&farm.map), "{name}");
    }
    for (file, other) in [("yard.tmx", "tree.tx"), ("world.ldtk", "East.ldtkl")] {
        let bytes = fs::read(fixture("imported/maps").join(file)).unwrap();
        let refusal = format::from_bytes("map", &bytes, &images).unwrap_err().to_string();
        assert!(refusal.contains(&format!("{other}: from_bytes reads no other")), "{refusal}");
    }
}

#[test]
fn a_failed_read_is_the_source_of_the_error() {
    let yard = fs::read(fixture("imported/maps/yard.tmx")).unwrap();
    let farm = fs::read(fixture("farm/maps/farm.tilemap.json")).unwrap();
    let files = BTreeMap::from([("a.tmx".to_owned(), yard), ("a.tilemap.json".to_owned(), farm)]);
    for path in ["a.tmx", "a.tilemap.json", "absent.ldtk"] {
        let error = format::import(path, &files, None).unwrap_err();
        let source = error.source().and_then(|source| source.downcast_ref::<io::Error>());
        assert_eq!(source.map(io::Error::kind), Some(io::ErrorKind::NotFound), "{error}");
    }
}
