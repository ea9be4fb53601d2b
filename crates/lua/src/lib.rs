//! The tilemap component for any [`mlua`] state. For a Lua other than the vendored 5.4, turn
//! the default features off and choose one through your own mlua dependency.
//!
//! ```
//! # use tilewright_grid::{CellRect, PixelSize};
//! # use tilewright_store::{Atlas, Extent, Layer, Map};
//! # let atlas = Atlas::new("tiles.png", 4, 4, PixelSize::new(8, 8))?;
//! # let map = Map::builder(Extent::Bounded(CellRect::sized(9, 9))).tileset(atlas).layer(Layer::new("solid")).build()?;
//! let lua = mlua::Lua::new();
//! let map = tilewright_lua::LuaMap::new(map);
//! lua.globals().set("map", map.clone())?;
//!
//! lua.load("map:SetCell('solid', 1, 2, 7)").exec()?;
//! map.commit()?; // once a tick, before the physics step
//! assert_eq!(lua.load("map:GetCell('solid', 1, 2)").eval::<u32>()?, 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod argument;
mod cells;
mod data;
mod fog;
mod footprints;
mod handle;
mod layers;
mod levels;
mod lifecycle;
mod light;
mod liquid;
mod memory;
mod motion;
mod navigation;
mod notes;
mod objects;
mod options;
mod paint;
mod pairs;
mod properties;
mod sight;
mod state;
mod textures;
mod vector;
mod watcher;

pub use argument::Argument;
pub use handle::{Component, LuaMap};
pub use lifecycle::in_physics_callback;
pub use memory::MemoryLimit;
pub use mlua;
pub use state::{LuaSource, set_random_keeper};
pub use textures::LuaTextures;
pub use vector::Vector2;
