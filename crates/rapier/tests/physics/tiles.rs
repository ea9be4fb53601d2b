//! Slopes, platforms, triggers and materials.

use crate::game::{BOUNCY, Game, PLATFORM, ROUGH, SLOPE, TRIGGER, bodies, describe_tiles, floor};
use tilewright_grid::{CellPos, Flips, Tile, Vec2};
use tilewright_rapier::ContactPhase::{Enter, Exit};
use tilewright_rapier::rapier2d::prelude::*;

/// A floor whose top is at y = 5.
fn game() -> Game {
    let mut map = floor();
    describe_tiles(&mut map);
    Game::new(map)
}

fn set_slope(game: &mut Game, x: i32, y: i32, flips: Flips) {
    let (solid, tile) = (game.map.layer_id("solid").unwrap(), Tile::from(SLOPE).with_flips(flips));
    game.map.set(solid, CellPos::new(x, y), tile).unwrap();
    game.set(x, y + 1, 1);
}

fn height(game: &Game, body: RigidBodyHandle) -> f32 {
    game.world.bodies[body].translation().y
}

#[test]
fn a_ball_rolls_down_100_slope_tiles_through_chunk_corners_at_the_speed_of_its_fall() {
    for (way, radius) in [(1.0, 0.4), (-1.0, 0.4), (1.0, 0.1), (-1.0, 1.5)] {
        let mut game = game();
        for y in -140..-28 {
            let (x, flips) = if way > 0.0 { (y, Flips::HORIZONTAL) } else { (-1 - y, Flips::NONE) };
            set_slope(&mut game, x, y, flips);
        }
        let normal = Vector::new(way, -1.0).normalize();
        let start = Vector::new(-135.0 * way, -135.0) + normal * radius;
        let ball =
            game.add(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(radius), start.x, start.y);
        assert_eq!(game.phases(1), [Enter]);
        while height(&game, ball) < start.y + 100.0 {
            assert_eq!(game.phases(1), []);
            let ball = &game.world.bodies[ball];
            assert!((ball.translation().dot(normal) - radius).abs() < 0.02, "it left the slope");
        }
        let expected = (2.0 * 9.8 * (height(&game, ball) - start.y)).sqrt();
        let speed = game.world.bodies[ball].linvel().length();
        assert!((speed / expected - 1.0).abs() < 0.02, "{speed} for {expected}");
    }
}

#[test]
fn a_ball_balances_on_a_peak_between_two_chunks() {
    let mut game = game();
    set_slope(&mut game, -1, 4, Flips::NONE);
    set_slope(&mut game, 0, 4, Flips::HORIZONTAL);
    let ball = game.add(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.5), 0.0, 3.4);
    game.run(30);
    assert!((height(&game, ball) - 3.5).abs() < 0.02);
}

#[test]
fn bodies_slide_over_changing_materials_and_platforms_without_a_snag() {
    for (speed, (body, shape)) in
        [2.0f32, -10.0, 40.0].into_iter().flat_map(|at| bodies(0.4).map(|body| (at, body)))
    {
        let mut game = game();
        (-60..60).for_each(|x| {
            game.set(x, 5, [1, ROUGH, PLATFORM, PLATFORM, ROUGH][x.rem_euclid(5) as usize])
        });
        (-60..60).for_each(|x| game.set(x, 6, 0));
        let body = game.add(body, shape.friction(0.0), -20.0 * speed.signum(), 4.6);
        assert_eq!(game.phases(20), [Enter]);
        game.world.bodies[body].set_linvel(Vector::new(speed, 0.0), true);
        for _ in 0..(40.0 / speed.abs() * 60.0) as usize {
            assert_eq!(game.phases(1), []);
            let velocity = game.world.bodies[body].linvel();
            assert!(
                (velocity.x / speed - 1.0).abs() < 0.01 && velocity.y.abs() < 0.05,
                "{speed}: {velocity}"
            );
        }
    }
}

#[test]
fn bodies_jump_through_platforms_land_on_top_and_drop_to_the_next() {
    for (body, shape) in bodies(0.4) {
        let mut game = game();
        (28..36).for_each(|x| [1, 2].into_iter().for_each(|y| game.set(x, y, PLATFORM)));
        let body = game.add(body, shape, 32.0, 4.6);
        game.run(10);
        game.world.bodies[body].set_linvel(Vector::new(0.0, -12.0), true);
        assert_eq!(game.phases(60), [Exit]);
        assert!((game.world.bodies[body].linvel().y + 12.0 - 9.8).abs() < 0.01);
        for top in [1, 2, 5] {
            assert_eq!(
                game.run(240).pop().map(|last| (last.phase, last.touch.cell.y)),
                Some((Enter, top))
            );
            assert!((height(&game, body) + 0.4 - top as f32).abs() < 0.02);
            game.colliders.drop_through(body, &mut game.world.bodies, &game.world.colliders);
        }
        // A request on solid ground runs out, and takes nothing from a later platform.
        game.run(5);
        (28..36).for_each(|x| game.set(x, 5, PLATFORM));
        game.run(60);
        assert!((height(&game, body) - 4.6).abs() < 0.02);
    }
}

