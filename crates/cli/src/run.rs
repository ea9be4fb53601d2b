use crate::Outcome;
use std::path::PathBuf;
use tilewright_runtime::{GameSource, Play};

#[derive(clap::Args)]
pub(crate) struct Run {
    /// The folder with game.config
    project: PathBuf,
    /// Show changes to the project's files in the running game; F3 then shows colliders and timings
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    play: Play,
}

impl Run {
    pub(crate) fn run(self) -> Outcome {
        let folder = self.project.canonicalize().unwrap_or_default();
        let name = folder.file_name().unwrap_or("game".as_ref()).to_string_lossy();
        let source = if self.watch { GameSource::WatchedProject } else { GameSource::Project };
        self.play.play(source(&self.project), &name)
    }
}
