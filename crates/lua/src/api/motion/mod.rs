//! Collision for scripts: the shapes and materials of tiles, the mover, overlaps and rays.

mod platforms;
mod queries;
mod tiles;

use crate::LuaMap;
use mlua::UserDataMethods;

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    queries::register(methods);
    tiles::register(methods);
}
