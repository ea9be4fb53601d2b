//! Plays a game from the command line. The `tilewright` command and every exported game share this,
//! so they take the same flags.

mod backend;
mod exported;
mod limits;
pub mod output;
mod play;
mod signals;

pub use backend::{BackendName, Offscreen, png_path};
pub use exported::{holds_a_game, play_own_game};
pub use limits::ScriptLimits;
pub use play::{GameSource, Play};

use std::process::ExitCode;

/// Any error ends the program with its message and status 1.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Prints the error, if there is one, and returns the status to exit with.
pub fn exit_status(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::message(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}
