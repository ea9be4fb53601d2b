//! The `tilewright` command.

mod backend;
mod convert;
mod demo;
mod edit;
mod exec;
mod inspect;
mod limits;
mod map_file;
mod output;
mod progress;
mod render;
mod run;

use clap::Parser;
use std::process::ExitCode;

/// Any error ends the command with its message and status 1.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Check, draw, script and play tile maps.
///
/// Results go to standard output and messages to standard error. The exit status is 0 when done,
/// 1 for bad input or a script error, and 2 for bad usage.
#[derive(Parser)]
#[command(name = "tilewright", version)]
enum Command {
    /// Load maps with their images, and report every one that fails
    Check(inspect::Check),
    /// Describe a map as one JSON object
    Info(inspect::Info),
    /// Draw a map to a PNG file
    Render(render::Render),
    /// Run a Lua script against one map
    Exec(exec::Exec),
    /// Write a map in another format: native, TMX or TMJ
    Convert(convert::Convert),
    /// Play a project
    Run(run::Run),
    /// Play a built-in project
    Demo(demo::Demo),
    /// Copy a built-in project out, as the start of your own
    New(demo::New),
    /// Open a map, a project or a scene in the editor
    Edit(edit::Edit),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Check(command) => command.run(),
        Command::Info(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Exec(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Run(command) => command.run(),
        Command::Demo(command) => command.run(),
        Command::New(command) => command.run(),
        Command::Edit(command) => command.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::message(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}
