//! Runs changed scripts again. `reload.lua` does the merging.

use super::message::SANDBOX;
use tilewright::lua::mlua::{Function, Lua, ObjectLike, Result, Table};

pub(crate) struct Reloader(Table);

impl Reloader {
    /// Replaces `require`, so install it before any script runs.
    pub(super) fn install(lua: &Lua, load_module: Function) -> Result<Reloader> {
        lua.load(include_str!("reload.lua"))
            .set_name(format!("={SANDBOX}"))
            .call(load_module)
            .map(Reloader)
    }

    /// The function that takes a file's name and its compiled text, and runs it for the first time or again.
    pub(super) fn runner(&self) -> Result<Function> {
        self.0.get("run")
    }

    /// The files that scripts have required.
    pub(crate) fn modules(&self) -> Result<Vec<String>> {
        self.0.call_function("modules", ())
    }

    /// The files that required this one while they loaded, and so may hold copies of its values.
    pub(crate) fn dependents(&self, file: &str) -> Result<Vec<String>> {
        self.0.call_function("dependents", file)
    }

    /// Makes the reloads so far final.
    pub(crate) fn keep(&self) -> Result<()> {
        self.0.call_function("keep", ())
    }

    /// Goes back to the scripts from before the reloads that are not final, and returns whether there were any.
    pub(crate) fn take_back(&self) -> Result<bool> {
        self.0.call_function("take_back", ())
    }
}
