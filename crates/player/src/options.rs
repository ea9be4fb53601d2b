use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use tilewright::format::FileSource;

/// Limits on the time and memory that scripts use. Passing one ends the run with an error that
/// names the script's file and line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most Lua instructions in one tick.
    pub instructions: u64,
    /// The longest time for one tick. This ends a loop that runs few instructions but makes slow
    /// native calls.
    pub tick_time: Duration,
    /// The most bytes that scripts may make the process hold. Without [`Options::memory_in_use`],
    /// only the memory of Lua's own values is counted.
    pub memory: usize,
    /// The most calls of `tick()` by a script that [`exec`](crate::exec) runs.
    pub exec_ticks: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            instructions: 1_000_000_000,
            tick_time: Duration::from_secs(30),
            memory: 1 << 31,
            exec_ticks: 1_000_000,
        }
    }
}

/// Where Lua's `print` writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PrintTo {
    /// Standard output.
    #[default]
    Stdout,
    /// Standard error.
    Stderr,
}

/// How a game or a script is run. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where a game's project is read from, such as an archive. By default that is the disk.
    pub files: Option<Arc<dyn FileSource + Send + Sync>>,
    /// Where a game's maps are saved and resumed from. It is made when it is first needed. Without
    /// one, saves last only as long as the game.
    pub save_dir: Option<PathBuf>,
    /// Whether changes to the project's files on the disk reach the running game. A broken file or a
    /// script's error is then shown over the game, and does not end it.
    pub watch: bool,
    /// The limits on the time and memory that scripts use.
    pub limits: Limits,
    /// Returns the number of bytes that the process holds, as a counting allocator can.
    pub memory_in_use: Option<fn() -> usize>,
    /// Where scripts print.
    pub print_to: PrintTo,
    /// Set it, from any thread or a signal, to have the game quit after the present tick.
    pub quit: Arc<AtomicBool>,
    /// Is called with a message, on another thread, when a tick runs past [`Limits::tick_time`]
    /// inside a native call or the physics step. Nothing can interrupt those, so the function
    /// should end the process.
    pub on_stall: Option<fn(&str)>,
}
