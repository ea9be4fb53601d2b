//! One frame of the standard map at 1920x1080 on the GPU renderer.
//!
//! `cpu_time` runs from the frame's edits to its submission. `until_drawn` also waits for the
//! adapter, and so on a software one says nothing about a real GPU. The groups name which it is.

use criterion::{Criterion, criterion_group, criterion_main};
use std::time::{Duration, Instant};
use tilewright::gpu::{Gpu, Renderer, Target, wgpu};
use tilewright::prelude::*;
use tilewright_oracles::scenes::{STANDARD, noise};
use tilewright_tests::gpu::{self, Screen};
use tilewright_tests::maps;

const SCREEN: PixelSize = PixelSize::new(1920, 1080);

struct Case {
    name: &'static str,
    pixels_per_cell: f64,
    /// Pixels a frame.
    scroll: f64,
    /// Cells a frame, all of them in view.
    edits: i32,
}

const STILL: Case = Case { name: "still", pixels_per_cell: 16.0, scroll: 0.0, edits: 0 };
const WHOLE_MAP: f64 = 1920.0 / 4096.0;
const CASES: [Case; 5] = [
    STILL,
    Case { name: "scrolling", scroll: 7.3, ..STILL },
    Case { name: "1000_edits", edits: 1000, ..STILL },
    Case { name: "zoomed_out", pixels_per_cell: WHOLE_MAP, ..STILL },
    Case { name: "zoomed_out_scrolling", pixels_per_cell: WHOLE_MAP, scroll: 0.3, ..STILL },
];

struct Game<'a> {
    gpu: &'a Gpu,
    screen: Screen,
    renderer: Renderer,
    map: Map,
    textures: Textures,
    drawer: MapDrawer,
    list: DrawList,
    frames: u64,
}

impl Game<'_> {
    fn new<'a>(gpu: &'a Gpu, map: &Map) -> Game<'a> {
        let target = Target::new(wgpu::TextureFormat::Bgra8Unorm);
        Game {
            gpu,
            screen: Screen::new(gpu, target, SCREEN),
            renderer: Renderer::new(&gpu.device, &gpu.queue, target).unwrap(),
            map: map.clone(),
            textures: maps::textures(map),
            drawer: MapDrawer::new(),
            list: DrawList::new(),
            frames: 0,
        }
    }

    fn submit_frame(&mut self, case: &Case) {
        self.frames += 1;
        let solid = self.map.layer_id("solid").unwrap();
        for edit in 0..case.edits {
            let [x, y, id, ..] = noise(self.frames, CellPos::new(edit, 0)).to_le_bytes();
            let cell = CellPos::new((x % 120).into(), (y % 67).into());
            self.map.set(solid, cell, Tile::from(u16::from(id % 49))).unwrap();
        }
        self.map.commit();

        // The camera starts again before it reaches the map's end, or loses much of a small map.
        let reach = (4096.0 * case.pixels_per_cell - f64::from(SCREEN.width)).max(32.0);
        let left = self.frames as f64 * case.scroll % reach / case.pixels_per_cell;
        let view = View::new(SCREEN, Vec2::new(left, 0.0), case.pixels_per_cell).unwrap();
        self.list.clear();
        self.drawer.draw(&self.map, &self.textures, &view, &mut self.list).unwrap();
        self.renderer.prepare(&self.list.frame(&self.textures, SCREEN, Rgba::WHITE)).unwrap();
        let pass = self.screen.record(wgpu::Color::WHITE, |pass| self.renderer.draw(pass));
        self.gpu.queue.submit([pass]);
    }

    fn wait(&self) {
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }

    fn cpu_time(&mut self, case: &Case) -> Duration {
        let start = Instant::now();
        self.submit_frame(case);
        let time = start.elapsed();
        self.wait();
        time
    }
}

fn frames(criterion: &mut Criterion) {
    let Some(gpu) = gpu::open() else { return };
    let (map, kind) =
        (maps::cave(STANDARD), if gpu.is_hardware() { "hardware" } else { "software" });
    println!("drawing on {} ({kind})", gpu.adapter.get_info().name);
    for case in &CASES {
        let mut game = Game::new(&gpu, &map);
        game.cpu_time(case);
        let mut group = criterion.benchmark_group(format!("{kind}_gpu/{}", case.name));
        group.bench_function("cpu_time", |bench| {
            bench.iter_custom(|frames| (0..frames).map(|_| game.cpu_time(case)).sum());
        });
        group.bench_function("until_drawn", |bench| {
            bench.iter(|| {
                game.submit_frame(case);
                game.wait();
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3));
    targets = frames
}
criterion_main!(benches);
