//! Reads gamepads from Linux's event devices, by the kernel's gamepad specification.

use crate::Gamepad;
use crate::platform::clock;
use evdev::{AbsoluteAxisCode, Device, KeyCode};
use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fs, os::unix::fs::DirEntryExt};

/// Sony's and Nintendo's drivers name the upper button "north". Xbox controllers give that code to X, on the left.
const VENDORS_WITH_NORTH_ON_TOP: [u16; 2] = [0x054c, 0x057e];

pub(super) struct Gamepads {
    /// Those that have been plugged in since the last poll.
    found: Arc<Mutex<Vec<Device>>>,
    places: [Option<Device>; Gamepad::MAX],
}

impl Gamepads {
    /// Opening a device can take longer than a tick, so another thread looks for new ones.
    pub(super) fn new() -> Gamepads {
        let found = Arc::<Mutex<Vec<Device>>>::default();
        let (shared, mut opened) = (Arc::downgrade(&found), HashSet::new());
        _ = clock::repeat_on_thread("gamepads", Duration::from_secs(1), move || {
            let Some(found) = shared.upgrade() else { return Break(()) };
            let entries = fs::read_dir("/dev/input").into_iter().flatten().flatten();
            for entry in
                entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"))
            {
                // A device that is plugged in again has the same name, but another inode.
                if !opened.contains(&entry.ino())
                    && let Ok(device) = Device::open(entry.path())
                {
                    opened.insert(entry.ino());
                    let is_gamepad = device
                        .supported_keys()
                        .is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH));
                    found
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .extend(is_gamepad.then_some(device));
                }
            }
            Continue(())
        });
        Gamepads { found, places: Default::default() }
    }

    /// A new gamepad takes the first free place, and keeps it until it is unplugged.
    pub(super) fn poll(&mut self) -> [Option<Gamepad>; Gamepad::MAX] {
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        self.places.each_mut().map(|place| {
            *place = place.take().or_else(|| found.pop());
            let state = place.as_ref().and_then(read);
            place.take_if(|_| state.is_none());
            state
        })
    }
}

fn read(device: &Device) -> Option<Gamepad> {
    let (keys, axes): (_, Vec<_>) =
        (device.get_key_state().ok()?, device.get_absinfo().ok()?.collect());
    let share = |code| {
        let (_, axis) =
            axes.iter().find(|(known, axis)| *known == code && axis.maximum() > axis.minimum())?;
        let [value, least, most] = [axis.value(), axis.minimum(), axis.maximum()].map(f64::from);
        Some((value - least) / (most - least))
    };
    Some(state_of(device.input_id().vendor(), |key| keys.contains(key), share))
}

/// `share` says how far an axis is along its range, from 0 to 1, if the device has it.
fn state_of(
    vendor: u16,
    is_down: impl Fn(KeyCode) -> bool,
    share: impl Fn(AbsoluteAxisCode) -> Option<f64>,
) -> Gamepad {
    use {AbsoluteAxisCode as Axis, KeyCode as Key};
    let centered = |axis| share(axis).map_or(0.0, |share| share * 2.0 - 1.0);
    let trigger = |axis, key| share(axis).unwrap_or(f64::from(u8::from(is_down(key))));
    let [x, y] = match VENDORS_WITH_NORTH_ON_TOP.contains(&vendor) {
        true => [Key::BTN_WEST, Key::BTN_NORTH],
        false => [Key::BTN_NORTH, Key::BTN_WEST],
    };
    let keys = [
        Key::BTN_SOUTH,
        Key::BTN_EAST,
        x,
        y,
        Key::BTN_TL,
        Key::BTN_TR,
        Key::BTN_SELECT,
        Key::BTN_START,
        Key::BTN_THUMBL,
        Key::BTN_THUMBR,
        Key::BTN_DPAD_UP,
        Key::BTN_DPAD_DOWN,
        Key::BTN_DPAD_LEFT,
        Key::BTN_DPAD_RIGHT,
    ];
    // Most devices report the direction pad as a hat.
    let (mut buttons, across, down) =
        (keys.map(&is_down), centered(Axis::ABS_HAT0X), centered(Axis::ABS_HAT0Y));
    for (button, push) in buttons[10..].iter_mut().zip([-down, down, -across, across]) {
        *button |= push > 0.5;
    }
    let [left_x, left_y, right_x, right_y] =
        [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_RX, Axis::ABS_RY].map(centered);
    Gamepad::from_device(
        buttons,
        [
            left_x,
            left_y,
            right_x,
            right_y,
            trigger(Axis::ABS_Z, Key::BTN_TL2),
            trigger(Axis::ABS_RZ, Key::BTN_TR2),
        ],
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_kernels_codes_become_our_names() {
        let share = |axis| match axis {
            AbsoluteAxisCode::ABS_X | AbsoluteAxisCode::ABS_HAT0Y => Some(0.0),
            AbsoluteAxisCode::ABS_Y => Some(0.55),
            _ => None,
        };
        let is_down = |key| [KeyCode::BTN_NORTH, KeyCode::BTN_TR2].contains(&key);
        for (vendor, button) in [(0x045e, "x"), (0x054c, "y")] {
            let expected = format!(
                r#"{{"buttons": ["{button}", "up"], "axes": {{"left_x": -1, "right_trigger": 1}}}}"#
            );
            assert_eq!(state_of(vendor, is_down, share), serde_json::from_str(&expected).unwrap());
        }
    }
}
