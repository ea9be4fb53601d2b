//! Tile shapes, the mover and overlap queries.

mod platforms;
mod queries;
mod tiles;

use crate::LuaMap;
use mlua::{Lua, Result, Table, UserDataMethods};
use tilewright_grid::{Material, Solidity};

pub(crate) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    queries::register(methods);
    tiles::register(methods);
}

/// The fields that `SetTileMaterial` takes.
fn material_table(lua: &Lua, material: Material) -> Result<Table> {
    let table = lua.create_table()?;
    table.raw_set("one_way", material.solidity == Solidity::OneWay)?;
    table.raw_set("trigger", material.solidity == Solidity::Trigger)?;
    table.raw_set("friction", material.friction)?;
    table.raw_set("bounciness", material.bounciness)?;
    Ok(table)
}
