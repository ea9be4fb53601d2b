//! `Save`, `Load` and the game's own data.

use super::data;
use crate::LuaMap;
use mlua::{UserDataMethods, Value};

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("Save", |_, this, data| {
        let map = this.call("Save")?;
        let data = data::encode(map.arg("data", &data))?;
        this.keep(map, |keeper, map| match keeper.streamer() {
            Some(streamer) => streamer.save(map, &data),
            None => keeper.saves(map)?.save(map, &data),
        })
    });
    methods.add_method("Load", |_, this, ()| {
        this.keep(this.call("Load")?, |keeper, map| match keeper.streamer() {
            Some(streamer) => streamer.load(map),
            None => keeper.saves(map)?.load(map),
        })
    });
    methods.add_method("GetSavedData", |lua, this, ()| {
        let map = this.call("GetSavedData")?;
        let bytes = this.keeper().data().map(<[u8]>::to_vec);
        let Some(bytes) = bytes.filter(|bytes| !bytes.is_empty()) else { return Ok(Value::Nil) };
        data::decode(lua, &bytes)?
            .ok_or_else(|| map.fail("the save's data is not a Lua value of format version 1"))
    });
}
