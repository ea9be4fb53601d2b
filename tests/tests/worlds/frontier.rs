//! Terrain, liquid, light, fog and colliders where the loaded chunks end.

use crate::{flow, pour};
use std::num::NonZeroUsize;
use tilewright::grid::{Axis, Orientation, Parity, Stagger};
use tilewright::prelude::*;
use tilewright::rapier::{MapColliders, rapier2d::prelude::PhysicsWorld};
use tilewright::store::WangKind;
use tilewright::stream::{Margins, MemoryStorage};
use tilewright::world::{NewChunk, StreamOptions, Streamer, Workers};
use tilewright_tests::terrain;
use tilewright_tests::worlds::*;

fn tiles(map: &LiveMap, area: CellRect) -> Vec<Lookup> {
    area.cells().map(|cell| map.get(solid(map), cell)).collect()
}

fn without_margin(source: Generator) -> World {
    let mut options = StreamOptions::default();
    options.margins = Margins::new(0, 1).unwrap();
    World::open(source, MemoryStorage::new(), options).unwrap()
}

#[test]
fn chunks_generated_apart_on_threads_have_the_tiles_of_one_pass_over_the_whole_map() {
    let staggered = Orientation::Staggered(Stagger { axis: Axis::Y, shifted: Parity::Odd });
    for layout in [Layout::default(), Layout::new(staggered, PixelSize::new(16, 8)).unwrap()] {
        let (area, mut whole) = (rect(-64, -64, 128, 128), blank(Extent::Unbounded, layout));
        for cell in rect(-70, -70, 140, 140).cells() {
            let terrain = rock_at(0, cell).map(|rock| whole.terrains().iter().nth(rock).unwrap().0);
            whole.set_terrain(solid(&whole), cell, terrain).unwrap();
        }
        whole.commit();

        let (mut map, mut options) = (blank(Extent::Unbounded, layout), StreamOptions::default());
        (options.margins, options.deterministic) = (Margins::new(0, 1).unwrap(), false);
        let workers = Workers::new(cave, NonZeroUsize::new(3).unwrap()).unwrap();
        let mut streamer =
            Streamer::open(&mut map, workers, MemoryStorage::new(), options).unwrap();
        streamer.set_viewer(tilewright::stream::ViewerId(0), area).unwrap();
        while !area.chunks().all(|chunk| map.is_loaded(chunk)) {
            assert!(
                streamer.commit(&mut map).unwrap().chunks().is_empty(),
                "an arrival changed a neighbour"
            );
            std::thread::yield_now();
        }
        assert!(tiles(&map, area) == tiles(&whole, area));
    }
}

#[test]
fn wang_colours_join_across_chunks_and_at_the_frontier() {
    let blank = || {
        let set = terrain::wang_set("set", WangKind::Corner, &["1", "2", "3"], &[1, 2, 3], 0);
        LiveMap::from(terrain::map_of(
            Extent::Unbounded,
            Layout::default(),
            terrain::tileset(vec![set]),
        ))
    };
    let (mut whole, mut map) = (blank(), blank());
    let (layer, colors) =
        (terrain::layer(&map), ["1", "2", "3"].map(|name| map.terrains().id(name).ok()));
    let color = move |cell| colors[rock_at(0, cell).map_or(0, |rock| rock + 1)];
    rect(-36, -36, 72, 72).cells().for_each(|cell| _ = whole.set_terrain(layer, cell, color(cell)));
    let source = move |chunk: &mut NewChunk| {
        chunk.rect().cells().for_each(|cell| chunk.set_terrain(layer, cell, color(cell)));
        Ok(())
    };
    let mut options = StreamOptions::default();
    options.margins = Margins::new(0, 1).unwrap();
    let mut streamer = Streamer::open(&mut map, source, MemoryStorage::new(), options).unwrap();
    streamer.wait_for(&mut map, CellRect::sized(1, 1)).unwrap();
    for map in [&mut map, &mut whole] {
        assert_eq!(map.set_terrain(layer, CellPos::new(0, 0), colors[0]), Ok(true));
    }
    let area = rect(-32, -32, 64, 64);
    streamer.wait_for(&mut map, area).unwrap();
    assert!(area.cells().all(|cell| map.get(layer, cell) == whole.get_pending(layer, cell)));
}

#[test]
fn terrain_painted_at_the_frontier_joins_as_it_does_inland() {
    let (chunk, area) = (CellRect::sized(32, 32), rect(-32, -32, 96, 96));
    let edge = chunk.cells().filter(|cell| cell.x.min(cell.y) < 2 || cell.x.max(cell.y) > 29);
    for (cell, turn) in edge.step_by(7).zip(0..) {
        let [inland, frontier] = [area, chunk].map(|loaded| {
            let World { mut map, mut streamer } = without_margin(cave);
            streamer.wait_for(&mut map, loaded).unwrap();
            let terrain = map.terrains().iter().nth(turn % 3).map(|(id, _)| id);
            map.set_terrain(solid(&map), cell, terrain).unwrap();
            // A commit behind the streamer's back must not hide the edit.
            (turn % 2 == 0).then(|| map.commit());
            (0..4).for_each(|_| _ = streamer.commit(&mut map).unwrap());
            let hash = map.state_hash();
            streamer.wait_for(&mut map, area).unwrap();
            (hash, tiles(&map, area))
        });
        assert!(inland == frontier, "at {cell}");
    }
}

