//! Converts a tile's flips to and from a table such as `{horizontal = true}`.

use crate::Argument;
use mlua::{Lua, Result, Table};
use tilewright_grid::Flips;

const FLIPS: [(&str, Flips); 4] = [
    ("horizontal", Flips::HORIZONTAL),
    ("vertical", Flips::VERTICAL),
    ("diagonal", Flips::DIAGONAL),
    ("hex_turn", Flips::HEX_TURN),
];

pub(crate) fn flips_table(lua: &Lua, flips: Flips) -> Result<Table> {
    lua.create_table_from(FLIPS.map(|(name, flip)| (name, flips.contains(flip))))
}

pub(crate) fn read_flips(table: Argument<'_>) -> Result<Flips> {
    let mut flips = Flips::NONE;
    table.entries(|name, value| {
        let known = FLIPS.iter().find(|(known, _)| *known == name);
        let (_, flip) = known.ok_or_else(|| {
            value.fail("unknown flip; the flips are horizontal, vertical, diagonal, hex_turn")
        })?;
        flips = flips | if value.boolean()? { *flip } else { Flips::NONE };
        Ok(())
    })?;
    Ok(flips)
}
