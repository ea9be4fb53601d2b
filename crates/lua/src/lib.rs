//! Gives the scripts of any [`mlua`] state a tilemap, as a [`LuaMap`]. To use a Lua other than the
//! vendored 5.4, turn the default features off and choose one through your own mlua dependency.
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

mod api;
mod argument;
mod call;
mod cell_data;
mod flips;
mod generator;
mod handle;
mod host;
mod liquid_kinds;
mod lists;
mod memory;
mod options;
mod save_data;
mod textures;
mod vector;
mod xy_arguments;

pub use api::in_physics_callback;
pub use argument::Argument;
pub use generator::{LuaSource, set_random_state_saver};
pub use handle::{Component, LuaMap};
pub use memory::MemoryLimit;
pub use mlua;
pub use textures::LuaTextures;
pub use vector::Vector2;
