//! A game's own kinds: layers, dams and pressure.

use crate::{Tank, at, water};
use tilewright_grid::{CellRect, Mask};
use tilewright_liquid::{
    Liquid, LiquidError, LiquidKind, LiquidProperties, Liquids, Reaction, StepOptions,
};

fn define(tank: &mut Tank, name: &str, change: impl FnOnce(&mut LiquidProperties)) -> LiquidKind {
    let mut properties = LiquidProperties::default();
    change(&mut properties);
    tank.grid.liquids_mut().define(name, properties).unwrap()
}

fn pressed(rows: &[&str]) -> Tank {
    let mut tank = Tank::drawn(rows);
    define(&mut tank, "water", |it| it.pressure = true);
    tank
}

#[test]
fn kinds_that_stand_side_by_side_come_to_lie_in_flat_layers() {
    let mut tank = Tank::empty(CellRect::sized(60, 8));
    let oil = define(&mut tank, "oil", |it| it.density = 0.8);
    let kinds = [oil, LiquidKind::Water, LiquidKind::Honey];
    tank.rect
        .cells()
        .skip(120)
        .for_each(|cell| tank.grid.set(cell, Liquid::full(kinds[cell.x as usize / 20])));
    tank.settle();
    let expected =
        |y: i32| if y < 2 { Liquid::NONE } else { Liquid::full(kinds[y as usize / 2 - 1]) };
    assert_eq!(tank.cells(), Vec::from_iter(tank.rect.cells().map(|cell| expected(cell.y))));
}

#[test]
fn a_film_dams_nothing() {
    let film = Liquid::new(LiquidKind::Honey, 1);
    let mut beside = Tank::drawn(&["W......"]);
    (1..3).for_each(|x| beside.grid.set(at(x, 0), film));
    beside.settle();
    assert_eq!(beside.cells(), [[water(51); 5].as_slice(), &[film; 2]].concat());

    let mut below = Tank::drawn(&["W###", "...."]);
    below.grid.set(at(0, 1), film);
    below.settle();
    assert_eq!(below.cells()[4..], [water(85), water(85), water(85), film]);
}

#[test]
fn pressure_brings_both_arms_of_a_tube_to_one_level() {
    let rows = ["W#.", "W#.", "W#.", "W#.", "W#.", "W.."];
    let (mut plain, mut tank) = (Tank::drawn(&rows), pressed(&rows));
    plain.settle();
    tank.settle();
    assert_eq!(plain.grid.get(at(2, 4)), Liquid::NONE);
    assert_eq!(tank.amounts()[6..], [0, 0, 0, 128, 0, 127, 255, 0, 255, 255, 255, 255]);
}

#[test]
fn pressure_passes_a_film_in_the_tube_and_lifts_the_oil_in_its_arm() {
    let mut tank = pressed(&["W#.", "W#.", "W#.", "W#.", "W#.", "W#.", "W.W"]);
    let oil = Liquid::full(define(&mut tank, "oil", |it| it.density = 0.8));
    tank.grid.set(at(1, 6), Liquid::new(LiquidKind::Honey, 1));
    tank.grid.set(at(2, 5), oil);
    tank.settle();
    assert_eq!(
        [at(0, 2), at(0, 3), at(2, 3), at(2, 2)].map(|cell| tank.grid.get(cell)),
        [Liquid::NONE, water(255), water(255), oil]
    );
}

#[test]
fn a_leak_in_a_large_lake_stirs_only_its_surface_and_a_lake_at_rest_costs_nothing() {
    let (lake, mut tank) = (CellRect::sized(1024, 512), Tank::empty(CellRect::sized(1026, 512)));
    define(&mut tank, "water", |it| it.pressure = true);
    lake.chunks().for_each(|chunk| tank.grid.fill(chunk, &Mask::FULL, water(255)));
    lake.rows().for_each(|y| tank.set_solid(at(1024, y), true));
    tank.options.budget = 1_000_000;
    tank.settle();
    tank.grid.step(|_| panic!("it rests"), &StepOptions::default()).unwrap();

    tank.set_solid(at(1024, 511), false);
    let served: Vec<_> = (0..200).map(|_| tank.step().served).collect();
    assert!(served.iter().all(|&cells| cells < 5000), "{served:?}");
    assert_eq!(tank.grid.get(at(1025, 480)), water(255));
    tank.settle();
    assert_eq!(tank.grid.get(at(1025, 1)), water(255));
    assert!(tank.grid.get(at(1025, 0)).amount().abs_diff(tank.grid.get(at(0, 0)).amount()) <= 1);
}

#[test]
fn new_rules_wake_what_has_come_to_rest() {
    let mut tank = Tank::drawn(&["W#.", "W#.", "WWW"]);
    tank.settle();
    define(&mut tank, "water", |it| it.pressure = true);
    tank.settle();
    assert_eq!(tank.amounts()[..6], [0, 0, 0, 255, 0, 255]);
}

#[test]
fn text_names_its_own_kinds_and_loads_under_any_numbers() {
    let mut tank = Tank::drawn(&["W.."]);
    let [oil, _, acid] = ["oil", "tar", "acid"].map(|name| define(&mut tank, name, |_| ()));
    tank.grid.set(at(1, 0), Liquid::new(oil, 7));
    tank.grid.set(at(2, 0), Liquid::new(acid, 9));
    let text = tank.grid.save(tank.rect).unwrap();
    assert_eq!(text, "acid,oil;1:511,1:1287,1:1033");

    let mut other = Tank::drawn(&["..."]);
    other.grid.load(other.rect, &text).unwrap();
    let oil = define(&mut other, "oil", |_| ());
    assert_eq!(
        (other.grid.get(at(1, 0)), other.grid.save(other.rect).unwrap()),
        (Liquid::new(oil, 7), text)
    );
    assert!(
        other.grid.load(other.rect, "oil;3:1287").unwrap_err().to_string().contains("at byte 6")
    );
}

#[test]
fn bad_kinds_and_reactions_are_refused() {
    let (mut liquids, plain) = (Liquids::default(), LiquidProperties::default());
    assert!(
        ["", "a,b", "a;b", " a"]
            .iter()
            .all(|name| matches!(liquids.define(name, plain), Err(LiquidError::Name(_))))
    );
    assert_eq!(
        liquids.define_reaction(Reaction::new(LiquidKind::Lava, LiquidKind::Lava)),
        Err(LiquidError::Reactants)
    );
    let mut idle = Reaction::new(LiquidKind::Lava, LiquidKind::Honey);
    idle.makes = Some(LiquidKind::Lava.into());
    assert_eq!(liquids.define_reaction(idle), Err(LiquidError::Endless));
    assert_eq!(liquids, Liquids::default());
    assert_eq!(
        (0..200).map_while(|number| liquids.define(&number.to_string(), plain).ok()).count(),
        124
    );
}
