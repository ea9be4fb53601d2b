//! Runs a script's generator for the chunks of an endless map.

mod chunk;
mod random;
mod source;

pub use random::set_random_state_saver;
pub use source::LuaSource;
