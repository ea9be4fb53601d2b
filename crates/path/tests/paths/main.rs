//! Navigators against plain searches.

mod edits;
mod endless;
mod options;
mod public;

use tilewright_grid::{CellPos, CellRect, Layout};
use tilewright_path::{CellCost, Ground, Navigator, NavigatorOptions};

fn at(x: i32, y: i32) -> CellPos {
    CellPos::new(x, y)
}

/// Rows of letters: `#` is a wall, a digit is a cost, and all else is plain.
fn drawn(rows: &[&str], options: NavigatorOptions) -> Navigator {
    let ground = |letter: char| match letter.to_digit(10) {
        Some(cost) => Ground::Open(CellCost::new(cost.into()).unwrap()),
        None => Ground::blocked_if(letter == '#'),
    };
    let cells = CellRect::sized(rows[0].len() as u16, rows.len() as u16).cells();
    let mut navigator = Navigator::new(Layout::default(), options).unwrap();
    navigator.set_cells(cells.zip(rows.concat().chars().map(ground))).unwrap();
    navigator
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() <= 1e-8 * expected.max(1.0),
        "found {found}, expected {expected}"
    );
}
