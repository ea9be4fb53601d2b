//! Builds the table that `StepLiquid` returns.

use mlua::{Lua, Result, Table};
use tilewright_liquid::{Balance, Reacted, StepReport, Substance};
use tilewright_world::LiveMap;

pub(super) fn report_table(lua: &Lua, map: &LiveMap, report: &StepReport) -> Result<Table> {
    let evaporated = report.balances.iter().map(|balance| balance.evaporated).sum();
    let table = lua.create_table_from([
        ("active", report.active),
        ("lost", report.lost),
        ("evaporated", evaporated),
    ])?;
    table.raw_set(
        "hardened",
        lua.create_sequence_from(report.hardened.iter().flat_map(|cell| [cell.x, cell.y]))?,
    )?;

    let (reactions, kinds) = (lua.create_table()?, lua.create_table()?);
    for reacted in &report.reactions {
        reactions.raw_push(reaction_table(lua, map, reacted)?)?;
    }
    for &Balance { kind, lost, evaporated, used, made, .. } in &report.balances {
        let units = [("lost", lost), ("evaporated", evaporated), ("used", used), ("made", made)];
        kinds.raw_set(map.liquids().name(kind), lua.create_table_from(units)?)?;
    }
    table.raw_set("reactions", reactions)?;
    table.raw_set("kinds", kinds)?;
    Ok(table)
}

fn reaction_table(lua: &Lua, map: &LiveMap, reacted: &Reacted) -> Result<Table> {
    let name = |substance| match substance {
        Substance::Liquid(kind) => Some(map.liquids().name(kind)),
        Substance::Solid(_) => map.terrain_of(substance).map(|id| map.terrains()[id].name()),
    };
    let Reacted { reaction, cells: [a, b], made_in, .. } = *reacted;
    let table = lua.create_table_from([("x", a.x), ("y", a.y), ("b_x", b.x), ("b_y", b.y)])?;
    for (field, substance) in
        [("a", Some(reaction.a)), ("b", Some(reaction.b)), ("made", made_in.and(reaction.makes))]
    {
        table.raw_set(field, substance.and_then(name))?;
    }
    Ok(table)
}
