//! `tilewright edit`, in a real window under Xvfb.

use crate::display::{Display, Running};
use crate::workshop::{Ran, Workshop};
use std::process::{Command, Stdio};
use tilewright::prelude::{CellRect, Textures};

const MAP: &str = "maps/floor.tilemap.json";
/// A height in the window just above the middle of the map.
const MIDDLE: u32 = 392;

#[test]
fn with_no_display_it_says_so_and_writes_nothing() {
    let shop = Workshop::new();
    shop.run(&["edit", MAP]).fails(&["no display"]);
    shop.run(&["edit", "new.tilemap.json"]).fails(&["no display"]);
    assert!(!shop.path("new.tilemap.json").exists());
    shop.write(MAP, "{\n  \"version\": 2}");
    shop.run(&["edit", MAP]).fails(&["floor.tilemap.json", "line 2", "no display"]);
}

#[test]
fn with_no_adapter_it_says_what_to_install() {
    let Some(display) = Display::start() else { return };
    let shop = Workshop::new();
    let mut command = shop.command(&["edit", MAP]);
    // No such backend is compiled in on Linux.
    command.env("DISPLAY", &display.name).env("WGPU_BACKEND", "metal");
    Ran(command.output().unwrap()).fails(&["mesa-vulkan-drivers"]);
}

#[test]
fn the_mouse_paints_and_the_keys_undo_and_save() {
    let Some(display) = tilewright_tests::gpu::open().and_then(|_| Display::start()) else {
        return;
    };
    for backend in ["cpu", "gpu"] {
        let shop = Workshop::new();
        let mut command = shop.command(&["edit", MAP, "--backend", backend]);
        command.env("DISPLAY", &display.name).stderr(Stdio::inherit());
        let mut editor = Running(command.spawn().unwrap());
        let wait_for = |title: &str| {
            let pattern = format!("^{title}floor.tilemap.json.-.Tilewright$");
            patiently(title, || {
                display.try_xdotool(&format!("search --onlyvisible --name {pattern}"))
            })
        };
        let window = wait_for("");
        let drag = |from: u32, to: u32| {
            let go = |x| format!("mousemove --window {window} {x} {MIDDLE}");
            display.xdotool(&format!("{} mousedown 1 {} mouseup 1", go(from), go(to)));
        };
        display.xdotool(&format!("windowfocus --sync {window}"));

        drag(300, 700);
        wait_for("\\*");
        display.xdotool("key ctrl+z");
        wait_for("");
        drag(100, 200);
        wait_for("\\*");
        display.xdotool("key ctrl+s");
        wait_for("");
        display.xdotool("key ctrl+q");
        assert!(patiently("the exit", || editor.0.try_wait().unwrap()).success());

        // One unbroken line, on the left alone.
        let map = tilewright::open(shop.path(MAP), &mut Textures::new()).unwrap();
        let painted: Vec<_> =
            CellRect::sized(70, 4).cells().filter(|&it| map.is_solid(it)).collect();
        assert!((8..=10).contains(&painted.len()), "{painted:?}");
        assert!(painted.windows(2).all(|pair| pair[1] == pair[0].offset(1, 0) && pair[1].x < 15));
        assert_eq!(std::fs::read_dir(shop.path("maps")).unwrap().count(), 1);
    }
}

#[test]
fn a_chinese_name_is_shown_in_one_of_the_systems_fonts() {
    let Some(display) = tilewright_tests::gpu::open().and_then(|_| Display::start()) else {
        return;
    };
    let listed = Command::new("fc-list").args(["--format", "%{file}\n", ":lang=zh"]).output();
    let fonts = listed.map(|output| String::from_utf8(output.stdout).unwrap()).unwrap_or_default();
    if fonts.is_empty() {
        return tilewright_oracles::say_skipped("no Chinese font is installed");
    }
    let shop = Workshop::new();
    shop.run(&["convert", MAP, "maps/floor.tmx"]).ok();
    shop.write("maps/floor.tmx", shop.read("maps/floor.tmx").replace("\"ground\"", "\"地面\""));
    let mut command = shop.command(&["edit", "maps/floor.tmx"]);
    let editor = Running(command.env("DISPLAY", &display.name).spawn().unwrap());
    // A font's file is mapped into memory when a letter needs it.
    patiently("a Chinese font", || {
        let mapped = std::fs::read_to_string(format!("/proc/{}/maps", editor.0.id())).unwrap();
        fonts.lines().find(|font| mapped.contains(font))
    });
}

/// Fails the test where a lost event would hang it.
#[track_caller]
fn patiently<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let tries = (0..1200).find_map(|_| {
        look().or_else(|| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            None
        })
    });
    tries.unwrap_or_else(|| panic!("waited in vain for {what:?}"))
}
