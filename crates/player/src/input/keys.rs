//! Keys and mouse buttons, by their names.

use serde::Deserialize;
use std::str::FromStr;

#[rustfmt::skip]
pub(super) const KEY_NAMES: [&str; 80] = [
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v", "w",
    "x", "y", "z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "up", "down", "left", "right", "space", "enter",
    "escape", "tab", "backspace", "delete", "lshift", "rshift", "lctrl", "rctrl", "lalt", "ralt", "home", "end",
    "pageup", "pagedown", "insert", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12", "-",
    "=", "[", "]", ";", "'", ",", ".", "/", "\\", "`",
];

/// The error for a name that belongs to no key, button or axis.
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
    /// A gamepad has no button or axis with this name. The second text lists those that it has.
    #[error("a gamepad has no {0:?}; it has {1}")]
    Gamepad(String, String),
}

/// A key, parsed from its name in any letter case, such as `"e"`, `"left"` or `"space"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Key(pub(super) usize);

impl Key {
    /// The key with one of the W3C's codes, such as `KeyA`, `Digit1` or `ShiftLeft`. A code names a key by its
    /// position on a US keyboard, so W, A, S and D stay together on any layout.
    pub fn from_code(code: &str) -> Option<Key> {
        let name = match code {
            "ShiftLeft" => "lshift",
            "ShiftRight" => "rshift",
            "ControlLeft" => "lctrl",
            "ControlRight" => "rctrl",
            "AltLeft" => "lalt",
            "AltRight" => "ralt",
            "Minus" => "-",
            "Equal" => "=",
            "BracketLeft" => "[",
            "BracketRight" => "]",
            "Semicolon" => ";",
            "Quote" => "'",
            "Comma" => ",",
            "Period" => ".",
            "Slash" => "/",
            "Backslash" => "\\",
            "Backquote" => "`",
            _ => ["Key", "Digit", "Arrow", "Numpad"]
                .iter()
                .find_map(|kind| code.strip_prefix(kind))
                .unwrap_or(code),
        };
        name.parse().ok()
    }
}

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
