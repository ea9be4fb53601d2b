//! The interface between a map and the collision geometry, so that neither has to know the other.

use crate::{Bounds, CellPos, CellRect, ChunkPos, Layout, Orientation, Side, Vec2};

/// How a surface treats the things that run into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Solidity {
    /// The surface stops things from every side.
    #[default]
    Solid,
    /// The surface stops things that arrive at the side it faces, and lets all others through.
    OneWay,
    /// The surface stops nothing, and only reports its cell.
    Trigger,
}

/// The collision material of a surface. Start from the default, which is plain solid, and set
/// fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Whether the surface is solid, one-way or a trigger.
    pub solidity: Solidity,
    /// The side from which a one-way surface stops things. It is the top of the tile's picture,
    /// wherever the tile's flips put that.
    pub facing: Side,
    /// The friction, or `None` to use the map's.
    pub friction: Option<f64>,
    /// The share of its speed that a body keeps in a bounce, or `None` to use the map's.
    pub bounciness: Option<f64>,
}

/// A convex polygon that is part of one cell's collision shape, in the map pixels of
/// [`Layout::corner_pixels`].
///
/// Shared edges are found by exact arithmetic, so every coordinate should be a multiple of a power
/// of two that is about 1/4096 of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece<'a> {
    /// The cell that the piece belongs to. The piece may reach into other cells.
    pub cell: CellPos,
    /// The origin that `corners` are measured from.
    pub place: Vec2,
    /// Its corners, clockwise on a y-down screen.
    pub corners: &'a [Vec2],
    /// The piece's material.
    pub material: Material,
    /// Where two surfaces coincide, the one with the higher rank gives the material. Plain cells
    /// have rank 0, and no two pieces of a cell have the same rank.
    pub rank: u64,
}

impl Piece<'_> {
    /// The piece's bounding box.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.corners.iter().copied()).unwrap_or_default().moved(self.place)
    }
}

/// Everything on a grid that things collide with.
///
/// A *plain* cell is wholly solid and has the default material. Everything else is made of
/// [`Piece`]s. A grid that has only plain cells needs to implement only the first three methods.
pub trait Obstacles {
    /// How the cells lie.
    fn layout(&self) -> Layout;

    /// Whether a cell is plain.
    fn is_plain(&self, cell: CellPos) -> bool;

    /// Every chunk with a plain cell or a piece, and every unknown chunk beside a known one, in any
    /// order. Only rays and moves that are hundreds of cells long call this.
    fn chunks(&self) -> Vec<ChunkPos>;

    /// The world position of map pixel (0, 0).
    fn origin(&self) -> Vec2 {
        Vec2::ZERO
    }

    /// How far the origin moved in the last tick. A box that stood on the cells is carried along.
    fn last_move(&self) -> Vec2 {
        Vec2::ZERO
    }

    /// Whether collision is switched on. If it is not, rays, boxes and points meet nothing.
    fn is_enabled(&self) -> bool {
        true
    }

    /// Whether a chunk's cells are known. An unknown chunk is a wall.
    fn is_known(&self, _chunk: ChunkPos) -> bool {
        true
    }

    /// A box that contains every piece, when each is measured from the corner of its own cell.
    /// `None` if there are no pieces.
    fn reach(&self) -> Option<Bounds> {
        None
    }

    /// False only if no piece is one-way or a trigger, which spares the search for those.
    fn may_have_passable_pieces(&self) -> bool {
        true
    }

    /// The plain cells in and round a chunk, if the map has them at hand. Else they are asked for one by one.
    fn plain_halo(&self, _chunk: ChunkPos) -> Option<crate::Halo> {
        None
    }

    /// Visits the pieces that belong to a rectangle of cells. Any two pieces must always come in
    /// the same order.
    fn pieces<'a>(&'a self, _cells: CellRect, _visit: impl FnMut(Piece<'a>)) {}
}

impl Layout {
    /// Whether a map that moves by `moved` in one tick counts as teleported, and so carries and
    /// pushes nothing. A move of more than 16 cells does.
    pub fn is_teleport(self, moved: Vec2) -> bool {
        moved.length() > 16.0 * self.cell_size()
    }

    /// The side of a map pixel in world units. If tiles are stretched over the cells, a cell counts
    /// as one pixel.
    #[inline]
    pub fn units_per_pixel(self) -> f64 {
        self.cell_size() / self.cell_pixels().map_or(1.0, |cell| cell.width.into())
    }

    /// A rectangle that contains every cell which touches `area`, or whose pieces may touch it.
    /// `reach` is the box of [`Obstacles::reach`]. Both boxes are in map pixels.
    #[inline(always)]
    pub fn cells_reaching(self, area: Bounds, reach: Option<Bounds>) -> CellRect {
        let size = self.box_pixels();
        // The slack is larger than the rounding error of world units, anywhere in the world.
        let slack = size / 4096.0;
        let (mut min, mut max) = (area.min - slack, area.max + slack);
        if let Some(reach) = reach {
            let beyond = |by: f64| if by > 0.0 { by } else { 0.0 };
            min -= Vec2::new(beyond(reach.max.x - size.x), beyond(reach.max.y - size.y));
            max += Vec2::new(beyond(-reach.min.x), beyond(-reach.min.y));
        }
        let cells = if self.orientation() == Orientation::Orthogonal {
            let cell_at = |at: Vec2| CellPos::new(floor(at.x / size.x), floor(at.y / size.y));
            let (first, last) = (cell_at(min), cell_at(max));
            CellRect::between(
                first,
                CellPos::new(last.x.saturating_add(1), last.y.saturating_add(1)),
            )
        } else {
            let scale = self.units_per_pixel();
            self.cells_in(Bounds { min: min * scale, max: max * scale })
        };
        if cells.is_empty() { CellRect::default() } else { cells }
    }
}

/// Rounds down, and saturates. On x86-64 `f64::floor` is a call into the C library.
#[inline]
fn floor(number: f64) -> i32 {
    let whole = number as i32;
    whole.saturating_sub((f64::from(whole) > number).into())
}
