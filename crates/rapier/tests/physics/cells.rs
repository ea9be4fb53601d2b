//! Plain square cells.

use crate::game::{Game, OWNER, bodies, builder, floor, map_of};
use tilewright_contour::Ray;
use tilewright_grid::{CellPos, Layout, Vec2};
use tilewright_rapier::ContactPhase;
use tilewright_rapier::rapier2d::prelude::*;
use tilewright_store::Extent;

#[test]
fn bodies_slide_over_200_cells_without_a_snag() {
    // The floor lies at a chunk's top, middle and bottom, and pillars end under it at the seams.
    for (size, top) in [(1.0, 0), (1.0, 5), (1.0, 31), (0.16, 5), (16.0, 5)] {
        let solid = |at: CellPos| at.y == top || at.x.rem_euclid(32) % 31 == 0;
        let map = map_of(CellPos::new(-140, top), CellPos::new(140, top + 4), size.into(), solid);
        for speed in [2.0f32, 10.0, 40.0, -10.0] {
            for (body, shape) in bodies(0.4 * size) {
                let (mut game, case) =
                    (Game::new(map.clone()), format!("{size} {top} {speed} {:?}", shape.shape));
                if speed < 0.0 {
                    // The same holds for a host that leaves the unit as it is, as the player does.
                    game.world.integration_parameters.length_unit = 1.0;
                }
                let body = game.add(
                    body,
                    shape,
                    -100.0 * speed.signum() * size,
                    (top as f32 - 0.4) * size,
                );
                assert_eq!(game.phases(20), [ContactPhase::Enter]);
                game.world.bodies[body].set_linvel(Vector::new(speed * size, 0.0), true);
                for _ in 0..(200.0 / speed.abs() * 60.0) as usize {
                    assert_eq!(game.phases(1), [], "{case}");
                    let velocity = game.world.bodies[body].linvel() / size;
                    assert!(
                        (velocity.x / speed - 1.0).abs() < 0.01 && velocity.y.abs() < 0.05,
                        "{case}: {velocity}"
                    );
                    let manifolds =
                        game.world.narrow_phase.contact_pairs().flat_map(|pair| pair.manifolds());
                    for manifold in
                        manifolds.filter(|manifold| !manifold.data.solver_contacts.is_empty())
                    {
                        assert!(
                            manifold.data.normal.y.abs() > 0.999,
                            "{case}: {}",
                            manifold.data.normal
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_box_pressed_on_a_wall_falls_freely_past_seams() {
    let mut game = Game::new(map_of(CellPos::new(32, -80), CellPos::new(34, 200), 1.0, |_| true));
    let body = game.add_box(31.6, -70.0);
    for _ in 0..900 {
        game.world.bodies[body].set_linvel(Vector::new(5.0, 10.0), true);
        game.run(1);
        assert!(game.world.bodies[body].linvel().y >= 10.0);
    }
    assert!((game.world.bodies[body].translation().x - 31.6).abs() < 0.02);
}

#[test]
fn a_locked_box_runs_into_a_wall_in_the_next_chunk_and_leaves_it_again() {
    for wall in [31, 32, 33] {
        let mut game = Game::new(map_of(CellPos::new(0, 0), CellPos::new(40, 8), 1.0, |at| {
            at.y >= 5 || at.x == wall
        }));
        let body = game.add_box(28.0, 4.6);
        for (push, ticks) in [(10.0, 60), (-10.0, 6)] {
            for _ in 0..ticks {
                game.world.bodies[body].set_linvel(Vector::new(push, 0.0), true);
                game.run(1);
            }
            let expected = Vector::new(wall as f32 - if push > 0.0 { 0.4 } else { 1.4 }, 4.6);
            assert!(
                (game.world.bodies[body].translation() - expected).length() < 0.03,
                "wall at {wall}"
            );
        }
    }
}

#[test]
fn a_wall_further_on_in_the_next_chunk_does_not_make_the_seam_catch() {
    // A floor that shared its vertex with the wall would let normals tilt at its other end too.
    let map = map_of(CellPos::new(0, 0), CellPos::new(64, 8), 1.0, |at| {
        at.y >= 5 || at.x == 4 || at.x == 60
    });
    for speed in [2.0f32, 10.0, 40.0, -2.0, -10.0, -40.0] {
        for phase in 0..16u8 {
            let mut game = Game::new(map.clone());
            let body = game.add_box(32.0 - speed.signum() * (3.0 + f32::from(phase) * 0.043), 4.6);
            game.run(20);
            game.world.bodies[body].set_linvel(Vector::new(speed, 0.0), true);
            game.run((6.0 / speed.abs() * 60.0) as usize);
            let velocity = game.world.bodies[body].linvel();
            assert!(
                (velocity.x / speed - 1.0).abs() < 0.01,
                "speed {speed}, phase {phase}: {velocity}"
            );
        }
    }
}

#[test]
fn a_bullet_names_the_cell_of_a_merged_outline() {
    let mut game = Game::new(floor());
    let bullet = RigidBodyBuilder::dynamic().linvel(Vector::new(0.0, 300.0));
    let bullet = game.add(bullet, ColliderBuilder::ball(0.05), -17.5, -20.0);
    let [contact] = game.run(20)[..] else { panic!("expected one contact") };
    assert_eq!(
        (contact.owner, contact.body, contact.touch.cell),
        (OWNER, Some(bullet), CellPos::new(-18, 5))
    );
    assert!((contact.touch.normal - Vec2::new(0.0, -1.0)).length() < 1e-6);

    let hit = game
        .colliders
        .cast_ray(&Ray::new(Vec2::new(32.0, 0.0), Vec2::new(1.0, 1.0), f64::INFINITY).unwrap())
        .unwrap();
    assert_eq!((hit.owner, hit.at.cell.y, hit.at.normal), (OWNER, 5, Vec2::new(0.0, -1.0)));
}

#[test]
fn edits_under_and_beside_a_sleeping_body() {
    let mut game = Game::new(floor());
    let body = game.add_box(10.5, 4.0);
    assert_eq!(game.phases(200), [ContactPhase::Enter]);
    let built = game.colliders.shapes_built();

    game.set(10, 5, 2);
    assert_eq!(game.phases(1), []);
    assert!(game.world.bodies[body].is_sleeping() && game.colliders.shapes_built() == built);

    game.set(20, 5, 0);
    assert_eq!(game.phases(200), []);
    assert_eq!(game.colliders.shapes_built(), built + 1);

    game.set(10, 5, 0);
    assert_eq!(game.phases(90), [ContactPhase::Exit, ContactPhase::Enter]);
    assert!((game.world.bodies[body].translation().y - 5.6).abs() < 0.02);

    let queries = game.world.query_pipeline();
    assert!(game.colliders.collider_in_cell(CellPos::new(10, 5), &queries).is_some());
    assert!(game.colliders.collider_in_cell(CellPos::new(10, 6), &queries).is_none());
}

#[test]
fn switching_off_moving_and_clearing_end_the_contact_and_wake_the_body() {
    let changes: [fn(&mut Game); 3] = [
        |game| game.map.set_enabled(false),
        |game| game.map.set_origin(Vec2::new(0.0, 100.0)).unwrap(),
        |game| {
            game.colliders.clear(&mut game.world);
            game.map = builder(Extent::Unbounded).build().unwrap();
        },
    ];
    for change in changes {
        let mut game = Game::new(floor());
        let body = game.add_box(32.0, 4.0);
        assert_eq!(game.phases(200), [ContactPhase::Enter]);
        change(&mut game);
        assert_eq!(game.phases(60), [ContactPhase::Exit]);
        assert!(game.world.bodies[body].translation().y > 8.0);
    }
}

#[test]
fn edits_made_while_switched_off_collide_once_it_is_on() {
    let mut game = Game::new(floor());
    game.map.set_enabled(false);
    game.run(1);
    game.set(0, -40, 1);
    let ghost = game.add_box(0.5, -41.0);
    assert_eq!(game.phases(60), []);
    game.world.remove_body(ghost);
    game.map.set_enabled(true);
    game.add_box(0.5, -41.0);
    assert_eq!(game.run(60)[0].touch.cell, CellPos::new(0, -40));
}

#[test]
fn a_block_that_appears_against_a_floating_sleeper_pushes_it_out() {
    let mut game = Game::new(floor());
    game.world.gravity = Vector::ZERO;
    let body = game.add_box(2.8, -40.5);
    game.run(200);
    assert!(game.world.bodies[body].is_sleeping());
    game.set(3, -41, 1);
    game.run(60);
    assert!(game.world.bodies[body].translation().x < 2.62);
}

#[test]
fn a_sensor_enters_and_exits_once_across_seams() {
    let mut game = Game::new(floor());
    let body = RigidBodyBuilder::dynamic().gravity_scale(0.0).linvel(Vector::new(20.0, 0.0));
    game.add(body, ColliderBuilder::ball(0.4).sensor(true), 10.5, 4.8);
    let [enter, exit] = game.run(400)[..] else { panic!("expected two contacts") };
    assert!(
        enter.is_sensor
            && enter.touch.cell == CellPos::new(10, 5)
            && enter.touch.normal == Vec2::new(0.0, -1.0)
    );
    assert_eq!(exit.phase, ContactPhase::Exit);
}

#[test]
fn a_billion_cells_out_the_callers_origin_keeps_physics_exact() {
    let far = CellPos::new(1_000_000_000, -1_000_000_000);
    let mut game = Game::new(map_of(far.offset(0, 5), far.offset(9, 6), 1.0, |_| true));
    game.run(1);
    game.colliders.set_physics_origin(Layout::default().corner(far));
    let body = game.add_box(3.5, 0.0);
    assert_eq!(game.run(120)[0].touch.cell, far.offset(3, 5));
    assert!((game.world.bodies[body].translation().y - 4.6).abs() < 0.01);
}

#[test]
fn rapiers_own_queries_see_new_tiles_before_the_step() {
    let mut game = Game::new(floor());
    game.run(1);
    game.set(3, 1, 1);
    game.map.commit();
    game.colliders.sync(&game.map, &mut game.world);
    let ray = tilewright_rapier::rapier2d::prelude::Ray::new(Vector::new(3.5, 0.0), Vector::Y);
    assert_eq!(
        game.world.cast_ray(&ray, 2.0, true, QueryFilter::default()).map(|(_, distance)| distance),
        Some(1.0)
    );
}
