mod algorithms;
mod drawing;
mod edits;
mod grids;
mod loading;
mod motion;
mod paths;
mod rules;
mod scripts;
mod sight;
mod simulation;
mod snapshots;
mod terrain;

use crate::{Contest, Row};
use tilewright::format::Encoding;
use tilewright_oracles::light::LightScene;
use tilewright_oracles::scenes::{STANDARD, Scene};
use tilewright_oracles::shared_folder;

const fn row(name: &'static str, peer: &'static str, target: f64, prepare: fn() -> Contest) -> Row {
    Row { name, peer, target: Some(target), prepare, traffic: None }
}

const fn moving(row: Row, traffic: fn() -> u64) -> Row {
    Row { traffic: Some(traffic), ..row }
}

const fn worst_case(name: &'static str, prepare: fn() -> Contest) -> Row {
    untargeted(name, "plain", prepare)
}

const fn untargeted(name: &'static str, peer: &'static str, prepare: fn() -> Contest) -> Row {
    Row { name, peer, target: None, prepare, traffic: None }
}

fn cave() -> Scene {
    Scene::cave(STANDARD, 1)
}

fn all_solid() -> Scene {
    Scene::from_fn(STANDARD, |_| 1)
}

/// Every row, in the table's order. The one on public maps needs `TILEWRIGHT_SHARED`.
pub fn rows() -> impl Iterator<Item = &'static Row> {
    ROWS.iter().chain(shared_folder().map(|_| &RULES))
}

static RULES: Row = row("rules", "plain", 10.0, rules::gridvania);

const ROWS: &[Row] = &[
    moving(
        row("load_native", "serde_json into Vec<u32>", 6.0, loading::native),
        loading::native_traffic,
    ),
    moving(row("load_tmx_csv", "the tiled crate", 10.0, || loading::tmx(Encoding::Csv)), || {
        loading::tmx_traffic(Encoding::Csv)
    }),
    moving(row("load_tmx_zlib", "the tiled crate", 8.0, || loading::tmx(Encoding::Zlib)), || {
        loading::tmx_traffic(Encoding::Zlib)
    }),
    moving(row("autotile", "plain", 6.0, || algorithms::autotile(cave())), || {
        2 * 4 * STANDARD.area()
    }),
    moving(row("contour", "plain edge map and walk", 20.0, || algorithms::contour(cave())), || {
        algorithms::contour_traffic(&cave())
    }),
    row("edit_step", "a compound of merged rectangles for each chunk", 5.0, edits::step),
    row("edit_scale", "the same on 128x128", 0.9, edits::scale),
    row("edit_step_slopes", "the same among plain cells", 0.4, motion::edit),
    row("move_box", "rapier's character controller", 5.0, motion::walk),
    row("lua_get_cell", "an empty mlua method", 0.8, scripts::get_cell),
    moving(row("render_cpu", "tiny-skia, a blit per tile", 25.0, || drawing::cpu(1.0)), || {
        4 * drawing::SCREEN.area()
    }),
    row("render_zoomed", "tiny-skia, a blit per tile", 10.0, || drawing::cpu(2.37)),
    row("render_staggered", "as many pixels of squares", 0.5, grids::staggered),
    row("render_hexagonal", "as many pixels of squares", 0.6, grids::hexagonal),
    row("light_view", "plain", 12.0, || simulation::light(LightScene::light_view())),
    // Two masks in, and a pixel out.
    moving(
        row("light_large", "plain", 10.0, || simulation::light(LightScene::light_large())),
        || 1024 * 1024 * (2 + 32) / 8,
    ),
    row("liquid", "plain queue and sort", 5.0, simulation::dam_break),
    row("sand", "plain", 4.0, simulation::sand),
    row("snapshot", "copying the cells", 500.0, snapshots::after_one_edit),
    row("path", "the pathfinding crate's A*", 80.0, paths::uniform),
    row("path_noisy", "the pathfinding crate's A*", 4.0, paths::noisy),
    row("path_weighted", "the pathfinding crate's A*", 5.0, paths::weighted),
    row("path_unreachable", "the pathfinding crate's A*", 100_000.0, paths::unreachable),
    row("regions_edit", "hierarchical_pathfinding", 100.0, paths::regions_edit),
    row("flow_field", "bracket-pathfinding", 12.0, paths::flow_field),
    row("sight", "doryen-fov", 5.0, sight::radius_30),
    untargeted("terrain_fill", "set_terrain for each cell", terrain::bulk),
    untargeted("terrain_linear", "100 fills of 100x100", || terrain::linear("t0")),
    untargeted("blob_linear", "100 fills of 100x100", || terrain::linear("blob")),
    untargeted("wang_linear", "100 fills of 100x100", || terrain::linear("water")),
    untargeted("depth_sort", "plain, over all pairs", grids::buildings),
    worst_case("autotile_all_solid", || algorithms::autotile(all_solid())),
    worst_case("autotile_checkerboard", || algorithms::autotile(Scene::checkerboard(STANDARD))),
    worst_case("contour_all_solid", || algorithms::contour(all_solid())),
    worst_case("contour_checkerboard", || algorithms::contour(Scene::checkerboard(STANDARD))),
    untargeted("write_png", "the png crate", drawing::png_file),
    worst_case("liquid_all_wet", simulation::all_wet),
    untargeted("sand_in_a_map", "plain, with no tiles", simulation::sand_in_a_map),
];
