//! Printing that does not panic on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

/// A line of the result. A reader that has gone away wants no more, which is no failure.
pub(crate) fn result(line: impl Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// A line for the person at the terminal.
pub(crate) fn message(line: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{line}");
}
