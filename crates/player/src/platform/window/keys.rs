use crate::{Button, Key};
use winit::event::{KeyEvent, MouseButton};
use winit::keyboard::PhysicalKey;

pub(super) fn key(event: &KeyEvent) -> Option<Key> {
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    // The variants have the W3C's names for the codes.
    Key::from_code(&format!("{code:?}"))
}

pub(super) fn button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Right => Some(Button::Right),
        _ => None,
    }
}
