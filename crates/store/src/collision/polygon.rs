//! Checks polygons, and cuts concave ones into convex parts. The corners lie on a lattice that
//! makes all the arithmetic here exact.

use super::Flaw;
use tilewright_grid::{Bounds, Vec2};

/// A number that is above zero if the path from `a` through `b` to `c` turns clockwise on a y-down
/// screen.
pub(super) fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
}

/// A corner with the one before it and the one after.
fn corner_at(corners: &[Vec2], index: usize) -> [Vec2; 3] {
    [corners.len() - 1, 0, 1].map(|step| corners[(index + step) % corners.len()])
}

fn turns(corners: &[Vec2]) -> impl Iterator<Item = f64> {
    (0..corners.len()).map(|index| corner_at(corners, index)).map(|[a, b, c]| turn(a, b, c))
}

fn lies_on(point: Vec2, [from, to]: [Vec2; 2]) -> bool {
    let span = Bounds::from_min_size(from, Vec2::ZERO).union(Bounds::from_min_size(to, Vec2::ZERO));
    turn(from, to, point) == 0.0 && span.union(Bounds::from_min_size(point, Vec2::ZERO)) == span
}

fn segments_meet(first @ [a, b]: [Vec2; 2], second @ [c, d]: [Vec2; 2]) -> bool {
    let cross = turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0;
    cross || lies_on(a, second) || lies_on(b, second) || lies_on(c, first) || lies_on(d, first)
}

/// Takes out the corners that enclose nothing: repeated ones, those on a line, and spikes.
fn straighten(corners: &mut Vec<Vec2>) {
    loop {
        let Some(index) = turns(corners).position(|turn| turn == 0.0) else { return };
        corners.remove(index);
    }
}

/// Cuts a polygon, which may run either way round, into clockwise convex polygons.
pub(super) fn convex_parts(mut corners: Vec<Vec2>) -> Result<Vec<Vec<Vec2>>, Flaw> {
    straighten(&mut corners);
    let count = corners.len();
    if count < 3 {
        return Err(Flaw::NoArea);
    }
    let edge = |index: usize| [corners[index], corners[(index + 1) % count]];
    let apart = |first: usize| first + 2..if first == 0 { count - 1 } else { count };
    if (0..count).any(|first| apart(first).any(|second| segments_meet(edge(first), edge(second)))) {
        return Err(Flaw::Crossing);
    }
    if (0..count).map(edge).map(|[a, b]| turn(corners[0], a, b)).sum::<f64>() < 0.0 {
        corners.reverse();
    }
    let mut parts = Vec::new();
    while turns(&corners).any(|turn| turn < 0.0) {
        let ear = (0..corners.len()).find(|&index| is_ear(&corners, index));
        let ear = ear.ok_or(Flaw::Crossing)?;
        parts.push(corner_at(&corners, ear).to_vec());
        corners.remove(ear);
        straighten(&mut corners);
    }
    parts.push(corners);
    Ok(parts)
}

/// Whether the triangle at a corner can be cut off.
fn is_ear(corners: &[Vec2], index: usize) -> bool {
    let own @ [a, b, c] = corner_at(corners, index);
    let is_inside =
        |&at: &Vec2| [[a, b], [b, c], [c, a]].iter().all(|e| turn(e[0], e[1], at) >= 0.0);
    turn(a, b, c) > 0.0 && !corners.iter().filter(|at| !own.contains(at)).any(is_inside)
}
