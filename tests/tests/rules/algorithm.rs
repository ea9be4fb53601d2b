//! The tuned path against the plain one.

use proptest::prelude::*;
use std::num::NonZeroU32;
use tilewright::autotile::rules::{
    Art, Checker, Noise, Period, Rule, RuleError, RuleLevel, RuleSet, Shift, Term, Test,
};
use tilewright::grid::GridView;
use tilewright::prelude::*;
use tilewright_oracles::{scenes::noise, seeded};
use tilewright_tests::{rules::RuleScene, worlds::rect};

fn term() -> impl Strategy<Value = Term> {
    let test =
        prop_oneof![Just(Test::AnyValue), (1..4u32).prop_map(Test::Value), Just(Test::Group(7))];
    let way = || prop_oneof![3 => -1..=1i8, 1 => -4..=4i8];
    (way(), way(), test, any::<bool>()).prop_map(|(dx, dy, test, answer)| Term {
        dx,
        dy,
        test,
        answer,
    })
}

fn rule() -> impl Strategy<Value = Rule> {
    let art = (1..9u16, [-20..20i16, -20..20], any::<bool>())
        .prop_map(|(id, offset, is_opaque)| Art { tile: id.into(), offset, is_opaque });
    let some_period = (1..4u32, -2..3)
        .prop_map(|(every, from)| Period { every: NonZeroU32::new(every).unwrap(), from });
    let period = prop_oneof![2 => Just(Period::ALL), 1 => some_period];
    let some_shift =
        (-3..3i16, -3..1i16, 0..3i16).prop_map(|(fixed, least, most)| Shift { fixed, least, most });
    let shift = prop_oneof![2 => Just(Shift::default()), 1 => some_shift];
    let checker =
        prop::sample::select(&[Checker::None, Checker::Horizontal, Checker::Vertical][..]);
    let share = || prop_oneof![2 => Just(1.0), 1 => 0.0..1.0];
    let patches = (any::<i32>(), 0.05..0.9, 1..4u32).prop_map(|(seed, scale, octaves)| Noise {
        seed,
        scale,
        octaves,
    });
    let gates = ([period.clone(), period], checker, share(), prop::option::weighted(0.2, patches));
    let tiles = (
        prop::collection::vec(prop::collection::vec(art, 1..3), 1..4),
        [shift.clone(), shift],
        share(),
    );
    let pattern = (prop::collection::vec(term(), 0..4), prop::option::of(0..4u32));
    (any::<i32>(), pattern, gates, tiles, any::<[bool; 5]>()).prop_map(
        |(uid, pattern, gates, tiles, switches)| {
            let mut rule = Rule::new(uid, tiles.0);
            let flip = |is_on, flip| if is_on { flip } else { Flips::NONE };
            (rule.pattern, rule.out_of_bounds) = pattern;
            (rule.periods, rule.checker, rule.chance, rule.noise) = gates;
            (rule.shifts, rule.opacity) = (tiles.1, tiles.2);
            rule.flips = flip(switches[0], Flips::HORIZONTAL) | flip(switches[1], Flips::VERTICAL);
            [_, _, rule.stops_at_first_flip, rule.rolls_for_each_flip, rule.break_on_match] =
                switches;
            rule
        },
    )
}

fn scene() -> impl Strategy<Value = RuleScene> {
    let rules = prop::collection::vec((rule(), prop::bool::weighted(0.9)), 1..6);
    (rules, any::<i32>(), 1..130u16, 1..25u16, prop_oneof![Just(4u64), Just(200)]).prop_map(
        |(rules, seed, width, height, rarity)| {
            let ((rules, enabled), cells) =
                (rules.into_iter().unzip(), CellRect::sized(width, height));
            let value = |cell| {
                Some(noise(seed as u64, cell) % rarity).filter(|&value| value < 4).unwrap_or(0)
                    as u32
            };
            let set = RuleSet::new(rules, [(2, 7), (3, 7)]).unwrap().into();
            RuleScene {
                set,
                level: RuleLevel { seed, cells, enabled },
                values: cells.cells().map(value).collect(),
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_tuned_path_lays_what_the_plain_one_does(scene in scene(), x in -3..120, y in -3..20, side in 1..70u32) {
        let mut plain = scene.plain();
        prop_assert_eq!(&scene.tuned(scene.level.cells), &plain);

        // A part needs no more values than its inputs.
        let part = rect(x, y, side, side).intersection(scene.level.cells);
        let inputs = scene.set.inputs(&scene.level, part);
        let values: Vec<_> = inputs.cells().map(|cell| scene.values[scene.level.cells.index_of(cell).unwrap()]).collect();
        plain.retain(|tile| part.contains(tile.origin));
        prop_assert_eq!(scene.set.run(&scene.level, part, GridView::new(inputs, &values).unwrap(), []), plain);
    }

    #[test]
    fn a_value_changes_nothing_outside_its_influence(scene in scene(), place: prop::sample::Index, value in 0..4u32) {
        let (mut edited, place) = (scene.clone(), place.index(scene.values.len()));
        edited.values[place] = value;
        let cell = scene.level.cells.cells().nth(place).unwrap();
        let reached = scene.set.influence(&scene.level, CellRect::of_cell(cell));
        let [before, after] = [scene, edited].map(|scene| {
            Vec::from_iter(scene.plain().into_iter().filter(|tile| !reached.contains(tile.origin)))
        });
        prop_assert_eq!(before, after);
    }
}

#[test]
fn a_rule_that_cannot_run_is_refused() {
    let fault = |change: fn(&mut Rule)| {
        let mut rule = Rule::new(1, vec![vec![Art::new(1.into())]]);
        change(&mut rule);
        RuleSet::new(vec![rule], []).err()
    };
    assert_eq!(fault(|_| ()), None);
    assert_eq!(fault(|rule| rule.choices.clear()), Some(RuleError::NoTiles));
    assert_eq!(
        fault(|rule| rule.pattern.push(Term::demand(5, 0, Test::AnyValue))),
        Some(RuleError::Pattern)
    );
    assert_eq!(fault(|rule| rule.chance = f64::NAN), Some(RuleError::Share));
    assert_eq!(fault(|rule| rule.shifts[1].least = 1), Some(RuleError::Shift));
}
