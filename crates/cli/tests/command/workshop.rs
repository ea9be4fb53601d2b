//! A scratch folder to run the command in.

use serde_json::{Value, json};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use tilewright::prelude::Picture;

pub(crate) fn fixture(name: &str) -> String {
    format!("{}/../../fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub(crate) fn picture(path: impl AsRef<Path>) -> Picture {
    Picture::decode(&fs::read(path).unwrap()).unwrap()
}

pub(crate) struct Workshop(tempfile::TempDir);

impl Workshop {
    pub(crate) fn empty() -> Workshop {
        Workshop(tempfile::tempdir().unwrap())
    }

    /// A project with `maps/floor.tilemap.json`: 70x6 cells, of which row 4 is solid.
    pub(crate) fn new() -> Workshop {
        let shop = Workshop::empty();
        shop.write("game.config", r#"{"game_title": "Test", "initial_scene": "main"}"#);
        shop.write(
            "images/tiles/demo.png",
            fs::read(fixture("paint_tile/images/tiles/demo.png")).unwrap(),
        );
        let solid: Vec<_> = (0..70 * 6).map(|index| if index / 70 == 4 { 2 } else { 0 }).collect();
        let map = json!({
            "version": 1, "width": 70, "height": 6, "cell_size": 1.0,
            "atlas": {"image": "tiles/demo.png", "columns": 2, "rows": 1, "tile_width_px": 16, "tile_height_px": 16},
            "layers": {"ground": {"sorting_order": -100, "cells": vec![1; 70 * 6]}, "solid": {"sorting_order": 0, "cells": solid}},
        });
        shop.write("maps/floor.tilemap.json", format!("{map:#}"));
        shop
    }

    /// [`Workshop::new`] with a scene: the map as `terrain`, uid 10, and an actor `probe` with the
    /// script `Probe` and more `components`. `script` follows the first line of its file.
    pub(crate) fn with_probe(mut components: Value, script: &str) -> Workshop {
        let shop = Workshop::new();
        components["probe"] = json!({"type": "Probe"});
        shop.scene(
            "main",
            json!([terrain(json!({})), {"uid": 11, "name": "probe", "components": components}]),
        );
        let prelude = "Probe = {}; function Map() return Actor.Find('terrain'):GetComponentByKey('map') end; Frame = Application.GetFrame";
        shop.write("component_types/Probe.lua", format!("{prelude}\n{script}"));
        shop
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies a folder of the fixtures, with all that is in it.
    pub(crate) fn copy(&self, from: &str, to: &str) {
        for entry in fs::read_dir(fixture(from)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            match fs::read(entry.path()) {
                Ok(bytes) => self.write(&format!("{to}/{name}"), bytes),
                Err(_) => self.copy(&format!("{from}/{name}"), &format!("{to}/{name}")),
            }
        }
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn scene(&self, name: &str, actors: Value) {
        self.write(&format!("scenes/{name}.scene"), json!({"actors": actors}).to_string());
    }

    /// The command, in this folder and with no display.
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
        command
            .args(arguments)
            .current_dir(&self.0)
            .env("XDG_DATA_HOME", self.path("user"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run_with_input(&self, arguments: &[&str], input: &str) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        Ran(child.wait_with_output().unwrap())
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Ran {
        self.run_with_input(arguments, "")
    }

    pub(crate) fn play(&self, frames: u32) -> Ran {
        self.run(&["run", ".", "--headless", "--frames", &frames.to_string()])
    }

    /// [`Workshop::play`] with its saves in `saves`.
    pub(crate) fn play_saved(&self, frames: u32) -> Ran {
        self.run(&[
            "run",
            ".",
            "--headless",
            "--frames",
            &frames.to_string(),
            "--save-dir",
            "saves",
        ])
    }

    /// The saves of the default slot in `saves`.
    pub(crate) fn saves(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.path("saves")).unwrap().map(|file| file.unwrap().path());
        files.filter(|file| file.extension().is_some_and(|ending| ending == "world")).collect()
    }

    pub(crate) fn exec(&self, script: &str, flags: &[&str]) -> Ran {
        self.write("script.lua", script);
        self.run(&[&["exec", "maps/floor.tilemap.json", "script.lua"], flags].concat())
    }
}

/// The map's actor, with more `components`.
pub(crate) fn terrain(mut components: Value) -> Value {
    components["map"] = json!({"type": "Tilemap", "map_resource": "floor.tilemap.json"});
    json!({"uid": 10, "name": "terrain", "components": components})
}

/// A box of side 0.8 that does not turn.
pub(crate) fn crate_at(x: f64, y: f64) -> Value {
    json!({
        "body": {"type": "Rigidbody", "width": 0.8, "height": 0.8, "fixed_rotation": true},
        "transform": {"type": "Transform", "x": x, "y": y},
    })
}

#[must_use]
pub(crate) struct Ran(pub(crate) Output);

impl Ran {
    pub(crate) fn messages(&self) -> String {
        String::from_utf8_lossy(&self.0.stderr).into_owned()
    }

    /// The standard output of a success, with spaces for tabs.
    #[track_caller]
    pub(crate) fn ok(&self) -> String {
        assert_eq!(self.0.status.code(), Some(0), "{}", self.messages());
        String::from_utf8_lossy(&self.0.stdout).trim_end().replace('\t', " ")
    }

    #[track_caller]
    pub(crate) fn fails(&self, words: &[&str]) {
        assert_eq!(self.0.status.code(), Some(1), "{}", self.messages());
        for word in words {
            assert!(self.messages().contains(word), "{word:?} is not in: {}", self.messages());
        }
    }
}
