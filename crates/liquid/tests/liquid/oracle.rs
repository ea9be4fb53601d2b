//! The chunked step against the plain one.

use crate::{Tank, at};
use proptest::prelude::*;
use tilewright_grid::{CellRect, Mask, StateHasher};
use tilewright_liquid::{Liquid, LiquidKind, LiquidProperties, Reaction, Substance};
use tilewright_oracles::liquid::{
    HONEY, LAVA, LiquidScene, PlainKind, PlainLiquid, PlainReaction, SOLID, WATER,
};
use tilewright_oracles::{scenes::noise, seeded};

/// In the order of their numbers, and of the alphabet too but for the first three.
const NAMES: [&str; 6] = ["water", "lava", "honey", "x1", "x2", "x3"];
const KINDS: [u16; 6] = [WATER, LAVA, HONEY, 0x400, 0x500, 0x600];

fn scene() -> impl Strategy<Value = LiquidScene> {
    let kinds = prop::sample::subsequence(KINDS.to_vec(), 1..=4);
    (-40..0, -40..0, 1..75u32, 1..75u32, kinds, any::<u32>()).prop_map(
        |(x, y, w, h, kinds, seed)| {
            LiquidScene::cave(CellRect::new(at(x, y), w, h).unwrap(), &kinds, seed.into())
        },
    )
}

/// Water, which may have pressure, the other two built-in kinds, and three more.
fn kinds() -> impl Strategy<Value = Vec<PlainKind>> {
    let density = prop::sample::select(&[0.5, 0.8, 1.0, 2.0][..]);
    let own = (density, 1..4u64, any::<bool>(), prop_oneof![Just(0), 0..9u16]).prop_map(
        |(density, interval, pressure, evaporation)| PlainKind {
            density,
            interval,
            pressure,
            evaporation,
        },
    );
    (any::<bool>(), prop::collection::vec(own, 3)).prop_map(|(pressure, own)| {
        let mut all = [&PlainKind::BUILT_IN[..], &own].concat();
        all[0].pressure = pressure;
        all
    })
}

/// None of them brings back what another has used up.
const REACTIONS: [PlainReaction; 4] = [
    PlainReaction { sides: [0x400, WATER], losses: [40, 25], makes: Some(0x500) },
    PlainReaction { sides: [SOLID, 0x500], losses: [255, 100], makes: None },
    PlainReaction { sides: [HONEY, 0x400], losses: [0, 255], makes: Some(0x600) },
    PlainReaction { sides: [LAVA, SOLID], losses: [60, 1], makes: Some(0x600) },
];

fn kind(code: u16) -> LiquidKind {
    Liquid::from_code(code + 1).and_then(Liquid::kind).unwrap()
}

fn both(
    scene: &LiquidScene,
    kinds: Vec<PlainKind>,
    reactions: Vec<PlainReaction>,
) -> (Tank, PlainLiquid) {
    let (mut tank, mut plain) = (Tank::of(scene), PlainLiquid::new(scene));
    for (name, own) in NAMES.into_iter().zip(&kinds) {
        let mut properties = LiquidProperties::default();
        (properties.density, properties.interval) = (own.density, own.interval as u32);
        (properties.pressure, properties.evaporation) = (own.pressure, own.evaporation as u8);
        tank.grid.liquids_mut().define(name, properties).unwrap();
    }
    for own in &reactions {
        let [a, b] = own
            .sides
            .map(|side| if side == SOLID { Substance::Solid(0) } else { kind(side).into() });
        let mut reaction = Reaction::new(a, b);
        [reaction.a_loses, reaction.b_loses] = own.losses.map(|loss| loss as u8);
        reaction.makes = own.makes.map(|made| kind(made).into());
        tank.grid.liquids_mut().define_reaction(reaction).unwrap();
    }
    plain.kinds = kinds;
    plain.reactions.extend(reactions);
    (tank, plain)
}

fn totals(tank: &Tank) -> [u64; 6] {
    KINDS.map(|code| tank.grid.total(kind(code)))
}

