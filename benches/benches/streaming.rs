//! The median and the worst tick of a viewer that crosses an endless cave at speed and comes back.
//!
//! A tick digs, lifts fog, streams through an SQLite file, and updates the colliders and the draw
//! data of a 1920x1080 view. On the way back the dug chunks come from the file.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};
use tilewright::prelude::*;
use tilewright::rapier::{MapColliders, rapier2d::prelude::PhysicsWorld};
use tilewright::stream::{SqliteStorage, ViewerId};
use tilewright::world::{ChunkSource, StreamOptions, Workers};
use tilewright_tests::maps;
use tilewright_tests::worlds::{self, World};

const TICKS: i32 = 3600;
/// Cells a tick: two screens a second.
const SPEED: i32 = 4;

fn report(name: &str, source: impl ChunkSource) {
    let folder = tempfile::tempdir().unwrap();
    let storage = SqliteStorage::open(folder.path().join("bench.world")).unwrap();
    let World { mut map, mut streamer } =
        World::open(source, storage, StreamOptions::default()).unwrap();
    let (mut physics, mut colliders) = (PhysicsWorld::default(), MapColliders::default());
    let (textures, mut drawer, mut list) =
        (maps::textures(&map), MapDrawer::new(), DrawList::new());
    streamer.wait_for(&mut map, CellRect::sized(120, 68)).unwrap();
    colliders.sync(&map, &mut physics);

    let tick = |tick: i32| {
        let (start, x) = (Instant::now(), SPEED * tick.min(TICKS - tick));
        let cells = worlds::rect(x, x / 2, 120, 68);
        let middle = cells.origin().offset(60, 34);
        map.set_terrain(worlds::solid(&map), middle, None).unwrap();
        map.reveal(middle, 30).unwrap();
        streamer.set_viewer(ViewerId(0), cells).unwrap();
        streamer.commit(&mut map).unwrap();
        colliders.sync(&map, &mut physics);
        physics.step();
        let view = View::new(PixelSize::new(1920, 1080), map.layout().corner(cells.origin()), 16.0);
        list.clear();
        drawer.draw(&map, &textures, &view.unwrap(), &mut list).unwrap();
        assert!(cells.chunks().all(|chunk| map.is_loaded(chunk)), "the viewer outran the budget");
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..TICKS).map(tick).collect();
    times.sort();
    let start = Instant::now();
    streamer.save(&mut map, &[]).unwrap();
    let [median, high, worst] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("| {name} | {median:.1?} | {high:.1?} | {worst:.1?} | {:.1?} |", start.elapsed());
}

fn main() {
    println!(
        "| Generator | Median tick | 99th percentile | Worst tick | The save after it |\n|---|--:|--:|--:|--:|"
    );
    report("in the tick", worlds::cave);
    report("one worker", Workers::new(worlds::cave, NonZeroUsize::MIN).unwrap());
}
