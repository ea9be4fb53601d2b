//! What holds for the mover on any map.

use crate::yard::{FAR, FIRST_SHAPE, Yard, builder, solid};
use proptest::prelude::*;
use tilewright_contour::{Mover, Platform, QueryError, overlaps};
use tilewright_grid::*;
use tilewright_oracles::contour::{area_in, layouts};
use tilewright_oracles::seeded;
use tilewright_store::Extent;

fn movers() -> impl Strategy<Value = Mover> {
    let steps = prop::sample::select(vec![0.0, 0.25, 1.0]);
    let slopes = prop::sample::select(vec![0.0, 45.0, 50.0, 89.0]);
    (steps, slopes, prop::bool::weighted(0.2)).prop_map(|settings| {
        let mut mover = Mover::default();
        (mover.step_height, mover.max_slope, mover.top_down) = settings;
        mover
    })
}

/// Any number, or one that lines up with the tiles.
fn number(range: std::ops::Range<f64>) -> impl Strategy<Value = f64> {
    (range, any::<bool>())
        .prop_map(|(n, is_round)| if is_round { (n * 4.0).round() / 4.0 } else { n })
}

fn vector(range: std::ops::Range<f64>) -> impl Strategy<Value = Vec2> {
    (number(range.clone()), number(range)).prop_map(|(x, y)| Vec2::new(x, y))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_box_never_ends_inside_solid(
        yard in Yard::shaped(), mover in movers(), is_far: bool, start in vector(-5.0..4.0), size in vector(0.2..1.6),
        moves in prop::collection::vec((vector(-1.0..1.2), prop::sample::select(vec![1e-5, 0.3, 1.0, 4.0])), 40),
    ) {
        let place = if is_far { FAR } else { CellPos::default() };
        let (map, polygons, shift) = (yard.map_at(place), yard.polygons(), Layout::default().corner(place));
        let (mut bounds, skin) = (Bounds::from_min_size(start + shift, size), Vec2::new(2e-5, 2e-5));
        for (index, (direction, speed)) in moves.into_iter().enumerate() {
            let moved = mover.move_box(&map.obstacles(), bounds, direction * speed).unwrap();
            if moved.is_stuck {
                prop_assert!(index == 0 && moved.bounds == bounds && !overlaps(&map.obstacles(), bounds).unwrap().is_empty());
                break;
            }
            bounds = moved.bounds;
            let core = Bounds { min: bounds.min - shift + skin, max: bounds.max - shift - skin };
            prop_assert!(polygons.0.iter().all(|(_, polygon)| area_in(polygon, core) < 1e-13), "move {index}");
            prop_assert_eq!(overlaps(&map.obstacles(), bounds).unwrap(), []);
        }
    }

    #[test]
    fn a_box_never_leaves_a_room_of_thin_walls_at_any_speed(
        mover in movers(), size in vector(0.2..1.6), moves in prop::collection::vec((vector(-1.0..1.0), 0..38), 20),
    ) {
        let wall = Tile::from(FIRST_SHAPE + 5);
        let walls = (-4..=4).flat_map(|at| [-4, 4].map(|side| [(CellPos::new(side, at), wall), (CellPos::new(at, side), wall.with_flips(Flips::DIAGONAL))]));
        let (upright, level): (Vec<_>, Vec<_>) = walls.map(|[upright, level]| (upright, level)).unzip();
        let map = builder(Extent::Unbounded).layer(solid(upright)).layer(solid(level)).build().unwrap();
        let mut bounds = Bounds::from_min_size(Vec2::ZERO, size);
        for (direction, power) in moves {
            bounds = mover.move_box(&map.obstacles(), bounds, direction * 10f64.powi(power)).unwrap().bounds;
            prop_assert!(bounds.min.x.min(bounds.min.y) > -3.55 && bounds.max.x.max(bounds.max.y) < 4.44, "{bounds:?}");
        }
    }
}

fn unit_box(x: f64, y: f64) -> Bounds {
    Bounds::from_min_size(Vec2::new(x, y), Vec2::new(1.0, 1.0))
}

