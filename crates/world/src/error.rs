use crate::limits::{
    MAX_DATA_NAME, MAX_DATA_PLANES, MAX_PICTURE_SIDE, MAX_PICTURE_STEP, MAX_REVEAL_RADIUS,
    MAX_SAVED_CELLS, MAX_SAVED_SIDE,
};
use crate::{DataType, Region};
use tilewright_autotile::TerrainError;
use tilewright_grid::{CellRect, PixelSize, WrongGrid};
use tilewright_light::LightError;
use tilewright_liquid::LiquidError;
use tilewright_path::NavError;
use tilewright_store::EditError;

/// Why a call on a live map was refused. Nothing has changed. Offsets in saved text count bytes from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// A tile is in no tileset.
    #[error(transparent)]
    Edit(#[from] EditError),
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
    CircleRadius(u32),
    /// A line's ends are this many columns or rows apart.
    #[error("the ends of the line are {0} cells apart, but the most is {max}", max = Region::MAX_LINE)]
    LineLength(u32),
    /// A flood fill on a map without bounds has no limit.
    #[error("a flood fill on a map without bounds needs a `limit`")]
    NoLimit,
    /// A flood fill found more cells than this.
    #[error("the area to flood has more than {0} cells, which is the limit")]
    OverLimit(u64),
    /// The name is empty or too long.
    #[error("the name of data must have 1 to {max} bytes, found {0}", max = MAX_DATA_NAME)]
    DataName(usize),
    /// The map has as many planes of data as it can.
    #[error("a map may define {max} kinds of data at most", max = MAX_DATA_PLANES)]
    TooMuchData,
    /// The name is defined already, with this type and perhaps another default.
    #[error("the data {0:?} is defined already, as {1} and not with the same type and default")]
    DataRedefined(String, DataType),
    /// No data has the name.
    #[error("unknown data {name:?}; the map defines {}", if known.is_empty() { "none".into() } else { known.join(", ") })]
    #[non_exhaustive]
    UnknownData {
        /// The name that was given.
        name: String,
        /// The names that the map defines.
        known: Vec<String>,
    },
    /// The data with this name has this other type.
    #[error("the data {0:?} holds {1}")]
    OtherDataType(String, DataType),
    /// The handle names data that this map does not define.
    #[error("this map does not define that data")]
    ForeignData,
    /// A number is out of range.
    #[error(transparent)]
    Light(#[from] LightError),
    /// The terrain with this name is a colour of a Wang set.
    #[error("{0:?} is a colour of a Wang set, which has no cells of its own to fall")]
    FallingWangColor(String),
    /// The budget is out of range.
    #[error(transparent)]
    Liquid(#[from] LiquidError),
    /// There is no layer for the terrain that `harden` or a reaction makes.
    #[error(
        "`harden`, or a reaction that makes terrain, needs a `solid` layer, and the map has no colliding one"
    )]
    NoSolidLayer,
    /// Saved text lists every cell, so a map without bounds, or a very large one, has none.
    #[error(
        "only a bounded map of 1 to {MAX_SAVED_SIDE} cells a side, and at most {MAX_SAVED_CELLS} in all, has saved text"
    )]
    NoSavedText,
    /// A radius that is too large.
    #[error("`radius` must be in 0..={MAX_REVEAL_RADIUS}, found {0}")]
    RevealRadius(u32),
    /// The run at this offset is not a number.
    #[error("at byte {0}: expected the length of a run, in digits")]
    FogRun(usize),
    /// The run at this offset passes the end of the map.
    #[error("at byte {0}: this run passes the end of the map")]
    FogTooLong(usize),
    /// This many cells are left over.
    #[error("at the end of the text: the runs leave {0} of the map's cells uncovered")]
    FogTooShort(u64),
    /// The step is out of range.
    #[error("`step` must be in 1..={MAX_PICTURE_STEP}, found {0}")]
    PictureStep(u32),
    /// The picture would have this size.
    #[error(
        "this `width`, `height` and `step` give {0} pixels, but a side must be in 1..={MAX_PICTURE_SIDE}"
    )]
    PictureSize(PixelSize),
    /// An option is out of range, or the map is too large.
    #[error(transparent)]
    Navigator(#[from] NavError),
    /// A side view was asked for on a grid that is not orthogonal.
    #[error("for a side view, {0}")]
    SideView(#[source] WrongGrid),
    /// A rule names data of a type that is no number.
    #[error("the data {0:?} gives no cost, since it is neither a number nor a `bool`")]
    CostType(String),
    /// A rule would give a cost to all the empty cells of a map without bounds.
    #[error("on an infinite map, the data {0:?} needs the default 0 or false to give a cost")]
    CostDefault(String),
    /// The rectangle has no cells, or cells that the map does not have.
    #[error("a prefab must have cells, all inside its map, found {}x{} at {}", .0.width(), .0.height(), .0.origin())]
    PrefabRect(CellRect),
    /// The first block, and one of another size.
    #[error("prefabs must all have one size, found {}x{} and {}x{}", .0.width(), .0.height(), .1.width(), .1.height())]
    PrefabSizes(CellRect, CellRect),
    /// There is nothing to choose.
    #[error("there must be a prefab with a weight above 0")]
    NoPrefab,
    /// The terrain's id comes from another map.
    #[error("the terrain's id comes from another map; ask this one with `terrains().id`")]
    ForeignTerrain,
}