#[test]
fn a_terrain_tile_placed_by_hand_on_a_border_stays_as_it_is() {
    let mut world = without_margin(cave);
    world.streamer.wait_for(&mut world.map, CellRect::sized(1, 1)).unwrap();
    world.set(0, 0, Tile::from(1));
    world.visit(500, 0);
    world.visit(-10, -10);
    assert_eq!(world.get(0, 0), Lookup::Tile(Tile::from(1)));
}

#[test]
fn liquid_waits_at_the_edge_and_then_flows_on() {
    let World { mut map, mut streamer } = without_margin(plain);
    streamer.wait_for(&mut map, rect(0, -32, 32, 32)).unwrap();
    pour(&mut map, rect(10, -9, 4, 4), LiquidKind::Water);
    while map.step_liquid(&LiquidStep::default()).unwrap().active > 0 {}
    let on_row = |map: &LiveMap, y| {
        (0..32).map(|x| u64::from(map.liquid().get(CellPos::new(x, y)).amount())).sum::<u64>()
    };
    assert_eq!(on_row(&map, -1), 16 * 255);

    streamer.wait_for(&mut map, CellRect::sized(32, 32)).unwrap();
    while map.step_liquid(&LiquidStep::default()).unwrap().active > 0 {}
    assert_eq!(on_row(&map, 19), 16 * 255);
}

#[test]
fn liquid_evicted_in_mid_fall_goes_on_falling() {
    let [stayed, left] = [false, true].map(|leaves| {
        let mut world = World::new(plain, MemoryStorage::new());
        world.visit(0, 0);
        pour(&mut world.map, rect(14, 3, 2, 2), LiquidKind::Water);
        pour(&mut world.map, rect(24, 3, 1, 1), LiquidKind::Lava);
        flow(&mut world.map, 4);
        if leaves {
            world.visit(5000, 0);
            assert_eq!(
                (world.map.liquid().total(LiquidKind::Water), world.map.liquid().active()),
                (0, 0)
            );
            world.visit(0, 0);
        }
        flow(&mut world.map, 20)
    });
    assert!(stayed == left && stayed[0] != stayed[19]);
}

#[test]
fn fog_returns_with_its_chunks_and_the_minimap_recalls_it_meanwhile() {
    let mut world = World::new(cave, MemoryStorage::new());
    world.visit(0, 0);
    world.map.reveal(CellPos::new(0, 0), 30).unwrap();
    let mut colors = MapColors::default();
    colors.fog = Some(Rgba::WHITE);
    colors.set_color(world.map.terrains().id("t0").unwrap(), Rgba::opaque(9, 9, 9));
    let picture = |map: &LiveMap| {
        let mut pixels = Vec::new();
        map.compute_map(rect(-40, -40, 80, 80), &colors, &mut pixels).unwrap();
        pixels
    };
    let seen = picture(&world.map);
    world.visit(3000, 0);
    assert!(picture(&world.map) != seen);
    for area in [rect(-40, -40, 80, 80), CellRect::WORLD] {
        assert!(picture(&world.streamer.recall(&world.map, area).unwrap()) == seen);
    }
    world.visit(0, 0);
    assert!(picture(&world.map) == seen);
}

#[test]
fn light_is_dark_past_the_frontier_and_the_same_a_billion_cells_out() {
    let light = |x: i32, loaded: u32| {
        let World { mut map, mut streamer } = without_margin(plain);
        streamer.wait_for(&mut map, rect(x, 0, loaded, 32)).unwrap();
        let mut pixels = Vec::new();
        map.compute_light(rect(x, 0, 96, 32), &Lighting::default(), &mut pixels).unwrap();
        pixels
    };
    assert!(light(0, 96) == light(1_000_000_000, 96));
    assert!(light(0, 96)[95].r == 255 && light(0, 32)[95].r < 5);
}

#[test]
fn colliders_come_and_go_with_their_chunks() {
    let mut world = World::new(cave, MemoryStorage::new());
    let (mut physics, mut colliders) = (PhysicsWorld::default(), MapColliders::default());
    let chunks = |colliders: &MapColliders| {
        colliders.colliders().map(|(chunk, _)| chunk).collect::<Vec<_>>()
    };
    for x in (0..400).step_by(9) {
        world.look(x, x);
        world.tick();
        colliders.sync(&world.map, &mut physics);
        let mut fresh = MapColliders::default();
        fresh.sync(&world.map, &mut PhysicsWorld::default());
        assert_eq!(chunks(&colliders), chunks(&fresh));
        assert_eq!(physics.colliders.len(), chunks(&fresh).len());
    }
    assert!(chunks(&colliders).iter().all(|chunk| chunk.x > 5) && !physics.colliders.is_empty());
}

#[test]
fn a_delta_carries_the_seam_of_terrain_that_was_painted_at_the_frontier() {
    let rock: Generator = |chunk| {
        let (layer, terrain) = (solid(chunk.map()), chunk.map().terrains().id("t0")?);
        chunk.rect().cells().for_each(|cell| chunk.set_terrain(layer, cell, Some(terrain)));
        Ok(())
    };
    let [mut host, mut client] = [rock; 2].map(without_margin);
    host.visit(0, 0);
    client.visit(-20, 0);
    let (before, uncut) = (host.streamer.snapshot(&mut host.map).unwrap(), client.get(-1, 5));
    host.map.set_terrain(solid(&host.map), CellPos::new(0, 5), None).unwrap();
    let after = host.streamer.snapshot(&mut host.map).unwrap();
    let delta = host.streamer.delta(Some(&before), &after).unwrap();
    client.streamer.apply_delta(&mut client.map, &delta).unwrap();
    host.visit(-20, 0);
    assert_ne!(client.get(-1, 5), uncut);
    assert_eq!(client.map.state_hash(), host.map.state_hash());
}
