//! Messages for a person, in which names from a file stay text.

use crate::PrintTo;
use std::fmt::Display;
use std::io::{self, Write};

/// The characters that are shown from each end of a longer message.
const END: usize = 2000;

/// A message with its control characters spelt out, and without its middle if it is very long.
/// Its later lines are indented, so that none passes for a message of its own.
pub fn printable(message: impl Display) -> String {
    let message = message.to_string();
    let hidden = END..message.chars().count().saturating_sub(END);
    let mut shown = String::new();
    for (index, (at, letter)) in message.char_indices().enumerate() {
        match letter {
            _ if hidden.contains(&index) => shown.extend((index == END).then_some('…')),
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
