//! Sight, as lists of the directions that no wall has shaded yet.

use std::collections::BTreeSet;
use tilewright_grid::{CellPos, Layout};

/// The cells that an open cell sees within a radius.
pub fn seen_from(
    layout: Layout,
    is_wall: impl Fn(CellPos) -> bool,
    eye: CellPos,
    radius: i32,
) -> BTreeSet<CellPos> {
    let center = layout.to_axes(eye);
    let way_to = |cell| {
        let place: CellPos = layout.to_axes(cell);
        [place.x - center.x, place.y - center.y]
    };
    let ways: Vec<_> = layout.neighbors(eye).map(way_to).collect();
    let mut seen = BTreeSet::from([eye]);
    for (&[x, y], &[next_x, next_y]) in ways.iter().zip(ways.iter().cycle().skip(1)) {
        let (along, first) = if layout.has_hexagons() {
            ([next_x - x, next_y - y], 0)
        } else {
            ([next_x, next_y], -1)
        };
        let mut lit = vec![[f64::from(first), 1.0]];
        for depth in 1..=radius {
            let before = lit.clone();
            for column in first * depth..=depth {
                let cell = layout.from_axes(
                    center.offset(depth * x + column * along[0], depth * y + column * along[1]),
                );
                let [left, middle, right] =
                    [-0.5, 0.0, 0.5].map(|part| (f64::from(column) + part) / f64::from(depth));
                let shows = |&[start, end]: &[f64; 2]| {
                    if is_wall(cell) {
                        start < right && left < end
                    } else {
                        (start..=end).contains(&middle)
                    }
                };
                let is_near =
                    layout.has_hexagons() || column.pow(2) + depth.pow(2) <= radius.pow(2);
                seen.extend((is_near && before.iter().any(shows)).then_some(cell));
                if is_wall(cell) {
                    let sides = lit.iter().flat_map(|&[start, end]| {
                        [[start, end.min(left)], [start.max(right), end]]
                    });
                    lit = sides.filter(|[start, end]| start < end).collect();
                }
            }
        }
    }
    seen
}
