//! A map's cells: layers of copy-on-write chunks, a queue of edits, and the commit that applies it.
//!
//! The map calls nobody back. Drawing and physics each own a cache, and bring it up to date from
//! the change feed, [`Map::changes`], or from the [`Stamp`] of each chunk.
//!
//! ```
//! use tilewright_grid::{CellPos, CellRect, PixelSize, Tile};
//! use tilewright_store::{Atlas, Extent, Layer, Map, Role};
//!
//! let mut map = Map::builder(Extent::Bounded(CellRect::sized(64, 64)))
//!     .tileset(Atlas::new("tiles.png", 4, 4, PixelSize::new(16, 16))?)
//!     .layer(Layer::new("rock").with_role(Role::Colliding))
//!     .build()?;
//! let (rock, cell) = (map.layer_id("rock")?, CellPos::new(3, 5));
//!
//! map.set(rock, cell, Tile::from(7))?;
//! assert_eq!(map.get(rock, cell).tile(), Some(Tile::EMPTY)); // still queued
//! assert_eq!(map.commit().chunks().len(), 1);
//! assert_eq!(map.get(rock, cell).tile(), Some(Tile::from(7)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod builder;
mod change;
mod collision;
mod commit;
mod describe;
mod edit;
mod error;
mod extent;
mod feed;
mod footprint;
mod free;
mod image;
mod info;
mod layer;
mod ldtk;
mod level;
mod map;
mod object;
mod object_edits;
mod packed;
mod pending;
mod plane_id;
mod properties;
mod redefine;
mod restore;
mod solids;
mod tileset;
mod tint;
mod wang;

pub use atlas::{Atlas, Gutters};
pub use builder::{BuildError, MapBuilder};
pub use change::{ChangeSet, ChunkChange, Stamp};
pub use collision::{CollisionFault, Flaw, MapObstacles};
#[doc(hidden)]
pub use commit::Amendment;
pub use describe::AnyLayer;
pub use error::EditError;
pub use extent::{Extent, Lookup};
pub use feed::{Change, ChangeKind, Cursor, Reread};
pub use footprint::{Footprint, FootprintError};
pub use free::{FreeTile, RuleOrder, Trim};
pub use image::{Image, ImagePart};
pub use info::{
    BlendMode, Content, IdSource, LayerInfo, MapInfo, ObjectOrder, RenderOrder, Repeat, Scenery,
};
pub use layer::{Layer, LayerChunk, LayerId, Role};
pub use ldtk::{LayerGrid, LdtkLayer, LevelPart, RuleTilePlacement};
pub use level::{Direction, Level, Neighbor};
pub use map::{Map, UnknownLayer};
pub use object::{Object, PictureFit, Shape};
pub use object_edits::ObjectEdit;
#[doc(hidden)]
pub use packed::Numbering;
pub use plane_id::{DataId, PlaneId};
pub use properties::{Properties, Property};
pub use restore::OtherMap;
pub use solids::{SolidObjects, Solids};
pub use tileset::{AnimationFrame, TileFit, TileInfo, Tileset, TilesetInfo};
pub use wang::{Transformations, WangColor, WangKind, WangSet, WangTile};
