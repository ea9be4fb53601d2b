//! Sight between two cells.

use crate::sector::{Beam, Sector, Slope};
use crate::{MAX_DISTANCE, SightError, Walls};
use tilewright_grid::{CellPos, CellRect, Layout};

/// Whether two cells see each other, at any distance up to [`MAX_DISTANCE`].
pub fn can_see(
    layout: Layout,
    walls: &impl Walls,
    a: CellPos,
    b: CellPos,
) -> Result<bool, SightError> {
    let exists = |cell: CellPos| {
        CellRect::WORLD.contains(cell) && walls.known(cell.chunk()).get(cell.local())
    };
    if !exists(a) || !exists(b) {
        return Ok(false);
    } else if a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) > MAX_DISTANCE {
        return Err(SightError::Distance);
    }
    let mut last = (a.chunk(), walls.walls(a.chunk()));
    let is_wall = |cell: CellPos| {
        if cell.chunk() != last.0 {
            last = (cell.chunk(), walls.walls(cell.chunk()));
        }
        last.1.get(cell.local())
    };
    Ok(see_each_other(layout, [a, b], is_wall))
}

pub(crate) fn see_each_other(
    layout: Layout,
    ends: [CellPos; 2],
    mut is_wall: impl FnMut(CellPos) -> bool,
) -> bool {
    let are_walls = ends.map(&mut is_wall);
    let [eye, target] =
        if are_walls[0] { [ends[1], ends[0]] } else { ends }.map(|end| layout.to_lattice(end));
    let needs_center = are_walls[0] == are_walls[1];
    let sees_in = |sector: &Sector| {
        let Some([column, depth]) = sector.locate([target.x - eye.x, target.y - eye.y]) else {
            return false;
        };
        let is_wall = |column, depth| {
            let [dx, dy] = sector.offset(column, depth);
            is_wall(layout.from_lattice(eye.offset(dx, dy)))
        };
        beam_onto(*sector, column, depth, is_wall).is_some_and(|beam| {
            !needs_center
                || !beam.starts_past_center(column, depth)
                    && !beam.ends_before_center(column, depth)
        })
    };
    eye == target || Sector::all(layout).iter().any(sees_in)
}

/// What is left of the beam toward a cell when it gets there. Until then the beam is narrower than
/// a cell, so it falls on at most two cells of a row and never splits.
fn beam_onto(
    sector: Sector,
    column: i32,
    depth: i32,
    mut is_wall: impl FnMut(i32, i32) -> bool,
) -> Option<Beam> {
    let (mut beam, [start, end]) =
        (sector.whole_beam(), [column, column + 1].map(|it| Slope::before(it, depth)));
    beam.start = if beam.start.is_below(start) { start } else { beam.start };
    beam.end = if end.is_below(beam.end) { end } else { beam.end };
    for row in 1..depth {
        let [first, last] = beam.columns(row);
        let is_first_wall = is_wall(first, row);
        match [is_first_wall, if first == last { is_first_wall } else { is_wall(last, row) }] {
            [true, true] => return None,
            [true, false] => beam.start = Slope::before(last, row),
            [false, true] => beam.end = Slope::before(last, row),
            [false, false] => {}
        }
    }
    Some(beam)
}
