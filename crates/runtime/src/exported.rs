//! An exported game is a program with the game's [`Package`] added to its end.

use crate::{GameSource, Outcome, Play};
use clap::{Args, FromArgMatches};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use tilewright_player::Package;

/// Whether a file ends with a package.
pub fn holds_a_game(mut file: impl Read + Seek) -> io::Result<bool> {
    // `export` knows a runtime by this text, so the compiler must keep it in one piece.
    let mark = std::hint::black_box(Package::MARK).as_bytes();
    let (length, mut end) = (file.seek(SeekFrom::End(0))?, Vec::new());
    file.seek(SeekFrom::Start(length.saturating_sub(mark.len() as u64)))?;
    file.read_to_end(&mut end)?;
    Ok(end == mark)
}

/// If the running program is an exported game, plays it with the flags of the command line.
pub fn play_own_game() -> Option<Outcome> {
    let path = std::env::current_exe().ok()?;
    let file = File::open(&path).ok()?;
    holds_a_game(&file).ok()?.then(|| play(file, &path))
}

fn play(file: File, path: &Path) -> Outcome {
    let package = Package::read(BufReader::new(file), path)?;
    let command = Play::augment_args(clap::Command::new("game")).about(package.title().to_owned());
    let flags = Play::from_arg_matches(&command.get_matches())?;
    flags.play(
        GameSource::Package(&package),
        &path.file_stem().unwrap_or_default().to_string_lossy(),
    )
}
