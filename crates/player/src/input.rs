use serde::Deserialize;
use std::str::FromStr;
use tilewright::grid::Vec2;

#[rustfmt::skip]
const KEY_NAMES: [&str; 80] = [
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v", "w",
    "x", "y", "z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "up", "down", "left", "right", "space", "enter",
    "escape", "tab", "backspace", "delete", "lshift", "rshift", "lctrl", "rctrl", "lalt", "ralt", "home", "end",
    "pageup", "pagedown", "insert", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12", "-",
    "=", "[", "]", ";", "'", ",", ".", "/", "\\", "`",
];

/// The error for a name that belongs to no key or mouse button.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnknownInput {
    /// No key has this name.
    #[error("unknown key {0:?}; the keys are {names}", names = KEY_NAMES.join(" "))]
    Key(String),
    /// No mouse button has this name or number.
    #[error(
        "unknown mouse button {0}; the buttons are 1 or \"left\", 2 or \"middle\", 3 or \"right\""
    )]
    Button(String),
}

/// A key, parsed from its name in any letter case, such as `"e"`, `"left"` or `"space"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Key(usize);

impl FromStr for Key {
    type Err = UnknownInput;

    fn from_str(name: &str) -> Result<Key, UnknownInput> {
        let wanted = if name.eq_ignore_ascii_case("return") { "enter" } else { name };
        let found = KEY_NAMES.iter().position(|known| known.eq_ignore_ascii_case(wanted));
        found.map(Key).ok_or_else(|| UnknownInput::Key(name.to_owned()))
    }
}

impl TryFrom<String> for Key {
    type Error = UnknownInput;

    fn try_from(name: String) -> Result<Key, UnknownInput> {
        name.parse()
    }
}

/// A mouse button, parsed from its number or its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// `1` or `left`.
    Left,
    /// `2` or `middle`.
    Middle,
    /// `3` or `right`.
    Right,
}

impl FromStr for Button {
    type Err = UnknownInput;

    fn from_str(name: &str) -> Result<Button, UnknownInput> {
        match name {
            "1" | "left" => Ok(Button::Left),
            "2" | "middle" => Ok(Button::Middle),
            "3" | "right" => Ok(Button::Right),
            _ => Err(UnknownInput::Button(name.to_owned())),
        }
    }
}

impl<'de> Deserialize<'de> for Button {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Button, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        value
            .as_str()
            .map_or_else(|| value.to_string().parse(), str::parse)
            .map_err(serde::de::Error::custom)
    }
}

/// A key or a mouse button, as a mask of its bit in [`Controls`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct InputBit(u128);

impl From<Key> for InputBit {
    fn from(key: Key) -> InputBit {
        InputBit(1 << key.0)
    }
}

impl From<Button> for InputBit {
    fn from(button: Button) -> InputBit {
        InputBit(1 << (KEY_NAMES.len() + button as usize))
    }
}

/// The keys and mouse buttons that are held during a tick, and the position of the mouse.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    held: u128,
    /// The position of the mouse, in pixels of the project's resolution.
    pub mouse: Vec2,
}

impl Controls {
    /// Presses or releases a key.
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.set(key.into(), down);
    }

    /// Presses or releases a mouse button.
    pub fn set_button(&mut self, button: Button, down: bool) {
        self.set(button.into(), down);
    }

    pub(crate) fn holding(keys: &[Key], buttons: &[Button], mouse: Vec2) -> Controls {
        let mut controls = Controls { held: 0, mouse };
        keys.iter().for_each(|&key| controls.set_key(key, true));
        buttons.iter().for_each(|&button| controls.set_button(button, true));
        controls
    }

    pub(crate) fn set(&mut self, input_bit: InputBit, down: bool) {
        self.held = if down { self.held | input_bit.0 } else { self.held & !input_bit.0 };
    }

    /// Returns these controls with the keys and buttons of `other` held too.
    pub(crate) fn with(self, other: Controls) -> Controls {
        Controls { held: self.held | other.held, ..self }
    }
}

/// The controls of this tick and the one before.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Input {
    pub(crate) now: Controls,
    before: Controls,
}

impl Input {
    pub(crate) fn advance(&mut self, controls: Controls) {
        self.before = std::mem::replace(&mut self.now, controls);
    }

    pub(crate) fn is_held(&self, input_bit: InputBit) -> bool {
        self.now.held & input_bit.0 != 0
    }

    pub(crate) fn went_down(&self, input_bit: InputBit) -> bool {
        self.now.held & !self.before.held & input_bit.0 != 0
    }

    pub(crate) fn went_up(&self, input_bit: InputBit) -> bool {
        !self.now.held & self.before.held & input_bit.0 != 0
    }
}
