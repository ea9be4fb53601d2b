//! Diamonds, hexagons, and the frontier of a streamed map.

use crate::game::{Game, bodies, builder};
use tilewright_contour::Ray;
use tilewright_grid::{CellPos, ChunkPos, Layout, Orientation, Vec2};
use tilewright_oracles::contour::layouts;
use tilewright_rapier::rapier2d::prelude::*;
use tilewright_rapier::{ColliderOptions, ContactPhase, MapColliders};
use tilewright_store::{Extent, Layer, Role};

fn empty(extent: Extent, layout: Layout) -> Game {
    let layer = Layer::new("solid").with_role(Role::Colliding);
    Game::new(builder(extent).layout(layout).layer(layer).build().unwrap())
}

fn vector(at: Vec2) -> Vector {
    Vector::new(at.x as f32, at.y as f32)
}

#[test]
fn bodies_slide_along_a_wall_of_diamonds_without_a_snag() {
    let has_diamonds =
        |at: &Layout| at.require_four_sides().is_ok() && at.require_orthogonal().is_err();
    for layout in layouts().into_iter().filter(has_diamonds) {
        let cell = |x| layout.from_axes(CellPos::new(x, 0));
        let step = vector(layout.center(cell(1)) - layout.center(cell(0)));
        let (along, up) = (step.normalize(), -step.normalize().perp());
        let top = vector(layout.corner(cell(-70)) + layout.outline().next().unwrap());
        for (body, shape) in bodies(0.2) {
            let mut game = empty(Extent::Unbounded, layout);
            (-80..80).for_each(|x| game.set(cell(x).x, cell(x).y, 1));
            game.world.gravity = up * -9.8;
            let start = top + up * 0.2;
            let body = game.add(body.rotation(along.to_angle()), shape, start.x, start.y);
            assert_eq!(game.phases(20), [ContactPhase::Enter]);
            game.world.bodies[body].set_linvel(step * 15.0, true);
            for _ in 0..560 {
                assert_eq!(game.phases(1), []);
                let velocity = game.world.bodies[body].linvel();
                assert!((velocity - step * 15.0).length() < 0.06, "{layout:?}: {velocity}");
            }
        }
    }
}

#[test]
fn on_every_grid_and_far_out_hits_and_overlaps_name_the_cell() {
    for (layout, far) in layouts().into_iter().zip([0, 1_000_000_000].into_iter().cycle()) {
        let (mut game, cell) = (empty(Extent::Unbounded, layout), CellPos::new(far - 1, 32 - far));
        let (center, beside) = (layout.center(cell), layout.neighbors(cell).last().unwrap());
        game.colliders.set_physics_origin(center);
        game.world.gravity = Vector::ZERO;
        layout.neighbors(cell).for_each(|at| game.set(at.x, at.y, 1));
        let toward = (layout.center(beside) - center) / (layout.center(beside) - center).length();
        let bullet = RigidBodyBuilder::dynamic().linvel(vector(toward) * 50.0);
        game.add(bullet, ColliderBuilder::ball(0.02), 0.0, 0.0);
        let touch = game.run(10)[0].touch;
        let hit = game.colliders.cast_ray(&Ray::new(center, toward, 9.0).unwrap()).unwrap().at;
        assert_eq!((touch.cell, hit.cell), (beside, beside), "{layout:?}");
        assert!((touch.normal - hit.normal).length() < 1e-3, "{layout:?}");

        // In the corner of the box round a diamond or a hexagon is another cell.
        let corner = layout.cell_box() * -0.45;
        let mut game = empty(Extent::Unbounded, layout);
        game.colliders.set_physics_origin(center);
        game.add(
            RigidBodyBuilder::fixed(),
            ColliderBuilder::ball(0.01),
            corner.x as f32,
            corner.y as f32,
        );
        game.run(1);
        let is_taken =
            |at| game.colliders.collider_in_cell(at, &game.world.query_pipeline()).is_some();
        let is_brick = matches!(
            layout.orientation(),
            Orientation::Orthogonal | Orientation::Hexagonal { side: 14, .. }
        );
        assert_eq!(is_taken(cell), is_brick, "{layout:?}");
        assert_eq!(
            layout.neighbors(cell).filter(|&at| is_taken(at)).count(),
            usize::from(!is_brick)
        );
    }
}

#[test]
fn a_body_waits_at_the_frontier_until_the_ground_is_loaded() {
    let mut game = empty(Extent::Streamed, Layout::default());
    let load =
        |game: &mut Game, y| game.map.load_chunk(ChunkPos::new(0, y), vec![Default::default()]);
    load(&mut game, 0).unwrap();
    let body = game.add_box(5.0, 5.0);
    game.world.bodies[body].set_linvel(Vector::new(150.0, 300.0), true);
    for bottom in [32.0, 64.0] {
        game.run(400);
        let rest = game.world.bodies[body].translation();
        assert!((rest - Vector::new(31.6, bottom - 0.4)).length() < 0.03, "{rest}");
        load(&mut game, 1).unwrap();
    }

    let mut options = ColliderOptions::default();
    options.frontier_is_wall = false;
    game.colliders.clear(&mut game.world);
    game.colliders = MapColliders::new(options);
    game.run(60);
    assert!(game.world.bodies[body].translation().y > 66.0);
}
