//! Maps that move.

use crate::game::{Game, PLATFORM, bodies, describe_tiles, map_of};
use tilewright_grid::{CellPos, Vec2};
use tilewright_rapier::rapier2d::prelude::*;
use tilewright_store::Map;

/// Its top is at y = 0, from x = -4 to 4, with a post at x = 3.
fn lift() -> Map {
    map_of(CellPos::new(-4, -2), CellPos::new(4, 1), 1.0, |cell| cell.y == 0 || cell.x == 3)
}

fn drive(game: &mut Game, by: Vec2, ticks: usize) {
    for _ in 0..ticks {
        game.map.set_origin(game.map.origin() + by).unwrap();
        game.run(1);
    }
}

#[track_caller]
fn assert_at(game: &Game, body: RigidBodyHandle, expected: Vec2) {
    let at = game.world.bodies[body].translation();
    assert!(
        (Vec2::new(at.x.into(), at.y.into()) - expected).length() < 0.03,
        "{at} is not {expected:?}"
    );
}

#[test]
fn what_stands_on_a_map_goes_with_it_at_any_speed() {
    for (x, y) in [(0.0, -0.07), (0.05, 0.0), (-0.2, 0.3), (3.0, -2.0), (0.0, 5.0), (15.0, 0.0)] {
        for (body, shape) in bodies(0.4) {
            let mut game = Game::new(lift());
            let rider = game.add(body, shape.friction(0.0), 0.5, -0.4);
            game.run(90);
            drive(&mut game, Vec2::new(x, y), 30);
            game.run(30);
            assert_at(&game, rider, game.map.origin() + Vec2::new(0.5, -0.4));
        }
    }
}

#[test]
fn a_stack_on_a_one_way_tile_is_carried_whole() {
    let mut game = Game::new(lift());
    describe_tiles(&mut game.map);
    game.set(0, 0, PLATFORM);
    let stack = [-0.4, -1.2, -2.0].map(|y| (game.add_box(0.5, y), f64::from(y)));
    game.run(90);
    drive(&mut game, Vec2::new(0.3, -0.2), 60);
    stack
        .into_iter()
        .for_each(|(body, y)| assert_at(&game, body, game.map.origin() + Vec2::new(0.5, y)));
}

#[test]
fn a_fast_map_picks_up_and_pushes_what_is_in_its_way() {
    let floating = || RigidBodyBuilder::dynamic().lock_rotations().gravity_scale(0.0);
    let mut game = Game::new(lift());
    let above = game.add(floating(), ColliderBuilder::ball(0.1), 0.5, -7.0);
    let beside = game.add(floating(), ColliderBuilder::cuboid(0.4, 0.4), 4.4, -7.0);
    game.run(2);
    drive(&mut game, Vec2::new(0.0, -3.0), 5);
    assert_at(&game, above, Vec2::new(0.5, -15.1));
    assert_at(&game, beside, Vec2::new(4.4, -7.0));

    let ahead = game.add(floating(), ColliderBuilder::ball(0.1), 9.0, -16.0);
    game.run(2);
    drive(&mut game, Vec2::new(3.0, 0.0), 5);
    assert_at(&game, ahead, Vec2::new(19.1, -16.0));
}

#[test]
fn a_map_that_jumps_passes_nothing_on_its_way() {
    let mut game = Game::new(lift());
    let between = game.add(
        RigidBodyBuilder::dynamic().gravity_scale(0.0),
        ColliderBuilder::ball(0.4),
        12.0,
        0.5,
    );
    game.run(2);
    drive(&mut game, Vec2::new(30.0, 0.0), 1);
    assert_at(&game, between, Vec2::new(12.0, 0.5));
}

#[test]
fn a_rider_is_not_carried_through_a_wall_and_one_beside_the_map_stays() {
    let mut game = Game::new(lift());
    game.add(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(0.05, 1.0), -1.05, -1.1);
    game.add(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(3.0, 0.5), 7.0, 0.5);
    let (rider, bystander) = (game.add_box(0.5, -0.4), game.add_box(4.4, -0.4));
    game.run(60);
    drive(&mut game, Vec2::new(-1.0, 0.0), 3);
    assert_at(&game, rider, Vec2::new(-0.6, -0.4));
    assert_at(&game, bystander, Vec2::new(4.4, -0.4));
}
