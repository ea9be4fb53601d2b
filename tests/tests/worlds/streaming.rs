//! Chunks that come and go.

use std::collections::BTreeSet;
use tilewright::prelude::*;
use tilewright::rapier::{MapColliders, rapier2d::prelude::PhysicsWorld};
use tilewright::stream::{Generation, MemoryStorage, SqliteStorage, Storage, ViewerId};
use tilewright::world::{StateError, StreamOptions, Streamer};
use tilewright_tests::maps;
use tilewright_tests::worlds::*;

#[test]
fn a_hole_is_still_there_after_walking_away_and_only_its_chunk_is_stored() {
    let mut storage = SharedStorage::default();
    let mut world = World::new(cave, storage.clone());
    world.visit(0, 0);
    let untouched = world.map.state_hash();
    let rock = rect(8, 8, 16, 16).cells().find(|&cell| world.map.is_solid(cell)).unwrap();
    let tile = world.get(rock.x, rock.y).tile().unwrap();
    world.set(rock.x, rock.y, Tile::EMPTY);
    let dug = world.map.state_hash();
    assert_ne!(dug, untouched);

    for x in (0..600).step_by(7) {
        world.look(x, -x / 2);
        world.tick();
        assert_eq!(world.map.state_hash(), dug);
    }
    assert_eq!(world.get(rock.x, rock.y), Lookup::NotLoaded);
    assert_eq!(storage.chunks(Generation::Staged).unwrap(), [rock.chunk()]);
    world.visit(0, 0);
    assert_eq!(world.get(rock.x, rock.y), Lookup::Tile(Tile::EMPTY));

    // Filled in again, the chunk needs no record.
    world.set(rock.x, rock.y, tile);
    world.visit(-900, 0);
    assert_eq!(world.map.state_hash(), untouched);
    assert_eq!(storage.read(Generation::Staged, rock.chunk()).unwrap(), None);
}

#[test]
fn a_viewer_that_jitters_across_a_border_loads_and_evicts_nothing_twice() {
    let mut world = World::new(plain, MemoryStorage::new());
    let mut loaded = BTreeSet::new();
    for tick in 0..200 {
        world.look([-1, 0, 31, -33][tick % 4], [0, -1, 8, 9, -25][tick % 5]);
        let changes = world.streamer.commit(&mut world.map).unwrap();
        assert!(
            changes.loaded().iter().all(|&chunk| loaded.insert(chunk))
                && changes.evicted().is_empty()
        );
    }
    assert!(loaded.len() > 20);
}

#[test]
fn chunks_come_nearest_first_within_the_budget_for_every_viewer() {
    let mut world = World::new(plain, MemoryStorage::new());
    let views = [rect(-1_000_000_000, 5, 9, 9), rect(70_000, -70_000, 9, 9)];
    for (view, id) in views.into_iter().zip(1..) {
        world.streamer.set_viewer(ViewerId(id), view).unwrap();
    }
    let World { map, streamer } = &mut world;
    assert_eq!(streamer.commit(map).unwrap().loaded().len(), 4);
    assert!(views.iter().all(|view| map.is_loaded(view.origin().chunk())));
    let counts: Vec<_> = (0..5).map(|_| streamer.commit(map).unwrap().loaded().len()).collect();
    assert_eq!(counts, [4, 4, 4, 2, 0]);
    assert_eq!(allocation_counter::measure(|| drop(streamer.commit(map))).count_total, 0);

    assert!(streamer.remove_viewer(ViewerId(1)));
    while world.tick() {}
    assert_eq!(views.map(|view| world.map.is_loaded(view.origin().chunk())), [false, true]);
}

