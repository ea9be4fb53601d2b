//! `GetLevels`, which lists the levels of an LDtk project or the maps of a Tiled world.

use super::properties;
use crate::LuaMap;
use crate::lists::list_of;
use mlua::{Lua, Result, Table, UserDataMethods};
use tilewright_store::{Direction, Level, Neighbor, Object};

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("GetLevels", |lua, this, ()| {
        let map = this.call("GetLevels")?;
        let levels =
            map.levels().zip(map.level_objects()).enumerate().map(|(index, (level, object))| {
                level_table(
                    lua,
                    level,
                    object,
                    map.info().neighbors.get(index).map_or(&[], Vec::as_slice),
                )
            });
        list_of(lua, levels)
    });
}

fn level_table(lua: &Lua, level: Level, object: &Object, neighbors: &[Neighbor]) -> Result<Table> {
    let table = lua.create_table_from([("name", level.name), ("iid", level.id)])?;
    table.raw_set("x", level.cells.origin().x)?;
    table.raw_set("y", level.cells.origin().y)?;
    table.raw_set("width", level.cells.width())?;
    table.raw_set("height", level.cells.height())?;
    table.raw_set("world_x", level.in_world.map(|cell| cell.x))?;
    table.raw_set("world_y", level.in_world.map(|cell| cell.y))?;
    table.raw_set("properties", properties::table(lua, &object.properties)?)?;
    let neighbor = |Neighbor { id, name, direction }: &Neighbor| {
        lua.create_table_from([
            ("name", &**name),
            ("iid", &**id),
            ("direction", direction_name(*direction)),
        ])
    };
    table.raw_set("neighbors", list_of(lua, neighbors.iter().map(neighbor))?)?;
    Ok(table)
}

fn direction_name(direction: Direction) -> &'static str {
    match direction {
        Direction::North => "n",
        Direction::NorthEast => "ne",
        Direction::East => "e",
        Direction::SouthEast => "se",
        Direction::South => "s",
        Direction::SouthWest => "sw",
        Direction::West => "w",
        Direction::NorthWest => "nw",
        Direction::Below => "below",
        Direction::Above => "above",
        Direction::Overlapping => "overlapping",
    }
}
