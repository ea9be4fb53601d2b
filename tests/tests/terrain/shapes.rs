//! Circles, lines and floods on every grid.

use crate::*;
use proptest::prelude::*;
use std::collections::BTreeMap;
use tilewright::world::{MapError, Region};
use tilewright_oracles::seeded;
use tilewright_tests::terrain::{PLAIN, blank};

/// The fewest steps from `start` to each cell that it reaches through open ones.
fn steps(
    layout: Layout,
    start: CellPos,
    is_open: impl Fn(CellPos) -> bool,
) -> BTreeMap<CellPos, u64> {
    let (mut found, mut queue) = (BTreeMap::new(), std::collections::VecDeque::from([(start, 0)]));
    while let Some((cell, count)) = queue.pop_front() {
        if is_open(cell) && !found.contains_key(&cell) {
            found.insert(cell, count);
            queue.extend(layout.neighbors(cell).map(|next| (next, count + 1)));
        }
    }
    found
}

fn cell(reach: i32) -> impl Strategy<Value = CellPos> {
    (-reach..reach, -reach..reach).prop_map(|(x, y)| CellPos::new(x, y))
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_line_is_unbroken_short_straight_and_the_same_both_ways(grid in 0..10usize, from in cell(15), to in cell(15)) {
        let layout = layouts()[grid];
        let line = Region::line(layout, from, to).unwrap();
        prop_assert_eq!(&line, &Region::line(layout, to, from).unwrap());
        prop_assert_eq!(steps(layout, from, |cell| line.contains(cell))[&to] + 1, line.len());
        prop_assert_eq!(steps(layout, from, |cell| crossing(17).contains(cell))[&to] + 1, line.len());
        let (start, way) = (layout.center(from), layout.center(to) - layout.center(from));
        for away in line.cells().map(|cell| layout.center(cell) - start) {
            prop_assert!((away.x * way.y - away.y * way.x).abs() <= 0.75 * way.x.hypot(way.y));
        }
    }

    #[test]
    fn a_flood_equals_a_plain_search(grid in 0..10usize, start in cell(36), walls in 2..6u64, seed: u64) {
        let (layout, rect) = (layouts()[grid], crossing(35));
        let mut map = blank(Extent::Bounded(rect), layout);
        let (layer, is_wall) = (layer(&map), |cell| noise(seed, cell) % 10 < walls);
        // Two tiles of one terrain are alike.
        for id in [1, 2] {
            let cells = rect.cells().filter(|&cell| is_wall(cell) && cell.x & 1 == id - 1);
            map.paint(layer, &cells.collect(), Tile::from(id as u16)).unwrap();
        }
        let plain = steps(layout, start, |cell| rect.contains(cell) && is_wall(cell) == is_wall(start));
        let filled = map.flood_fill(layer, start, None, Tile::from(PLAIN)).unwrap();
        prop_assert_eq!(filled, plain.into_keys().collect());
    }
}

#[test]
fn a_circle_is_round_on_every_grid() {
    let center = CellPos::new(-1, 33);
    for (grid, layout) in layouts().into_iter().enumerate() {
        let circle = |radius| Region::circle(layout, center, radius).unwrap();
        assert_eq!(circle(1), layout.neighbors(center).chain([center]).collect());
        // The numbers of points of a square and of a triangular lattice in such a circle.
        assert_eq!([0, 10].map(|r| circle(r).len()), [1, if grid < 6 { 317 } else { 367 }]);
    }
}

#[test]
fn a_flood_without_bounds_takes_a_limit_and_changes_nothing_beyond_it() {
    let mut map = blank(Extent::Unbounded, Layout::default());
    let (layer, far, tile) = (layer(&map), CellPos::new(1_000_000_000, -40_000), Tile::from(PLAIN));
    map.fill_circle(layer, far, 10, Tile::from(1)).unwrap();
    map.commit();
    assert_eq!(map.flood_fill(layer, far, None, tile), Err(MapError::NoLimit));
    assert_eq!(map.flood_fill(layer, far, Some(316), tile), Err(MapError::OverLimit(316)));
    let endless = map.flood_fill(layer, CellPos::default(), Some(u32::MAX), tile);
    assert_eq!(endless, Err(MapError::OverLimit(Region::MAX_CELLS)));
    assert!(map.commit().is_empty());
    assert_eq!(map.flood_fill(layer, far, Some(317), tile).unwrap().len(), 317);
}
