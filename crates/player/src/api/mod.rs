//! The globals that scripts see.

mod actors;
mod arguments;
mod audio;
mod component_ref;
mod components;
mod images;
mod input;
mod namespace;
mod saves;
mod services;
mod sprite;
mod text;

pub(crate) use actors::ActorRef;
pub(crate) use components::{change_body_settings, component_handle};
pub(crate) use images::register_save;
pub(crate) use services::surface_table;

use crate::stage::SharedStage;
use tilewright::lua::Vector2;
use tilewright::lua::mlua::{Lua, Result};

pub(crate) fn register(lua: &Lua, stage: &SharedStage) -> Result<()> {
    Vector2::register(lua)?;
    actors::register(lua, stage)?;
    images::register(lua, stage)?;
    audio::register(lua, stage)?;
    input::register(lua, stage)?;
    text::register(lua, stage)?;
    saves::register(lua, stage)?;
    services::register(lua, stage)
}

/// Whether `name` is one of the player's or Lua's own global tables, which cannot be a component
/// type.
pub(crate) fn is_global(name: &str) -> bool {
    let tables = "Actor Application Audio Camera Debug Image Input Physics Saves Scene Text _G coroutine math os string table utf8";
    tables.split(' ').any(|table| table == name)
}
