use crate::input::WrittenInput;
use crate::project::json::{self, Point};
use crate::{Button, Controls, Gamepad, Key, PlayError};
use serde::Deserialize;
use std::{collections::BTreeMap, path::Path};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    frame: u64,
    #[serde(default)]
    keys: Vec<Key>,
    #[serde(default)]
    buttons: Vec<Button>,
    mouse: Option<Point>,
    wheel: Option<Point>,
    #[serde(default)]
    text: String,
    #[serde(default)]
    gamepads: Vec<Option<Gamepad>>,
}

/// Recorded input. The default replay never presses anything.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    changes: BTreeMap<u64, Controls>,
}

impl Replay {
    /// Reads JSON lines such as `{"frame": 30, "keys": ["right"], "mouse": [8, 9], "buttons":
    /// [1]}`. Each line lists all the keys and buttons that are held from its frame on. A line
    /// without `mouse` leaves the mouse where it was. Its `wheel` and `text` count for its own frame alone.
    pub fn load(path: impl AsRef<Path>) -> Result<Replay, PlayError> {
        Replay::parse(&crate::platform::Files::Disk.read_text(path.as_ref())?, path.as_ref())
    }

    /// Reads the same from text. Errors name `path`.
    pub fn parse(text: &str, path: &Path) -> Result<Replay, PlayError> {
        let mut replay = Replay::default();
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let Line { frame, keys, buttons, mouse, wheel, text, gamepads } =
                json::parse(line, number).map_err(|cause| PlayError::file(path, cause))?;
            if let Some((last, _)) =
                replay.changes.last_key_value().filter(|(last, _)| **last >= frame)
            {
                return Err(PlayError::file(
                    path,
                    format!(
                        "line {number}: found frame {frame} after {last}, but frames must rise"
                    ),
                ));
            }
            let mouse = mouse.map_or(replay.at(frame).mouse, Into::into);
            let wheel = wheel.map(Into::into).unwrap_or_default();
            let input = WrittenInput {
                keys: &keys,
                buttons: &buttons,
                mouse,
                wheel,
                text: &text,
                gamepads: &gamepads,
            };
            let controls = input
                .controls()
                .map_err(|cause| PlayError::file(path, format_args!("line {number}: {cause}")))?;
            replay.changes.insert(frame, controls);
        }
        Ok(replay)
    }

    /// The controls for a frame.
    pub fn at(&self, frame: u64) -> Controls {
        match self.changes.range(..=frame).next_back() {
            Some((&first, controls)) if first == frame => controls.clone(),
            Some((_, controls)) => controls.held_on(),
            None => Controls::default(),
        }
    }
}
