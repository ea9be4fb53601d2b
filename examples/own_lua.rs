//! A program that adds `map` to its own mlua state, beside its own functions.
//!
//! `cargo run -p tilewright-examples --example own_lua`

use mlua::{Function, Lua};
use tilewright::lua::{LuaMap, LuaTextures};

const FARM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/farm/maps/farm.tilemap.json");

const SCRIPT: &str = r#"
    function update(tick)
        map:SetTerrain("solid", 20 + tick, 3, "wall")
        map:ComputeLight(0, 0, map.width, map.height, { image = "dynamic:light", sources = { 21, 4, 1, 0.8, 0.5 } })
        report(("revision %d, %d outlines"):format(map.revision, map:GetFixtureCount()))
    end
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let lua = Lua::new();
    let report = |_: &Lua, line: String| {
        println!("script: {line}");
        Ok(())
    };
    lua.globals().set("report", lua.create_function(report)?)?;

    let textures = LuaTextures::of(&lua);
    let map = LuaMap::new(tilewright::open(FARM, &mut textures.lock())?);
    lua.globals().set("map", map.clone())?;
    lua.load(SCRIPT).exec()?;

    for tick in 0..3 {
        lua.globals().get::<Function>("update")?.call::<()>(tick)?;
        map.lock().commit();
    }
    let textures = textures.lock();
    let light = textures.id("dynamic:light").ok_or("the script made no light")?;
    println!("host: the light to draw is {} pixels", textures[light].picture().size());
    Ok(())
}
