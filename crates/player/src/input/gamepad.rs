//! Gamepads, with the names that an Xbox controller has.

use super::UnknownInput;
use serde::Deserialize;
use std::collections::BTreeMap;

const BUTTON_NAMES: [&str; 14] = [
    "a",
    "b",
    "x",
    "y",
    "left_shoulder",
    "right_shoulder",
    "back",
    "start",
    "left_stick",
    "right_stick",
    "up",
    "down",
    "left",
    "right",
];
const AXIS_NAMES: [&str; 6] =
    ["left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"];
/// A stick that is let go seldom comes back to exactly 0.
const DEAD_ZONE: f64 = 0.15;

fn place_of(name: &str, names: &[&str]) -> Result<usize, UnknownInput> {
    names
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name))
        .ok_or_else(|| UnknownInput::Gamepad(name.into(), names.join(" ")))
}

/// A button of a gamepad, parsed from its name, such as `"a"` or `"left_shoulder"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct GamepadButton(usize);

/// An axis of a gamepad, parsed from its name, such as `"left_x"` or `"right_trigger"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct GamepadAxis(usize);

macro_rules! parsed_from {
    ($type:ident, $names:ident) => {
        impl std::str::FromStr for $type {
            type Err = UnknownInput;

            fn from_str(name: &str) -> Result<Self, UnknownInput> {
                place_of(name, &$names).map($type)
            }
        }

        impl TryFrom<String> for $type {
            type Error = UnknownInput;

            fn try_from(name: String) -> Result<Self, UnknownInput> {
                name.parse()
            }
        }
    };
}
parsed_from!(GamepadButton, BUTTON_NAMES);
parsed_from!(GamepadAxis, AXIS_NAMES);

/// The state of one gamepad. Sticks go from -1 to 1, with down as positive, and triggers from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "GamepadFields")]
pub struct Gamepad {
    held: u16,
    axes: [f64; AXIS_NAMES.len()],
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GamepadFields {
    buttons: Vec<GamepadButton>,
    axes: BTreeMap<GamepadAxis, f64>,
}

impl TryFrom<GamepadFields> for Gamepad {
    type Error = String;

    fn try_from(GamepadFields { buttons, axes }: GamepadFields) -> Result<Gamepad, String> {
        let mut gamepad = Gamepad::default();
        buttons.into_iter().for_each(|button| gamepad.held |= 1 << button.0);
        for (GamepadAxis(axis), value) in axes {
            let (name, least) =
                (AXIS_NAMES[axis], if AXIS_NAMES[axis].ends_with("trigger") { 0.0 } else { -1.0 });
            if !(least..=1.0).contains(&value) {
                return Err(format!("found {value} for {name}, expected {least} to 1"));
            }
            gamepad.axes[axis] = value;
        }
        Ok(gamepad)
    }
}

impl Gamepad {
    /// The most gamepads that a game sees.
    pub const MAX: usize = 4;

    /// A gamepad as a device reports it. The buttons are a, b, x, y, the two shoulders, back, start, the two sticks, up, down,
    /// left and right. The axes are x and y of the left and the right stick, and the two triggers. An axis that is near
    /// its rest counts as 0.
    pub fn from_device(buttons: [bool; 14], axes: [f64; 6]) -> Gamepad {
        let held = buttons.iter().rev().fold(0, |held, &is_down| held << 1 | u16::from(is_down));
        let past_dead_zone = |value: f64| match value.abs() > DEAD_ZONE {
            true => ((value.abs().min(1.0) - DEAD_ZONE) / (1.0 - DEAD_ZONE)).copysign(value),
            false => 0.0,
        };
        Gamepad { held, axes: axes.map(past_dead_zone) }
    }

    pub(crate) fn is_held(&self, button: GamepadButton) -> bool {
        self.held >> button.0 & 1 == 1
    }

    pub(crate) fn axis(&self, axis: GamepadAxis) -> f64 {
        self.axes[axis.0]
    }
}
