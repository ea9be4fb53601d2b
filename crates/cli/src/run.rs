use crate::backend::{BackendName, png_path};
use crate::limits::ScriptLimits;
use crate::{Outcome, output};
use std::io;
use std::path::{Path, PathBuf};
use tilewright_player::{Game, PlayError, PrintTo, Replay, WindowOptions};

/// How long a game runs for its picture when there is no display.
const FRAMES_WITHOUT_DISPLAY: u64 = 120;

#[derive(clap::Args)]
pub(crate) struct Run {
    /// The folder with game.config
    project: PathBuf,
    #[command(flatten)]
    play: Play,
}

impl Run {
    pub(crate) fn run(self) -> Outcome {
        let folder = self.project.canonicalize().unwrap_or_default();
        self.play.project(
            &self.project,
            &folder.file_name().unwrap_or("game".as_ref()).to_string_lossy(),
        )
    }
}

/// How a project is played.
#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("end").args(["frames", "agent"]))]
pub(crate) struct Play {
    /// Open no window
    #[arg(long, requires = "end")]
    headless: bool,
    /// Stop after this many ticks
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Replay JSON lines such as {"frame": 30, "keys": ["right", "e"]}
    #[arg(long, value_name = "FILE", conflicts_with = "agent")]
    input: Option<PathBuf>,
    /// Save the last frame
    #[arg(long, value_name = "OUT.png", value_parser = png_path)]
    screenshot: Option<PathBuf>,
    /// Print the hash of the final state as the last line
    #[arg(long)]
    hash: bool,
    /// Open no window, and take commands as JSON lines on standard input
    #[arg(long)]
    agent: bool,
    /// What draws [default: in a window a hardware GPU if there is one, else the CPU]
    #[arg(long, value_enum)]
    backend: Option<BackendName>,
    #[command(flatten)]
    limits: ScriptLimits,
}

impl Play {
    /// Plays the project in `folder`. With no display, its picture is saved under `name`.
    pub(crate) fn project(self, folder: &Path, name: &str) -> Outcome {
        let replay = self.input.as_deref().map(Replay::load).transpose()?;
        let mut options = self.limits.options();
        options.print_to = if self.agent { PrintTo::Stderr } else { PrintTo::Stdout };
        // Opened first, so that a missing GPU is reported before the game is played.
        let mut offscreen = self.backend.unwrap_or_default().open()?;
        let mut game = Game::load(folder, options)?;

        let had_no_display =
            !self.agent && !self.headless && !self.try_window(&mut game, &replay)?;
        if self.agent {
            tilewright_player::serve_agent(&mut game, io::stdin().lock(), io::stdout())?;
        } else if self.headless || had_no_display {
            let replay = replay.unwrap_or_default();
            while game.frame() < self.frames.unwrap_or(FRAMES_WITHOUT_DISPLAY) && !game.has_quit() {
                game.tick(replay.at(game.frame()))?;
            }
        }
        if let Some(path) =
            self.screenshot.or_else(|| had_no_display.then(|| format!("{name}.png").into()))
        {
            game.with_frame(|frame| offscreen.save(frame, &path))?;
            if had_no_display {
                output::message(format_args!(
                    "There is no display, so {} ticks ran without one. The last frame is in {}",
                    game.frame(),
                    path.display()
                ));
            }
        }
        if self.hash {
            output::result(format_args!("{:016x}", game.state_hash()))?;
        }
        Ok(())
    }

    /// Plays in a window, and returns whether there was a display for it.
    fn try_window(&self, game: &mut Game, replay: &Option<Replay>) -> Result<bool, PlayError> {
        let mut options = WindowOptions::default();
        (options.replay, options.frames) = (replay.clone(), self.frames);
        options.backend = self.backend.map(Into::into).unwrap_or_default();
        match tilewright_player::play_in_window(game, &options) {
            Err(PlayError::NoDisplay) => Ok(false),
            played => played.map(|()| true),
        }
    }
}
