use tilewright_grid::{CellRect, Tile};

/// Which cells a map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// The cells of a rectangle.
    Bounded(CellRect),
    /// All of [`CellRect::WORLD`]. Cells that were never written are empty.
    Unbounded,
    /// All of [`CellRect::WORLD`], of which only the loaded chunks are known.
    Streamed,
}

impl Extent {
    /// The cells that are inside the map.
    #[inline]
    pub fn rect(self) -> CellRect {
        match self {
            Extent::Bounded(rect) => rect,
            Extent::Unbounded | Extent::Streamed => CellRect::WORLD,
        }
    }
}

/// What a map knows of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// The cell's tile, which may be [`Tile::EMPTY`].
    Tile(Tile),
    /// The cell's chunk is not loaded.
    NotLoaded,
    /// The cell is not part of the map.
    Outside,
}

impl Lookup {
    /// The tile, if the cell is inside and loaded.
    #[inline]
    pub fn tile(self) -> Option<Tile> {
        match self {
            Lookup::Tile(tile) => Some(tile),
            Lookup::NotLoaded | Lookup::Outside => None,
        }
    }
}
