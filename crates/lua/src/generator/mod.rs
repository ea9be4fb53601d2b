//! Runs a script's generator for the chunks of an endless map.

mod chunk;
mod random;
mod source;

pub use random::set_random_keeper;
pub use source::LuaSource;
