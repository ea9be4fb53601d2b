//! Which chunks come and go.

use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use tilewright_grid::{CellPos, CellRect, ChunkPos};
use tilewright_stream::{Margins, Planner, ViewerId};

fn rect(x: i32, y: i32, width: u32, height: u32) -> CellRect {
    CellRect::new(CellPos::new(x, y), width, height).unwrap()
}

fn near(views: &BTreeMap<u64, CellRect>, margin: u32) -> BTreeSet<ChunkPos> {
    let widen = |view: &CellRect| {
        let CellPos { x, y } = view.origin().offset(-(margin as i32), -(margin as i32));
        rect(x, y, view.width() + 2 * margin, view.height() + 2 * margin).chunks()
    };
    views.values().flat_map(widen).collect()
}

proptest! {
    #![proptest_config(tilewright_oracles::seeded(64))]

    #[test]
    fn the_plan_follows_from_the_views_and_what_is_loaded(
        moves in prop::collection::vec((0..3u64, prop::option::weighted(0.9, (-90..90, -90..90, 1..70u32, 1..70u32)), 0..30usize), 1..30),
    ) {
        let margins = Margins::new(10, 40).unwrap();
        let (mut planner, mut views, mut loaded) = (Planner::new(margins), BTreeMap::new(), BTreeSet::new());
        for (viewer, view, budget) in moves {
            match view.map(|(x, y, width, height)| rect(x, y, width, height)) {
                Some(view) => {
                    planner.set_viewer(ViewerId(viewer), view).unwrap();
                    views.insert(viewer, view);
                }
                None => prop_assert_eq!(planner.remove_viewer(ViewerId(viewer)), views.remove(&viewer).is_some()),
            }
            let mut fresh = Planner::new(margins);
            views.iter().rev().for_each(|(&viewer, &view)| fresh.set_viewer(ViewerId(viewer), view).unwrap());
            loaded.iter().for_each(|&chunk| fresh.mark_loaded(chunk));
            let (missing, surplus) = (planner.missing().to_vec(), planner.surplus().to_vec());
            prop_assert_eq!(&missing, fresh.missing());
            prop_assert_eq!(BTreeSet::from_iter(missing.clone()), &near(&views, 10) - &loaded);
            prop_assert_eq!(&surplus, &Vec::from_iter(&loaded - &near(&views, 40)));
            for &chunk in missing.iter().take(budget) {
                planner.mark_loaded(chunk);
                loaded.insert(chunk);
            }
            for chunk in surplus.iter().take(budget) {
                planner.mark_evicted(*chunk);
                loaded.remove(chunk);
            }
            planner.missing();
            planner.surplus();
        }
    }
}

#[test]
fn chunks_in_view_come_first_and_the_four_quadrants_mirror_each_other() {
    let plan = |flip_x: bool, flip_y: bool| {
        let start = |flip, first: i32, side: i32| if flip { -first - side } else { first };
        let mut planner = Planner::default();
        planner
            .set_viewer(ViewerId(0), rect(start(flip_x, 1003, 151), start(flip_y, 70, 9), 151, 9))
            .unwrap();
        let back =
            |chunk: &ChunkPos| ChunkPos::new(start(flip_x, chunk.x, 1), start(flip_y, chunk.y, 1));
        planner.missing().iter().map(back).collect::<Vec<_>>()
    };
    let plain = plan(false, false);
    assert_eq!(plain[0], ChunkPos::new(33, 2));
    assert_eq!(BTreeSet::from_iter(plain[..6].to_vec()), rect(1003, 70, 151, 9).chunks().collect());
    for mirrored in [plan(true, false), plan(false, true), plan(true, true)] {
        assert_eq!(mirrored, plain);
    }
}

#[test]
fn views_stop_at_the_edge_of_the_world_and_huge_ones_are_refused() {
    let mut planner = Planner::default();
    planner.set_viewer(ViewerId(0), rect((1 << 30) - 1, -(1 << 30), 50, 1)).unwrap();
    planner.set_viewer(ViewerId(1), rect(i32::MAX - 9, i32::MIN, 9, 9)).unwrap();
    planner.set_viewer(ViewerId(2), rect(0, 0, 0, 9)).unwrap();
    assert_eq!(planner.missing().len(), 4);
    let error = planner.set_viewer(ViewerId(0), rect(0, 0, 9000, 1)).unwrap_err();
    assert_eq!(error.to_string(), "a view may be 8192 cells a side at most, found 9000x1");
    assert_eq!(planner.missing().len(), 4);
    assert!(Margins::new(5, 5).is_err() && Margins::new(0, 1025).is_err());
}
