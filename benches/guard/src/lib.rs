//! One job for each hot path, at any size. `guard` counts their instructions, `growth` shows how
//! their cost grows, and the tests hold their results the same on every instruction set and
//! number of threads.

mod walkers;

use std::hash::Hash;
use tilewright::autotile::rules::{self, Art, RuleLevel, RuleSet, Term, Test};
use tilewright::contour::Outlines;
use tilewright::format::{self, Document, Encoding, SaveOptions};
use tilewright::grid::{Field, GridView, Orientation, Stagger, StateHasher};
use tilewright::lua::{LuaMap, mlua::Lua};
use tilewright::prelude::*;
use tilewright::rapier::{
    MapColliders,
    rapier2d::prelude::{ColliderHandle, PhysicsWorld},
};
use tilewright::render::{DepthItem, depth_sort};
use tilewright_oracles::light::LightScene;
use tilewright_oracles::liquid::{LAVA, LiquidScene, WATER};
use tilewright_oracles::scenes::{Scene, is_rock, noise};
use tilewright_oracles::{autotile::Rule, grids, native::File};
use tilewright_tests::{imported::Memory, loader, maps, worlds};

/// Gives the hash of a job's result. It is apart so that it is not measured.
pub type Outcome = Box<dyn FnOnce() -> u64>;
/// A job with its input made.
pub type Work = Box<dyn FnOnce() -> Outcome>;

/// A hot path.
pub struct Job {
    /// Its name.
    pub name: &'static str,
    /// The cells or pixels of its usual size.
    pub usual: CellRect,
    /// The most that its limits allow.
    pub largest: u64,
    /// Makes an input that covers a rectangle.
    pub prepare: fn(CellRect) -> Work,
}

const fn job(name: &'static str, [width, height]: [u16; 2], prepare: fn(CellRect) -> Work) -> Job {
    Job { name, usual: CellRect::sized(width, height), largest: u64::MAX, prepare }
}

/// Every job.
pub const JOBS: &[Job] = &[
    Job { largest: 1 << 22, ..job("load_native", [2048, 2048], load_native) },
    job("load_tmx_csv", [2048, 2048], |rect| load_tmx(rect, Encoding::Csv)),
    job("load_tmx_zlib", [2048, 2048], |rect| load_tmx(rect, Encoding::Zlib)),
    job("autotile", [4096, 1024], autotile),
    job("rules", [512, 256], rules),
    job("contour", [4096, 1024], contour),
    job("colliders", [2048, 1024], colliders),
    job("commit", [2048, 1024], |rect| commit(Solid::new(rect), rect)),
    job("commit_slopes", [1024, 512], commit_among_slopes),
    job("snapshot", [4096, 1024], snapshot),
    Job { largest: 1 << 20, ..job("light", [256, 144], light) },
    job("liquid", [512, 256], |rect| liquid(rect, false)),
    job("liquid_levelled", [512, 256], |rect| liquid(rect, true)),
    job("sand", [512, 256], sand),
    job("move_box", [1024, 512], walkers::move_boxes),
    job("paths", [512, 512], walkers::paths),
    job("flow_field", [512, 512], walkers::flow_field),
    job("sight", [1024, 512], walkers::sight),
    job("render_cpu", [1920, 1080], |rect| draw(rect, Orientation::Orthogonal, 1.0)),
    job("render_zoomed", [1920, 1080], |rect| draw(rect, Orientation::Orthogonal, 2.37)),
    job("render_staggered", [1920, 1080], |rect| {
        draw(rect, Orientation::Staggered(Stagger::default()), 1.0)
    }),
    job("depth_sort", [400, 200], buildings),
    job("depth_sort_wall", [400, 200], walkers_by_a_wall),
    job("lua_get_cell", [512, 256], lua_get_cell),
];

fn work<R: 'static>(
    run: impl FnOnce() -> R + 'static,
    digest: impl FnOnce(R) -> u64 + 'static,
) -> Work {
    Box::new(|| {
        let result = run();
        Box::new(|| digest(result))
    })
}

fn hash(result: impl Hash) -> u64 {
    StateHasher::of(&result)
}

fn load_native(rect: CellRect) -> Work {
    let file = File::of_scenes(&Scene::backdrop(rect, 1), &Scene::cave(rect, 1));
    let text = serde_json::to_vec(&file).unwrap();
    work(move || loader::load(&text, PixelSize::new(128, 128)).unwrap().map, hash)
}

fn load_tmx(rect: CellRect, encoding: Encoding) -> Work {
    let mut options = SaveOptions::default();
    options.encoding = Some(encoding);
    let text =
        format::to_bytes("a.tmx", &Document::new(maps::cave(rect), Default::default()), &options)
            .unwrap();
    let files = Memory::default().with("a.tmx", text);
    work(move || files.load("a.tmx").unwrap().map, hash)
}

fn autotile(rect: CellRect) -> Work {
    let terrains = maps::terrains(&[Rule::consecutive(1, 3, false)]);
    let mut tiles = Field::from(Scene::cave(rect, 1).view());
    let frame = move || {
        terrains.frame(rect, &mut tiles);
        tiles
    };
    work(frame, hash)
}

