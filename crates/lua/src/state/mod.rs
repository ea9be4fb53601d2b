//! Snapshots, deltas, saves and streaming.

mod data;
mod endless;
mod generator;
mod history;
mod host;
mod random;
mod saves;

pub use generator::LuaSource;
pub use random::set_random_keeper;

use crate::LuaMap;
use mlua::UserDataMethods;

pub(crate) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    endless::register(methods);
    history::register(methods);
    saves::register(methods);
}