#[test]
fn a_move_of_a_billion_cells_stops_at_the_one_tile_in_its_way() {
    let cell = CellPos::new(FAR.x, 0);
    let map = builder(Extent::Unbounded).layer(solid([(cell, Tile::from(1))])).build().unwrap();
    let moved =
        Mover::default().move_box(&map.obstacles(), unit_box(0.0, 0.5), Vec2::new(3e9, 0.0));
    let moved = moved.unwrap();
    assert!((moved.bounds.max.x - 1e9).abs() < 1e-6 && moved.wall.unwrap().cell == cell);
}

#[test]
fn ground_that_is_not_loaded_is_a_wall_unless_that_is_turned_off() {
    let mut map = builder(Extent::Streamed).layer(solid([])).build().unwrap();
    map.load_chunk(ChunkPos::new(0, 0), vec![Default::default()]).unwrap();
    map.commit();
    let (mut mover, start, by) = (Mover::default(), unit_box(3.0, 3.0), Vec2::new(1e3, 4e3));
    let moved = mover.move_box(&map.obstacles(), start, by).unwrap();
    assert!((moved.bounds.max - Vec2::new(32.0, 32.0)).length() < 1e-9);
    assert_eq!(moved.wall.map(|wall| wall.cell), Some(CellPos::new(32, 31)));
    assert!(mover.move_box(&map.obstacles(), unit_box(50.0, 3.0), by).unwrap().is_stuck);

    mover.frontier_is_wall = false;
    assert_eq!(mover.move_box(&map.obstacles(), start, by).unwrap().bounds, start.moved(by));
}

#[test]
fn bad_boxes_moves_and_grids_are_refused() {
    let map = builder(Extent::Unbounded).build().unwrap();
    let attempt =
        |bounds, x| Mover::default().move_box(&map.obstacles(), bounds, Vec2::new(x, 0.0));
    for width in [0.0, -1.0, 257.0, f64::NAN] {
        let bounds = Bounds::from_min_size(Vec2::ZERO, Vec2::new(width, 1.0));
        assert!(matches!(attempt(bounds, 1.0), Err(QueryError::Box { .. })));
    }
    assert!(matches!(attempt(unit_box(0.0, 0.0), f64::INFINITY), Err(QueryError::Distance(_))));

    let diamonds = builder(Extent::Unbounded).layout(layouts()[2]).build().unwrap();
    let error = Mover::default().move_box(&diamonds.obstacles(), unit_box(0.0, 0.0), Vec2::ZERO);
    assert_eq!(
        error.unwrap_err().to_string(),
        "without top_down, this needs an orthogonal map, but the map is isometric"
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    /// A move looks up the cells round the box once in its own map, and for each sweep in a platform.
    #[test]
    fn a_box_moves_over_its_own_map_as_over_a_platform_that_stands_still(
        yard in Yard::shaped(), mover in movers(), start in vector(-5.0..4.0), size in vector(0.2..3.0),
        moves in prop::collection::vec((vector(-1.0..1.2), prop::sample::select(vec![1e-5, 0.1, 0.3, 1.0])), 40),
    ) {
        let map = yard.map_at(CellPos::default());
        let nothing = builder(Extent::Unbounded).layer(solid([])).build().unwrap();
        let mut bounds = Bounds::from_min_size(start, size);
        for (direction, speed) in moves {
            let (by, platforms) = (direction * speed, [Platform::Map(map.obstacles())]);
            let mut plain = mover.move_box_among(&nothing.obstacles(), &platforms, bounds, by).unwrap();
            [&mut plain.ground, &mut plain.wall, &mut plain.ceiling].into_iter().flatten().for_each(|contact| contact.platform = None);
            plain.triggers = plain.platform_triggers.drain(..).map(|trigger| trigger.cell).collect();
            prop_assert_eq!(&mover.move_box(&map.obstacles(), bounds, by).unwrap(), &plain);
            bounds = plain.bounds;
        }
    }
}
