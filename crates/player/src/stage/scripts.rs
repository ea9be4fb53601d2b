//! Finds the script components that are due a callback, and runs their `OnDestroy`.

use super::{ActorId, Component, ComponentKind, SharedStage, Stage, Status};
use std::ops::RangeBounds;
use std::rc::Rc;
use tilewright::lua::mlua::{self, Function, Lua, Table};

/// Identifies a script component, and holds its Lua instance.
pub(crate) struct Script {
    actor: ActorId,
    key: Rc<str>,
    pub(crate) instance: Table,
}

impl Stage {
    /// Lists the scripts of a range of actors that have this status. The list is a copy, since
    /// callbacks may add and destroy scripts.
    pub(crate) fn scripts(&self, actors: impl RangeBounds<ActorId>, status: Status) -> Vec<Script> {
        let mut scripts = Vec::new();
        self.find_scripts(actors, status, &mut scripts);
        scripts
    }

    /// Like [`Stage::scripts`], but appends to `scripts` so that its memory is reused.
    pub(crate) fn find_scripts(
        &self,
        actors: impl RangeBounds<ActorId>,
        status: Status,
        scripts: &mut Vec<Script>,
    ) {
        for (&actor, owner) in self.actors.range(actors) {
            for (key, component) in
                owner.components.iter().filter(|(_, component)| component.status == status)
            {
                if let ComponentKind::Script(instance) = &component.kind {
                    scripts.push(Script { actor, key: key.clone(), instance: instance.clone() });
                }
            }
        }
    }

    pub(crate) fn component(&mut self, script: &Script) -> Option<&mut Component> {
        self.actors.get_mut(&script.actor)?.components.get_mut(&script.key)
    }

    /// Changes a script's status to `to` if it is `from`, and returns whether it was.
    pub(crate) fn advance(&mut self, script: &Script, from: Status, to: Status) -> bool {
        let component = self.component(script).filter(|component| component.status == from);
        component.map(|component| component.status = to).is_some()
    }
}

/// Calls `on_destroy` once for each script that is queued for destruction, including those that get
/// queued meanwhile. `on_destroy` may run scripts.
pub(crate) fn run_on_destroy<E>(
    stage: &SharedStage,
    mut on_destroy: impl FnMut(&Script) -> Result<(), E>,
) -> Result<(), E> {
    loop {
        let queued = stage.borrow().scripts(.., Status::DestroyQueued);
        if queued.is_empty() {
            return Ok(());
        }
        for script in &queued {
            let is_due =
                stage.borrow_mut().advance(script, Status::DestroyQueued, Status::Destroyed);
            if is_due {
                on_destroy(script)?;
            }
        }
    }
}

/// Runs the queued `OnDestroy` callbacks now, in the middle of another script's call, so that they
/// can save.
pub(crate) fn call_on_destroy_now(stage: &SharedStage) -> mlua::Result<()> {
    run_on_destroy(stage, |Script { instance, .. }| {
        instance
            .get::<Option<Function>>("OnDestroy")?
            .map_or(Ok(()), |function| function.call(instance))
    })
}

/// Makes the function that runs if a script uses a new map before the map that it replaces is gone.
/// The function runs the queued `OnDestroy` callbacks, which may save, and then resumes the new
/// map's save.
pub(super) fn resume_after_on_destroy(
    lua: &Lua,
    stage: &SharedStage,
    actor: ActorId,
) -> mlua::Result<Function> {
    let stage = Rc::downgrade(stage);
    lua.create_function(move |_, ()| {
        let Some(stage) = stage.upgrade() else { return Ok(()) };
        let finished = call_on_destroy_now(&stage);
        let resumed = stage.borrow_mut().saves.resume(actor);
        finished.and(resumed.map_err(mlua::Error::runtime))
    })
}
