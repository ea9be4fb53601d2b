//! `Input`.

use super::arguments::Arguments;
use super::namespace::Namespace;
use crate::input::{Input, Pressable};
use crate::stage::SharedStage;
use crate::{Button, Gamepad, UnknownInput};
use std::str::FromStr;
use tilewright::lua::Vector2;
use tilewright::lua::mlua::{Lua, Result};

pub(super) fn register(lua: &Lua, stage: &SharedStage) -> Result<()> {
    let input = Namespace::open(lua, stage, "Input")?;
    let add = |ending: &str, test: fn(&Input, Pressable) -> bool| {
        input.add(&format!("GetKey{ending}"), move |_, stage, arguments| {
            Ok(test(&stage.input, Pressable::Key(named(arguments, "key")?)))
        })?;
        input.add(&format!("GetMouseButton{ending}"), move |_, stage, arguments| {
            Ok(test(&stage.input, Pressable::Button(button(arguments)?)))
        })?;
        input.add(&format!("GetGamepadButton{ending}"), move |_, stage, arguments| {
            let button = named(arguments, "button")?;
            Ok(test(&stage.input, Pressable::OnGamepad(gamepad(arguments)?, button)))
        })
    };
    add("", Input::is_held)?;
    add("Down", Input::went_down)?;
    add("Up", Input::went_up)?;
    input.add("GetGamepadAxis", |_, stage, arguments| {
        let axis = named(arguments, "axis")?;
        Ok(stage.input.now.gamepads[gamepad(arguments)?].map_or(0.0, |gamepad| gamepad.axis(axis)))
    })?;
    input.add("IsGamepadConnected", |_, stage, arguments| {
        Ok(stage.input.now.gamepads[gamepad(arguments)?].is_some())
    })?;
    input.add("GetText", |lua, stage, _| lua.create_string(&stage.input.now.text))?;
    input.add("GetMouseWheel", |_, stage, _| Ok(Vector2(stage.input.now.wheel)))?;
    input.add("GetMousePosition", |_, stage, _| Ok(Vector2(stage.input.now.mouse)))
}

fn named<T: FromStr<Err = UnknownInput>>(
    arguments: &mut Arguments<'_>,
    parameter: &'static str,
) -> Result<T> {
    let name = arguments.next(parameter);
    name.text()?.parse().map_err(|error| name.fail(error))
}

fn button(arguments: &mut Arguments<'_>) -> Result<Button> {
    let button = arguments.next("button");
    match button.text() {
        Ok(name) => name.parse().map_err(|error| button.fail(error)),
        Err(_) => Ok([Button::Left, Button::Middle, Button::Right][button.integer(1..=3)? - 1]),
    }
}

/// The place of a gamepad, which scripts count from 1. By default it is the first.
fn gamepad(arguments: &mut Arguments<'_>) -> Result<usize> {
    Ok(arguments.next("gamepad").optional().map_or(Ok(1), |it| it.integer(1..=Gamepad::MAX))? - 1)
}
