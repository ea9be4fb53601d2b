//! The mover in a platformer.

use crate::yard::{builder, solid};
use tilewright_contour::{Moved, Mover};
use tilewright_grid::*;
use tilewright_store::{Extent, Map, Object};

struct Hero {
    map: Map,
    mover: Mover,
    bounds: Bounds,
}

impl Hero {
    /// A box of half a cell by one, with its feet at the bottom of the `@`. `/` and `\` are slopes,
    /// `s` a steep one, `_` a slab, `=` a platform, `r` a one-way slope, `*` a trigger and `i` ice.
    fn new(rows: &[&str]) -> Hero {
        let cells = rows
            .iter()
            .zip(0..)
            .flat_map(|(row, y)| row.chars().zip(0..).map(move |(c, x)| (CellPos::new(x, y), c)));
        let tile = |letter| match letter {
            '\\' => Tile::from(2).with_flips(Flips::HORIZONTAL),
            _ => Tile::from(" #/..s_......=r*i".find(letter).unwrap_or(0) as u16),
        };
        let tiles = cells.clone().map(|(cell, letter)| (cell, tile(letter)));
        let mut map = builder(Extent::Unbounded).layer(solid(tiles)).build().unwrap();
        for (letter, solidity) in [
            ('=', Solidity::OneWay),
            ('r', Solidity::OneWay),
            ('*', Solidity::Trigger),
            ('i', Solidity::Solid),
        ] {
            let mut material = Material::default();
            (material.solidity, material.friction) = (solidity, (letter == 'i').then_some(0.01));
            map.set_tile_material(tile(letter), material).unwrap();
        }
        let slope: Vec<Object> = map.tile_info(tile('/')).unwrap().shapes.clone();
        map.set_tile_shapes(tile('r'), slope).unwrap();
        let (start, _) = cells.clone().find(|&(_, letter)| letter == '@').unwrap();
        let corner = map.layout().corner(start) + Vec2::new(0.25, 0.0);
        Hero {
            map,
            mover: Mover::default(),
            bounds: Bounds::from_min_size(corner, Vec2::new(0.5, 1.0)),
        }
    }

    fn go(&mut self, x: f64, y: f64) -> Moved {
        let moved =
            self.mover.move_box(&self.map.obstacles(), self.bounds, Vec2::new(x, y)).unwrap();
        self.bounds = moved.bounds;
        moved
    }

    #[track_caller]
    fn is_at(&self, x: f64, feet: f64) {
        let found = Vec2::new(self.bounds.center().x, self.bounds.max.y);
        assert!((found - Vec2::new(x, feet)).length() < 1e-4, "{found:?}");
    }
}

#[test]
fn it_keeps_to_the_ground_and_its_speed_over_a_hill() {
    for speed in [0.01, 0.1, 0.25, 1.0, 10.0] {
        let mut hero = Hero::new(&["    /#\\/\\    ", "@  /#####\\   ", "#############"]);
        for way in [1.0, -1.0] {
            for _ in 0..(10.0 / speed) as usize {
                let (before, moved) = (hero.bounds.min.x, hero.go(way * speed, 0.003));
                assert!(moved.ground.is_some() && moved.wall.is_none(), "{speed}: {moved:?}");
                assert!((hero.bounds.min.x - before - way * speed).abs() < 1e-9);
            }
            hero.is_at(5.5 + 5.0 * way, 2.0);
        }
    }
}

#[test]
fn it_stands_still_on_a_slope_and_slides_down_a_steep_one() {
    let mut hero = Hero::new(&["@  ", "/ s", "###"]);
    let ground = (0..50).map(|_| hero.go(0.0, 0.5)).last().unwrap().ground.unwrap();
    hero.is_at(0.5, 1.25);
    assert!(ground.cell == CellPos::new(0, 1) && ground.normal.x == ground.normal.y);

    hero.go(0.0, -1.0);
    hero.go(2.1, 0.0);
    for _ in 0..50 {
        hero.go(0.01, 0.1);
    }
    hero.is_at(2.25, 2.0);
    hero.mover.step_height = 0.3;
    assert_eq!(hero.go(0.1, 0.1).wall.unwrap().cell, CellPos::new(2, 1));
    hero.is_at(2.25, 2.0);
}

