//! Printing that does not panic on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

pub(crate) use tilewright_player::terminal::{printable, tell as message};

/// A line of the result. A reader that has gone away wants no more, which is no failure.
pub(crate) fn result(line: impl Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
