//! Bodies in solid.

use crate::game::{Game, bodies, floor};
use tilewright_grid::{CellPos, CellRect};
use tilewright_rapier::rapier2d::prelude::*;

fn fill(game: &mut Game, [x, y]: [i32; 2], [width, height]: [u32; 2], id: u16) {
    CellRect::new(CellPos::new(x, y), width, height)
        .unwrap()
        .cells()
        .for_each(|cell| game.set(cell.x, cell.y, id));
}

#[test]
fn a_body_that_is_partly_buried_comes_out_the_shortest_way() {
    for (body, shape) in bodies(0.4) {
        // Its centre is in the floor, and then in a wall.
        let beside_the_wall = 10.0 - shape.shape.compute_local_aabb().maxs.x;
        for ([x, y], expected) in [([0.5, 5.2], 0.5), ([10.1, 4.6], beside_the_wall)] {
            let mut game = Game::new(floor());
            fill(&mut game, [10, 0], [3, 5], 1);
            let buried = game.add(body.clone(), shape.clone(), x, y);
            game.run(60);
            let at = game.world.bodies[buried].translation();
            assert!(at.distance(Vector::new(expected, 4.6)) < 0.03, "{at} from {x}, {y}");
        }
    }
}

#[test]
fn a_body_that_is_wholly_buried_is_held_until_it_is_dug_out() {
    for (body, shape) in bodies(0.4) {
        let mut game = Game::new(floor());
        let buried = game.add(body, shape, 0.5, 4.6);
        game.run(20);
        let (rest, axes) =
            (game.world.bodies[buried].translation(), game.world.bodies[buried].locked_axes());
        fill(&mut game, [0, 4], [1, 1], 1);
        for _ in 0..100 {
            game.world.bodies[buried].set_linvel(Vector::new(3.0, 3.0), true);
            game.run(1);
        }
        game.run(100);
        assert_eq!(game.world.bodies[buried].translation(), rest);

        fill(&mut game, [0, 4], [1, 2], 0);
        game.run(90);
        assert!((game.world.bodies[buried].translation().y - 5.6).abs() < 0.02);
        assert_eq!(game.world.bodies[buried].locked_axes(), axes);
    }
}

#[test]
fn a_body_with_no_room_is_not_pressed_through_the_floor() {
    let mut game = Game::new(floor());
    fill(&mut game, [-9, 6], [20, 2], 0);
    let tall = game.add(
        RigidBodyBuilder::dynamic().lock_rotations(),
        ColliderBuilder::cuboid(0.4, 0.9),
        0.5,
        4.1,
    );
    game.run(20);
    fill(&mut game, [-9, 0], [20, 4], 1);
    game.run(200);
    assert!((game.world.bodies[tall].translation().y - 4.1).abs() < 0.02);
    game.colliders.clear(&mut game.world);
    assert_eq!(game.world.bodies[tall].locked_axes(), LockedAxes::ROTATION_LOCKED);
}
