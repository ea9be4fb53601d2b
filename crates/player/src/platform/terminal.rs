//! Prints messages safely: a name that comes from a file cannot send control codes to the terminal.

use crate::PrintTo;
use std::fmt::Display;
use std::io::{self, Write};

/// How many characters are kept at each end of a very long message.
const KEPT_AT_EACH_END: usize = 2000;

/// Returns a message with its control characters escaped, and without its middle if it is very
/// long. Lines after the first are indented, so that none of them looks like a separate message.
pub fn printable(message: impl Display) -> String {
    let message = message.to_string();
    let hidden = KEPT_AT_EACH_END..message.chars().count().saturating_sub(KEPT_AT_EACH_END);
    let mut shown = String::new();
    for (index, (at, letter)) in message.char_indices().enumerate() {
        match letter {
            _ if hidden.contains(&index) => {
                shown.extend((index == KEPT_AT_EACH_END).then_some('…'))
            }
            '\n' if !message[at..].starts_with("\n  ") => shown.push_str("\n  "),
            '\n' | '\t' => shown.push(letter),
            _ if letter.is_control() => shown.extend(letter.escape_default()),
            _ => shown.push(letter),
        }
    }
    shown
}

/// Writes a [`printable`] message to standard error.
pub fn tell(message: impl Display) {
    // There is nowhere left to report a failure.
    _ = writeln!(io::stderr(), "{}", printable(message));
}

/// Writes what a script prints, as it is.
pub(crate) fn print(to: PrintTo, bytes: &[u8]) -> io::Result<()> {
    match to {
        PrintTo::Stdout => io::stdout().write_all(bytes),
        PrintTo::Stderr => io::stderr().write_all(bytes),
    }
}
