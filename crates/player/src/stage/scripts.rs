//! Finding the script components that a callback is due to.

use super::{ActorId, Component, Part, SharedStage, Stage, Status};
use std::ops::RangeBounds;
use std::rc::Rc;
use tilewright::lua::mlua::{self, Function, Lua, Table};

/// Where a script component is.
pub(crate) struct Script {
    actor: ActorId,
    key: Rc<str>,
    pub(crate) instance: Table,
}

impl Stage {
    /// The scripts of some actors that have this status now. Callbacks may add and doom others.
    pub(crate) fn scripts(&self, actors: impl RangeBounds<ActorId>, status: Status) -> Vec<Script> {
        let mut scripts = Vec::new();
        self.find_scripts(actors, status, &mut scripts);
        scripts
    }

    /// [`Stage::scripts`] into a list that has its memory already.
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
                if let Part::Script(instance) = &component.part {
                    scripts.push(Script { actor, key: key.clone(), instance: instance.clone() });
                }
            }
        }
    }

    pub(crate) fn component(&mut self, script: &Script) -> Option<&mut Component> {
        self.actors.get_mut(&script.actor)?.components.get_mut(&script.key)
    }

    /// Moves a script on from one status to another, and returns whether it had the first.
    pub(crate) fn advance(&mut self, script: &Script, from: Status, to: Status) -> bool {
        let component = self.component(script).filter(|component| component.status == from);
        component.map(|component| component.status = to).is_some()
    }
}

/// Gives `on_destroy` each doomed script once, until it dooms no more. It may call scripts.
pub(crate) fn finish_doomed<E>(
    stage: &SharedStage,
    mut on_destroy: impl FnMut(&Script) -> Result<(), E>,
) -> Result<(), E> {
    loop {
        let doomed = stage.borrow().scripts(.., Status::Doomed);
        if doomed.is_empty() {
            return Ok(());
        }
        for script in &doomed {
            let is_due = stage.borrow_mut().advance(script, Status::Doomed, Status::Finished);
            if is_due {
                on_destroy(script)?;
            }
        }
    }
}

/// Has the doomed scripts save now, in the middle of another script's call.
pub(crate) fn call_on_destroy_now(stage: &SharedStage) -> mlua::Result<()> {
    finish_doomed(stage, |Script { instance, .. }| {
        instance
            .get::<Option<Function>>("OnDestroy")?
            .map_or(Ok(()), |function| function.call(instance))
    })
}

/// What a map that replaces another does if a script uses it before that one is gone: it has the
/// doomed scripts save now, and then resumes.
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
