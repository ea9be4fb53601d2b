//! `Save` and `Load`, the value that a script saves along with the map, and the saved changes that
//! no longer have a place after an update of the map.

use crate::{LuaMap, save_data};
use mlua::{Lua, Result, Table, UserDataMethods, Value};
use std::borrow::Cow;
use tilewright_world::{SetAside, SetAsideReason};

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("Save", |_, this, data| {
        let map = this.call("Save")?;
        let data = save_data::encode(map.arg("data", &data))?;
        this.finish_call(map, |world| world.save(&data))
    });
    methods.add_method("Load", |_, this, ()| {
        this.finish_call(this.call("Load")?, |world| world.load())
    });
    methods.add_method("GetSavedData", |lua, this, ()| {
        let mut map = this.call("GetSavedData")?;
        let bytes = map.world().saved_data().map(|bytes| bytes.map(Cow::into_owned));
        let bytes = bytes.map_err(|error| map.fail(error))?;
        let Some(bytes) = bytes.filter(|bytes| !bytes.is_empty()) else { return Ok(Value::Nil) };
        save_data::decode(lua, &bytes)?
            .ok_or_else(|| map.fail("the save's data is not a Lua value of format version 1"))
    });
    methods.add_method("GetSetAside", |lua, this, ()| {
        let mut map = this.call("GetSetAside")?;
        let all = map.world().set_aside().map_err(|error| map.fail(error))?;
        all.iter().map(|changes| describe(lua, changes)).collect::<Result<Vec<_>>>()
    });
}

fn describe(lua: &Lua, SetAside { reason, cells, .. }: &SetAside) -> Result<Table> {
    let (kind, name, index) = match reason {
        SetAsideReason::Layer(name) => ("layer", Some(name), None),
        SetAsideReason::Tile { tileset, index } => ("tile", Some(tileset), Some(*index)),
        SetAsideReason::Level(name) => ("level", Some(name), None),
        SetAsideReason::Object(name) => ("object", Some(name), None),
        SetAsideReason::Data(name) => ("data", Some(name), None),
        _ => ("outside", None, None),
    };
    let bounds = cells.bounds();
    let table = lua.create_table_from([("x", bounds.origin().x), ("y", bounds.origin().y)])?;
    table.raw_set("width", bounds.width())?;
    table.raw_set("height", bounds.height())?;
    table.raw_set("count", cells.len())?;
    table.raw_set("kind", kind)?;
    table.raw_set("name", name.cloned())?;
    table.raw_set("index", index)?;
    Ok(table)
}