#[test]
fn a_chunk_with_a_queued_edit_stays_for_one_more_commit() {
    let mut world = World::new(plain, MemoryStorage::new());
    world.streamer.wait_for(&mut world.map, rect(5, 5, 1, 1)).unwrap();
    world.set(-30, -30, BRICK);
    world.tick();
    assert_eq!(world.get(-30, -30), Lookup::Tile(BRICK));
    world.visit(900, 0);
    world.visit(-30, -30);
    assert_eq!(world.get(-30, -30), Lookup::Tile(BRICK));
}

#[test]
fn a_streamer_refuses_an_outdated_clone_and_a_streamed_map_needs_its_streamer() {
    let mut world = World::new(plain, MemoryStorage::new());
    let mut clone = world.map.clone();
    world.visit(0, 0);
    assert!(matches!(world.streamer.commit(&mut clone), Err(StateError::ForeignMap)));
    assert!(matches!(world.map.snapshot().delta(None), Err(StateError::Streamed)));
    for snapshot in [clone.snapshot(), World::new(plain, MemoryStorage::new()).map.snapshot()] {
        assert!(matches!(world.map.restore(&snapshot), Err(StateError::ForeignSnapshot)));
        let refusal = world.streamer.restore(&mut world.map, &snapshot);
        assert!(matches!(refusal, Err(StateError::ForeignSnapshot)));
    }
    let too_wide = world.streamer.wait_for(&mut world.map, rect(0, 0, 1 << 20, 1));
    assert!(matches!(too_wide, Err(StateError::Area(_))));
}

#[test]
fn every_grid_streams_what_a_camera_sees() {
    use tilewright::grid::{Axis, Bounds, Orientation, Parity, Stagger};
    let stagger = Stagger { axis: Axis::Y, shifted: Parity::Odd };
    for orientation in [
        Orientation::Isometric { rows: 0 },
        Orientation::Staggered(stagger),
        Orientation::Hexagonal { stagger, side: 8 },
    ] {
        let layout = Layout::new(orientation, PixelSize::new(16, 16)).unwrap();
        let mut map = blank(Extent::Unbounded, layout);
        let mut streamer =
            Streamer::open(&mut map, cave, MemoryStorage::new(), StreamOptions::default()).unwrap();
        let view = Bounds::from_min_size(Vec2::new(-5e5, 7e5), Vec2::new(60.0, 40.0));
        streamer.wait_for(&mut map, layout.cells_in(view)).unwrap();
        let ground = map.layer_id("ground").unwrap();
        for corner in view.corners() {
            assert!(
                map.get(ground, map.cell_at(corner).unwrap())
                    .tile()
                    .is_some_and(|tile| !tile.is_empty())
            );
        }
    }
}

#[test]
fn a_walk_ten_times_as_long_takes_at_most_a_tenth_more_memory() {
    let peak = |chunks: i32| {
        let folder = tempfile::tempdir().unwrap();
        let mut world =
            World::new(cave, SqliteStorage::open(folder.path().join("a.world")).unwrap());
        let textures = maps::textures(&world.map);
        let walk = || {
            let (mut physics, mut colliders) = (PhysicsWorld::default(), MapColliders::default());
            let (mut drawer, mut list) = (MapDrawer::new(), DrawList::new());
            for x in (0..chunks * 32).step_by(16) {
                world.look(x, 0);
                world.map.reveal(CellPos::new(x, 0), 20).unwrap();
                world.map.set_terrain(solid(&world.map), CellPos::new(x, 0), None).unwrap();
                world.tick();
                colliders.sync(&world.map, &mut physics);
                physics.step();
                list.clear();
                let view =
                    View::new(PixelSize::new(640, 384), Vec2::new(x.into(), 0.0), 16.0).unwrap();
                drawer.draw(&world.map, &textures, &view, &mut list).unwrap();
            }
        };
        let peak = allocation_counter::measure(walk).bytes_max;
        world.visit(0, 0);
        assert!(world.map.is_revealed(CellPos::new(32, 0)));
        peak
    };
    let (short, long) = (peak(40), peak(400));
    assert!(long * 10 <= short * 11, "{short} bytes, then {long}");
}
