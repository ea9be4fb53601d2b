use crate::Region;
use tilewright_autotile::TerrainError;
use tilewright_grid::WrongGrid;
use tilewright_store::EditError;

/// Why an edit of many cells, or a new terrain, was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PaintError {
    /// A tile is in no tileset.
    #[error(transparent)]
    Tile(#[from] EditError),
    /// Terrain does not work on hexagons.
    #[error(transparent)]
    Grid(#[from] WrongGrid),
    /// The terrain does not fit with the others.
    #[error(transparent)]
    Terrain(#[from] TerrainError),
    /// The edit has this many cells.
    #[error("found {0} cells, but one edit takes at most {max}", max = Region::MAX_CELLS)]
    TooManyCells(u64),
    /// The edit's cells are spread too far.
    #[error("the cells lie in more than {max} chunks, the most for one edit", max = Region::MAX_CHUNKS)]
    TooManyChunks,
    /// A circle has this radius.
    #[error("found a radius of {0}, but the most is {max}", max = Region::MAX_RADIUS)]
    Radius(u32),
    /// A line's ends are this many columns or rows apart.
    #[error("the ends of the line are {0} cells apart, but the most is {max}", max = Region::MAX_LINE)]
    LineLength(u32),
    /// A flood fill on a map without bounds has no limit.
    #[error("a flood fill on a map without bounds needs a `limit`")]
    NoLimit,
    /// A flood fill found more cells than this.
    #[error("the area to flood has more than {0} cells, which is the limit")]
    OverLimit(u64),
}
