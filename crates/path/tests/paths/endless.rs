//! Open ground without end, and chunks that are not loaded.

use crate::{assert_close, at, drawn};
use tilewright_grid::{CellRect, Layout};
use tilewright_path::{
    Beyond, CellCost, Cost, FlowField, Ground, NavError, Navigator, NavigatorOptions, NoPath,
    PathOptions, Search,
};

fn with_beyond(beyond: Beyond) -> NavigatorOptions {
    let mut options = NavigatorOptions::default();
    options.beyond = beyond;
    options
}

#[test]
fn a_ring_of_walls_encloses_chunks_that_were_never_set() {
    let (room, mut navigator) =
        (CellRect::sized(400, 300), drawn(&["."], with_beyond(Beyond::Open)));
    let (inside, outside) = (at(200, 150), at(900_000_000, 5));
    for wall in room.grown(1).cells().filter(|&cell| !room.contains(cell)) {
        navigator.set(wall, Ground::Blocked).unwrap();
    }
    let region = navigator.region(inside).unwrap();
    assert_eq!((region.size, region.bounds, region.is_enclosed), (Some(120_000), room, true));
    assert_eq!(
        navigator.find_path(outside, inside, PathOptions::default(), &mut Search::new()),
        Err(NoPath::Unreachable)
    );

    navigator.set(at(-1, 70), Ground::PLAIN).unwrap();
    assert!(
        navigator.is_connected(inside, outside) && navigator.region(inside).unwrap().size.is_none()
    );
}

#[test]
fn every_search_over_open_ground_ends() {
    let (search, field) = (&mut Search::new(), &mut FlowField::new());
    for rows in [["..", ".#"], ["..", ".5"]] {
        let mut navigator = drawn(&rows, with_beyond(Beyond::Open));
        let mut cost_to = |navigator: &Navigator, x, y| {
            navigator
                .find_path(at(0, 0), at(x, y), PathOptions::default(), search)
                .map(|path| path.cost().in_cells())
        };
        assert_close(cost_to(&navigator, -20_000, 1000).unwrap(), 19_000.0 + 1000.0 * 2f64.sqrt());
        assert_eq!(cost_to(&navigator, 1_000_000_000, -7_000_000), Err(NoPath::Budget));

        navigator.add_link(at(-3, 0), at(1_000_000_000, 0), Cost::new(1.0).unwrap()).unwrap();
        assert_eq!(cost_to(&navigator, 1_000_000_000, 50), Ok(54.0));
        assert_eq!(navigator.flow_field(&[at(0, 0)], None, field), Err(NavError::EndlessField));
        assert_eq!(field.cost(at(0, 0)), None);
    }
}

#[test]
fn a_goal_is_unreachable_only_if_no_chunk_that_comes_can_help() {
    let navigator = drawn(&[".#.###", ".#.#.#", ".#.###"], with_beyond(Beyond::NotLoaded));
    let why = |x, y| {
        navigator.find_path(at(0, 0), at(x, y), PathOptions::default(), &mut Search::new()).err()
    };
    assert_eq!([why(2, 0), why(70, 0)], [Some(NoPath::NotLoaded); 2]);
    assert_eq!([why(4, 1), why(1, 0)], [Some(NoPath::Unreachable); 2]);
}

#[test]
fn too_many_chunks_are_refused_and_change_nothing() {
    let mut navigator = Navigator::new(Layout::default(), Default::default()).unwrap();
    let cells = (0..).map(|chunk| (at(32 * chunk, 0), Ground::Open(CellCost::ONE)));
    assert_eq!(navigator.set_cells(cells), Err(NavError::TooLarge));
    assert_eq!((navigator.region(at(0, 0)), navigator.revision()), (None, 0));
}
