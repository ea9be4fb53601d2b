//! What the player holds, moves and types in each tick.

mod gamepad;
mod keys;

pub use gamepad::{Gamepad, GamepadAxis, GamepadButton};
pub use keys::{Button, Key, UnknownInput};

use keys::KEY_NAMES;
use tilewright::grid::Vec2;

/// Something that is either held or not.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pressable {
    Key(Key),
    Button(Button),
    /// A button of the gamepad at this place.
    OnGamepad(usize, GamepadButton),
}

/// All of the input for one tick.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// A bit for each key, and then one for each mouse button.
    held: u128,
    /// The position of the mouse, in pixels of the project's resolution.
    pub mouse: Vec2,
    /// The notches by which the mouse wheel has turned in this tick, to the right and away from the player.
    pub wheel: Vec2,
    /// The characters that were typed in this tick.
    pub text: String,
    /// The gamepads, with `None` for one that is not connected.
    pub gamepads: [Option<Gamepad>; Gamepad::MAX],
}

fn key_bit(key: Key) -> u128 {
    1 << key.0
}

fn button_bit(button: Button) -> u128 {
    1 << (KEY_NAMES.len() + button as usize)
}

impl Controls {
    /// Presses or releases a key.
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.set(key_bit(key), down);
    }

    /// Presses or releases a mouse button.
    pub fn set_button(&mut self, button: Button, down: bool) {
        self.set(button_bit(button), down);
    }

    fn set(&mut self, bit: u128, down: bool) {
        self.held = if down { self.held | bit } else { self.held & !bit };
    }

    /// The controls of the next tick if nothing more happens: all that is held, but no turn of the wheel and no text.
    pub(crate) fn held_on(&self) -> Controls {
        Controls {
            held: self.held,
            mouse: self.mouse,
            gamepads: self.gamepads,
            ..Controls::default()
        }
    }

    pub(crate) fn is_held(&self, pressable: Pressable) -> bool {
        match pressable {
            Pressable::Key(key) => self.held & key_bit(key) != 0,
            Pressable::Button(button) => self.held & button_bit(button) != 0,
            Pressable::OnGamepad(place, button) => {
                self.gamepads[place].is_some_and(|it| it.is_held(button))
            }
        }
    }
}

/// Gathers a window's events between two ticks.
#[derive(Clone, Debug, Default)]
pub struct LiveInput {
    /// Set the mouse and the gamepads here, and add to the wheel and the text.
    pub controls: Controls,
    /// What was pressed since the last tick, so that a tap between two ticks is not lost.
    tapped: u128,
}

impl LiveInput {
    /// Presses or releases a key.
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.set(key_bit(key), down);
    }

    /// Presses or releases a mouse button.
    pub fn set_button(&mut self, button: Button, down: bool) {
        self.set(button_bit(button), down);
    }

    /// Adds what a key has typed. Keys such as Enter and Backspace type nothing.
    pub fn type_text(&mut self, text: &str) {
        self.controls.text.extend(text.chars().filter(|character| !character.is_control()));
    }

    /// Lets go of every key and mouse button, as when the window loses the focus.
    pub fn release_all(&mut self) {
        self.controls.held = 0;
    }

    /// The controls for the next tick.
    pub fn take(&mut self) -> Controls {
        let next = self.controls.held_on();
        let controls = std::mem::replace(&mut self.controls, next);
        Controls { held: controls.held | std::mem::take(&mut self.tapped), ..controls }
    }

    fn set(&mut self, bit: u128, down: bool) {
        self.controls.set(bit, down);
        self.tapped |= if down { bit } else { 0 };
    }
}

/// The controls of this tick and the one before.
#[derive(Clone, Debug, Default)]
pub(crate) struct Input {
    pub(crate) now: Controls,
    before: Controls,
}

impl Input {
    pub(crate) fn advance(&mut self, controls: Controls) {
        self.before = std::mem::replace(&mut self.now, controls);
    }

    pub(crate) fn is_held(&self, pressable: Pressable) -> bool {
        self.now.is_held(pressable)
    }

    pub(crate) fn went_down(&self, pressable: Pressable) -> bool {
        self.now.is_held(pressable) && !self.before.is_held(pressable)
    }

    pub(crate) fn went_up(&self, pressable: Pressable) -> bool {
        !self.now.is_held(pressable) && self.before.is_held(pressable)
    }
}

/// The input that a line of a replay or an agent's request gives.
pub(crate) struct WrittenInput<'a> {
    pub(crate) keys: &'a [Key],
    pub(crate) buttons: &'a [Button],
    pub(crate) mouse: Vec2,
    pub(crate) wheel: Vec2,
    pub(crate) text: &'a str,
    pub(crate) gamepads: &'a [Option<Gamepad>],
}

impl WrittenInput<'_> {
    pub(crate) fn controls(&self) -> Result<Controls, String> {
        let WrittenInput { keys, buttons, mouse, wheel, text, gamepads } = *self;
        if gamepads.len() > Gamepad::MAX {
            return Err(format!(
                "gamepads: found {}, expected at most {}",
                gamepads.len(),
                Gamepad::MAX
            ));
        }
        let held = keys.iter().copied().map(key_bit).chain(buttons.iter().copied().map(button_bit));
        let gamepads = std::array::from_fn(|place| gamepads.get(place).copied().flatten());
        Ok(Controls {
            held: held.fold(0, |all, bit| all | bit),
            mouse,
            wheel,
            text: text.into(),
            gamepads,
        })
    }
}