#[test]
fn bodies_drop_freely_past_the_end_of_a_platform() {
    for (place, (body, shape)) in (0..12u8).flat_map(|at| bodies(0.4).map(|body| (at, body))) {
        let mut game = game();
        game.set(0, 1, PLATFORM);
        let body = game.add(body, shape, 0.002 + f32::from(place * place) * 0.004, 0.6);
        assert_eq!(game.phases(10), [Enter]);
        game.colliders.drop_through(body, &mut game.world.bodies, &game.world.colliders);
        assert_eq!(game.phases(50), [Exit], "{place}");
    }
}

#[test]
fn a_platform_catches_a_fall_of_any_speed_but_not_a_jump_that_falls_short() {
    for speed in [0.0, 3.0, 7.0, 9.0, 11.0, 12.0, 13.0, 20.0, 50.0, 300.0, -4.6] {
        for (phase, (body, shape)) in (0..6u8).flat_map(|at| bodies(0.4).map(|body| (at, body))) {
            let mut game = game();
            (0..4).for_each(|x| game.set(x, 3, PLATFORM));
            let (start, end) = if speed < 0.0 { (4.2, 4.6) } else { (2.0, 2.6) };
            let body = body.linvel(Vector::new(0.0, speed));
            let body = game.add(body, shape, 2.0, start + f32::from(phase) * 0.037);
            game.run(90);
            assert!(
                (height(&game, body) - end).abs() < 0.02,
                "{speed} {phase}: {}",
                height(&game, body)
            );
        }
    }
}

#[test]
fn each_trigger_cell_is_reported_and_stops_nothing() {
    for speed in [5.0, 300.0] {
        let mut game = game();
        [30, 31, 32].into_iter().for_each(|x| game.set(x, 2, TRIGGER));
        let ball = RigidBodyBuilder::dynamic().gravity_scale(0.0).linvel(Vector::new(speed, 0.0));
        let ball = game.add(ball, ColliderBuilder::ball(0.2), 28.5, 2.5);
        let contacts = game.run(90);
        for x in [30, 31, 32] {
            let own =
                contacts.iter().filter(|at| at.is_trigger && at.touch.cell == CellPos::new(x, 2));
            assert_eq!(own.map(|at| at.phase).collect::<Vec<_>>(), [Enter, Exit]);
        }
        assert_eq!((contacts.len(), game.world.bodies[ball].linvel().x), (6, speed));
    }
}

#[test]
fn a_trigger_that_is_dug_out_ends_its_contact_and_leaves_the_others() {
    let mut game = game();
    [3, 4].into_iter().for_each(|x| game.set(x, 4, TRIGGER));
    game.add_box(4.0, 4.6);
    assert_eq!(game.phases(200), [Enter; 3]);
    game.set(3, 4, 0);
    let [exit] = game.run(10)[..] else { panic!("expected one contact") };
    assert_eq!((exit.phase, exit.touch.cell), (Exit, CellPos::new(3, 4)));
}

#[test]
fn each_tile_has_its_own_friction_and_bounce() {
    let mut game = game();
    (10..30).for_each(|x| game.set(x, 5, ROUGH));
    game.set(-5, 5, BOUNCY);
    let (slider, balls) = (game.add_box(0.0, 4.6), [-4.5, -6.5].map(|x| game.add_box(x, 0.6)));
    game.world.bodies[slider].set_linvel(Vector::new(7.0, 0.0), true);
    game.run(75);
    assert!((game.world.bodies[slider].linvel().x - 7.0).abs() < 0.01);
    assert!(height(&game, balls[0]) < 3.0 && height(&game, balls[1]) > 4.55);
    game.run(200);
    // It stops within v^2 / (2 * 0.5 * g) = 5 cells.
    assert!((game.world.bodies[slider].translation().x - 15.0).abs() < 0.6);
}

#[test]
fn a_material_added_while_the_map_is_off_does_not_collide_until_it_is_on() {
    let mut game = game();
    game.map.set_enabled(false);
    game.run(1);
    game.set(3, 2, ROUGH);
    game.add_box(3.5, 1.0);
    assert_eq!(game.phases(90), []);
    game.map.set_enabled(true);
    game.add_box(3.5, 1.0);
    let touch = game.run(60)[0].touch;
    assert_eq!((touch.cell, touch.normal), (CellPos::new(3, 2), Vec2::new(0.0, -1.0)));
}

#[test]
fn a_one_way_tile_that_is_turned_stops_bodies_on_that_side_alone() {
    use tilewright_grid::{Flips, Tile};
    for (flips, facing) in [
        (Flips::VERTICAL, Vector::Y),
        (Flips::DIAGONAL, -Vector::X),
        (Flips::DIAGONAL | Flips::HORIZONTAL, Vector::X),
    ] {
        for from in [Vector::X, -Vector::X, Vector::Y, -Vector::Y] {
            let mut game = Game::new(floor());
            describe_tiles(&mut game.map);
            let layer = game.map.layer_id("solid").unwrap();
            game.map
                .set(layer, CellPos::new(0, -9), Tile::from(PLATFORM).with_flips(flips))
                .unwrap();
            let (middle, body) = (
                Vector::new(0.5, -8.5),
                RigidBodyBuilder::dynamic().gravity_scale(0.0).linvel(from * -6.0),
            );
            let start = middle + from * 3.0;
            let ball = game.add(body, ColliderBuilder::ball(0.3), start.x, start.y);
            game.run(60);
            let (along, expected) = (
                (game.world.bodies[ball].translation() - middle).dot(from),
                if from == facing { 0.8 } else { -3.0 },
            );
            assert!((along - expected).abs() < 0.06, "{flips:?} from {from}: {along}");
        }
    }
}
