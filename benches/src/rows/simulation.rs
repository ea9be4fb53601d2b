use crate::{Contest, job, job_on};
use tilewright::prelude::*;
use tilewright_oracles::light::{LightScene, PlainLight, Settings};
use tilewright_oracles::liquid::{LiquidScene, PlainLiquid, WATER};
use tilewright_oracles::scenes::Scene;
use tilewright_tests::maps;

const NO_BUDGET: u32 = 10_000_000;

pub(super) fn light(scene: LightScene) -> Contest {
    let mut map = LiveMap::from(maps::two_layers(&scene.ground, &scene.solid, Layout::default()));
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
    liquid(LiquidScene::dam_break(), LiquidScene::DAM_BREAK_STEPS)
}

/// Every cell is part full, so all of them move.
pub(super) fn all_wet() -> Contest {
    let solid = Scene::from_fn(CellRect::sized(1024, 512), |_| 0);
    liquid(LiquidScene { codes: vec![WATER + 100; solid.tiles.len()], solid }, 10)
}

fn liquid(scene: LiquidScene, steps: u32) -> Contest {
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
    let mut step = LiquidStep::default();
    (step.options.budget, step.options.level) = (NO_BUDGET, false);
    let run_ours =
        move |map: &mut LiveMap| (0..steps).for_each(|_| drop(map.step_liquid(&step).unwrap()));
    let run_plain =
        move |plain: &mut PlainLiquid| (0..steps).for_each(|_| drop(plain.step(NO_BUDGET, false)));

    let (mut ours, mut theirs) = (map.clone(), plain.clone());
    run_ours(&mut ours);
    run_plain(&mut theirs);
    assert!(rect.cells().map(|cell| ours.liquid().get(cell).code()).eq(theirs.codes()));
    Contest {
        ours: job_on(move || map.clone(), run_ours),
        peer: job_on(move || plain.clone(), run_plain),
    }
}