fn contour(rect: CellRect) -> Work {
    let (map, mut outlines) = (LiveMap::from(maps::cave(rect)), Outlines::new());
    let with_last_chunk = move |(count, map): (usize, LiveMap)| {
        outlines.trace_loops(&map.occupied(Role::Colliding, ChunkPos::new(1, 1)));
        hash((count, outlines.iter().map(|outline| outline.corners).collect::<Vec<_>>()))
    };
    work(move || (map.outline_count(), map), with_last_chunk)
}

/// A map with its colliders.
struct Solid {
    map: Map,
    world: PhysicsWorld,
    colliders: MapColliders,
}

impl Solid {
    fn new(rect: CellRect) -> Solid {
        Solid {
            map: maps::cave(rect),
            world: PhysicsWorld::default(),
            colliders: MapColliders::default(),
        }
    }

    fn sync(mut self) -> Solid {
        self.colliders.sync(&self.map, &mut self.world);
        self
    }

    fn digest(self) -> u64 {
        let line = |(chunk, handle): (ChunkPos, ColliderHandle)| {
            let line = self.world.colliders[handle].shape().as_polyline().unwrap();
            let corners: Vec<_> =
                line.vertices().iter().map(|at| [at.x, at.y].map(f32::to_bits)).collect();
            hash((chunk, handle, corners, line.indices()))
        };
        hash(self.colliders.colliders().map(line).collect::<Vec<_>>())
    }
}

fn colliders(rect: CellRect) -> Work {
    let solid = Solid::new(rect);
    work(move || solid.sync(), Solid::digest)
}

/// Some cells all over a map, one for each 2,000.
fn scattered(rect: CellRect) -> impl Iterator<Item = CellPos> {
    let along = |bits: u64, side: u32| (bits % u64::from(side)) as i32;
    let bits = (0..rect.area() as i32 / 2000).map(|edit| noise(2, CellPos::new(edit, 0)));
    bits.map(move |bits| CellPos::new(along(bits, rect.width()), along(bits >> 32, rect.height())))
}

/// Scattered edits in one commit, and their colliders.
fn commit(solid: Solid, rect: CellRect) -> Work {
    let mut solid = solid.sync();
    let layer = solid.map.layer_id("solid").unwrap();
    let edit = move || {
        for cell in scattered(rect) {
            solid.map.set(layer, cell, Tile::from(u16::from(!solid.map.is_solid(cell)))).unwrap();
        }
        solid.map.commit();
        solid.sync()
    };
    work(edit, Solid::digest)
}

fn commit_among_slopes(rect: CellRect) -> Work {
    commit(
        Solid {
            map: Map::clone(&walkers::cave_with_slopes(rect)),
            ..Solid::new(CellRect::sized(1, 1))
        },
        rect,
    )
}

/// A snapshot, scattered edits, and the way back.
fn snapshot(rect: CellRect) -> Work {
    let mut map = LiveMap::from(maps::cave(rect));
    let layer = map.layer_id("solid").unwrap();
    let rewind = move || {
        let before = map.snapshot();
        scattered(rect).for_each(|cell| _ = map.set(layer, cell, Tile::from(9)).unwrap());
        map.commit();
        map.restore(&before).unwrap();
        map
    };
    work(rewind, hash)
}

fn light(rect: CellRect) -> Work {
    let view = rect.intersection(CellRect::sized(1024, 1024));
    let scene = LightScene::cave(rect, view, view.area() as u32 / 576, 1);
    let map = LiveMap::from(maps::two_layers(&scene.ground, &scene.solid, Layout::default()));
    let (mut lighting, mut pixels) = (Lighting::default(), Vec::new());
    lighting.options.margin = tilewright::light::Margin::Cells(0);
    lighting.sources =
        scene.lamps.iter().map(|lamp| LightSource::new(lamp.cell, lamp.color)).collect();
    map.compute_light(view, &lighting, &mut pixels).unwrap();
    work(
        move || map.compute_light(view, &lighting, &mut pixels).map(|_| (pixels, map)).unwrap(),
        |(pixels, _)| hash(pixels),
    )
}

/// Twelve steps of water and lava that hang in the air of a cave.
fn liquid(rect: CellRect, level: bool) -> Work {
    let scene = LiquidScene::cave(rect, &[WATER, WATER, LAVA], 1);
    let (mut map, mut step) = (LiveMap::from(maps::cave(rect)), LiquidStep::default());
    for (cell, &code) in rect.cells().zip(&scene.codes) {
        map.set_liquid(cell, Liquid::from_code(code).unwrap());
    }
    (step.options.budget, step.options.level) = (10_000_000, level);
    let flow = move || {
        (0..12).for_each(|_| drop(map.step_liquid(&step).unwrap()));
        map
    };
    work(flow, hash)
}

