//! Turns Lua errors into messages that start with a script's file and line.

use tilewright::lua::mlua::Error;

/// The chunk name of the sandbox's own Lua, which messages leave out.
pub(super) const SANDBOX: &str = "[sandbox]";
/// The most callers that a message lists.
const MAX_CALLERS: usize = 8;

/// Describes an error, followed by the script lines that led to it.
pub(crate) fn describe(error: &Error) -> String {
    let (_, traceback) = unpack(error);
    let callers = locations(traceback).skip(1).take(MAX_CALLERS);
    callers
        .fold(headline(error), |message, location| format!("{message}\n  called from {location}"))
}

/// Describes an error in one line, which is what `pcall` returns.
pub(super) fn headline(error: &Error) -> String {
    let (cause, traceback) = unpack(error);
    let cause = match location_in(&cause) {
        Some(location) if location.starts_with(SANDBOX) => cause[location.len() + 1..].trim_start(),
        Some(_) => return cause,
        None => &cause,
    };
    locations(traceback)
        .next()
        .map_or_else(|| cause.to_owned(), |location| format!("{location}: {cause}"))
}

/// The file and line of the call that failed, if the error knows them.
pub(super) fn location_of(error: &Error) -> Option<&str> {
    locations(unpack(error).1).next()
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

fn locations(traceback: &str) -> impl Iterator<Item = &str> {
    let locations = traceback.lines().filter_map(|line| location_in(line.trim_start()));
    locations.filter(|location| !location.starts_with(SANDBOX) && !location.starts_with("__mlua"))
}

/// The `file:line` that a line starts with.
fn location_in(line: &str) -> Option<&str> {
    let (location, _) = line.split_once(": ")?;
    location.rsplit_once(':')?.1.parse::<u32>().ok().map(|_| location)
}
