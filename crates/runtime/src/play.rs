use crate::backend::{BackendName, png_path};
use crate::limits::ScriptLimits;
use crate::{Outcome, output, signals};
use etcetera::BaseStrategy;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::{env, fs, io};
use tilewright_player::{
    Game, Options, Package, PlayError, PrintTo, Replay, WindowOptions, user_save_dir,
};

/// The number of ticks that a game runs for before its screenshot, when there is no display.
const FRAMES_WITHOUT_DISPLAY: u64 = 120;

/// Where a game's files are.
#[derive(Clone, Copy, Debug)]
pub enum GameSource<'a> {
    /// In a project's folder.
    Project(&'a Path),
    /// In a project's folder, whose changes reach the running game.
    WatchedProject(&'a Path),
    /// In the package of an exported game.
    Package(&'a Package),
}

impl GameSource<'_> {
    fn load(self, options: &Options) -> Result<Game, PlayError> {
        let mut options = options.clone();
        options.watch = matches!(self, GameSource::WatchedProject(_));
        match self {
            GameSource::Project(folder) | GameSource::WatchedProject(folder) => {
                Game::load(folder, &options)
            }
            GameSource::Package(package) => package.load(&options),
        }
    }

    /// The game's folder inside the folder of all of a user's saves.
    fn save_dir(self, all_saves: &Path) -> Result<PathBuf, PlayError> {
        match self {
            GameSource::Project(folder) | GameSource::WatchedProject(folder) => {
                user_save_dir(folder, all_saves)
            }
            GameSource::Package(package) => Ok(all_saves.join(package.game_id())),
        }
    }
}

/// The flags that say how a game is played.
#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("end").args(["frames", "agent"]))]
pub struct Play {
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
    /// Where saves go; a world found there is resumed [default: in a window and without --input,
    /// a folder under the user's data folder, else none]
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// What draws [default: in a window a hardware GPU if there is one, else the CPU]
    #[arg(long, value_enum)]
    backend: Option<BackendName>,
    #[command(flatten)]
    limits: ScriptLimits,
}

impl Play {
    /// Plays a game. If there is no display, the last frame is saved as `name`
    /// with the ending `.png`.
    pub fn play(self, source: GameSource<'_>, name: &str) -> Outcome {
        let replay = self.input.as_deref().map(Replay::load).transpose()?;
        let mut options = self.limits.options();
        options.print_to = if self.agent { PrintTo::Stderr } else { PrintTo::Stdout };
        // The backend is opened first, so that a missing GPU is reported before the game is played.
        let mut offscreen = self.backend.unwrap_or_default().open()?;
        if let Some(saves) = &self.save_dir {
            fs::create_dir_all(saves).map_err(|error| format!("{}: {error}", saves.display()))?;
        }
        let users_saves = self.users_saves().map(|all| source.save_dir(&all)).transpose()?;
        options.save_dir = self.save_dir.clone().or(users_saves.clone());
        options.quit = signals::catch()?;
        let mut game = source.load(&options)?;

        let window = if self.agent || self.headless {
            Ok(())
        } else {
            self.play_in_window(&mut game, &replay)
        };
        let had_no_display = matches!(window, Err(PlayError::NoDisplay));
        if had_no_display && users_saves.is_some() {
            options.save_dir = None;
            game = source.load(&options)?;
        }
        let played = if self.agent {
            tilewright_player::serve_agent(
                &mut game,
                signals::input_until(options.quit.clone())?,
                io::stdout(),
            )
        } else if self.headless || had_no_display {
            self.play_headless(&mut game, &replay.unwrap_or_default())
        } else {
            window
        };
        // After a script's error the game's state may be half changed, so it must not be saved.
        let finished =
            if matches!(played, Err(PlayError::Script(_))) { Ok(()) } else { game.finish() };
        played.and(finished)?;
        if options.quit.load(Ordering::Relaxed)
            && self.frames.is_some_and(|frames| game.frame() < frames)
        {
            return Err(format!("a signal ended the game after {} ticks", game.frame()).into());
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

    /// Returns the user's default folder of saves, if a person is playing in a window. A headless,
    /// agent or replay run must not read or change those saves.
    fn users_saves(&self) -> Option<PathBuf> {
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        let has_display =
            !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
        if self.save_dir.is_some()
            || self.headless
            || self.agent
            || self.input.is_some()
            || !has_display
        {
            return None;
        }
        let folders = etcetera::choose_base_strategy().inspect_err(|error| {
            output::message(format_args!("Nothing will be saved without --save-dir: {error}"));
        });
        Some(folders.ok()?.data_dir().join("tilewright"))
    }

    fn play_in_window(&self, game: &mut Game, replay: &Option<Replay>) -> Result<(), PlayError> {
        let mut options = WindowOptions::default();
        (options.replay, options.frames) = (replay.clone(), self.frames);
        options.backend = self.backend.map(Into::into).unwrap_or_default();
        tilewright_player::play_in_window(game, &options)
    }

    fn play_headless(&self, game: &mut Game, replay: &Replay) -> Result<(), PlayError> {
        while game.frame() < self.frames.unwrap_or(FRAMES_WITHOUT_DISPLAY) && !game.has_quit() {
            game.tick(replay.at(game.frame()))?;
        }
        Ok(())
    }
}