#[test]
fn it_takes_steps_up_to_its_step_height_where_there_is_room() {
    let rows = ["      #", "@ __  _", "#######"];
    for (step_height, x) in [(0.0, 1.75), (0.24, 1.75), (0.25, 5.75)] {
        let mut hero = Hero::new(&rows);
        hero.mover.step_height = step_height;
        assert!((0..80).all(|_| hero.go(0.1, 0.01).ground.is_some()));
        hero.is_at(x, 2.0);
    }
}

#[test]
fn it_slides_along_walls_and_ceilings_and_names_them() {
    let mut hero = Hero::new(&["#####", "    #", "    #", "@   #", "#i###"]);
    let moved = hero.go(2.0, -4.0);
    hero.is_at(2.5, 2.0);
    assert_eq!((moved.ceiling.unwrap().cell, moved.ground), (CellPos::new(1, 0), None));
    let moved = hero.go(5.0, 5.0);
    hero.is_at(3.75, 4.0);
    assert_eq!(moved.wall.unwrap().normal, Vec2::new(-1.0, 0.0));
    let frictions = [-1.7, -0.1].map(|x| hero.go(x, 0.0).ground.unwrap().material.friction);
    assert_eq!(frictions, [None, Some(0.01)]);
}

#[test]
fn it_falls_off_a_ledge_and_fits_a_gap_of_its_own_height() {
    let mut hero = Hero::new(&[" ### ", "@    ", "#### "]);
    assert_eq!(hero.go(3.5, 0.1).wall, None);
    assert_eq!(hero.go(0.4, 0.0).ground, None);
    hero.is_at(4.4, 2.0);
}

#[test]
fn it_jumps_through_platforms_lands_on_each_and_drops_on_request() {
    let mut hero = Hero::new(&["==", "==", "  ", "@=", "##"]);
    assert_eq!(hero.go(1.0, 0.0).wall, None);
    assert_eq!(hero.go(-0.5, -5.0).ceiling, None);
    for feet in [0.0, 1.0, 3.0, 4.0, 4.0] {
        assert!(hero.go(0.0, 100.0).ground.is_some());
        hero.is_at(1.0, feet);
        hero.mover.drop_through = true;
        hero.go(0.0, 0.003);
        hero.mover.drop_through = false;
    }
}

#[test]
fn a_one_way_slope_is_climbed_from_its_foot_and_passed_from_behind() {
    let mut hero = Hero::new(&["  r=", "@r  ", "####"]);
    hero.go(3.0, 0.1);
    hero.is_at(3.5, 0.0);
    hero.bounds = hero.bounds.moved(Vec2::new(0.0, 2.0));
    hero.go(-1.4, 0.1);
    hero.go(0.0, -1.1);
    hero.go(0.0, 5.0);
    hero.is_at(2.1, 2.0);
}

#[test]
fn triggers_on_the_way_are_reported_at_any_speed() {
    let mut hero = Hero::new(&["    * ", "@** * ", "######"]);
    assert_eq!(hero.go(0.25, 0.0).triggers, []);
    assert_eq!(hero.go(500.0, 0.0).triggers, [1, 2, 4].map(|x| CellPos::new(x, 1)));
}

#[test]
fn a_box_in_solid_is_pushed_out_or_is_stuck() {
    let mut hero = Hero::new(&[" @ ", "###", "###", "###"]);
    hero.bounds = hero.bounds.moved(Vec2::new(0.0, 0.4));
    assert!(hero.go(0.0, 0.0).ground.is_some());
    hero.is_at(1.5, 1.0);
    hero.bounds = hero.bounds.moved(Vec2::new(0.0, 2.0));
    assert!(hero.go(1.0, 0.0).is_stuck);
}

#[test]
fn seen_from_above_it_glances_off_a_slope() {
    let mut hero = Hero::new(&["  /", "@/#"]);
    hero.mover.top_down = true;
    hero.go(1.25, 0.0);
    hero.is_at(1.25, 1.5);
}
