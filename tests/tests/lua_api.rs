//! Runs the scripts of `tests/lua` in a bare Lua state, as an engine without our player would.

use tilewright::lua::mlua::{self, Lua};
use tilewright::lua::{LuaMap, LuaTextures};
use tilewright::prelude::*;
use tilewright_oracles::autotile::Rule;
use tilewright_tests::maps;

/// `new_map(width, height)` gives an empty map with the terrains `t0` (any), `t1` (same) and `t2`.
fn new_map(width: u16, height: u16) -> LuaMap {
    let map = Map::builder(Extent::Bounded(CellRect::sized(width, height)))
        .tileset(maps::atlas(PixelSize::new(4, 4)))
        .layer(Layer::new("ground").with_role(Role::Backdrop))
        .layer(Layer::new("solid").with_role(Role::Colliding))
        .layer(Layer::new("over"));
    let rules = [
        Rule::consecutive(1, 1, false),
        Rule::consecutive(17, 1, true),
        Rule::consecutive(33, 1, false),
    ];
    LuaMap::new(LiveMap::new(map.build().unwrap(), maps::terrains(&rules)).unwrap())
}

fn run(name: &str) -> mlua::Result<()> {
    let lua = Lua::new();
    let commit = |_: &Lua, map: mlua::UserDataRef<LuaMap>| {
        let before = map.lock().stamp();
        map.commit().map_err(mlua::Error::runtime)?;
        Ok(map.lock().stamp() != before)
    };
    let pixels = |lua: &Lua, name: String| {
        let shared = LuaTextures::of(lua);
        let textures = shared.lock();
        let picture = textures[textures.id(&name).unwrap()].picture();
        let hex = |Rgba { r, g, b, a }: &Rgba| format!("{r:02x}{g:02x}{b:02x}{a:02x}");
        let rows = picture.pixels().chunks(picture.size().width as usize);
        Ok(rows
            .map(|row| row.iter().map(hex).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
            .join(" / "))
    };
    lua.globals()
        .set("new_map", lua.create_function(|_, (width, height)| Ok(new_map(width, height)))?)?;
    lua.globals().set("commit", lua.create_function(commit)?)?;
    lua.globals().set("pixels", lua.create_function(pixels)?)?;
    ["expect", name]
        .iter()
        .try_for_each(|file| lua.load(std::path::Path::new(&format!("lua/{file}.lua"))).exec())
}

macro_rules! scripts {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            run(stringify!($name)).unwrap_or_else(|error| panic!("{error}"));
        }
    )*};
}

scripts!(cells, terrain, light, liquid, fog, worlds);

scripts!(motion);

#[test]
fn a_call_while_the_host_holds_the_map_is_an_error_and_no_deadlock() {
    let (lua, map) = (Lua::new(), new_map(1, 1));
    let _held = map.lock();
    let error = lua.load("(...):GetRevision()").call::<()>(map.clone()).unwrap_err();
    assert!(error.to_string().contains("locked by its host"));
}
