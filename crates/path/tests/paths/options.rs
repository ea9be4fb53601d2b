//! Budgets, waypoints, old paths, and what a search allocates.

use crate::{assert_close, at, drawn};
use tilewright_grid::Layout;
use tilewright_path::{
    CellCost, Cost, FlowField, Ground, NavError, Navigator, NavigatorOptions, NoPath, PathOptions,
    Search,
};

#[test]
fn a_budget_ends_a_search_and_nearest_then_gives_its_best_so_far() {
    for last in [".", "2"] {
        let navigator = drawn(&[&format!("{}{last}", ".".repeat(99))], Default::default());
        let (search, mut options) = (&mut Search::new(), PathOptions::default());
        options.budget = Some(10);
        assert_eq!(navigator.find_path(at(0, 0), at(98, 0), options, search), Err(NoPath::Budget));
        assert!(navigator.find_path(at(0, 0), at(10, 0), options, search).is_ok());
        options.nearest = true;
        assert!(
            navigator.find_path(at(0, 0), at(98, 0), options, search).unwrap().cells().len() > 10
        );
    }
}

#[test]
fn waypoints_go_straight_but_round_walls_and_mud() {
    let (search, mut options) = (&mut Search::new(), PathOptions::default());
    options.any_angle = true;
    let open = drawn(&["........."; 4], Default::default());
    let path = open.find_path(at(0, 0), at(8, 3), options, search).unwrap();
    assert_eq!(path.cells(), [at(0, 0), at(8, 3)]);
    assert!((path.cost().in_cells() - 73f64.sqrt()).abs() < 1e-4);

    for middle in ["....#....", "....9...."] {
        let navigator = drawn(&[middle, middle, "........."], Default::default());
        let path = navigator.find_path(at(0, 0), at(8, 0), options, search).unwrap();
        assert!(path.cells().len() <= 5 && path.cells().iter().any(|cell| cell.y == 2), "{path:?}");
    }
}

#[test]
fn a_path_stops_being_clear_when_a_wall_touches_it() {
    let (mut navigator, search) = (drawn(&["..."; 3], Default::default()), &mut Search::new());
    let path = navigator.find_path(at(0, 0), at(2, 2), PathOptions::default(), search).unwrap();
    assert_close(path.cost().in_cells(), 8f64.sqrt());
    navigator.set(at(2, 0), Ground::Blocked).unwrap();
    assert!(navigator.is_clear(path.cells()) && navigator.is_clear(&[at(0, 0), at(2, 2)]));
    navigator.set(at(1, 0), Ground::Blocked).unwrap();
    assert!(!navigator.is_clear(path.cells()) && !navigator.is_clear(&[at(0, 0), at(2, 2)]));
}

#[test]
fn a_second_search_or_field_allocates_nothing() {
    for row in ["..#.....", "..#..3.."] {
        let (mut search, mut field) = (Search::new(), FlowField::new());
        let navigator = drawn(&[&row.repeat(9), &".".repeat(72)], Default::default());
        let mut ask = || {
            navigator.find_path(at(0, 0), at(71, 0), PathOptions::default(), &mut search).unwrap();
            navigator.flow_field(&[at(0, 0)], None, &mut field).unwrap();
        };
        ask();
        assert_eq!(allocation_counter::measure(ask).count_total, 0);
    }
}

#[test]
fn bad_options_costs_and_links_are_refused() {
    let mut options = NavigatorOptions::default();
    options.size = 9;
    let error = Navigator::new(Layout::default(), options).unwrap_err();
    assert_eq!(error.to_string(), "found 9 for `size`, but it must be from 1 to 8");
    assert!([0.0, 500.5, f64::NAN].into_iter().all(|cost| CellCost::new(cost).is_err()));
    assert!([-1.0, f64::INFINITY].into_iter().all(|cost| Cost::new(cost).is_err()));
    let (mut navigator, far) = (drawn(&[".."], Default::default()), at(i32::MAX, 0));
    assert_eq!(
        navigator.add_link(at(0, 0), at(0, 0), Cost::default()),
        Err(NavError::Loop(at(0, 0)))
    );
    assert_eq!(navigator.add_link(at(0, 0), far, Cost::default()), Err(NavError::Far(far)));
}
