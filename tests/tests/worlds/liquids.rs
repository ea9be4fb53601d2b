//! A game's own liquids and falling terrain, through saves, eviction, snapshots and deltas.

use proptest::prelude::*;
use tilewright::liquid::StepReport;
use tilewright::prelude::*;
use tilewright::world::{NewChunk, SavedMap, SourceError, StreamOptions, Streamer};
use tilewright_oracles::liquid::{Grain, PlainSand};
use tilewright_oracles::{scenes::noise, seeded};
use tilewright_tests::worlds::*;

const NAMES: [&str; 4] = ["oil", "acid", "brine", "water"];
const PIT: CellRect = CellRect::sized(44, 38);

/// Defines the kinds in some order. `t0` slides, `t1` falls straight, and acid eats it.
fn define(map: &mut LiveMap, order: [usize; 4]) {
    for index in order {
        let mut kind = LiquidProperties::default();
        (kind.density, kind.pressure) = ([0.8, 1.1, 1.2, 1.0][index], index >= 2);
        kind.evaporation = (index == 0).into();
        map.define_liquid(NAMES[index], kind).unwrap();
    }
    let [sand, gravel] = ["t0", "t1"].map(|name| map.terrains().id(name).unwrap());
    let mut eats = Reaction::new(map.liquids().kind("acid").unwrap(), map.substance_of(gravel));
    (eats.a_loses, eats.b_loses) = (100, 1);
    map.define_reaction(eats).unwrap();
    map.set_falling(solid(map), sand, Some(Fall::Sliding)).unwrap();
    map.set_falling(solid(map), gravel, Some(Fall::Straight)).unwrap();
}

fn pit(order: [usize; 4]) -> LiveMap {
    let mut map = blank(Extent::Bounded(PIT), Layout::default());
    define(&mut map, order);
    map
}

fn scatter(map: &mut LiveMap, seed: u64, is_wet: bool) {
    let layer = solid(map);
    for cell in PIT.cells() {
        match noise(seed, cell) % 24 {
            0 | 1 => _ = map.set(layer, cell, BRICK).unwrap(),
            roll @ 2..=4 => {
                _ = map.set_terrain(
                    layer,
                    cell,
                    map.terrains().id(if roll == 4 { "t1" } else { "t0" }).ok(),
                )
            }
            roll @ 5..=8 if is_wet => {
                let kind = map.liquids().kind(NAMES[roll as usize - 5]).unwrap();
                map.set_liquid(cell, Liquid::new(kind, (noise(!seed, cell) % 400).min(255) as u8));
            }
            _ => {}
        }
    }
}

fn step(map: &mut LiveMap) -> StepReport {
    map.step_liquid(&LiquidStep::default()).unwrap()
}

fn hashes(map: &mut LiveMap) -> Vec<u64> {
    (0..12).map(|_| step(map).active ^ map.state_hash()).collect()
}

fn totals(map: &LiveMap) -> [u64; 4] {
    NAMES.map(|name| map.liquid().total(map.liquids().kind(name).unwrap()))
}

fn grains(map: &LiveMap) -> Vec<Grain> {
    let grain = |cell| match map.terrain_pending(solid(map), cell) {
        Some(terrain) => [Grain::Sand, Grain::Block][terrain.index()],
        None if map.get_pending(solid(map), cell) == Lookup::Tile(BRICK) => Grain::Wall,
        None => Grain::Air,
    };
    PIT.cells().map(grain).collect()
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn falling_terrain_moves_as_the_plain_rule_says_and_wakes_after_edits(seed: u64) {
        let mut map = pit([0, 1, 2, 3]);
        scatter(&mut map, seed, false);
        let mut plain = PlainSand { rect: PIT, cells: grains(&map) };
        for number in 1..140 {
            if number % 3 == 0 {
                map.commit();
            }
            if number > 90 {
                let cell = CellPos::new((noise(seed, CellPos::new(number, 0)) % 44) as i32, 37 - number % 8);
                map.set_terrain(solid(&map), cell, None).unwrap();
                plain.cells[PIT.index_of(cell).unwrap()] = Grain::Air;
            }
            prop_assert_eq!(step(&mut map).active, plain.step(number as u64));
            prop_assert!(grains(&map) == plain.cells);
        }
        prop_assert!(map.reframe(solid(&map), PIT).unwrap().is_empty());
    }

    #[test]
    fn the_books_balance_and_all_comes_to_rest(seed: u64) {
        let mut map = pit([0, 1, 2, 3]);
        scatter(&mut map, seed, true);
        let count = |map: &LiveMap, grain| grains(map).iter().filter(|&&held| held == grain).count();
        let (mut expected, sand, mut gravel) = (totals(&map), count(&map, Grain::Sand), count(&map, Grain::Block));
        let rests = (0..5000).any(|_| {
            let report = step(&mut map);
            for balance in &report.balances {
                assert_eq!(balance.lost, 0);
                let name = map.liquids().name(balance.kind);
                expected[NAMES.iter().position(|&known| known == name).unwrap()] -= balance.evaporated + balance.used;
            }
            gravel -= report.reactions.len();
            assert_eq!(totals(&map), expected);
            report.active == 0
        });
        prop_assert!(rests);
        prop_assert_eq!([count(&map, Grain::Sand), count(&map, Grain::Block)], [sand, gravel]);
    }

    #[test]
    fn a_save_a_snapshot_and_a_delta_go_on_alike_in_any_order_of_kinds(seed: u64, steps in 1..30) {
        let (mut map, storage) = (pit([0, 1, 2, 3]), SharedStorage::default());
        let mut saves = SavedMap::open(&mut map, storage.clone()).unwrap();
        scatter(&mut map, seed, true);
        let early = map.snapshot();
        (0..steps).for_each(|_| drop(step(&mut map)));
        saves.save(&map, &[]).unwrap();
        let now = map.snapshot();
        let onward = hashes(&mut map);

        let mut loaded = blank(Extent::Bounded(PIT), Layout::default());
        SavedMap::open(&mut loaded, storage).unwrap();
        define(&mut loaded, [3, 2, 0, 1]);
        let (mut restored, mut joined) = (pit([2, 1, 0, 3]), pit([1, 2, 3, 0]));
        restored.restore(&early).unwrap();
        joined.apply_delta(&early.delta(None).unwrap()).unwrap();
        joined.apply_delta(&now.delta(Some(&restored.snapshot())).unwrap()).unwrap();
        restored.restore(&now).unwrap();
        map.restore(&now).unwrap();
        let expected = totals(&map);
        for mut other in [loaded, restored, joined, map] {
            prop_assert_eq!(totals(&other), expected);
            prop_assert_eq!(&hashes(&mut other), &onward);
        }
    }

    #[test]
    fn evicted_chunks_come_back_with_their_kinds(seed: u64) {
        let (mut world, storage) = endless([0, 1, 2, 3], SharedStorage::default());
        world.visit(0, 0);
        scatter(&mut world.map, seed, true);
        (0..9).for_each(|_| drop(step(&mut world.map)));
        world.tick();
        let (hash, expected) = (world.map.state_hash(), totals(&world.map));
        world.visit(5000, 0);
        world.streamer.save(&mut world.map, &[]).unwrap();

        let (mut updated, _) = endless([2, 3, 1, 0], storage);
        for world in [&mut world, &mut updated] {
            prop_assert_eq!((world.map.state_hash(), totals(&world.map)), (hash, [0; 4]));
            world.visit(0, 0);
            prop_assert_eq!((world.map.state_hash(), totals(&world.map)), (hash, expected));
        }
        prop_assert_eq!(hashes(&mut world.map), hashes(&mut updated.map));
    }
}

