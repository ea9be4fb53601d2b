use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use tilewright::format::FileSource;

/// How much scripts may use. Passing a limit ends the run with the script's file and line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Lua instructions in one tick.
    pub instructions: u64,
    /// Time in one tick, which ends a loop of few instructions round slow native calls.
    pub tick_time: Duration,
    /// Bytes that scripts make the process hold. Without [`Options::memory_in_use`] only Lua's own
    /// can be counted.
    pub memory: usize,
    /// Calls of `tick()` in a script under [`exec`](crate::exec).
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
    /// How much scripts may use.
    pub limits: Limits,
    /// Says how many bytes the process holds, as an allocator that counts can.
    pub memory_in_use: Option<fn() -> usize>,
    /// Where they print.
    pub print_to: PrintTo,
    /// Set it, from any thread or a signal, to have the game quit after the present tick.
    pub quit: Arc<AtomicBool>,
    /// Gets a message, on another thread, when a tick is past [`Limits::tick_time`] inside a
    /// native call or the physics step. Nothing can interrupt that, so it should end the process.
    pub on_stall: Option<fn(&str)>,
}