/// Makes the same random edit to both.
fn edit(tank: &mut Tank, plain: &mut PlainLiquid, random: u64) {
    let cell = tank.rect.cells().nth((random >> 32) as usize % tank.rect.area() as usize).unwrap();
    let liquid = Liquid::new(kind(KINDS[(random >> 8) as usize % 6]), (random >> 16) as u8 & 0xC3);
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
        kinds in kinds(),
        reactions in prop_oneof![Just(Vec::new()), prop::sample::subsequence(REACTIONS.to_vec(), 0..=4)],
        seed: u64,
    ) {
        let (mut tank, mut plain) = both(&scene, kinds, reactions);
        (tank.options.budget, tank.options.level) = (budget, level);
        for step in 0..50 {
            (0..edits).for_each(|i| edit(&mut tank, &mut plain, noise(seed, at(i, step))));
            let mut books = totals(&tank);
            let (report, expected) = (tank.step(), plain.step(budget, level));

            prop_assert!(tank.cells().into_iter().map(Liquid::code).eq(plain.codes()), "step {step}");
            prop_assert_eq!((report.served, report.active), (expected.served, expected.active));
            prop_assert_eq!(&report.hardened, &expected.hardened);
            prop_assert_eq!(report.lost, expected.lost);
            prop_assert!(report.reactions.iter().map(|it| it.cells).eq(expected.reactions));

            for balance in report.balances {
                let total = &mut books[usize::from(balance.kind.number()) - 1];
                *total = *total + balance.made - balance.used - balance.lost - balance.evaporated;
            }
            prop_assert_eq!(totals(&tank), books);

            let eaten = report.reactions.iter().flat_map(|it| {
                let sides = [it.reaction.a, it.reaction.b].into_iter().zip(it.cells);
                sides.filter(|(side, _)| *side == Substance::Solid(0)).map(|(_, cell)| (cell, false))
            });
            for (cell, is_solid) in eaten.chain(report.hardened.iter().map(|&cell| (cell, true))) {
                tank.set_solid(cell, is_solid);
                plain.set_solid(cell, is_solid);
            }
        }
    }

    #[test]
    fn liquid_that_sleeps_has_nowhere_to_go(scene in scene(), budget in 100..3000u32, level: bool, kinds in kinds()) {
        let (mut tank, _) = both(&scene, kinds, Vec::new());
        (tank.options.budget, tank.options.level) = (budget, level);
        tank.settle();
        let rested = tank.cells();
        tank.rect.cells().for_each(|cell| tank.grid.wake_around(cell));
        tank.settle();
        prop_assert!(tank.cells() == rested);

        let density = |cell| tank.grid.get(cell).kind().map(|kind| tank.grid.liquids().properties(kind).density);
        prop_assert!(tank.rect.cells().all(|cell| density(cell.offset(0, 1)).is_none() || density(cell) <= density(cell.offset(0, 1))));
    }
}

#[test]
fn whole_chunks_of_liquid_flow_as_the_plain_rule_says() {
    let rect = CellRect::new(at(-64, -64), 128, 128).unwrap();
    let mut scene = LiquidScene::cave(rect, &[], 0);
    scene.solid.tiles.fill(0.into());
    let (mut tank, mut plain) = (Tank::of(&scene), PlainLiquid::new(&scene));
    for (chunk, &kind) in rect.chunks().skip(1).zip([LiquidKind::BUILT_IN; 2].as_flattened()) {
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
    let hashes = |kinds: &[u16]| {
        [(20_000, false), (300, false), (20_000, true)].map(|(budget, level)| {
            let mut tank = Tank::of(&LiquidScene::cave(rect, kinds, 7));
            (tank.options.budget, tank.options.level) = (budget, level);
            (0..60).for_each(|_| drop(tank.step()));
            StateHasher::of(&tank.grid)
        })
    };
    assert_eq!(hashes(&[WATER]), [0x9685CFAD039D9FC1, 0x116FD8BBF67DFBD6, 0x53100519BFF103B0]);
    assert_eq!(hashes(&[LAVA]), [0x4A96A1B330017ECE, 0xC28FC164A7087CA1, 0x519EE79FAD0C7661]);
    assert_eq!(hashes(&[HONEY]), [0x95E21D0E0375B1C9, 0x3E6C7505FC2A8F02, 0x6285E2441B04E185]);
    assert_eq!(
        hashes(&[WATER, LAVA, HONEY]),
        [0x3BF7158BC146B0FB, 0xA98BF4D528D2FE11, 0x4C935479E7E28138]
    );
}
