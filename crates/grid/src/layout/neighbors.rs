//! The edges of a cell, and what lies across them.

use super::{Axis, Layout, Orientation, Stagger};
use crate::{Bounds, CellPos, Side, Vec2};

impl Layout {
    /// The four or six corners of a cell, clockwise, measured from the top left of its bounding
    /// box. Edge `n` runs from corner `n` to the next, and is shared with the `n`th cell of
    /// [`Layout::neighbors`].
    pub fn outline(self) -> impl ExactSizeIterator<Item = Vec2> + Clone {
        let size = self.box_pixels();
        let mut corners = [Vec2::ZERO; 6];
        match (self.orientation, self.staggered()) {
            (Orientation::Orthogonal, _) => {
                corners[..4].copy_from_slice(&Bounds::from_min_size(Vec2::ZERO, size).corners());
            }
            (Orientation::Hexagonal { stagger, .. }, Some(grid)) => {
                corners = grid.hexagon();
                if stagger.axis == Axis::Y {
                    corners[1..].reverse();
                }
            }
            _ if let Some(oblique) = self.oblique() => {
                corners[..4].copy_from_slice(&oblique.corners())
            }
            _ => corners[..4].copy_from_slice(&[
                Vec2::new(size.x / 2.0, 0.0),
                Vec2::new(size.x, size.y / 2.0),
                Vec2::new(size.x / 2.0, size.y),
                Vec2::new(0.0, size.y / 2.0),
            ]),
        }
        corners.into_iter().take(self.sides()).map(move |corner| self.to_world(corner))
    }

    /// The four or six cells that share an edge with `cell`, clockwise. Four neighbours come in the
    /// order of [`Side::ALL`], where a diamond's upper right edge counts as up.
    pub fn neighbors(self, cell: CellPos) -> impl ExactSizeIterator<Item = CellPos> + Clone {
        (0..self.sides()).map(move |edge| match self.orientation {
            Orientation::Hexagonal { stagger, .. } => across_hexagon(stagger, cell, edge),
            _ => self.from_axes(self.to_axes(cell).neighbor(Side::ALL[edge])),
        })
    }

    /// A cell's coordinates along the two axes that follow the edges of diamonds: x runs down to
    /// the right and y down to the left, from cell (0, 0). On a hexagonal grid these are axial
    /// coordinates. Orthogonal, isometric and oblique cells are numbered along their edges already,
    /// and do not change.
    #[inline]
    pub fn to_axes(self, cell: CellPos) -> CellPos {
        let Some(stagger) = self.orientation.stagger() else { return cell };
        let [line, place] = stagger.axis_first([cell.x, cell.y]);
        let halves = 2 * i64::from(place) + shift(stagger, line);
        let [right, down] = stagger.axis_first([line.into(), halves]);
        CellPos::new(((down + right) >> 1) as i32, ((down - right) >> 1) as i32)
    }

    /// The inverse of [`Layout::to_axes`].
    #[inline]
    pub fn from_axes(self, place: CellPos) -> CellPos {
        let Some(stagger) = self.orientation.stagger() else { return place };
        let (x, y) = (i64::from(place.x), i64::from(place.y));
        let [line, halves] = stagger.axis_first([x - y, x + y]);
        let place = (halves - shift(stagger, line as i32)) >> 1;
        let [x, y] = stagger.axis_first([line as i32, place as i32]);
        CellPos::new(x, y)
    }

    /// Like [`Layout::to_axes`], but mirrored if need be so that a hexagon's two diagonal
    /// neighbours are always at the offsets (1, -1) and (-1, 1). An algorithm that works in these
    /// coordinates serves every grid.
    #[inline]
    pub fn to_lattice(self, cell: CellPos) -> CellPos {
        self.mirrored(self.to_axes(cell))
    }

    /// The inverse of [`Layout::to_lattice`].
    #[inline]
    pub fn from_lattice(self, place: CellPos) -> CellPos {
        self.from_axes(self.mirrored(place))
    }

    #[inline]
    fn mirrored(self, place: CellPos) -> CellPos {
        match self.orientation {
            Orientation::Hexagonal { stagger, .. } if stagger.axis == Axis::X => {
                CellPos::new(!place.x, place.y)
            }
            _ => place,
        }
    }

    fn sides(self) -> usize {
        if self.has_hexagons() { 6 } else { 4 }
    }
}

/// How many half cells a line is shifted against line 0.
#[inline]
fn shift(stagger: Stagger, line: i32) -> i64 {
    i64::from(stagger.shifts(line)) - i64::from(stagger.shifts(0))
}

fn across_hexagon(stagger: Stagger, cell: CellPos, edge: usize) -> CellPos {
    // Each step is in lines along the axis and in half cells across it. If the axis is Y the table
    // runs anticlockwise, so it is read backward.
    const STEPS: [[i32; 2]; 6] = [[-1, -1], [0, -2], [1, -1], [1, 1], [0, 2], [-1, 1]];
    let [lines, halves] = STEPS[if stagger.axis == Axis::X { edge } else { 5 - edge }];
    let is_shifted = stagger.shifts(stagger.axis_first([cell.x, cell.y])[0]);
    let [dx, dy] = stagger.axis_first([lines, (halves + i32::from(is_shifted)) >> 1]);
    cell.offset(dx, dy)
}
