//! Tile worlds that players dig, build and flood.
//!
//! This crate re-exports Tilewright's other crates, each of which also works alone. It adds a few
//! functions that open a map together with its images, and draw it into a picture.
//!
//! | Feature | Adds |
//! |---|---|
//! | `tiled`, `ldtk` | Those editors' files; on by default |
//! | `lua`, `rapier`, `wgpu` | The modules `lua`, `rapier` and `gpu` |
//! | `rapier-f64` | The module `rapier::double`, for 64-bit physics |
//! | `sqlite` | Saves in files |
//! | `parallel` | All cores for whole-map work |
//!
//! ```
//! use tilewright::prelude::*;
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/paint_tile/maps/demo.tilemap.json");
//!
//! let mut textures = Textures::new();
//! let mut map = tilewright::open(path, &mut textures)?;
//! map.set_now(map.layer_id("solid")?, CellPos::new(1, 1), Tile::from(2))?;
//!
//! let picture = tilewright::picture(&map, &textures)?;
//! assert_eq!(picture.size(), PixelSize::new(32, 32));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod open;
mod pictures;

pub use open::{OpenError, decode_image, load_picture, open, open_document, open_with};
pub use pictures::{picture, save_png};

pub use tilewright_autotile as autotile;
pub use tilewright_contour as contour;
pub use tilewright_format as format;
pub use tilewright_grid as grid;
pub use tilewright_light as light;
pub use tilewright_liquid as liquid;
#[cfg(feature = "lua")]
pub use tilewright_lua as lua;
pub use tilewright_path as path;
#[cfg(any(feature = "rapier", feature = "rapier-f64"))]
pub use tilewright_rapier as rapier;
pub use tilewright_render as render;
pub use tilewright_sight as sight;
pub use tilewright_store as store;
pub use tilewright_stream as stream;
pub use tilewright_surface as surface;
#[cfg(feature = "wgpu")]
pub use tilewright_wgpu as gpu;
pub use tilewright_world as world;

/// The types that most programs need.
pub mod prelude {
    pub use crate::autotile::{Connect, Terrain, TerrainId, Terrains};
    pub use crate::contour::{Mover, Ray};
    pub use crate::grid::{
        Bounds, CellPos, CellRect, ChunkPos, Flips, Layout, PixelSize, Rgba, Side, Tile, Vec2,
    };
    pub use crate::light::{LightSource, Optics};
    pub use crate::liquid::{Liquid, LiquidColors, LiquidKind, LiquidProperties, Reaction};
    pub use crate::render::{
        Backend, Blend, CpuBackend, DrawList, MapDrawer, Picture, Sampler, Sprite, Textures, View,
    };
    pub use crate::store::{Atlas, Extent, Layer, LayerId, Lookup, Map, Role};
    pub use crate::world::{Brush, Fall, Lighting, LiquidStep, LiveMap, MapColors};
}
