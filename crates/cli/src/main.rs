//! The `tilewright` command.

mod convert;
mod demo;
#[cfg(feature = "editor")]
mod edit;
mod exec;
mod export;
mod inspect;
mod map_file;
mod new;
mod progress;
mod render;
mod renumber;
mod run;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use std::process::ExitCode;
use tilewright_runtime::{Outcome, exit_status, output, play_own_game};

/// Check, draw, script and play tile maps.
///
/// Results go to standard output and messages to standard error. The exit status is 0 when done,
/// 1 for bad input or a script error, and 2 for bad usage.
#[derive(Parser)]
#[command(name = "tilewright", version)]
#[command(after_help = examples(&["demo", "new my_first --template blank", "help render"]))]
enum Command {
    /// Load maps with their images, and report every one that fails
    #[command(after_help = examples(&["check maps/world.tilemap.json town.tmx"]))]
    Check(inspect::Check),
    /// Describe a map as one JSON object
    #[command(after_help = examples(&["info town.tmx", "info world.ldtk --level East"]))]
    Info(inspect::Info),
    /// Draw a map to a PNG file
    #[command(after_help = examples(&["render town.tmx -o town.png", "render town.tmx -o corner.png --view 0,0,64,48 --scale 4"]))]
    Render(render::Render),
    /// Run a Lua script against one map
    #[command(after_help = examples(&["exec maps/world.tilemap.json dig.lua --save maps/dug.tilemap.json"]))]
    Exec(exec::Exec),
    /// Write a map in another format: native, TMX or TMJ
    #[command(after_help = examples(&["convert town.tmx town.tmj --encoding zstd", "convert maps/world.tilemap.json world.tmx"]))]
    Convert(convert::Convert),
    /// Adapt native maps to an atlas that has gained or lost columns or rows
    #[command(after_help = examples(&["renumber maps/world.tilemap.json maps/cave.tilemap.json"]))]
    Renumber(renumber::Renumber),
    /// Play a project
    #[command(after_help = examples(&["run my_game", "run my_game --headless --frames 60 --screenshot last.png --hash"]))]
    Run(run::Run),
    /// Play a built-in project
    #[command(after_help = examples(&["demo town", "demo endless --save-dir saves"]))]
    Demo(demo::Demo),
    /// Copy a built-in project out, as the start of your own
    #[command(after_help = examples(&["new my_caves", "new my_start --template blank"]))]
    New(new::New),
    /// Write a game as one program, or as a site for browsers
    #[command(after_help = examples(&["export my_game -o my_game.exe", "export my_game -o site --target web --runtime tilewright_web.wasm"]))]
    Export(export::Export),
    /// Open a map, a project or a scene in the editor
    #[command(after_help = examples(&["edit my_game", "edit town.tmx"]))]
    #[cfg(feature = "editor")]
    Edit(edit::Edit),
    /// Print the script with which a shell completes this command
    #[command(after_help = examples(&["completions bash > tilewright.bash"]))]
    Completions {
        /// The shell
        shell: Shell,
    },
}

fn examples(lines: &[&str]) -> String {
    lines.iter().fold("Examples:".to_owned(), |text, line| text + "\n  tilewright " + line)
}

fn print_completions(shell: Shell) -> Outcome {
    // The script goes to a buffer first, since `generate` would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "tilewright", &mut script);
    Ok(output::result(String::from_utf8(script)?.trim_end())?)
}

fn main() -> ExitCode {
    exit_status(play_own_game().unwrap_or_else(run_command))
}

fn run_command() -> Outcome {
    match Command::parse() {
        Command::Check(command) => command.run(),
        Command::Info(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Exec(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Renumber(command) => command.run(),
        Command::Run(command) => command.run(),
        Command::Demo(command) => command.run(),
        Command::New(command) => command.run(),
        Command::Export(command) => command.run(),
        #[cfg(feature = "editor")]
        Command::Edit(command) => command.run(),
        Command::Completions { shell } => print_completions(shell),
    }
}
