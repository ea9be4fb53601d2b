//! The program to which `tilewright export --runtime` adds a game.

// Windows would otherwise open a console beside the game's window.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    let no_game = "this runtime holds no game; `tilewright export PROJECT -o FILE --runtime THIS_FILE` adds one";
    let outcome = tilewright_runtime::play_own_game().unwrap_or_else(|| Err(no_game.into()));
    tilewright_runtime::exit_status(outcome)
}
