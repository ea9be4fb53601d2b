//! The methods that paint terrain, and those that edit many cells at once.

mod arrays;
mod edit;
mod fills;
mod terrain;
mod values;

use crate::LuaMap;
use mlua::UserDataMethods;

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    arrays::register(methods);
    fills::register(methods);
    terrain::register(methods);
    values::register(methods);
}
