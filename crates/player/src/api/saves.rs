//! `Saves`, which lists, switches and deletes a game's save slots.

use super::arguments::Arguments;
use super::namespace::Namespace;
use crate::saves::SlotName;
use crate::stage::{SharedStage, call_on_destroy_now};
use tilewright::lua::mlua::{Error, Lua, Result};

pub(super) fn register(lua: &Lua, stage: &SharedStage) -> Result<()> {
    let saves = Namespace::open(lua, stage, "Saves")?;
    saves.add("Current", |_, stage, _| Ok(stage.saves.slot().to_string()))?;
    saves.add("List", |_, stage, _| {
        let slots =
            stage.saves.slots().map_err(|error| Error::runtime(format!("Saves.List: {error}")))?;
        Ok(slots.iter().map(SlotName::to_string).collect::<Vec<_>>())
    })?;
    saves.add("Delete", |_, stage, arguments| {
        stage
            .saves
            .delete(&slot(arguments)?)
            .map_err(|error| Error::runtime(format!("Saves.Delete: {error}")))
    })?;
    saves.add_unborrowed("Use", |_, stage, arguments| {
        let fail = |error| Error::runtime(format!("Saves.Use: {error}"));
        let slot = slot(arguments)?;
        call_on_destroy_now(stage)?;
        let mut switch = stage.borrow().saves.plan_switch(slot).map_err(fail)?;
        switch.reload_maps().map_err(fail)?;
        let stage = &mut *stage.borrow_mut();
        stage.saves.finish_switch(switch, stage.frame);
        Ok(())
    })
}

fn slot(arguments: &mut Arguments<'_>) -> Result<SlotName> {
    let name = arguments.next("name");
    SlotName::new(&name.text()?).map_err(|cause| name.fail(cause))
}
