//! Lua errors as messages that start with a script's file and line.

use super::SANDBOX;
use tilewright::lua::mlua::Error;

/// The most callers that a message lists.
const MAX_CALLERS: usize = 8;

/// The error with the script lines that led to it.
pub(crate) fn describe(error: &Error) -> String {
    let (_, traceback) = unpack(error);
    let callers = places(traceback).skip(1).take(MAX_CALLERS);
    callers.fold(headline(error), |message, place| format!("{message}\n  called from {place}"))
}

/// The error in one line, as `pcall` gives it.
pub(super) fn headline(error: &Error) -> String {
    let (cause, traceback) = unpack(error);
    let cause = match place_in(&cause) {
        Some(place) if place.starts_with(SANDBOX) => cause[place.len() + 1..].trim_start(),
        Some(_) => return cause,
        None => &cause,
    };
    places(traceback).next().map_or_else(|| cause.to_owned(), |place| format!("{place}: {cause}"))
}

/// The file and line of the call that failed, if the error knows them.
pub(super) fn place_of(error: &Error) -> Option<&str> {
    places(unpack(error).1).next()
}

pub(super) fn is_out_of_memory(error: &Error) -> bool {
    match error {
        Error::CallbackError { cause, .. } => is_out_of_memory(cause),
        other => matches!(other, Error::MemoryError(_)),
    }
}

/// The innermost cause and its traceback.
fn unpack(error: &Error) -> (String, &str) {
    match error {
        Error::CallbackError { traceback, cause } => match unpack(cause) {
            (cause, "") => (cause, traceback),
            inner => inner,
        },
        Error::RuntimeError(text) | Error::SyntaxError { message: text, .. } => {
            let (cause, traceback) = text.split_once("\nstack traceback:").unwrap_or((text, ""));
            (cause.to_owned(), traceback)
        }
        Error::BadArgument { pos: 1, to: Some(method), name: Some(name), .. } if name == "self" => {
            let method = method.rsplit('.').next().unwrap_or(method);
            (format!("{method} is a method: call it with a colon, as in object:{method}()"), "")
        }
        other => (other.to_string(), ""),
    }
}

fn places(traceback: &str) -> impl Iterator<Item = &str> {
    let places = traceback.lines().filter_map(|line| place_in(line.trim_start()));
    places.filter(|place| !place.starts_with(SANDBOX) && !place.starts_with("__mlua"))
}

/// The `file:line` that a line starts with.
fn place_in(line: &str) -> Option<&str> {
    let (place, _) = line.split_once(": ")?;
    place.rsplit_once(':')?.1.parse::<u32>().ok().map(|_| place)
}
