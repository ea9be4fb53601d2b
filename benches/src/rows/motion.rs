use crate::{Contest, Job, job};
use tilewright::contour::Mover;
use tilewright::grid::{Bounds, Field};
use tilewright::prelude::*;
use tilewright::rapier::MapColliders;
use tilewright::rapier::rapier2d::control::{CharacterLength, KinematicCharacterController};
use tilewright::rapier::rapier2d::prelude::{Cuboid, PhysicsWorld, Pose, Vector};
use tilewright::store::Object;
use tilewright_tests::maps;

/// Hills of two cells up and two down on 30 rows of rock. Without their shapes they are steps.
fn hills(has_slopes: bool) -> LiveMap {
    let (mut tiles, slope) = (Field::new(), Tile::from(2));
    for x in 0..256 {
        let (top, flips) = [(1, false), (0, false), (0, true), (1, true)][x as usize % 4];
        (top + 1..32).for_each(|y| tiles.set(CellPos::new(x, y), Tile::from(1)));
        let flips = if flips { Flips::HORIZONTAL } else { Flips::NONE };
        tiles.set(CellPos::new(x, top), slope.with_flips(flips));
    }
    let layer = Layer::new("solid").with_role(Role::Colliding).with_tiles(tiles);
    let map = Map::builder(Extent::Unbounded).tileset(maps::atlas(PixelSize::new(16, 16)));
    let mut map = LiveMap::from(map.layer(layer).build().unwrap());
    let corners = [(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)].map(|(x, y)| Vec2::new(x, y));
    map.set_tile_shapes(slope, has_slopes.then(|| Object::polygon(corners)).into_iter().collect())
        .unwrap();
    map
}

/// Where a walker wants its middle to be after a tick.
fn goal(tick: usize) -> f64 {
    2.0 + 0.15 * (tick + 1) as f64
}

/// A hundred ticks of walking over hills. Rapier's controller slows on slopes, so each side makes
/// for the same x in each tick, and their ways are compared to within half a cell.
pub(super) fn walk() -> Contest {
    let (map, mut world, mover) = (hills(true), PhysicsWorld::default(), Mover::default());
    MapColliders::default().sync(&map, &mut world);
    let ours = move || {
        let mut bounds = Bounds::from_min_size(Vec2::new(1.75, -1.02), Vec2::new(0.5, 1.0));
        std::array::from_fn::<_, 100, _>(|tick| {
            bounds = map
                .move_box(&mover, bounds, Vec2::new(goal(tick) - bounds.center().x, 0.1))
                .unwrap()
                .bounds;
            bounds.center()
        })
    };
    let controller = KinematicCharacterController {
        up: -Vector::Y,
        max_slope_climb_angle: 50f32.to_radians(),
        min_slope_slide_angle: 50f32.to_radians(),
        snap_to_ground: Some(CharacterLength::Absolute(0.2)),
        ..Default::default()
    };
    let peer = move || {
        let (shape, queries) = (Cuboid::new(Vector::new(0.25, 0.5)), world.query_pipeline());
        let mut at = Vector::new(2.0, -0.52);
        std::array::from_fn::<_, 100, _>(|tick| {
            let (pose, by) =
                (Pose::from_translation(at), Vector::new(goal(tick) as f32 - at.x, 0.1));
            at +=
                controller.move_shape(1.0 / 60.0, &queries, &shape, &pose, by, |_| {}).translation;
            Vec2::new(at.x.into(), at.y.into())
        })
    };
    let furthest =
        ours().into_iter().zip(peer()).map(|(a, b)| (a - b).length()).fold(0.0, f64::max);
    assert!(furthest < 0.5, "the two walkers are {furthest} cells apart");
    Contest { ours: job(ours), peer: job(peer) }
}

/// One cell beside the surface, its commit and the colliders.
pub(super) fn edit() -> Contest {
    let digging = |mut map: LiveMap| -> Job {
        let (mut world, mut colliders) = (PhysicsWorld::default(), MapColliders::default());
        let (solid, cell) = (map.layer_id("solid").unwrap(), CellPos::new(48, 2));
        colliders.sync(&map, &mut world);
        job(move || {
            map.set_now(solid, cell, Tile::from(u16::from(!map.is_solid(cell)))).unwrap();
            colliders.sync(&map, &mut world);
            world.step();
        })
    };
    Contest { ours: digging(hills(true)), peer: digging(hills(false)) }
}
