//! [`LuaSource`], which generates the chunks of an endless map.

use super::chunk::LuaChunk;
use super::random::MathRandom;
use mlua::{Function, Lua, Result, WeakLua};
use std::fmt;
use tilewright_grid::ChunkPos;
use tilewright_world::{ChunkSource, NewChunk, SourceError};

/// The source of the chunks of an endless [`LuaMap`](crate::LuaMap): a script's generator function,
/// or a [`ChunkSource`] written in Rust.
pub struct LuaSource(SourceKind);

enum SourceKind {
    Script(WeakLua, Function, Option<MathRandom>),
    Native(Box<dyn ChunkSource + Send>),
}

impl LuaSource {
    pub(crate) fn script(lua: &Lua, generator: Function) -> LuaSource {
        LuaSource(SourceKind::Script(lua.weak(), generator, MathRandom::of(lua)))
    }

    pub(crate) fn native(source: impl ChunkSource + Send + 'static) -> LuaSource {
        LuaSource(SourceKind::Native(Box::new(source)))
    }
}

impl fmt::Debug for LuaSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LuaSource").finish_non_exhaustive()
    }
}

impl ChunkSource for LuaSource {
    fn generate(&mut self, chunk: &mut NewChunk) -> std::result::Result<(), SourceError> {
        match &mut self.0 {
            SourceKind::Native(source) => source.generate(chunk),
            SourceKind::Script(lua, generator, math_random) => {
                let lua = lua.try_upgrade().ok_or("the generator's Lua state is closed")?;
                *chunk =
                    run(&lua, generator, math_random.as_ref(), chunk.clone()).map_err(message)?;
                Ok(())
            }
        }
    }

    fn prepare(&mut self, upcoming: &mut dyn Iterator<Item = NewChunk>) {
        if let SourceKind::Native(source) = &mut self.0 {
            source.prepare(upcoming);
        }
    }

    fn is_ready(&mut self, chunk: ChunkPos) -> bool {
        match &mut self.0 {
            SourceKind::Native(source) => source.is_ready(chunk),
            SourceKind::Script(..) => true,
        }
    }
}

fn run(
    lua: &Lua,
    generator: &Function,
    math_random: Option<&MathRandom>,
    chunk: NewChunk,
) -> Result<NewChunk> {
    let restore = math_random.map(|math_random| math_random.seed_for(&chunk)).transpose()?;
    let handle = lua.create_userdata(LuaChunk(chunk))?;
    let outcome = generator.call::<()>(&handle);
    let LuaChunk(chunk) = handle.take()?;
    let restored = restore.map_or(Ok(()), |restore| restore.call(()));
    outcome.and(restored).map(|()| chunk)
}

/// Turns a Lua error into text, since an `mlua::Error` cannot be sent to another thread.
fn message(error: mlua::Error) -> String {
    error.to_string().trim_start_matches("runtime error: ").to_owned()
}
