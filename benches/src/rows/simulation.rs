use crate::{Contest, job, job_on};
use tilewright::grid::Mask;
use tilewright::liquid::{Grains, Sand};
use tilewright::prelude::*;
use tilewright_oracles::light::{LightScene, PlainLight, Settings};
use tilewright_oracles::liquid::{Grain, LiquidScene, PlainLiquid, PlainSand, WATER};
use tilewright_oracles::scenes::Scene;
use tilewright_tests::{maps, worlds};

const NO_BUDGET: u32 = 10_000_000;

pub(super) fn light(scene: LightScene) -> Contest {
    let map = LiveMap::from(maps::two_layers(&scene.ground, &scene.solid, Layout::default()));
    let (mut lighting, view) = (Lighting::default(), scene.view);
    lighting.options.margin = tilewright::light::Margin::Cells(0);
    lighting.sources =
        scene.lamps.iter().map(|lamp| LightSource::new(lamp.cell, lamp.color)).collect();
    let (mut plain, mut ours, mut theirs) = (PlainLight::default(), Vec::new(), Vec::new());
    map.compute_light(view, &lighting, &mut ours).unwrap();
    plain.compute(&scene, &Settings::default(), &mut theirs);
    assert!(ours == theirs);
    Contest {
        ours: job(move || map.compute_light(view, &lighting, &mut ours).unwrap()),
        peer: job(move || plain.compute(&scene, &Settings::default(), &mut theirs)),
    }
}

pub(super) fn dam_break() -> Contest {
    liquid(LiquidScene::dam_break(), LiquidScene::DAM_BREAK_STEPS, LiquidStep::default())
}

/// Every cell is part full, so all of them move.
pub(super) fn all_wet() -> Contest {
    let solid = Scene::from_fn(CellRect::sized(1024, 512), |_| 0);
    let mut step = LiquidStep::default();
    (step.options.budget, step.options.level) = (NO_BUDGET, false);
    liquid(LiquidScene { codes: vec![WATER + 100; solid.tiles.len()], solid }, 10, step)
}

fn liquid(scene: LiquidScene, steps: u32, step: LiquidStep) -> Contest {
    let rect = scene.solid.rect;
    let plain = PlainLiquid::new(&scene);
    let mut map = LiveMap::from(maps::two_layers(
        &Scene::from_fn(rect, |_| 0),
        &scene.solid,
        Layout::default(),
    ));
    rect.cells()
        .zip(&scene.codes)
        .for_each(|(cell, &code)| map.set_liquid(cell, Liquid::from_code(code).unwrap()));
    let (budget, level) = (step.options.budget, step.options.level);
    let run_ours =
        move |map: &mut LiveMap| (0..steps).for_each(|_| drop(map.step_liquid(&step).unwrap()));
    let run_plain =
        move |plain: &mut PlainLiquid| (0..steps).for_each(|_| drop(plain.step(budget, level)));

    let (mut ours, mut theirs) = (map.clone(), plain.clone());
    run_ours(&mut ours);
    run_plain(&mut theirs);
    assert!(rect.cells().map(|cell| ours.liquid().get(cell).code()).eq(theirs.codes()));
    Contest {
        ours: job_on(move || map.clone(), run_ours),
        peer: job_on(move || plain.clone(), run_plain),
    }
}

/// Both sides move grains on their own arrays, and choose no tiles for them.
pub(super) fn sand() -> Contest {
    let plain = PlainSand::rain();
    let rect = plain.rect;
    let cells_of = move |plain: &PlainSand, grain| -> Vec<Mask> {
        let holds =
            |cell| rect.index_of(cell).map_or(Grain::Wall, |index| plain.cells[index]) == grain;
        rect.chunks().map(|chunk| Mask::from_fn(|cell| holds(chunk.cell(cell)))).collect()
    };
    let (grains, walls) = (cells_of(&plain, Grain::Sand), cells_of(&plain, Grain::Wall));
    let chunks =
        CellRect::sized(rect.width().div_ceil(32) as u16, rect.height().div_ceil(32) as u16);
    let place_of = move |chunk: ChunkPos| chunks.index_of(CellPos::new(chunk.x, chunk.y));
    let run_ours = move |grains: &mut Vec<Mask>| {
        let mut sand = Sand::new();
        rect.chunks().for_each(|chunk| sand.wake(chunk, &Mask::FULL));
        for step in 1..=PlainSand::RAIN_STEPS {
            let in_chunk = |chunk| match place_of(chunk) {
                Some(place) => {
                    Grains { falling: grains[place], sliding: grains[place], blocked: walls[place] }
                }
                None => Grains { blocked: Mask::FULL, ..Grains::default() },
            };
            for moves in sand.step(step, in_chunk) {
                let cells = &mut grains[place_of(moves.chunk).unwrap()];
                *cells = *cells & !moves.left() | moves.arrived;
            }
        }
    };
    let run_plain =
        |plain: &mut PlainSand| (1..=PlainSand::RAIN_STEPS).for_each(|step| _ = plain.step(step));

    let (mut ours, mut theirs) = (grains.clone(), plain.clone());
    run_ours(&mut ours);
    run_plain(&mut theirs);
    assert!(ours == cells_of(&theirs, Grain::Sand));
    Contest {
        ours: job_on(move || grains.clone(), run_ours),
        peer: job_on(move || plain.clone(), run_plain),
    }
}

/// The same grains as a terrain of a live map, whose tiles are chosen and committed at each step.
pub(super) fn sand_in_a_map() -> Contest {
    let plain = PlainSand::rain();
    let mut map = worlds::blank(Extent::Bounded(plain.rect), Layout::default());
    let (layer, sand) = (worlds::solid(&map), map.terrains().id("t0").unwrap());
    let cells_of = |grain| {
        plain
            .rect
            .cells()
            .zip(&plain.cells)
            .filter(|(_, held)| **held == grain)
            .map(|(cell, _)| cell)
            .collect()
    };
    map.paint(layer, &cells_of(Grain::Wall), worlds::BRICK).unwrap();
    map.paint(layer, &cells_of(Grain::Sand), sand).unwrap();
    map.set_falling(layer, sand, Some(Fall::Sliding)).unwrap();
    map.commit();
    let run_ours = |map: &mut LiveMap| {
        for _ in 0..PlainSand::RAIN_STEPS {
            map.step_liquid(&LiquidStep::default()).unwrap();
            map.commit();
        }
    };
    let run_plain =
        |plain: &mut PlainSand| (1..=PlainSand::RAIN_STEPS).for_each(|step| _ = plain.step(step));

    let (mut ours, mut theirs) = (map.clone(), plain.clone());
    run_ours(&mut ours);
    run_plain(&mut theirs);
    let is_sand = plain.rect.cells().map(|cell| ours.terrain(layer, cell) == Some(sand));
    assert!(is_sand.eq(theirs.cells.iter().map(|&grain| grain == Grain::Sand)));
    Contest {
        ours: job_on(move || map.clone(), run_ours),
        peer: job_on(move || plain.clone(), run_plain),
    }
}
