//! The cells of an oblique grid.

use crate::Vec2;

/// The two edges of a cell that start at its first corner, in map pixels.
#[derive(Clone, Copy)]
pub(super) struct Slant {
    pub(super) right: Vec2,
    pub(super) down: Vec2,
}

impl Slant {
    /// The map pixel that lies so many columns and rows from the origin.
    #[inline]
    pub(super) fn point(self, columns: f64, rows: f64) -> Vec2 {
        self.right * columns + self.down * rows
    }

    /// The inverse of [`Slant::point`].
    #[inline]
    pub(super) fn cells_to(self, pixel: Vec2) -> [f64; 2] {
        [pixel.cross(self.down), self.right.cross(pixel)]
            .map(|part| part / self.right.cross(self.down))
    }

    /// Where a cell's first corner is in the upright box round it.
    #[inline]
    pub(super) fn first_corner(self) -> Vec2 {
        Vec2::new((-self.down.x).max(0.0), (-self.right.y).max(0.0))
    }

    /// A cell's corners in that box, clockwise.
    pub(super) fn corners(self) -> [Vec2; 4] {
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(|[x, y]| self.first_corner() + self.point(x, y))
    }
}
