use crate::QueryError;
use crate::limits::MAX_BOX_SIDE;
use crate::space::Space;
use crate::sweep::Crossing;
use tilewright_grid::{Bounds, CellPos, Layout, Material, Obstacles, Vec2};

/// Refuses a box that is not finite, or has a side below `least` cells or above the limit.
pub(crate) fn check_box(found: Bounds, layout: Layout, least: f64) -> Result<(), QueryError> {
    let (size, cell) = (found.size(), layout.cell_box());
    let fits =
        |side: f64, cell_side: f64| (least * cell.x..=MAX_BOX_SIDE * cell_side).contains(&side);
    let is_good = found.min.fits_f32() && fits(size.x, cell.x) && fits(size.y, cell.y);
    is_good.then_some(()).ok_or(QueryError::Box { found, least })
}

/// A cell whose solid, one-way or trigger shape overlaps a box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The cell that the shape belongs to.
    pub cell: CellPos,
    /// The shape's material.
    pub material: Material,
}

/// Lists what overlaps a box in world units, row by row, once for each cell and material. Something
/// that the box only touches does not count. A box without a size tests a point, and a point on a
/// line between cells belongs to the right or lower cell.
pub fn overlaps(obstacles: &impl Obstacles, area: Bounds) -> Result<Vec<Overlap>, QueryError> {
    check_box(area, obstacles.layout(), 0.0)?;
    let (space, mut found) = (Space::near(obstacles, area.min), Vec::new());
    let (min, max) = (space.localize(area.min), space.localize(area.max));
    // The box shrinks by twice the mover's skin, so that rounding never makes it overlap what it
    // has come to rest on.
    let skin = space.skin() * 2.0;
    let shrunk = |min: f64, max: f64, skin: f64| {
        if max - min > 2.0 * skin { [min + skin, max - skin] } else { [min + skin / 4096.0; 2] }
    };
    let ([left, right], [top, bottom]) =
        (shrunk(min.x, max.x, skin.x), shrunk(min.y, max.y, skin.y));
    let core = Bounds { min: Vec2::new(left, top), max: Vec2::new(right, bottom) };
    space.all_in(core, |piece| {
        if obstacles.is_enabled() && Crossing::of(&piece, core, core, Vec2::ZERO).is_some() {
            found.push(Overlap { cell: piece.cell, material: piece.material });
        }
    });
    let key = |Overlap { cell, material }: &Overlap| {
        (
            *cell,
            material.solidity,
            material.facing,
            [material.friction, material.bounciness].map(|n| n.map(f64::to_bits)),
        )
    };
    found.sort_by_key(key);
    found.dedup();
    Ok(found)
}
