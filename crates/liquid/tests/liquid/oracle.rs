//! The chunked step against the plain one.

use crate::{Tank, at};
use proptest::prelude::*;
use tilewright_grid::{CellPos, CellRect, Mask, Side, StateHasher};
use tilewright_liquid::{Liquid, LiquidKind};
use tilewright_oracles::liquid::{HONEY, LAVA, LiquidScene, PlainLiquid, WATER};
use tilewright_oracles::{scenes::noise, seeded};

fn scene() -> impl Strategy<Value = LiquidScene> {
    let kinds = prop::sample::subsequence(vec![WATER, LAVA, HONEY], 1..=3);
    (-40..0, -40..0, 1..75u32, 1..75u32, kinds, any::<u32>()).prop_map(
        |(x, y, w, h, kinds, seed)| {
            LiquidScene::cave(CellRect::new(at(x, y), w, h).unwrap(), &kinds, seed.into())
        },
    )
}

fn totals(tank: &Tank) -> [u64; 3] {
    [LiquidKind::Water, LiquidKind::Lava, LiquidKind::Honey].map(|kind| tank.grid.total(kind))
}

/// Makes the same random edit to both.
fn edit(tank: &mut Tank, plain: &mut PlainLiquid, random: u64) {
    let cell = tank.rect.cells().nth((random >> 32) as usize % tank.rect.area() as usize).unwrap();
    let liquid =
        Liquid::new(LiquidKind::ALL[(random >> 8) as usize % 3], (random >> 16) as u8 & 0xC3);
    match random % 8 {
        0..4 => {
            tank.set_solid(cell, random % 8 < 2);
            plain.set_solid(cell, random % 8 < 2);
        }
        4..7 => {
            tank.grid.set(cell, liquid);
            plain.set(cell, liquid.code());
        }
        _ => {
            let block = CellRect::new(cell, 20, 3).unwrap().intersection(tank.rect);
            block.chunks().for_each(|chunk| tank.grid.fill(chunk, &block.mask_in(chunk), liquid));
            block.cells().for_each(|cell| plain.set(cell, liquid.code()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_step_equals_the_plain_rule_and_keeps_the_totals(
        scene in scene(),
        budget in prop_oneof![1..20u32, 20..600u32, Just(10_000_000)],
        level: bool,
        edits in 0..3,
        seed: u64,
    ) {
        let (mut tank, mut plain) = (Tank::of(&scene), PlainLiquid::new(&scene));
        (tank.options.budget, tank.options.level) = (budget, level);
        for step in 0..50 {
            (0..edits).for_each(|i| edit(&mut tank, &mut plain, noise(seed, at(i, step))));
            let [water, lava, honey] = totals(&tank);
            let (report, expected) = (tank.step(), plain.step(budget, level));

            prop_assert!(tank.cells().into_iter().map(Liquid::code).eq(plain.codes()), "step {step}");
            prop_assert_eq!((report.served, report.active), (expected.served, expected.active));
            prop_assert_eq!(&report.hardened, &expected.hardened);
            prop_assert_eq!(report.lost, expected.lost.iter().sum::<u64>());

            let lava = lava - expected.hardened_amount;
            let [lost_water, lost_lava, lost_honey] = expected.lost;
            prop_assert_eq!(totals(&tank), [water - lost_water, lava - lost_lava, honey - lost_honey]);

            let holds = |cell: CellPos, kind| tank.grid.get(cell).kind() == Some(kind);
            let mut lava = tank.rect.cells().filter(|&cell| holds(cell, LiquidKind::Lava));
            prop_assert!(!lava.any(|cell| Side::ALL.iter().any(|&s| holds(cell.neighbor(s), LiquidKind::Water))));

            for cell in report.hardened {
                tank.set_solid(cell, true);
                plain.set_solid(cell, true);
            }
        }
    }

    #[test]
    fn liquid_that_sleeps_has_nowhere_to_go(scene in scene(), budget in 100..3000u32, level: bool) {
        let mut tank = Tank::of(&scene);
        (tank.options.budget, tank.options.level) = (budget, level);
        tank.settle();
        let rested = tank.cells();
        tank.rect.cells().for_each(|cell| tank.grid.wake_around(cell));
        tank.settle();
        prop_assert!(tank.cells() == rested);
    }
}

#[test]
fn whole_chunks_of_liquid_flow_as_the_plain_rule_says() {
    let rect = CellRect::new(at(-64, -64), 128, 128).unwrap();
    let mut scene = LiquidScene::cave(rect, &[], 0);
    scene.solid.tiles.fill(0.into());
    let (mut tank, mut plain) = (Tank::of(&scene), PlainLiquid::new(&scene));
    for (chunk, &kind) in rect.chunks().skip(1).zip(LiquidKind::ALL.iter().chain(LiquidKind::ALL)) {
        tank.grid.fill(chunk, &Mask::FULL, Liquid::full(kind));
        CellRect::of_chunk(chunk)
            .cells()
            .for_each(|cell| plain.set(cell, Liquid::full(kind).code()));
    }
    for _ in 0..100 {
        assert_eq!(
            tank.step().hardened,
            plain.step(tank.options.budget, tank.options.level).hardened
        );
    }
    assert!(tank.cells().into_iter().map(Liquid::code).eq(plain.codes()));
}

#[test]
fn results_match_the_checked_in_hashes() {
    let rect = CellRect::new(at(-70, -50), 150, 100).unwrap();
    let scene = LiquidScene::cave(rect, &[WATER, LAVA, HONEY], 7);
    let hashes = [(20_000, false), (300, false), (20_000, true)].map(|(budget, level)| {
        let mut tank = Tank::of(&scene);
        (tank.options.budget, tank.options.level) = (budget, level);
        (0..60).for_each(|_| drop(tank.step()));
        StateHasher::of(&tank.grid)
    });
    assert_eq!(hashes, [0x000936612E06268E, 0x64E0991190FFE361, 0x373A656B632A860E]);
}
