//! Enforces the limits on a tick's instructions, time and memory.

use super::locations::FunctionLocations;
use super::message::{self, SANDBOX};
use super::watchdog::{Watchdog, Work, Worker};
use crate::platform::clock::TickStart;
use crate::{Limits, Options};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use tilewright::lua::MemoryLimit;
use tilewright::lua::mlua::{
    self, Function, HookTriggers, IntoLuaMulti, Lua, Table, VmState, WeakLua,
};

/// The number of instructions between two checks of the limits.
const CHECK_INTERVAL: u32 = 1000;
/// The number of instructions between two records of the running script's line. Errors that have no
/// line of their own use the last record.
const LOCATION_INTERVAL: u64 = 16 * CHECK_INTERVAL as u64;

/// What scripts have used of their limits in this tick.
pub(super) struct Budget {
    limits: Limits,
    lua: WeakLua,
    pub(super) memory: Option<MemoryLimit>,
    instructions: Cell<u64>,
    started: Cell<TickStart>,
    /// The error message, once a limit has been passed. No script can clear it.
    spent: RefCell<Option<String>>,
    watchdog: Watchdog,
    function_locations: RefCell<FunctionLocations>,
}

impl Budget {
    /// Starts counting instructions, and puts the functions that `sandbox.lua` needs in the table
    /// `host`.
    pub(super) fn install(
        lua: &Lua,
        host: &Table,
        &Options { limits, on_stall, memory_in_use, .. }: &Options,
    ) -> mlua::Result<Rc<Budget>> {
        let (started, watchdog) = (Cell::new(TickStart::now()), Watchdog::default());
        on_stall.map(|on_stall| watchdog.start(limits.tick_time, on_stall)).transpose()?;
        let budget = Rc::new(Budget {
            limits,
            lua: lua.weak(),
            memory: memory_in_use.map(|in_use| MemoryLimit::new(lua, in_use, limits.memory)),
            instructions: Cell::new(0),
            started,
            spent: RefCell::new(None),
            watchdog,
            function_locations: FunctionLocations::new(lua)?.into(),
        });
        let [hook, charge, check, ask] = [(); 4].map(|()| budget.clone());
        let triggers = HookTriggers::new().every_nth_instruction(CHECK_INTERVAL);
        lua.set_global_hook(triggers, move |lua, _| hook.charge(lua).map(|()| VmState::Continue))?;
        host.set("charge", lua.create_function(move |lua, ()| charge.charge(lua))?)?;
        host.set("check_limits", lua.create_function(move |_, ()| check.check())?)?;
        host.set("is_spent", lua.create_function(move |_, ()| Ok(ask.spent.borrow().is_some()))?)?;
        Ok(budget)
    }

    pub(super) fn renew(&self) -> mlua::Result<()> {
        self.instructions.set(0);
        self.started.set(TickStart::now());
        if let Some(current_work) = &mut self.watchdog.activity().current_work {
            current_work.since = self.started.get();
        }
        // The commit and the physics step take memory too.
        if self.is_out_of_memory() {
            self.spent
                .borrow_mut()
                .get_or_insert_with(|| self.out_of_memory(&location(&self.lua.upgrade())));
        }
        self.check()
    }

    pub(super) fn force_renew(&self) {
        self.spent.take();
        _ = self.renew();
    }

    /// Calls a script's function. If a limit has been passed, that error replaces any other result.
    pub(super) fn call(
        &self,
        function: &Function,
        arguments: impl IntoLuaMulti,
    ) -> Result<(), String> {
        // Until the hook records a line, the script's location is the first line of its function.
        self.function_locations
            .borrow_mut()
            .location_of(function)
            .clone_into(&mut self.watchdog.activity().location);
        let result = self.watch(Worker::Script, || function.call::<()>(arguments));
        match (&*self.spent.borrow(), result) {
            (Some(message), _) => Err(message.clone()),
            (None, Err(error)) if message::is_out_of_memory(&error) => {
                let noted = || self.watchdog.activity().location.clone();
                Err(self
                    .out_of_memory(&message::location_of(&error).map_or_else(noted, str::to_owned)))
            }
            (None, result) => result.map_err(|error| message::describe(&error)),
        }
    }

    /// Runs the player's own part of a tick, which counts toward the tick's time limit.
    pub(super) fn step<R>(&self, work: impl FnOnce() -> R) -> R {
        self.watch(Worker::Player, work)
    }

    fn watch<R>(&self, worker: Worker, work: impl FnOnce() -> R) -> R {
        self.watchdog.activity().current_work = Some(Work { worker, since: self.started.get() });
        let result = work();
        self.watchdog.activity().current_work = None;
        result
    }

    fn is_out_of_memory(&self) -> bool {
        self.memory.as_ref().is_some_and(|limit| limit.require(0).is_err())
    }

    fn out_of_memory(&self, location: &str) -> String {
        let limit = self.limits.memory >> 20;
        format!(
            "{location}: near or after this line, scripts passed the limit of {limit} MiB of memory; --max-memory raises it"
        )
    }

    fn check(&self) -> mlua::Result<()> {
        self.spent.borrow().as_ref().map_or(Ok(()), |message| Err(mlua::Error::runtime(message)))
    }

    fn charge(&self, lua: &Lua) -> mlua::Result<()> {
        self.instructions.update(|used| used + u64::from(CHECK_INTERVAL));
        let Limits { instructions, tick_time, .. } = self.limits;
        let spend = |limit: String, flag| {
            let message = || {
                format!(
                    "{}: a tick passed the limit of {limit}; is this an endless loop? {flag} raises it",
                    location(lua)
                )
            };
            self.spent.borrow_mut().get_or_insert_with(message);
        };
        if self.instructions.get() > instructions {
            spend(format!("{instructions} instructions"), "--max-instructions");
        } else if self.started.get().is_older_than(tick_time) {
            spend(format!("{} seconds", tick_time.as_secs_f64()), "--max-seconds");
        } else if self.is_out_of_memory() {
            self.spent.borrow_mut().get_or_insert_with(|| self.out_of_memory(&location(lua)));
        } else if self.instructions.get().is_multiple_of(LOCATION_INTERVAL) {
            self.watchdog.activity().location = location(lua);
        }
        self.check()
    }
}

/// The file and line of the innermost script that is running.
fn location(lua: &Lua) -> String {
    let frame = |level| {
        lua.inspect_stack(level, |frame| {
            let file = frame
                .source()
                .short_src
                .filter(|file| file != SANDBOX && !file.starts_with("__mlua"))?;
            Some(format!("{file}:{}", frame.current_line()?))
        })
    };
    (0..).map_while(frame).flatten().next().unwrap_or_else(|| "a script".to_owned())
}
