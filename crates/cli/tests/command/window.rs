//! A real window under Xvfb, with real key presses.

use crate::display::{Display, Running};
use crate::workshop::Workshop;
use serde_json::json;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use tilewright_tests::gpu;

const SCRIPT: &str = "
    function Probe:OnUpdate()
        if Frame() == 3 then print('ready') end
        if Input.GetKeyDown('e') then print('e', Input.GetText()) end
        if Input.GetMouseWheel().y ~= 0 then print(Input.GetMouseWheel().y > 0) end
        if Input.GetMouseButtonDown('right') then print(Input.GetMousePosition()) end
        if Input.GetKeyDown('escape') then Application.Quit() end
    end";

#[test]
fn keys_and_the_mouse_reach_the_script_in_a_resized_window() {
    let Some(display) = Display::start() else { return };
    let xdotool = |line: &str| display.xdotool(line);

    let shop = Workshop::with_probe(json!({}), SCRIPT);
    for backend in ["cpu", "gpu"].into_iter().filter(|&name| name == "cpu" || gpu::open().is_some())
    {
        // The limit on frames ends the game, and so the test, if a key gets lost.
        let mut command = shop.command(&["run", ".", "--backend", backend, "--frames", "3600"]);
        let mut game = Running(
            command.env("DISPLAY", &display.name).stderr(Stdio::inherit()).spawn().unwrap(),
        );
        let mut printed = BufReader::new(game.0.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert_eq!(printed.next().unwrap(), "ready");

        let window = xdotool("search --sync --name Test");
        xdotool(&format!(
            "windowsize --sync {window} 1280 800 windowfocus --sync {window} key shift+e"
        ));
        assert_eq!(printed.next().unwrap(), "e\tE");
        // Twice the size, with 40 pixels left over above and below.
        xdotool(&format!("mousemove --window {window} 200 140 click 3"));
        assert_eq!(printed.next().unwrap(), "(100, 50)");
        xdotool("click 4");
        assert_eq!(printed.next().unwrap(), "true");
        xdotool("key Escape");
        assert!(game.0.wait().unwrap().success());
    }
}

#[test]
fn a_game_in_a_window_prints_no_errors_with_or_without_a_sound_card() {
    let Some(display) = Display::start() else { return };
    let shop = Workshop::with_probe(json!({}), SCRIPT);
    let mut command = shop.command(&["run", ".", "--backend", "cpu", "--frames", "5"]);
    let ended = command.env("DISPLAY", &display.name).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&ended.stdout), "ready\n");
    assert_eq!(String::from_utf8_lossy(&ended.stderr), "");
}
