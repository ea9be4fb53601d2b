//! The tile shapes and objects that reach into cells.

use tilewright_grid::{Bounds, CellPos, CellRect, Material, Obstacles, Solidity, Vec2};
use tilewright_store::Map;

/// The smallest margin for a map with shapes. A thin wall in one cell can block the next cell, and
/// the lines of a staggered map are only half a cell apart.
pub(super) const MIN_MARGIN: u32 = 2;

/// How many cells away an edit can change what a navigator reads. It is 0 if the map has only plain
/// cells, without shapes.
pub(super) fn margin(map: &Map) -> u32 {
    let Some(reach) = map.obstacles().reach() else { return 0 };
    let (layout, own) = (map.layout(), CellPos::default());
    let touched = layout.cells_reaching(reach.moved(layout.corner_pixels(own)), None);
    let ends =
        [touched.columns().start, touched.columns().end, touched.rows().start, touched.rows().end];
    ends.map(i32::unsigned_abs).into_iter().max().unwrap_or(0) + MIN_MARGIN
}

/// Calls `visit` for each of `cells` with each convex piece that may reach into it, except for
/// triggers. The corners are in pixels from the top left of the cell's box.
pub(super) fn visit_pieces(
    map: &Map,
    cells: CellRect,
    mut visit: impl FnMut(CellPos, &[Vec2], Material),
) {
    let (layout, obstacles, mut corners) = (map.layout(), map.obstacles(), Vec::new());
    let Some(reach) = obstacles.reach() else { return };
    let (area, scale) = (layout.bounds(cells), layout.units_per_pixel());
    let owners =
        layout.cells_reaching(Bounds { min: area.min / scale, max: area.max / scale }, Some(reach));
    obstacles.pieces(owners, |piece| {
        let near = layout.cells_reaching(piece.bounds(), None).intersection(cells);
        for cell in near.cells().filter(|_| piece.material.solidity != Solidity::Trigger) {
            let shift = piece.place - layout.corner_pixels(cell);
            corners.clear();
            corners.extend(piece.corners.iter().map(|&corner| corner + shift));
            visit(cell, &corners, piece.material);
        }
    });
}

pub(super) fn edges(corners: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Whether two convex polygons overlap, and do not merely touch. Their corners must run clockwise,
/// and a polygon with two corners is a line.
pub(super) fn overlap(a: &[Vec2], b: &[Vec2]) -> bool {
    let is_outside = |[from, to]: [Vec2; 2], other: &[Vec2]| {
        from != to
            && other
                .iter()
                .all(|at| (to.x - from.x) * (at.y - from.y) <= (to.y - from.y) * (at.x - from.x))
    };
    !edges(a).any(|edge| is_outside(edge, b)) && !edges(b).any(|edge| is_outside(edge, a))
}
