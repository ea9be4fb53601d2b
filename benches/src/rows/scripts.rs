use crate::{Contest, Job};
use std::time::Instant;
use tilewright::lua::LuaMap;
use tilewright::lua::mlua::{BorrowedStr, Function, IntoLua, Lua, UserData, UserDataMethods};
use tilewright::prelude::CellPos;
use tilewright_oracles::scenes::STANDARD;
use tilewright_tests::maps;

const SCRIPT: &str = "
    local map, times = ...
    local last
    for n = 1, times do last = map:GetCell('solid', n & 4095, n >> 12 & 1023) end
    return last";

struct Empty;

impl UserData for Empty {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("GetCell", |_, _, _: (BorrowedStr, i32, i32)| Ok(0));
    }
}

pub(super) fn get_cell() -> Contest {
    let map = maps::cave(STANDARD);
    let expected =
        map.get(map.layer_id("solid").unwrap(), CellPos::new(100, 0)).tile().unwrap().id();
    Contest { ours: calls_on(LuaMap::new(map), expected), peer: calls_on(Empty, 0) }
}

fn calls_on(map: impl IntoLua, hundredth_cell: u32) -> Job {
    let lua = Lua::new();
    let (map, script): (_, Function) =
        (map.into_lua(&lua).unwrap(), lua.load(SCRIPT).into_function().unwrap());
    assert_eq!(script.call::<u32>((&map, 100)).unwrap(), hundredth_cell);
    Box::new(move |times| {
        let (_state, start) = (&lua, Instant::now());
        script.call::<()>((&map, times)).unwrap();
        start.elapsed()
    })
}
