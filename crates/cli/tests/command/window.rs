//! A real window under Xvfb, with real key presses.

use crate::workshop::{Ran, Workshop};
use serde_json::json;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use tilewright_tests::gpu;

/// Ends a process when the test does.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

const SCRIPT: &str = "
    function Probe:OnUpdate()
        if Frame() == 3 then print('ready') end
        if Input.GetKeyDown('e') then print('e') end
        if Input.GetMouseButtonDown('right') then print(Input.GetMousePosition()) end
        if Input.GetKeyDown('escape') then Application.Quit() end
    end";

#[test]
fn keys_and_the_mouse_reach_the_script_in_a_resized_window() {
    let server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24"])
        .stdout(Stdio::piped())
        .spawn();
    let (Ok(mut server), Ok(_)) =
        (server.map(Running), Command::new("xdotool").arg("version").output())
    else {
        return tilewright_oracles::say_skipped("Xvfb or xdotool is not installed");
    };
    let display = format!(
        ":{}",
        BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    );
    let xdotool = |line: &str| {
        Ran(Command::new("xdotool")
            .args(line.split(' '))
            .env("DISPLAY", &display)
            .output()
            .unwrap())
        .ok()
    };

    let shop = Workshop::with_probe(json!({}), SCRIPT);
    for backend in ["cpu", "gpu"].into_iter().filter(|&name| name == "cpu" || gpu::open().is_some())
    {
        // The limit on frames ends the game, and so the test, if a key gets lost.
        let mut command = shop.command(&["run", ".", "--backend", backend, "--frames", "3600"]);
        let mut game =
            Running(command.env("DISPLAY", &display).stderr(Stdio::inherit()).spawn().unwrap());
        let mut printed = BufReader::new(game.0.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert_eq!(printed.next().unwrap(), "ready");

        let window = xdotool("search --sync --name Test");
        xdotool(&format!("windowsize --sync {window} 1280 800 windowfocus --sync {window} key e"));
        assert_eq!(printed.next().unwrap(), "e");
        // Twice the size, with 40 pixels left over above and below.
        xdotool(&format!("mousemove --window {window} 200 140 click 3"));
        assert_eq!(printed.next().unwrap(), "(100, 50)");
        xdotool("key Escape");
        assert!(game.0.wait().unwrap().success());
    }
}
