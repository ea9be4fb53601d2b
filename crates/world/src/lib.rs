//! A [`LiveMap`] is a map in play: the stored cells together with their terrain rules, liquid, fog
//! and a game's own data. It can also make pictures of its light, its liquid and itself. A
//! [`World`] owns a live map together with its saves.
//!
//! ```
//! # use tilewright_autotile::{Terrain, Terrains};
//! # use tilewright_grid::{CellPos, CellRect, PixelSize, Tile};
//! # use tilewright_store::{Atlas, Extent, Layer, Map, Role};
//! # let atlas = Atlas::new("tiles.png", 4, 4, PixelSize::new(8, 8))?;
//! # let layer = Layer::new("solid").with_role(Role::Colliding);
//! # let map = Map::builder(Extent::Bounded(CellRect::sized(9, 9))).tileset(atlas).layer(layer).build()?;
//! # let terrains = Terrains::new([Terrain::new("dirt", std::array::from_fn(|n| vec![Tile::from(n as u16 + 1)]))])?;
//! let mut live = tilewright_world::LiveMap::new(map, terrains)?;
//! let (solid, dirt) = (live.layer_id("solid")?, live.terrains().id("dirt")?);
//!
//! live.set_terrain(solid, CellPos::new(3, 3), Some(dirt))?;
//! live.set_terrain(solid, CellPos::new(4, 3), Some(dirt))?; // the first cell now joins this one
//! live.commit();
//!
//! assert_eq!(live.terrain(solid, CellPos::new(3, 3)), Some(dirt));
//! assert_eq!(live.outline_count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod data;
mod describe;
mod error;
mod fog;
mod light;
mod limits;
mod liquid;
mod live;
mod minimap;
mod motion;
mod navigation;
mod own_edits;
mod paint;
mod planes;
mod redefine;
mod rules;
mod sight;
mod state;
mod warnings;
mod world;

pub use data::{Data, DataType, DataValue};
pub use error::MapError;
pub use light::{Lighting, OpticsFault};
pub use liquid::{Fall, LiquidStep};
pub use live::LiveMap;
pub use minimap::MapColors;
pub use navigation::{CostRule, CostSource, MapNavigator, Passage};
pub use paint::{Brush, Clip, ClipCell, Region, WangSetFault, WriteOptions};
pub use state::{
    ChunkSource, DecodeError, NewChunk, Prefab, Prefabs, SavedMap, SetAside, SetAsideReason,
    Snapshot, SourceError, StateError, StreamOptions, Streamer, Workers,
};
pub use warnings::Warning;
pub use world::{OpenedStorage, World};
