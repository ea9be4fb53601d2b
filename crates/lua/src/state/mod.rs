//! Snapshots, deltas, saves and streaming.

use crate::LuaMap;
use mlua::UserDataMethods;

pub(crate) fn register(_: &mut impl UserDataMethods<LuaMap>) {}
