use super::definitions::Definitions;
use super::watchdog::{Shift, Watchdog, Worker};
use super::{SANDBOX, message};
use crate::platform::clock::TickStart;
use crate::{Limits, Options};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use tilewright::lua::MemoryLimit;
use tilewright::lua::mlua::{
    self, Function, HookTriggers, IntoLuaMulti, Lua, Table, VmState, WeakLua,
};

/// Instructions between two looks at the limits.
const STRIDE: u32 = 1000;
/// Instructions between two notes of where scripts are, for the errors that come without a place.
const NOTE_STRIDE: u64 = 16 * STRIDE as u64;

/// What scripts have used of their limits in this tick.
pub(super) struct Budget {
    limits: Limits,
    lua: WeakLua,
    pub(super) memory: Option<MemoryLimit>,
    instructions: Cell<u64>,
    started: Cell<TickStart>,
    /// The message of the limit that was passed. No script can take it back.
    spent: RefCell<Option<String>>,
    watchdog: Watchdog,
    definitions: RefCell<Definitions>,
}

impl Budget {
    /// Starts counting, and gives the sandbox's Lua the functions that it needs in `host`.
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
            definitions: Definitions::new(lua)?.into(),
        });
        let [hook, charge, check, ask] = [(); 4].map(|()| budget.clone());
        let every_stride = HookTriggers::new().every_nth_instruction(STRIDE);
        lua.set_global_hook(every_stride, move |lua, _| {
            hook.charge(lua).map(|()| VmState::Continue)
        })?;
        host.set("charge", lua.create_function(move |lua, ()| charge.charge(lua))?)?;
        host.set("check_limits", lua.create_function(move |_, ()| check.check())?)?;
        host.set("is_spent", lua.create_function(move |_, ()| Ok(ask.spent.borrow().is_some()))?)?;
        Ok(budget)
    }

    pub(super) fn renew(&self) -> mlua::Result<()> {
        self.instructions.set(0);
        self.started.set(TickStart::now());
        if let Some(shift) = &mut self.watchdog.activity().shift {
            shift.since = self.started.get();
        }
        // The commit and the physics step take memory too.
        if self.is_out_of_memory() {
            self.spent
                .borrow_mut()
                .get_or_insert_with(|| self.out_of_memory(&place(&self.lua.upgrade())));
        }
        self.check()
    }

    pub(super) fn forgive(&self) {
        self.spent.take();
        _ = self.renew();
    }

    /// Calls a script. A spent limit outranks whatever else comes of it.
    pub(super) fn call(
        &self,
        function: &Function,
        arguments: impl IntoLuaMulti,
    ) -> Result<(), String> {
        // Until the hook knows better, a script is where its function starts.
        self.definitions
            .borrow_mut()
            .place_of(function)
            .clone_into(&mut self.watchdog.activity().place);
        let result = self.watch(Worker::Script, || function.call::<()>(arguments));
        match (&*self.spent.borrow(), result) {
            (Some(message), _) => Err(message.clone()),
            (None, Err(error)) if message::is_out_of_memory(&error) => {
                let noted = || self.watchdog.activity().place.clone();
                Err(self
                    .out_of_memory(&message::place_of(&error).map_or_else(noted, str::to_owned)))
            }
            (None, result) => result.map_err(|error| message::describe(&error)),
        }
    }

    /// Does the player's own part of a tick, within the tick's time.
    pub(super) fn step<R>(&self, work: impl FnOnce() -> R) -> R {
        self.watch(Worker::Player, work)
    }

    fn watch<R>(&self, worker: Worker, work: impl FnOnce() -> R) -> R {
        self.watchdog.activity().shift = Some(Shift { worker, since: self.started.get() });
        let result = work();
        self.watchdog.activity().shift = None;
        result
    }

    fn is_out_of_memory(&self) -> bool {
        self.memory.as_ref().is_some_and(|limit| limit.require(0).is_err())
    }

    fn out_of_memory(&self, place: &str) -> String {
        let limit = self.limits.memory >> 20;
        format!(
            "{place}: near or after this line, scripts passed the limit of {limit} MiB of memory; --max-memory raises it"
        )
    }

    fn check(&self) -> mlua::Result<()> {
        self.spent.borrow().as_ref().map_or(Ok(()), |message| Err(mlua::Error::runtime(message)))
    }

    fn charge(&self, lua: &Lua) -> mlua::Result<()> {
        self.instructions.update(|used| used + u64::from(STRIDE));
        let Limits { instructions, tick_time, .. } = self.limits;
        let spend = |limit: String, flag| {
            let message = || {
                format!(
                    "{}: a tick passed the limit of {limit}; is this an endless loop? {flag} raises it",
                    place(lua)
                )
            };
            self.spent.borrow_mut().get_or_insert_with(message);
        };
        if self.instructions.get() > instructions {
            spend(format!("{instructions} instructions"), "--max-instructions");
        } else if self.started.get().is_older_than(tick_time) {
            spend(format!("{} seconds", tick_time.as_secs_f64()), "--max-seconds");
        } else if self.is_out_of_memory() {
            self.spent.borrow_mut().get_or_insert_with(|| self.out_of_memory(&place(lua)));
        } else if self.instructions.get().is_multiple_of(NOTE_STRIDE) {
            self.watchdog.activity().place = place(lua);
        }
        self.check()
    }
}

/// The file and line of the innermost script that is running.
fn place(lua: &Lua) -> String {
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
