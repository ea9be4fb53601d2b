//! Describes one step of a side-view path to a script.

use mlua::{Lua, Result, Table};
use tilewright_path::{Step, StepKind};

pub(super) fn step_table(lua: &Lua, step: &Step) -> Result<Table> {
    let kind = match step.kind {
        StepKind::Slope => "slope",
        StepKind::Step => "step",
        StepKind::Fall => "fall",
        StepKind::Drop => "drop",
        StepKind::Jump { .. } => "jump",
        StepKind::Link => "link",
        _ => "walk",
    };
    let table = lua.create_table_from([("kind", kind)])?;
    if let StepKind::Jump { height, rise } = step.kind {
        table.raw_set("height", height)?;
        table.raw_set("rise", rise)?;
    }
    Ok(table)
}
