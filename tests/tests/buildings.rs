//! Footprints, and the order of what stands on them.

use proptest::prelude::*;
use tilewright::grid::{Bounds, GridView, Orientation};
use tilewright::prelude::*;
use tilewright::render::{DepthItem, depth_sort};
use tilewright::store::{Footprint, FootprintError, Property};
use tilewright_oracles::{grids, scenes::noise, seeded};
use tilewright_tests::maps;

fn ground(x: f64, y: f64, width: f64, height: f64) -> Bounds {
    Bounds::from_min_size(Vec2::new(x, y), Vec2::new(width, height))
}

/// The order of `grounds` when they are given in an order that `seed` shuffles.
fn sorted(grounds: &[Bounds], seed: u64) -> Vec<usize> {
    let mut items: Vec<_> =
        grounds.iter().enumerate().map(|(id, &ground)| DepthItem { id, ground }).collect();
    items.sort_by_key(|item| noise(seed, CellPos::new(item.id as i32, 0)));
    depth_sort(&mut items);
    items.iter().map(|item| item.id).collect()
}

#[test]
fn the_three_that_defeat_a_comparator_have_an_order() {
    let grounds =
        [ground(0.0, 2.0, 2.0, 1.0), ground(0.0, 3.0, 1.0, 1.0), ground(4.0, 0.0, 1.0, 1.0)];
    (0..12).for_each(|seed| assert_eq!(sorted(&grounds, seed), [0, 1, 2]));
}

#[test]
fn a_unit_that_walks_round_a_long_building_is_always_hidden_rightly() {
    let house = ground(0.0, 0.0, 4.0, 2.0);
    for step in 0..=14 {
        let along = f64::from(step) / 4.0;
        let behind = [ground(along, -0.5, 0.5, 0.5), ground(-0.5, along.min(1.5), 0.5, 0.5)];
        let in_front = [ground(along, 2.0, 0.5, 0.5), ground(4.0, along.min(1.5), 0.5, 0.5)];
        for seed in 0..4 {
            behind.iter().for_each(|&unit| assert_eq!(sorted(&[house, unit], seed), [1, 0]));
            in_front.iter().for_each(|&unit| assert_eq!(sorted(&[house, unit], seed), [0, 1]));
        }
    }
}

#[test]
fn a_town_is_sorted_as_by_all_pairs() {
    let town = grids::town(900, 3);
    assert_eq!(sorted(&town, 1), grids::back_to_front(&town));
}

#[test]
fn crossing_buildings_that_close_a_circle_still_get_one_order() {
    let grounds = [
        ground(1.0, 3.0, 1.0, 1.0),
        ground(2.0, 0.0, 1.0, 5.0),
        ground(3.0, 1.0, 1.0, 1.0),
        ground(0.0, 2.0, 5.0, 1.0),
    ];
    assert!(grids::back_to_front(&grounds).is_empty());
    (1..12).for_each(|seed| assert_eq!(sorted(&grounds, seed), sorted(&grounds, 0)));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_crowd_is_sorted_as_by_all_pairs(
        halves in prop::collection::vec([-16..16, -16..16, 1..8, 1..8], 0..40),
        seed: u64,
    ) {
        let grounds: Vec<_> = halves.iter().map(|all| all.map(|half| f64::from(half) / 2.0)).map(|[x, y, w, h]| ground(x, y, w, h)).collect();
        let (ours, plain) = (sorted(&grounds, seed), grids::back_to_front(&grounds));
        prop_assert_eq!(&ours[..plain.len()], &plain);
        prop_assert_eq!(ours, sorted(&grounds, !seed));
    }
}

#[test]
fn a_footprint_is_a_diamond_that_fits_where_nothing_is() {
    for layout in grids::layouts(PixelSize::new(32, 16)) {
        let rect = CellRect::sized(20, 20);
        let rock = CellPos::new(9, 9);
        let tiles: Vec<_> =
            rect.cells().map(|cell| Tile::from(1 + u16::from(cell == rock))).collect();
        let builder = Map::builder(Extent::Bounded(rect))
            .layout(layout)
            .tileset(maps::atlas(PixelSize::new(32, 16)));
        let mut map = builder
            .layer(Layer::new("meta").with_tiles(GridView::new(rect, &tiles).unwrap()))
            .build()
            .unwrap();
        map.describe_tile(Tile::from(2), |tile| {
            tile.properties.set("Collidable", Property::Text("True".into()))
        })
        .unwrap();
        let near_rock =
            |dx, dy| Footprint(CellRect::new(layout.to_axes(rock).offset(dx, dy), 3, 2).unwrap());
        let check = |footprint: Footprint| {
            footprint.check(&map, Some("Collidable"), [near_rock(-9, 0), near_rock(1, 3)])
        };
        if let Orientation::Hexagonal { .. } = layout.orientation() {
            assert!(matches!(check(near_rock(1, 0)), Err(FootprintError::Grid(_))));
            continue;
        }
        assert_eq!(check(near_rock(1, 1)), Ok(()));
        assert_eq!(check(near_rock(-2, -1)), Err(FootprintError::Blocked(rock)));
        assert_eq!(check(near_rock(1, 2)), Err(FootprintError::Overlaps(1)));
        assert!(matches!(check(near_rock(-20, 0)), Err(FootprintError::Outside(_))));
        assert_eq!(near_rock(0, 0).check(&map, None, []), Ok(()));
        if layout.orientation() != Orientation::Orthogonal {
            let half_cells = |cell| (layout.center(cell) - layout.center(rock)) * 4.0;
            let cells: Vec<_> = near_rock(0, 0)
                .cells(layout)
                .unwrap()
                .map(half_cells)
                .map(|at| (at.x / 2.0, at.y))
                .collect();
            assert_eq!(
                cells,
                [(0.0, 0.0), (1.0, 1.0), (2.0, 2.0), (-1.0, 1.0), (0.0, 2.0), (1.0, 3.0)]
            );
        }
    }
}
