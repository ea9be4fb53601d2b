//! Tile shapes, the mover and overlap queries.

use crate::LuaMap;
use mlua::UserDataMethods;

pub(crate) fn register(_: &mut impl UserDataMethods<LuaMap>) {}
