//! The globals that scripts see.

mod actors;
mod components;
mod images;
mod saves;
mod services;

pub(crate) use actors::ActorRef;
pub(crate) use components::component_ref;
pub(crate) use images::register_save;
pub(crate) use services::spot_table;

use crate::stage::{SharedStage, Stage};
use tilewright::lua::mlua::{Error, IntoLuaMulti, Lua, MultiValue, Result, Table, Value};
use tilewright::lua::{Argument, Vector2};
use tilewright::prelude::{Rgba, Vec2};

pub(crate) fn register(lua: &Lua, stage: &SharedStage) -> Result<()> {
    Vector2::register(lua)?;
    actors::register(lua, stage)?;
    images::register(lua, stage)?;
    saves::register(lua, stage)?;
    services::register(lua, stage)
}

/// Whether a global table is the player's or Lua's own, and so no type of component.
pub(crate) fn is_global(name: &str) -> bool {
    let tables = "Actor Application Camera Debug Image Input Physics Saves Scene Text _G coroutine math os string table utf8";
    tables.split(' ').any(|table| table == name)
}

/// A global table of functions that act on the stage.
struct Namespace<'a> {
    lua: &'a Lua,
    stage: &'a SharedStage,
    name: &'static str,
    table: Table,
}

impl<'a> Namespace<'a> {
    /// The table with this name, which is made if it is not there.
    fn open(lua: &'a Lua, stage: &'a SharedStage, name: &'static str) -> Result<Self> {
        let table =
            lua.globals().get::<Option<Table>>(name)?.map_or_else(|| lua.create_table(), Ok)?;
        lua.globals().set(name, &table)?;
        Ok(Namespace { lua, stage, name, table })
    }

    fn add<R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&Lua, &mut Stage, &mut Arguments<'_>) -> Result<R> + 'static,
    ) -> Result<()> {
        self.add_unborrowed(name, move |lua, stage, arguments| {
            body(lua, &mut stage.borrow_mut(), arguments)
        })
    }

    /// For a function that may run a script, which needs the stage too.
    fn add_unborrowed<R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&Lua, &SharedStage, &mut Arguments<'_>) -> Result<R> + 'static,
    ) -> Result<()> {
        let (stage, call) = (self.stage.clone(), format!("{}.{name}", self.name));
        let own_table = self.table.to_pointer();
        let function = move |lua: &Lua, values: MultiValue| {
            if values.front().is_some_and(|first| first.to_pointer() == own_table) {
                return Err(Error::runtime(format!("{call}: call it with a dot, not a colon")));
            }
            body(lua, &stage, &mut Arguments::new(&call, &values))
        };
        self.table.set(name, self.lua.create_function(function)?)
    }
}

/// A call's arguments, taken one after another.
struct Arguments<'a> {
    call: &'a str,
    values: &'a MultiValue,
    taken: usize,
}

impl<'a> Arguments<'a> {
    fn new(call: &'a str, values: &'a MultiValue) -> Self {
        Self { call, values, taken: 0 }
    }

    fn next(&mut self, name: &'a str) -> Argument<'a> {
        self.taken += 1;
        Argument::new(
            self.call,
            name,
            self.values.get(self.taken - 1).unwrap_or(const { &Value::Nil }),
        )
    }

    fn number_or(&mut self, name: &'a str, default: f64) -> Result<f64> {
        self.next(name).optional().map_or(Ok(default), Argument::number)
    }

    /// A `Vector2`, or two numbers.
    fn vector(&mut self, name: &'a str) -> Result<Vec2> {
        let is_pair = self
            .values
            .get(self.taken)
            .is_some_and(|value| value.is_number() || value.is_integer());
        let first = self.next(name);
        let vector = if is_pair {
            Vec2::new(first.number()?, self.next(name).number()?)
        } else {
            first.vector().map_err(|_| first.refuse("a Vector2 or two numbers"))?
        };
        Some(vector)
            .filter(|vector| vector.fits_f32())
            .ok_or_else(|| first.fail("it does not fit a 32-bit float"))
    }

    /// Four channels, each 255 by default. Fractions are rounded.
    fn color(&mut self) -> Result<Rgba> {
        let mut channel = |name| self.next(name).optional().map_or(Ok(255), channel);
        Ok(Rgba::new(channel("r")?, channel("g")?, channel("b")?, channel("a")?))
    }
}

fn channel(argument: Argument<'_>) -> Result<u8> {
    let value = argument.number()?.round();
    if (0.0..=255.0).contains(&value) {
        Ok(value as u8)
    } else {
        Err(argument.refuse("a number from 0 to 255"))
    }
}
