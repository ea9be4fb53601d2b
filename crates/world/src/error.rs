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
    /// The underlying map refused the edit, for example because a tile is in no tileset or a
    /// layer's id comes from another map.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// The call does not work on this map's grid. Terrain needs cells with four sides, and liquid
    /// needs an orthogonal grid.
    #[error(transparent)]
    Grid(#[from] WrongGrid),
    /// A new terrain is invalid, or conflicts with the map's other terrains.
    #[error(transparent)]
    Terrain(#[from] TerrainError),
    /// The call would cover this many cells, which is more than [`Region::MAX_CELLS`].
    #[error("found {0} cells, but one edit takes at most {max}", max = Region::MAX_CELLS)]
    TooManyCells(u64),
    /// The cells lie in more than [`Region::MAX_CHUNKS`] chunks.
    #[error("the cells lie in more than {max} chunks, the most for one edit", max = Region::MAX_CHUNKS)]
    TooManyChunks,
    /// A circle has this radius, which is more than [`Region::MAX_RADIUS`].
    #[error("found a radius of {0}, but the most is {max}", max = Region::MAX_RADIUS)]
    CircleRadius(u32),
    /// A line's ends are this many columns or rows apart, which is more than [`Region::MAX_LINE`].
    #[error("the ends of the line are {0} cells apart, but the most is {max}", max = Region::MAX_LINE)]
    LineLength(u32),
    /// A flood fill was given no limit, on a map that has no bounds.
    #[error("a flood fill on a map without bounds needs a `limit`")]
    NoLimit,
    /// A flood fill found more cells than this limit allows.
    #[error("the area to flood has more than {0} cells, which is the limit")]
    OverLimit(u64),
    /// The name for a plane of data has this many bytes, so it is empty or too long.
    #[error("the name of data must have 1 to {max} bytes, found {0}", max = MAX_DATA_NAME)]
    DataName(usize),
    /// The map already defines as many planes of data as it may.
    #[error("a map may define {max} kinds of data at most", max = MAX_DATA_PLANES)]
    TooMuchData,
    /// Data with this name is already defined, with another type or another default. This holds the
    /// type that it has.
    #[error("the data {0:?} is defined already, as {1} and not with the same type and default")]
    DataRedefined(String, DataType),
    /// The map defines no data with the given name.
    #[error("unknown data {name:?}; the map defines {}", if known.is_empty() { "none".into() } else { known.join(", ") })]
    #[non_exhaustive]
    UnknownData {
        /// The name that was given.
        name: String,
        /// The names that the map defines.
        known: Vec<String>,
    },
    /// Data was asked for as the wrong type. This holds its name, and the type that it has.
    #[error("the data {0:?} holds {1}")]
    OtherDataType(String, DataType),
    /// A [`Data`](crate::Data) handle refers to data that this map does not define.
    #[error("this map does not define that data")]
    ForeignData,
    /// A glow or a decay of light is out of range.
    #[error(transparent)]
    Light(#[from] LightError),
    /// The terrain with this name cannot be made to fall, because it is a colour of a Wang set.
    #[error("{0:?} is a colour of a Wang set, which has no cells of its own to fall")]
    FallingWangColor(String),
    /// The liquid refused a step's budget, a picture's size or resolution, or saved text.
    #[error(transparent)]
    Liquid(#[from] LiquidError),
    /// No layer blocks liquid, so the terrain that [`harden`](crate::LiquidStep::harden) or a
    /// reaction makes has nowhere to appear.
    #[error(
        "`harden`, or a reaction that makes terrain, needs a `solid` layer, and the map has no colliding one"
    )]
    NoSolidLayer,
    /// Liquid or fog cannot be saved or loaded as text. The text lists every cell, and this map has
    /// no bounds or is too large.
    #[error(
        "only a bounded map of 1 to {MAX_SAVED_SIDE} cells a side, and at most {MAX_SAVED_CELLS} in all, has saved text"
    )]
    NoSavedText,
    /// This radius for revealing cells is too large.
    #[error("`radius` must be in 0..={MAX_REVEAL_RADIUS}, found {0}")]
    RevealRadius(u32),
    /// In saved fog, the run at this offset is not a number.
    #[error("at byte {0}: expected the length of a run, in digits")]
    FogRun(usize),
    /// In saved fog, the run at this offset passes the end of the map.
    #[error("at byte {0}: this run passes the end of the map")]
    FogTooLong(usize),
    /// The runs of saved fog leave this many of the map's cells uncovered.
    #[error("at the end of the text: the runs leave {0} of the map's cells uncovered")]
    FogTooShort(u64),
    /// A map picture's [`step`](crate::MapColors::step) is out of range.
    #[error("`step` must be in 1..={MAX_PICTURE_STEP}, found {0}")]
    PictureStep(u32),
    /// A map picture would have this size, which is empty or too large.
    #[error(
        "this `width`, `height` and `step` give {0} pixels, but a side must be in 1..={MAX_PICTURE_SIDE}"
    )]
    PictureSize(PixelSize),
    /// A navigator's option is out of range, or the map is too large for a navigator.
    #[error(transparent)]
    Navigator(#[from] NavError),
    /// A side-view navigator was asked for on a grid that is not orthogonal.
    #[error("for a side view, {0}")]
    SideView(#[source] WrongGrid),
    /// A cost rule reads the data with this name, whose type is neither a number nor `bool`.
    #[error("the data {0:?} gives no cost, since it is neither a number nor a `bool`")]
    CostType(String),
    /// A cost rule reads the data with this name, whose default is not 0. On a map without bounds,
    /// that would give a cost to infinitely many cells.
    #[error("on an infinite map, the data {0:?} needs the default 0 or false to give a cost")]
    CostDefault(String),
    /// A prefab's rectangle is empty, or reaches outside its map.
    #[error("a prefab must have cells, all inside its map, found {}x{} at {}", .0.width(), .0.height(), .0.origin())]
    PrefabRect(CellRect),
    /// Two prefabs differ in size. This holds the rectangle of the first prefab, and that of the
    /// one which differs.
    #[error("prefabs must all have one size, found {}x{} and {}x{}", .0.width(), .0.height(), .1.width(), .1.height())]
    PrefabSizes(CellRect, CellRect),
    /// There is no prefab with a weight above 0 to choose.
    #[error("there must be a prefab with a weight above 0")]
    NoPrefab,
    /// A terrain's id comes from another map.
    #[error("the terrain's id comes from another map; ask this one with `terrains().id`")]
    ForeignTerrain,
}
