//! Reads gamepads through gilrs.

use crate::Gamepad;
use gilrs::{Axis, Button, Gilrs};

pub(super) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub(super) fn new() -> Gamepads {
        Gamepads(Gilrs::new().ok())
    }

    /// A gamepad keeps its place for as long as the game runs.
    pub(super) fn poll(&mut self) -> [Option<Gamepad>; Gamepad::MAX] {
        let Some(gilrs) = &mut self.0 else { return Default::default() };
        while gilrs.next_event().is_some() {}
        std::array::from_fn(|place| {
            gilrs.gamepads().find(|(id, _)| usize::from(*id) == place).map(|(_, it)| state_of(&it))
        })
    }
}

fn state_of(gamepad: &gilrs::Gamepad<'_>) -> Gamepad {
    use Button::*;
    let buttons = [
        South,
        East,
        West,
        North,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ];
    let [left_x, left_y, right_x, right_y] =
        [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY]
            .map(|axis| gamepad.value(axis));
    let [left, right] = [LeftTrigger2, RightTrigger2]
        .map(|trigger| gamepad.button_data(trigger).map_or(0.0, |it| it.value()));
    Gamepad::from_device(
        buttons.map(|it| gamepad.is_pressed(it)),
        [left_x, -left_y, right_x, -right_y, left, right].map(f64::from),
    )
}
