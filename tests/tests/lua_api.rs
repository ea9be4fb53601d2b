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
    let vector = |_: &Lua, (x, y)| Ok(tilewright::lua::Vector2(Vec2::new(x, y)));
    lua.globals().set("Vector2", lua.create_function(vector)?)?;
    let move_to = |_: &Lua, (map, x, y): (mlua::UserDataRef<LuaMap>, f64, f64)| {
        map.lock().set_origin(Vec2::new(x, y)).map_err(mlua::Error::runtime)
    };
    lua.globals().set("move_to", lua.create_function(move_to)?)?;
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

scripts!(
    own_liquids,
    cells,
    terrain,
    light,
    liquid,
    fog,
    worlds,
    data,
    motion,
    platforms,
    open_tiles
);

#[test]
fn a_clip_keeps_paint_and_values_apart_and_one_of_version_1_has_its_paint_among_its_values() {
    let map = tilewright_tests::terrain::blank(
        Extent::Bounded(CellRect::sized(20, 1)),
        Layout::default(),
    );
    let (lua, map) = (Lua::new(), LuaMap::new(map));
    let script = "local map = ...
        map:SetTerrain('solid', 0, 0, 'sand'); map:SetValue('solid', 0, 0, 1 << 31)
        local clip = map:Copy('solid', 0, 0, 1, 1)
        map:Paste('solid', 5, 0, clip)
        map:Paste('solid', 9, 0, { width = 1, height = 1, tiles = { 201 }, values = { (1 << 30) + 3 } })";
    lua.load(script).call::<()>(map.clone()).unwrap();
    map.commit().unwrap();
    let read = "local map = ...
        return ('%s %d %s %d'):format(map:GetTerrain('solid', 5, 0), map:GetValue('solid', 5, 0),
            map:GetTerrain('solid', 9, 0), map:GetValue('solid', 9, 0))";
    assert_eq!(lua.load(read).call::<String>(map).unwrap(), "sand 2147483648 water 0");
}

#[test]
fn a_call_while_the_host_holds_the_map_is_an_error_and_no_deadlock() {
    let (lua, map) = (Lua::new(), new_map(1, 1));
    let _held = map.lock();
    let error = lua.load("(...):GetRevision()").call::<()>(map.clone()).unwrap_err();
    assert!(error.to_string().contains("locked by its host"));
}