/// A floor, with a puddle of brine in the first chunk.
fn puddle(chunk: &mut NewChunk) -> Result<(), SourceError> {
    let (layer, brine) = (solid(chunk.map()), chunk.map().liquids().kind("brine")?);
    chunk.rect().cells().filter(|cell| cell.y == 40).for_each(|cell| chunk.set(layer, cell, BRICK));
    chunk.set_liquid(CellPos::new(3, 39), Liquid::full(brine));
    Ok(())
}

fn endless(order: [usize; 4], storage: SharedStorage) -> (World, SharedStorage) {
    let mut map = blank(Extent::Unbounded, Layout::default());
    define(&mut map, order);
    let streamer =
        Streamer::open(&mut map, puddle as Generator, storage.clone(), StreamOptions::default());
    (World { map, streamer: streamer.unwrap() }, storage)
}

#[test]
fn liquid_that_rested_in_a_save_wakes_when_an_update_gives_it_pressure() {
    let (tube, storage) = (
        || blank(Extent::Bounded(CellRect::sized(3, 5)), Layout::default()),
        SharedStorage::default(),
    );
    let mut map = tube();
    let mut saves = SavedMap::open(&mut map, storage.clone()).unwrap();
    map.fill_rect(solid(&map), rect(1, 0, 1, 4), BRICK).unwrap();
    for cell in rect(0, 0, 1, 4).cells().chain(rect(0, 4, 3, 1).cells()) {
        map.set_liquid(cell, Liquid::full(LiquidKind::Water));
    }
    while step(&mut map).active > 0 {}
    saves.save(&map, &[]).unwrap();

    let (mut updated, mut water) = (tube(), LiquidProperties::default());
    water.pressure = true;
    updated.define_liquid("water", water).unwrap();
    SavedMap::open(&mut updated, storage).unwrap();
    while step(&mut updated).active > 0 {}
    let amount = |map: &LiveMap| map.liquid().get(CellPos::new(2, 3)).amount();
    assert_eq!([amount(&map), amount(&updated)], [0, 255]);
}

#[test]
fn sand_that_falls_past_the_frontier_waits_there_and_falls_on_when_it_is_visited() {
    let (mut world, _) = endless([0, 1, 2, 3], SharedStorage::default());
    let (layer, sand) = (solid(&world.map), world.map.terrains().id("t0").ok());
    world.visit(0, 100);
    world.map.set_terrain(layer, CellPos::new(5, 100), sand).unwrap();
    let mut row = 100;
    for _ in 0..2 {
        assert!((0..999).any(|_| (step(&mut world.map).active == 0) & !world.tick()));
        let frontier = (row..).find(|&y| world.get(5, y).tile().is_none()).unwrap();
        world.visit(0, frontier);
        let rows: Vec<_> =
            (0..999).filter(|&y| world.map.terrain(layer, CellPos::new(5, y)) == sand).collect();
        assert!(rows.len() == 1 && rows[0] >= frontier - 1, "{rows:?} by {frontier}");
        row = rows[0];
    }
}

#[test]
fn a_box_of_any_size_finds_the_liquid_in_cells_that_are_not_square() {
    let tall =
        Layout::new(tilewright::grid::Orientation::Orthogonal, PixelSize::new(16, 32)).unwrap();
    let (mut map, cell) = (blank(Extent::Bounded(PIT), tall), CellPos::new(3, 5));
    map.set_liquid(cell, Liquid::full(LiquidKind::Honey));
    assert_eq!(map.submerged(map.bounds_of(CellRect::of_cell(cell))).unwrap().share, 1.0);
    let huge = Bounds { min: Vec2::new(-1e12, -1e12), max: Vec2::new(1e12, 1e12) };
    assert_eq!(map.submerged(huge).unwrap().kind, Some(LiquidKind::Honey));
}
