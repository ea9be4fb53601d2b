//! What a map tells the geometry, so that neither has to know the other.

use crate::{Bounds, CellPos, CellRect, ChunkPos, Layout, Side, Vec2};

/// What a surface does to things that come to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Solidity {
    /// It stops them from every side.
    #[default]
    Solid,
    /// It holds what comes to the side that it faces, and lets all else through.
    OneWay,
    /// It stops nothing, and reports its cell.
    Trigger,
}

/// What a surface is like. Start from the default, which is plain solid, and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// What it stops.
    pub solidity: Solidity,
    /// The side on which a one-way surface holds: the top of its tile's picture, wherever the
    /// tile's flips put that.
    pub facing: Side,
    /// Its friction, or `None` for the map's.
    pub friction: Option<f64>,
    /// The share of speed that a body gets back from it, or `None` for the map's.
    pub bounciness: Option<f64>,
}

/// A convex part of what one cell collides with, in the map pixels of [`Layout::corner_pixels`].
///
/// Shared edges are found by exact sums, so every number should be a multiple of a power of two
/// that is about 1/4096 of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece<'a> {
    /// The cell that it belongs to. It may reach into others.
    pub cell: CellPos,
    /// The point that its corners count from.
    pub place: Vec2,
    /// Its corners, clockwise on a y-down screen.
    pub corners: &'a [Vec2],
    /// What it is like.
    pub material: Material,
    /// Where two surfaces coincide, the higher rank gives the material. Plain cells have 0, and no
    /// two pieces of a cell have the same.
    pub rank: u64,
}

impl Piece<'_> {
    /// The upright box round it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.corners.iter().copied()).unwrap_or_default().moved(self.place)
    }
}

/// What there is to collide with on a grid: *plain* cells, which solid of the default material
/// fills, and [`Piece`]s for all else. A grid of plain cells needs only the first three methods.
pub trait Obstacles {
    /// How the cells lie.
    fn layout(&self) -> Layout;

    /// Whether a cell is plain.
    fn is_plain(&self, cell: CellPos) -> bool;

    /// Every chunk with a plain cell or a piece, and every unknown one beside a known one, in any
    /// order. Only rays and moves of hundreds of cells ask.
    fn chunks(&self) -> Vec<ChunkPos>;

    /// The world position of map pixel (0, 0).
    fn origin(&self) -> Vec2 {
        Vec2::ZERO
    }

    /// How far the origin went in the last tick. A box that stood on the cells rides along.
    fn last_move(&self) -> Vec2 {
        Vec2::ZERO
    }

    /// Whether rays, boxes and points meet anything at all.
    fn is_enabled(&self) -> bool {
        true
    }

    /// Whether a chunk's cells are known. An unknown chunk is a wall.
    fn is_known(&self, _chunk: ChunkPos) -> bool {
        true
    }

    /// A box that holds any piece, from the corner of its cell. `None` if there are no pieces.
    fn reach(&self) -> Option<Bounds> {
        None
    }

    /// Visits the pieces that belong to some cells. Any two always come in the same order.
    fn pieces<'a>(&'a self, _cells: CellRect, _visit: impl FnMut(Piece<'a>)) {}
}

impl Layout {
    /// Whether a map that goes so far in one tick has been put elsewhere, and so carries and
    /// pushes nothing. That is more than 16 cells.
    pub fn is_jump(self, moved: Vec2) -> bool {
        moved.length() > 16.0 * self.cell_size()
    }

    /// The side of a map pixel in world units. A stretched square is one pixel.
    #[inline]
    pub fn units_per_pixel(self) -> f64 {
        self.cell_size() / self.cell_pixels().map_or(1.0, |cell| cell.width.into())
    }

    /// A rectangle with every cell that touches `area`, or has something that does within `reach`
    /// of its corner. Both are in map pixels.
    pub fn cells_reaching(self, area: Bounds, reach: Option<Bounds>) -> CellRect {
        let cell = Bounds::from_min_size(Vec2::ZERO, self.box_pixels());
        let reach = reach.map_or(cell, |reach| reach.union(cell));
        // More than the rounding of world units, anywhere in the world.
        let slack = cell.max / 4096.0;
        let (min, max) = (area.min + cell.max - reach.max - slack, area.max - reach.min + slack);
        let scale = self.units_per_pixel();
        let cells = self.cells_in(Bounds { min: min * scale, max: max * scale });
        if cells.is_empty() { CellRect::default() } else { cells }
    }
}
