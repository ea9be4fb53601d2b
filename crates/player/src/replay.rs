use crate::project::json::{self, Point};
use crate::{Button, Controls, Key, PlayError};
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
}

/// Recorded input. The default replay never presses anything.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    changes: BTreeMap<u64, Controls>,
}

impl Replay {
    /// Reads JSON lines such as `{"frame": 30, "keys": ["right"], "mouse": [8, 9], "buttons":
    /// [1]}`. Each line lists all the keys and buttons that are held from its frame on. A line
    /// without `mouse` leaves the mouse where it was.
    pub fn load(path: impl AsRef<Path>) -> Result<Replay, PlayError> {
        let path = path.as_ref();
        let text = crate::platform::Files::Disk.read_text(path)?;
        let mut replay = Replay::default();
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let Line { frame, keys, buttons, mouse } =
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
            replay.changes.insert(frame, Controls::holding(&keys, &buttons, mouse));
        }
        Ok(replay)
    }

    /// The controls for a frame.
    pub fn at(&self, frame: u64) -> Controls {
        self.changes.range(..=frame).next_back().map(|(_, controls)| *controls).unwrap_or_default()
    }
}
