//! What scripts cannot do.

use crate::workshop::Workshop;
use serde_json::json;

#[test]
fn an_endless_loop_ends_in_an_error_whatever_catches_it() {
    let shop = Workshop::new();
    for script in [
        "spin()",
        "while true do pcall(spin) end",
        "pcall(spin) print('went on')",
        "while true do xpcall(spin, spin) end",
        "while true do coroutine.resume(coroutine.create(spin)) end",
        "coroutine.wrap(function() local _ <close> = setmetatable({}, {__close = spin}) spin() end)()",
        "while true do load(spin) end",
        "while true do pcall(table.sort, {2, 1}, spin) end",
    ] {
        let ran = shop.exec(
            &format!("\nlocal function spin() while true do end end\n{script}"),
            &["--max-instructions", "100000"],
        );
        ran.fails(&["script.lua:2:", "100000 instructions"]);
        assert!(ran.0.stdout.is_empty(), "{script}");
    }
    shop.exec("while true do tick() end", &["--max-ticks", "50"])
        .fails(&["script.lua:1:", "50 ticks"]);
    shop.exec("('x'):rep(1e6):match('(.-)(.-)(.-),')", &["--max-seconds", "1"])
        .fails(&["script.lua:1:", "1 seconds"]);
}

#[test]
fn each_tick_has_its_own_instructions() {
    let shop = Workshop::with_probe(
        json!({}),
        "function Probe:OnUpdate() for _ = 1, 40000 * (1 + Frame() // 9 * 9) do end end",
    );
    let play = |frames| {
        shop.run(&["run", ".", "--headless", "--frames", frames, "--max-instructions", "100000"])
    };
    play("9").ok();
    play("10").fails(&["component_types/Probe.lua:2:", "instructions"]);
}

#[test]
fn memory_is_limited() {
    let script = "local all = {}\nfor n = 1, math.huge do all[n] = {n} end";
    Workshop::new().exec(script, &["--max-memory", "8"]).fails(&["script.lua:2:", "8 MiB"]);
}

#[test]
fn scripts_stay_in_the_sandbox() {
    let shop = Workshop::new();
    shop.write("lib/answer.lua", "return 42");
    let script = r"print(io, os.execute, os.remove, debug, package, dofile, loadfile, string.dump, require('lib.answer'))
        print((select(2, load('\27Lua', 'x', 'b'))))";
    assert_eq!(
        shop.exec(script, &[]).ok(),
        "nil nil nil nil nil nil nil nil 42\nattempt to load a binary chunk (mode is 't')"
    );
    shop.exec("require('../script')", &[]).fails(&["script.lua:1:", "inside the project"]);
    shop.exec("setmetatable({}, {__gc = print})", &[]).fails(&["script.lua:1:", "__gc"]);
}

#[test]
fn errors_are_strings_with_a_file_and_a_line() {
    let shop = Workshop::new();
    let caught = shop.exec(
        "\nprint((select(2, pcall(function() map:GetCell('solid', 1.5, 0) end))):sub(1, 35))",
        &[],
    );
    assert_eq!(caught.ok(), "script.lua:2: GetCell: x: found 1.5");
    shop.exec("\n\nlocal x = = 1", &[]).fails(&["script.lua:3:"]);
    shop.exec("local function f() error('no') end\nf()", &[])
        .fails(&["script.lua:1: no", "called from script.lua:2"]);
    shop.exec("map.GetRevision()", &[]).fails(&["script.lua:1:", "colon"]);
    shop.exec("Input:GetKey('a')", &[]).fails(&["script.lua:1:", "with a dot"]);
    shop.exec("map:GetCell(Vector2(1, 2))", &[]).fails(&["found a Vector2"]);
}

#[test]
fn what_would_take_hours_or_all_memory_is_refused_or_ends() {
    let shop = Workshop::new();
    let endless = "map:MakeEndless({}) ";
    let shapes = "local all = {} for n = 1, 65 do all[n] = {width = n, height = 1} end map:SetTileShapes(1, all)";
    shop.exec(shapes, &[]).fails(&["65 shapes"]);
    let viewers = "for n = 1, 5000 do map:SetViewer('v' .. n, 0, 0, 8192, 8192) end";
    shop.exec(&format!("{endless}{viewers}"), &[]).fails(&["SetViewer", "all views"]);
    let walk = "map:WaitFor(0, 0) map:MoveBox(-2^31, -2^31, 1, 1, 2^31, 2^31, {step_height = 1})";
    shop.exec(&format!("{endless}{walk}"), &[]).fails(&["MoveBox", "make several moves"]);
    shop.exec(&format!("x = {}1{}", "(".repeat(300), ")".repeat(300)), &[]).fails(&["script.lua"]);

    let huge = r#"<map orientation="orthogonal" width="65536" height="65536" tilewidth="1" tileheight="1"/>"#;
    shop.write("huge.tmx", huge);
    shop.write("flood.lua", "map:LoadLiquid('4294967296:511')");
    shop.run(&["exec", "huge.tmx", "flood.lua"]).fails(&["LoadLiquid", "in all"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_that_is_suspended_for_longer_than_the_limit_goes_on() {
    use std::io::{BufRead, BufReader};
    let shop = Workshop::new();
    shop.write(
        "script.lua",
        "print('begun') local from = os.clock() while os.clock() < from + 0.3 do end",
    );
    let mut game = shop
        .command(&["exec", "maps/floor.tilemap.json", "script.lua", "--max-seconds", "1"])
        .spawn()
        .unwrap();
    BufReader::new(game.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    let pause = format!("kill -STOP {0}; sleep 1.5; kill -CONT {0}", game.id());
    assert!(std::process::Command::new("sh").args(["-c", &pause]).status().unwrap().success());
    crate::workshop::Ran(game.wait_with_output().unwrap()).ok();
}
