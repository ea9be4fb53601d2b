//! Measures bevy_tilewright beside bevy_ecs_tiled, on one TMX map with avian colliders. Each side runs in a
//! process of its own. `docs/performance.md` has the method.

mod sides;
mod tmx;

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy::render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::{log::LogPlugin, window::ExitCondition, winit::WinitPlugin};
use cap::Cap;
use cpu_time::ProcessTime;
use sides::{Ours, Peer, Side};
use std::{alloc::System, process::Command, time::Duration};

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

const ROWS: [(&str, &str); 4] = [
    ("Until the first frame", "ms"),
    ("Peak memory", "MB"),
    ("A frame with one dug cell", "ms"),
    ("A frame with no edit", "ms"),
];

fn main() -> Result {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [side, folder] if side == "ours" => measure::<Ours>(folder),
        [side, folder] if side == "peer" => measure::<Peer>(folder),
        _ => return compare(),
    }
    Ok(())
}

fn compare() -> Result {
    let folder = tempfile::tempdir()?;
    tmx::write(folder.path())?;
    let run = |side| -> Result<Vec<f64>> {
        let output = Command::new(std::env::current_exe()?)
            .arg(side)
            .arg(folder.path())
            .stderr(std::process::Stdio::inherit())
            .output()?;
        let figures = String::from_utf8(output.stdout)?
            .split_whitespace()
            .map(str::parse)
            .collect::<Result<Vec<_>, _>>()?;
        if output.status.success() {
            Ok(figures)
        } else {
            Err(format!("{side}: {}", output.status).into())
        }
    };
    let (ours, peer) = (run("ours")?, run("peer")?);
    println!("| Work | bevy_tilewright | bevy_ecs_tiled | Ratio |\n|---|--:|--:|--:|");
    for (((work, unit), ours), peer) in ROWS.iter().zip(ours).zip(peer) {
        println!("| {work} | {ours:.2} {unit} | {peer:.2} {unit} | {:.1}x |", peer / ours);
    }
    Ok(())
}

/// Prints one side's figures, in the order of [`ROWS`].
fn measure<S: Side>(folder: &str) {
    let mut app = App::new();
    // With no GPU there is no render world, so only the app's own update is timed. Each update has one physics step.
    let plugins = DefaultPlugins
        .set(AssetPlugin {
            file_path: folder.into(),
            watch_for_changes_override: Some(false),
            ..default()
        })
        .set(RenderPlugin {
            render_creation: WgpuSettings { backends: None, ..default() }.into(),
            ..default()
        })
        .set(WindowPlugin { exit_condition: ExitCondition::DontExit, ..default() })
        .disable::<LogPlugin>()
        .disable::<WinitPlugin>();
    // Despawning what can be drawn needs this plugin, which Bevy adds only with a render world.
    app.add_plugins((plugins, SyncWorldPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Time::<Fixed>::default().timestep()));
    S::add_plugins(&mut app);
    app.finish();
    app.cleanup();
    app.world_mut()
        .spawn((Camera2d, Transform::from_translation(tmx::center(tmx::DUG[0]).extend(0.0))));
    (0..5).for_each(|_| app.update());

    let (empty, start) = (ALLOCATOR.allocated(), ProcessTime::now());
    let map = S::spawn(app.world_mut());
    while !has_wall_above(&mut app, tmx::DUG[0]) {
        app.update();
        // Waiting for the loader's thread should cost no processor time.
        std::thread::sleep(Duration::from_millis(20));
    }
    let (first_frame, peak) = (start.elapsed(), ALLOCATOR.max_allocated() - empty);
    (0..5).for_each(|_| app.update());

    let still = median(tmx::DUG.map(|_| time(|| app.update())));
    let dug = median(tmx::DUG.map(|cell| {
        let taken = time(|| {
            S::dig(app.world_mut(), map, cell);
            app.update();
        });
        (0..2).for_each(|_| app.update());
        S::check_dug(&mut app, cell);
        taken
    }));
    let [first_frame, dug, still] = [first_frame, dug, still].map(|it| it.as_secs_f64() * 1e3);
    println!("{first_frame} {} {dug} {still}", peak as f64 / 1e6);
}

/// Whether a ray from the air above a cell meets a collider at the cell's top.
fn has_wall_above(app: &mut App, cell: UVec2) -> bool {
    let cast = move |query: SpatialQuery| {
        query.cast_ray(tmx::center(cell) + Vec2::Y * 16.0, Dir2::NEG_Y, 12.0, true, &default())
    };
    bevy::ecs::system::RunSystemOnce::run_system_once(app.world_mut(), cast)
        .is_ok_and(|hit| hit.is_some())
}

fn time(work: impl FnOnce()) -> Duration {
    let start = ProcessTime::now();
    work();
    start.elapsed()
}

fn median<const N: usize>(mut times: [Duration; N]) -> Duration {
    times.sort();
    times[N / 2]
}
