//! The cells of an oblique grid.

use crate::Vec2;

/// An oblique grid, described by the two edges that start at a cell's first corner, in map pixels.
/// The first corner is the one that would be the top left without skew.
#[derive(Clone, Copy)]
pub(super) struct ObliqueGrid {
    pub(super) right: Vec2,
    pub(super) down: Vec2,
}

impl ObliqueGrid {
    /// The map pixel that lies `columns` columns and `rows` rows from the origin.
    #[inline]
    pub(super) fn point(self, columns: f64, rows: f64) -> Vec2 {
        self.right * columns + self.down * rows
    }

    /// The inverse of [`ObliqueGrid::point`].
    #[inline]
    pub(super) fn cells_to(self, pixel: Vec2) -> [f64; 2] {
        [pixel.cross(self.down), self.right.cross(pixel)]
            .map(|part| part / self.right.cross(self.down))
    }

    /// The position of a cell's first corner within the cell's bounding box.
    #[inline]
    pub(super) fn first_corner(self) -> Vec2 {
        Vec2::new((-self.down.x).max(0.0), (-self.right.y).max(0.0))
    }

    /// A cell's corners within its bounding box, clockwise.
    pub(super) fn corners(self) -> [Vec2; 4] {
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(|[x, y]| self.first_corner() + self.point(x, y))
    }
}
