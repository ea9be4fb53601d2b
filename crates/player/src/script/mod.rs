//! The sandbox: a Lua state that scripts cannot escape from or hang.

mod budget;
mod locations;
mod message;
mod reloader;
mod watchdog;

pub(crate) use message::describe;

use crate::platform::{Files, terminal};
use crate::project::Project;
use crate::{Options, PlayError, PrintTo};
use budget::Budget;
use message::SANDBOX;
use reloader::Reloader;
use std::path::Path;
use std::rc::Rc;
use tilewright::lua::mlua::state::{GcIncParams, GcMode};
use tilewright::lua::mlua::{
    self, Function, IntoLuaMulti, Lua, LuaOptions, LuaString, StdLib, Table, Value,
    chunk::ChunkMode,
};
use tilewright::lua::{Argument, MemoryLimit, set_random_state_saver};

pub(crate) struct Sandbox {
    pub(crate) lua: Lua,
    budget: Rc<Budget>,
    files: Files,
    /// It is there while the project is watched.
    pub(crate) reloader: Option<Reloader>,
}

impl Sandbox {
    /// Makes a sandbox whose `require` loads modules from `project`.
    pub(crate) fn new(project: Project, options: &Options) -> mlua::Result<Sandbox> {
        let libraries = StdLib::COROUTINE
            | StdLib::MATH
            | StdLib::OS
            | StdLib::STRING
            | StdLib::TABLE
            | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        // Lua counts garbage that waits for a finalizer, as every dead `Vector2` does, as live
        // memory. At the default pause of 200, the heap would then grow with every cycle.
        lua.gc_set_mode(GcMode::Incremental(GcIncParams::default().pause(140)));
        let random = lua.globals().get::<Table>("math")?.get("random")?;
        set_random_state_saver(&lua, tilewright_repeatable_lua::random_state_saver(&lua, random)?)?;
        let host = lua.create_table()?;
        let budget = Budget::install(&lua, &host, options)?;
        let describe = |lua: &Lua, problem| match problem {
            Value::Error(error) => lua.create_string(message::headline(&error)).map(Value::String),
            other => Ok(other),
        };
        host.set("describe", lua.create_function(describe)?)?;
        host.set("print", printer(&lua, options.print_to)?)?;
        host.set("log", printer(&lua, PrintTo::Stderr)?)?;
        let files = project.files.clone();
        let load_module =
            lua.create_function(move |lua, name| load_module(lua, &project, &name))?;
        host.set("load_module", &load_module)?;
        lua.load(include_str!("sandbox.lua")).set_name(format!("={SANDBOX}")).call::<()>(host)?;
        let reloader = options.watch.then(|| Reloader::install(&lua, load_module)).transpose()?;
        lua.set_memory_limit(options.limits.memory.max(1))?;
        Ok(Sandbox { lua, budget, files, reloader })
    }

    pub(crate) fn memory_limit(&self) -> Option<MemoryLimit> {
        self.budget.memory.clone()
    }

    /// Returns a function that renews the limits. Call that at the start of each tick.
    pub(crate) fn limit_renewer(&self) -> impl Fn() -> mlua::Result<()> + use<> {
        let budget = self.budget.clone();
        move || budget.renew()
    }

    /// Renews the limits even if one has been passed, so that the scripts which are left can save.
    pub(crate) fn force_renew(&self) {
        self.budget.force_renew();
    }

    /// Runs the player's own part of a tick, which counts toward the tick's time limit.
    pub(crate) fn step<R>(&self, work: impl FnOnce() -> R) -> R {
        self.budget.step(work)
    }

    /// Runs a Lua file. Error messages call the file `name`.
    pub(crate) fn run_file(&self, path: &Path, name: &str) -> Result<(), PlayError> {
        let chunk = compile(&self.lua, &self.files, path, name)?;
        match &self.reloader {
            Some(reloader) => self.call(&reloader.runner()?, (name, chunk)),
            None => self.call(&chunk, ()),
        }
    }

    /// Compiles a Lua file, and does not run it.
    pub(crate) fn check_file(&self, path: &Path, name: &str) -> Result<(), PlayError> {
        compile(&self.lua, &self.files, path, name).map(drop)
    }

    pub(crate) fn call(
        &self,
        function: &Function,
        arguments: impl IntoLuaMulti,
    ) -> Result<(), PlayError> {
        self.budget.call(function, arguments).map_err(PlayError::Script)
    }
}

fn compile(lua: &Lua, files: &Files, path: &Path, name: &str) -> Result<Function, PlayError> {
    let mut source = files.read_text(path)?;
    if source.starts_with('\x1b') {
        return Err(PlayError::file(
            path,
            "line 1: it starts like Lua bytecode, and only source text is run",
        ));
    }
    if source.starts_with("#!") {
        source.insert_str(0, "--");
    }
    let chunk = lua.load(source).set_name(format!("@{name}")).set_mode(ChunkMode::Text);
    chunk.into_function().map_err(|error| match error {
        mlua::Error::SyntaxError { .. } => error.into(),
        // For other errors, such as nesting that is too deep, Lua names no file or line.
        _ => PlayError::file(path, message::headline(&error)),
    })
}

fn load_module(lua: &Lua, project: &Project, name: &Value) -> mlua::Result<Function> {
    let name = Argument::new("require", "name", name);
    let text = name.text()?;
    if text.contains("..") {
        return Err(name.refuse("a module inside the project"));
    }
    let file = format!("{}.lua", text.replace('.', "/"));
    let path = project.resolve("", &file).map_err(|error| name.fail(error))?;
    compile(lua, &project.files, &path, &file).map_err(|error| name.fail(error))
}

fn printer(lua: &Lua, to: PrintTo) -> mlua::Result<Function> {
    lua.create_function(move |_, line: LuaString| {
        let written = terminal::print(to, &line.as_bytes());
        written.map_err(|error| mlua::Error::runtime(format!("cannot print: {error}")))
    })
}
