use super::arguments::Arguments;
use crate::stage::{SharedStage, Stage};
use tilewright::lua::mlua::{Error, IntoLuaMulti, Lua, MultiValue, Result, Table};

/// A global table of functions that act on the stage.
pub(super) struct Namespace<'a> {
    lua: &'a Lua,
    stage: &'a SharedStage,
    name: &'static str,
    table: Table,
}

impl<'a> Namespace<'a> {
    /// Opens the global table `name`, and creates it if it does not exist.
    pub(super) fn open(lua: &'a Lua, stage: &'a SharedStage, name: &'static str) -> Result<Self> {
        let table =
            lua.globals().get::<Option<Table>>(name)?.map_or_else(|| lua.create_table(), Ok)?;
        lua.globals().set(name, &table)?;
        Ok(Namespace { lua, stage, name, table })
    }

    pub(super) fn add<R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&Lua, &mut Stage, &mut Arguments<'_>) -> Result<R> + 'static,
    ) -> Result<()> {
        self.add_unborrowed(name, move |lua, stage, arguments| {
            body(lua, &mut stage.borrow_mut(), arguments)
        })
    }

    /// Like [`Namespace::add`], for a function that may run a script. The stage is not borrowed for
    /// it, since that script needs the stage too.
    pub(super) fn add_unborrowed<R: IntoLuaMulti>(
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
