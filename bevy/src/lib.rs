//! Tilewright in Bevy: tile worlds that players dig, build and flood.
//!
//! Add [`TilewrightPlugin`] and spawn a [`TilemapHandle`]. Once its file has loaded, the entity has a
//! [`Tilemap`], which your systems read and edit. `docs/bevy.md` in the repository is the manual.
//!
//! | Feature | Adds |
//! |---|---|
//! | `render` | Drawing; on by default. Leave it out for a server |
//! | `avian` | Colliders for avian2d |
//! | `sqlite` | Saves in files |

mod asset;
#[cfg(feature = "avian")]
mod avian;
mod commit;
mod objects;
mod paths;
mod plugin;
#[cfg(feature = "render")]
mod render;
mod space;
mod spawn;
mod tilemap;
mod viewers;

pub use asset::TilemapFile;
#[cfg(feature = "avian")]
pub use avian::{DropThrough, TileTrigger, TilemapHooks, TilemapPhysics};
pub use commit::{TilemapChange, TilemapChanged, TilemapFailed, TilemapSystems};
pub use objects::MapObject;
pub use paths::Pathfinder;
pub use plugin::TilewrightPlugin;
#[cfg(feature = "render")]
pub use render::{Lamp, TilemapLight, TilemapLiquid, YSort};
pub use space::{MapSpace, MovedBox, TileHit, Touch};
pub use spawn::{TilemapHandle, TilemapLevel, TilemapStorage};
pub use tilemap::{Generator, Tilemap};
pub use tilewright;
pub use viewers::TilemapViewer;

/// The names that most programs need. None of them clashes with Bevy's prelude.
pub mod prelude {
    #[cfg(feature = "avian")]
    pub use crate::{DropThrough, TileTrigger, TilemapHooks, TilemapPhysics};
    #[cfg(feature = "render")]
    pub use crate::{Lamp, TilemapLight, TilemapLiquid, YSort};
    pub use crate::{
        MapObject, Pathfinder, Tilemap, TilemapChange, TilemapChanged, TilemapFailed, TilemapFile,
        TilemapHandle, TilemapLevel, TilemapStorage, TilemapSystems, TilemapViewer,
        TilewrightPlugin,
    };
    pub use tilewright::prelude::{
        CellPos, CellRect, LayerId, Liquid, LiquidKind, LiquidStep, Mover, Rgba, Tile,
    };
}

#[cfg(all(doctest, feature = "avian", feature = "render", feature = "sqlite"))]
#[doc = include_str!("../../docs/bevy.md")]
struct Manual;
