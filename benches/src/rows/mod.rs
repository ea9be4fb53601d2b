mod algorithms;
mod drawing;
mod edits;
mod grids;
mod loading;
mod motion;
mod scripts;
mod simulation;
mod snapshots;
mod terrain;

use crate::{Contest, Row};
use tilewright::format::Encoding;
use tilewright_oracles::light::LightScene;
use tilewright_oracles::scenes::{STANDARD, Scene};

const fn row(name: &'static str, peer: &'static str, target: f64, prepare: fn() -> Contest) -> Row {
    Row { name, peer, target: Some(target), prepare }
}

const fn worst_case(name: &'static str, prepare: fn() -> Contest) -> Row {
    untargeted(name, "plain", prepare)
}

const fn untargeted(name: &'static str, peer: &'static str, prepare: fn() -> Contest) -> Row {
    Row { name, peer, target: None, prepare }
}

fn cave() -> Scene {
    Scene::cave(STANDARD, 1)
}

fn all_solid() -> Scene {
    Scene::from_fn(STANDARD, |_| 1)
}

/// Every row, in the table's order.
pub const ROWS: &[Row] = &[
    row("load_native", "serde_json into Vec<u32>", 1.5, loading::native),
    row("load_tmx_csv", "the tiled crate", 2.0, || loading::tmx(Encoding::Csv)),
    row("load_tmx_zlib", "the tiled crate", 2.0, || loading::tmx(Encoding::Zlib)),
    row("autotile", "plain", 5.0, || algorithms::autotile(cave())),
    row("contour", "plain edge map and walk", 25.0, || algorithms::contour(cave())),
    row("edit_step", "a collider per merged rectangle", 40.0, edits::step),
    row("edit_scale", "the same on 128x128", 0.67, edits::scale),
    row("lua_get_cell", "an empty mlua method", 0.67, scripts::get_cell),
    row("render_cpu", "tiny-skia, a blit per tile", 10.0, drawing::cpu),
    row("light_view", "plain", 6.0, || simulation::light(LightScene::light_view())),
    row("light_large", "plain", 10.0, || simulation::light(LightScene::light_large())),
    row("liquid", "plain queue and sort", 4.0, simulation::dam_break),
    row("snapshot", "copying the cells", 20.0, snapshots::after_one_edit),
    row("terrain_fill", "set_terrain for each cell", 5.0, terrain::bulk),
    row("terrain_linear", "100 fills of 100x100", 0.67, || terrain::linear("t0")),
    row("blob_linear", "100 fills of 100x100", 0.67, || terrain::linear("blob")),
    row("wang_linear", "100 fills of 100x100", 0.67, || terrain::linear("water")),
    untargeted("render_staggered", "as many pixels of squares", grids::staggered),
    untargeted("render_hexagonal", "as many pixels of squares", grids::hexagonal),
    untargeted("depth_sort", "plain, over all pairs", grids::buildings),
    worst_case("autotile_all_solid", || algorithms::autotile(all_solid())),
    worst_case("autotile_checkerboard", || algorithms::autotile(Scene::checkerboard(STANDARD))),
    worst_case("contour_all_solid", || algorithms::contour(all_solid())),
    worst_case("contour_checkerboard", || algorithms::contour(Scene::checkerboard(STANDARD))),
    Row { name: "move_box", peer: "rapier's controller", target: None, prepare: motion::walk },
    Row { name: "edit_step_slopes", peer: "plain cells", target: None, prepare: motion::edit },
    worst_case("liquid_all_wet", simulation::all_wet),
];
