//! Printing that does not panic on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

pub use tilewright_player::terminal::{printable, tell as message};

/// Writes a line of the result to standard output. A closed pipe is not an error, since it only
/// means that the reader wants no more.
pub fn result(line: impl Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
