//! `export`, which makes of a project what its players get.

mod program;
mod site;

use crate::{Outcome, output};
use std::path::{Path, PathBuf};
use tilewright::format::{read_bytes, replace_file};
use tilewright_player::Package;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Target {
    /// One program that holds the game
    #[default]
    Desktop,
    /// A folder of files for any web server
    Web,
}

#[derive(clap::Args)]
pub(crate) struct Export {
    /// The folder with game.config
    project: PathBuf,
    /// The program to write, or for the web the folder
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Where the game is played
    #[arg(long, value_enum, default_value_t)]
    target: Target,
    /// The runtime that plays the game, built for any platform [default: this command, which is larger]
    #[arg(long, value_name = "FILE")]
    runtime: Option<PathBuf>,
}

impl Export {
    pub(crate) fn run(self) -> Outcome {
        let runtime = match (&self.runtime, self.target) {
            (Some(runtime), _) => runtime.clone(),
            (None, Target::Desktop) => std::env::current_exe()?,
            (None, Target::Web) => return Err(site::HOW_TO_BUILD.into()),
        };
        let package = Package::of_project(&self.project)?;
        self.keep_inputs(&package, &runtime)?;
        let bytes = match self.target {
            Target::Desktop => program::write(&package, &runtime, &self.output)?,
            Target::Web => site::write(&package, &runtime, &self.output)?,
        };
        let (path, files, megabytes) =
            (self.output.display(), package.names().count(), bytes as f64 / 1e6);
        output::message(format_args!(
            "Made {path}, {megabytes:.1} MB with {files} of the project's files."
        ));
        Ok(())
    }

    /// Fails if the output would replace a file that it is made from.
    fn keep_inputs(&self, package: &Package, runtime: &Path) -> Outcome {
        let Ok(output) = self.output.canonicalize() else { return Ok(()) };
        let mut inputs =
            package.names().map(|name| self.project.join(name)).chain([runtime.to_owned()]);
        match inputs.any(|input| input.canonicalize().is_ok_and(|input| input == output)) {
            true => Err(failed(
                &self.output,
                "the export is made from this file, so it cannot replace it",
            )),
            false => Ok(()),
        }
    }
}

fn failed(path: &Path, cause: impl std::fmt::Display) -> Box<dyn std::error::Error> {
    format!("{}: {cause}", path.display()).into()
}

/// Reads a program or a WebAssembly module that can play this version's packages.
fn read_runtime(path: &Path) -> Outcome<Vec<u8>> {
    let bytes = read_bytes(path).map_err(|error| failed(path, error))?;
    match memchr::memmem::find(&bytes, Package::MARK.as_bytes()) {
        Some(_) => Ok(bytes),
        None => Err(failed(
            path,
            concat!("this is not a runtime of Tilewright ", env!("CARGO_PKG_VERSION")),
        )),
    }
}

/// Replaces a file with some parts, one after the other, and returns their length.
fn write_file(path: &Path, parts: &[&[u8]]) -> Outcome<usize> {
    replace_file(path, |out| parts.iter().try_for_each(|part| out.write_all(part)))
        .map_err(|error| failed(path, error))?;
    Ok(parts.iter().map(|part| part.len()).sum())
}