/// LDtk's rules for the corners, the edges and the inside of a cave's rock, with two tiles each.
fn rules(rect: CellRect) -> Work {
    let open_sides: [&[[i8; 2]]; 4] = [&[[0, -1], [-1, 0]], &[[0, -1]], &[[-1, 0]], &[]];
    let rule = |(open, uid): (&[[i8; 2]], u16)| {
        let choices = [uid, uid + 8].map(|id| vec![Art::new(Tile::from(id))]);
        let mut rule = rules::Rule::new(uid.into(), choices.into());
        rule.pattern = open.iter().map(|&[dx, dy]| Term::forbid(dx, dy, Test::AnyValue)).collect();
        rule.pattern.push(Term::demand(0, 0, Test::Value(1)));
        rule.flips = Flips::HORIZONTAL | Flips::VERTICAL;
        rule
    };
    let set = RuleSet::new(open_sides.into_iter().zip(1..).map(rule).collect(), []).unwrap();
    let level = RuleLevel { seed: 1, cells: rect, enabled: vec![true; open_sides.len()] };
    let values: Vec<_> = rect.cells().map(|cell| u32::from(is_rock(1, cell))).collect();
    work(
        move || set.run(&level, rect, GridView::new(rect, &values).unwrap(), []),
        |laid| hash(Vec::from_iter(laid.iter().map(|laid| (laid.origin, laid.tile)))),
    )
}

/// Twelve steps of a cave whose rock has all turned to sand.
fn sand(rect: CellRect) -> Work {
    let mut map = worlds::blank(Extent::Bounded(rect), Layout::default());
    let (layer, sand) = (worlds::solid(&map), map.terrains().id("t0").unwrap());
    map.paint(layer, &rect.cells().filter(|&cell| is_rock(1, cell)).collect(), sand).unwrap();
    map.set_falling(layer, sand, Some(Fall::Sliding)).unwrap();
    map.commit();
    let fall = move || {
        for _ in 0..12 {
            map.step_liquid(&LiquidStep::default()).unwrap();
            map.commit();
        }
        map
    };
    work(fall, hash)
}

/// The second frame of two layers, on a screen with a pixel for each cell of `screen`.
fn draw(screen: CellRect, orientation: Orientation, zoom: f64) -> Work {
    let (size, tile) = (PixelSize::new(screen.width(), screen.height()), PixelSize::new(16, 16));
    let rect = CellRect::sized(size.width as u16 / 16 + 1, size.height as u16 / 8 + 1);
    let layout = Layout::new(orientation, tile).unwrap();
    let map = maps::two_layers(&Scene::backdrop(rect, 1), &Scene::cave(rect, 1), layout);
    let (textures, view) =
        (maps::textures(&map), View::new(size, Vec2::ZERO, 16.0 * zoom).unwrap());
    let (mut drawer, mut list) = (MapDrawer::new(), DrawList::new());
    let mut frame = move |mut backend: CpuBackend| {
        list.clear();
        drawer.draw(&map, &textures, &view, &mut list).unwrap();
        backend.render(&list.frame(&textures, size, Rgba::WHITE)).unwrap();
        backend
    };
    let backend = frame(CpuBackend::new());
    let as_png = |(backend, _): (CpuBackend, _)| {
        let (picture, mut file) = (backend.into_picture(), Vec::new());
        picture.write_png(&mut file).unwrap();
        assert!(Picture::decode(&file).unwrap() == picture);
        hash(file)
    };
    work(move || (frame(backend), frame), as_png)
}

/// A walker for each 16 cells, some of whom overlap, and one wall along them all.
fn walkers_by_a_wall(rect: CellRect) -> Work {
    let size = Vec2::new(rect.width().into(), rect.height().into());
    let share = |id, axis| noise(axis, CellPos::new(id, 0)) as f64 / u64::MAX as f64;
    let walker = |id| {
        Bounds::from_min_size(
            Vec2::new(share(id, 1) * size.x, share(id, 2) * size.y),
            Vec2::new(0.5, 0.5),
        )
    };
    let wall = Bounds::from_min_size(Vec2::new(0.0, -2.0), Vec2::new(size.x, 1.0));
    sort_by_depth((0..(rect.area() / 16) as i32).map(walker).chain([wall]))
}

/// A building for each 16 cells.
fn buildings(rect: CellRect) -> Work {
    sort_by_depth(grids::town((rect.area() / 16).min(u16::MAX.into()) as u16, 1).into_iter())
}

fn sort_by_depth(grounds: impl Iterator<Item = Bounds>) -> Work {
    let mut items: Vec<_> =
        grounds.enumerate().map(|(id, ground)| DepthItem { id, ground }).collect();
    let sort = move || {
        depth_sort(&mut items);
        items
    };
    work(sort, |items| hash(items.iter().map(|item| item.id).collect::<Vec<_>>()))
}

fn lua_get_cell(rect: CellRect) -> Work {
    const SCRIPT: &str = "local map, sum = ..., 0
        for y = 0, map.height - 1 do for x = 0, map.width - 1 do sum = sum + map:GetCell('solid', x, y) end end
        return sum";
    let lua = Lua::new();
    let map = lua.create_userdata(LuaMap::new(maps::cave(rect))).unwrap();
    let script = lua.load(SCRIPT).into_function().unwrap();
    work(move || (script.call::<u64>(map).unwrap(), lua), |(sum, _)| sum)
}
