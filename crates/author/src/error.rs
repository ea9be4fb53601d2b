use tilewright_autotile::TerrainError;
use tilewright_grid::WrongGrid;
use tilewright_store::{BuildError, EditError};
use tilewright_world::MapError;

/// Why a change to a map's size, layers or terrains was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ReshapeError {
    /// The map has no bounds, so it cannot be resized.
    #[error("a map without bounds cannot be resized")]
    Unbounded,
    /// The resized map would have no cells.
    #[error("a map needs at least one cell")]
    Empty,
    /// A resize would move the cells of a staggered or hexagonal grid by an odd number of lines,
    /// which would swap the shifted lines with the unshifted ones.
    #[error("on a staggered or hexagonal grid, cells move only by an even number of lines")]
    OddShift,
    /// The terrain with this name is a colour of a Wang set, so it belongs to its tileset and
    /// cannot be changed or removed.
    #[error("terrain {0:?} is part of its tileset, and cannot be changed or removed in the map")]
    WangColor(String),
    /// A terrain was to be added to a hexagonal map, where terrain does not work.
    #[error(transparent)]
    Grid(#[from] WrongGrid),
    /// The new terrain is invalid, or conflicts with the map's other terrains.
    #[error(transparent)]
    Terrain(#[from] TerrainError),
    /// A terrain has a tile that is in no tileset, or a layer's id comes from another map.
    #[error(transparent)]
    Tile(#[from] EditError),
    /// The new size or layers do not make a valid map.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// A terrain's id comes from another map.
    #[error(transparent)]
    Map(#[from] MapError),
}
