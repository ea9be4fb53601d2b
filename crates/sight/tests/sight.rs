//! Sight against the plain version, on every grid.

use proptest::prelude::*;
use std::collections::BTreeSet;
use tilewright_grid::{CellPos, CellRect, Field, GridView, Layout, PixelSize};
use tilewright_oracles::{grids::layouts, scenes::noise, seeded, sight::seen_from};
use tilewright_sight::{Sight, SightError, can_see};

fn scattered(seed: u64, rect: CellRect, one_in: u64) -> Vec<bool> {
    rect.cells().map(|cell| noise(seed, cell).is_multiple_of(one_in)).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_sight_and_lines_both_ways_agree_with_the_plain_version(
        layout in prop::sample::select(layouts(PixelSize::new(32, 16))),
        seed: u64,
        one_in in prop::sample::select(&[3, 8, 30, 300][..]),
        center in prop::sample::select(&[0, -1_000_000_000, 1_000_000_007][..]),
        [x, y] in [-20..20, -20..20],
        radius in prop_oneof![5 => 0..14u32, 1 => 28..36u32],
    ) {
        let rect = CellRect::of_cell(CellPos::new(center, -center)).grown(40);
        let (cells, eye) = (scattered(seed, rect, one_in), CellPos::new(center + x, y - center));
        let (walls, mut sight) = (GridView::new(rect, &cells).unwrap(), Sight::new());
        sight.compute(layout, &walls, eye, radius).unwrap();
        let seen: BTreeSet<_> = sight.cells().collect();
        if walls.get(eye) == Some(false) {
            let mut plain = seen_from(layout, |cell| walls.get(cell) == Some(true), eye, radius as i32);
            plain.retain(|&cell| rect.contains(cell));
            prop_assert_eq!(&seen, &plain);
        }
        let (in_range, walls) = (seen_from(layout, |_| false, eye, radius as i32), Field::from(walls));
        for cell in rect.cells() {
            prop_assert_eq!(sight.sees(cell), seen.contains(&cell));
            if in_range.contains(&cell) {
                let lines = [can_see(layout, &walls, eye, cell), can_see(layout, &walls, cell, eye)];
                prop_assert_eq!(lines, [Ok(seen.contains(&cell)); 2], "to {}", cell);
            }
        }
    }
}

#[test]
fn the_greatest_radius_is_exact_too() {
    let (layout, eye, mut sight) = (Layout::default(), CellPos::new(0, 0), Sight::new());
    let rect = CellRect::of_cell(eye).grown(256);
    for seed in 0..3 {
        let cells = scattered(seed, rect, 700);
        let walls = GridView::new(rect, &cells).unwrap();
        sight.compute(layout, &walls, eye, 256).unwrap();
        assert!(
            BTreeSet::from_iter(sight.cells())
                == seen_from(layout, |cell| walls.get(cell) == Some(true), eye, 256)
        );
    }
}

#[test]
fn all_the_walls_of_a_room_are_seen_and_nothing_behind_them() {
    let (room, mut walls, mut sight) = (CellRect::sized(9, 5), Field::new(), Sight::new());
    room.grown(1).cells().for_each(|cell| walls.set(cell, !room.contains(cell)));
    sight.compute(Layout::default(), &walls, CellPos::new(1, 3), 256).unwrap();
    assert_eq!(BTreeSet::from_iter(sight.cells()), room.grown(1).cells().collect());
}

#[test]
fn what_is_too_far_is_refused_and_a_second_sight_allocates_nothing() {
    let (layout, eye, rect) = (Layout::default(), CellPos::new(40, 40), CellRect::sized(80, 80));
    let (mut walls, mut sight) =
        (Field::from(GridView::new(rect, &scattered(1, rect, 20)).unwrap()), Sight::new());
    assert_eq!(sight.compute(layout, &walls, eye, 257), Err(SightError::Radius(257)));
    assert_eq!(can_see(layout, &walls, eye, eye.offset(0, 16_385)), Err(SightError::Distance));
    assert_eq!(can_see(layout, &walls, eye.offset(100, 0), eye.offset(16_484, 16_384)), Ok(true));

    walls.set(eye, false);
    let mut look = || sight.compute(layout, &walls, eye, 30).unwrap();
    look();
    assert_eq!(allocation_counter::measure(look).count_total, 0);
}
