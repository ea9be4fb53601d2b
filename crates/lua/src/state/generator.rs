//! A script's generator, and the chunk that it is given.

use super::random::Dice;
use crate::data;
use crate::handle::CallOn;
use crate::liquid::read_liquid;
use crate::pairs::{PairMethods, VectorOr};
use mlua::{Function, Lua, Result, UserData, UserDataFields, UserDataMethods, Value, WeakLua};
use std::fmt;
use std::num::NonZeroU32;
use tilewright_grid::{CHUNK_SIDE, ChunkPos};
use tilewright_world::{ChunkSource, LiveMap, NewChunk, SourceError};

/// The source of an endless [`LuaMap`](crate::LuaMap): a script's function, or one in Rust.
pub struct LuaSource(Maker);

enum Maker {
    Script(WeakLua, Function, Option<Dice>),
    Native(Box<dyn ChunkSource + Send>),
}

impl LuaSource {
    pub(super) fn script(lua: &Lua, generator: Function) -> LuaSource {
        LuaSource(Maker::Script(lua.weak(), generator, Dice::of(lua)))
    }

    pub(super) fn native(source: impl ChunkSource + Send + 'static) -> LuaSource {
        LuaSource(Maker::Native(Box::new(source)))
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
            Maker::Native(source) => source.generate(chunk),
            Maker::Script(lua, generator, dice) => {
                let lua = lua.try_upgrade().ok_or("the generator's Lua state is closed")?;
                *chunk = run(&lua, generator, dice.as_ref(), chunk.clone()).map_err(message)?;
                Ok(())
            }
        }
    }

    fn prepare(&mut self, upcoming: &mut dyn Iterator<Item = NewChunk>) {
        if let Maker::Native(source) = &mut self.0 {
            source.prepare(upcoming);
        }
    }

    fn is_ready(&mut self, chunk: ChunkPos) -> bool {
        match &mut self.0 {
            Maker::Native(source) => source.is_ready(chunk),
            Maker::Script(..) => true,
        }
    }
}

fn run(lua: &Lua, generator: &Function, dice: Option<&Dice>, chunk: NewChunk) -> Result<NewChunk> {
    let give_back = dice.map(|dice| dice.lend_to(&chunk)).transpose()?;
    let handle = lua.create_userdata(Chunk(chunk))?;
    let outcome = generator.call::<()>(&handle);
    let Chunk(chunk) = handle.take()?;
    let given_back = give_back.map_or(Ok(()), |give_back| give_back.call(()));
    outcome.and(given_back).map(|()| chunk)
}

/// As text, since a Lua error cannot leave its thread.
fn message(error: mlua::Error) -> String {
    error.to_string().trim_start_matches("runtime error: ").to_owned()
}

struct Chunk(NewChunk);

impl Chunk {
    #[inline]
    fn call(&self, name: &'static str) -> CallOn<&LiveMap> {
        CallOn::reading(name, self.0.map())
    }
}

fn salt_arg(call: &CallOn<&LiveMap>, salt: &Value) -> Result<u32> {
    call.arg("salt", salt).optional().map_or(Ok(0), |salt| salt.integer(0..=u32::MAX))
}

impl UserData for Chunk {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_field_method_get("x", |_, this| Ok(this.0.position().origin().x));
        fields.add_field_method_get("y", |_, this| Ok(this.0.position().origin().y));
        fields.add_field("size", CHUNK_SIDE);
        fields.add_field_method_get("seed", |_, this| Ok(this.0.seed() as i64));
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_call_mut("SetCell", |_, this, (layer, VectorOr(x), y, id, flips)| {
            let call = this.call("chunk:SetCell");
            let (layer, cell, tile) =
                (call.layer_arg(&layer)?, call.cell_arg(&x, &y)?, call.tile_arg(&id, &flips)?);
            this.0.set(layer, cell, tile);
            Ok(())
        });
        methods.add_call_mut("SetTerrain", |_, this, (layer, VectorOr(x), y, name)| {
            let call = this.call("chunk:SetTerrain");
            call.layout().require_four_sides().map_err(|error| call.fail(error))?;
            let (layer, cell) = (call.layer_arg(&layer)?, call.cell_arg(&x, &y)?);
            let terrain = call.terrain_or_none_arg(call.arg("name", &name))?;
            this.0.set_terrain(layer, cell, terrain);
            Ok(())
        });
        methods.add_call_mut("SetValue", |_, this, (layer, VectorOr(x), y, value)| {
            let call = this.call("chunk:SetValue");
            let (layer, cell) = (call.layer_arg(&layer)?, call.cell_arg(&x, &y)?);
            let value = call.arg("value", &value).integer(0..=u32::MAX)?;
            this.0.set_value(layer, cell, value);
            Ok(())
        });
        methods.add_call_mut("SetLiquid", |_, this, (VectorOr(x), y, kind, amount)| {
            let call = this.call("chunk:SetLiquid");
            call.layout().require_orthogonal().map_err(|error| call.fail(error))?;
            let cell = call.cell_arg(&x, &y)?;
            let liquid =
                read_liquid(call.liquids(), call.arg("kind", &kind), call.arg("amount", &amount))?;
            this.0.set_liquid(cell, liquid);
            Ok(())
        });
        methods.add_call("GetData", |lua, this, values| {
            data::get(lua, "chunk:GetData", &this.0, values)
        });
        methods.add_call("GetDataCells", |lua, this, values| {
            data::read(lua, "chunk:GetDataCells", &this.0, values)
        });
        methods.add_call_mut("SetData", |_, this, values| {
            data::set("chunk:SetData", &mut this.0, values)
        });
        methods.add_call_mut("FillData", |_, this, values| {
            data::fill("chunk:FillData", &mut this.0, values)
        });
        methods.add_call_mut("SetDataCells", |_, this, values| {
            data::write("chunk:SetDataCells", &mut this.0, values)
        });
        methods.add_call("Random", |_, this, (VectorOr(x), y, salt)| {
            let call = this.call("chunk:Random");
            Ok(this.0.random(call.cell_arg(&x, &y)?, salt_arg(&call, &salt)?))
        });
        methods.add_call(
            "Noise",
            |_, this, (VectorOr(x), y, size, salt): (VectorOr, _, Value, _)| {
                let call = this.call("chunk:Noise");
                let size = NonZeroU32::MIN
                    .saturating_add(call.arg("size", &size).integer(1..=u32::MAX)? - 1);
                Ok(this.0.noise(call.cell_arg(&x, &y)?, size, salt_arg(&call, &salt)?))
            },
        );
    }
}
