//! What the page reports of the keyboard, the pointer and the gamepads.

use serde::Deserialize;
use tilewright::prelude::Vec2;
use tilewright_player::{Button, Gamepad, Key, LiveInput};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Event {
    Key { code: String, down: bool },
    Text { text: String },
    Button { button: Button, down: bool },
    Pointer { x: f64, y: f64 },
    Wheel { x: f64, y: f64 },
    Gamepads { gamepads: Vec<Option<DeviceState>> },
    Blur,
}

/// The buttons and axes of a gamepad, in the order of [`Gamepad::from_device`].
#[derive(Deserialize)]
pub(crate) struct DeviceState {
    buttons: [bool; 14],
    axes: [f64; 6],
}

impl Event {
    pub(crate) fn apply(self, input: &mut LiveInput) {
        match self {
            Event::Key { code, down } => {
                Key::from_code(&code).into_iter().for_each(|key| input.set_key(key, down))
            }
            Event::Text { text } => input.type_text(&text),
            Event::Button { button, down } => input.set_button(button, down),
            Event::Pointer { x, y } => input.controls.mouse = Vec2::new(x, y),
            Event::Wheel { x, y } => input.controls.wheel += Vec2::new(x, y),
            Event::Gamepads { gamepads } => {
                input.controls.gamepads = std::array::from_fn(|place| {
                    gamepads
                        .get(place)?
                        .as_ref()
                        .map(|state| Gamepad::from_device(state.buttons, state.axes))
                });
            }
            Event::Blur => input.release_all(),
        }
    }
}
