//! Measures how long a tick has taken, and repeats work on a background thread.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// The start of a tick, both by the wall clock and by the CPU time of the process.
#[derive(Clone, Copy)]
pub(crate) struct TickStart {
    wall: Instant,
    process: Option<Duration>,
}

/// `None` where the platform does not say.
fn process_time() -> Option<Duration> {
    cfg_select! {
        target_os = "emscripten" => None,
        _ => cpu_time::ProcessTime::try_now().ok().map(|time| time.as_duration()),
    }
}

impl TickStart {
    pub(crate) fn now() -> TickStart {
        TickStart { wall: Instant::now(), process: process_time() }
    }

    /// Whether the tick has taken longer than `limit`. Time in which the game was suspended, or
    /// waited for a disk or a pipe, does not count.
    pub(crate) fn is_older_than(self, limit: Duration) -> bool {
        // Both clocks must be past the limit, since CPU time runs faster than the wall clock when
        // several threads work. The wall clock is cheaper to read, so it comes first.
        let worked = || process_time()?.checked_sub(self.process?);
        self.wall.elapsed() > limit && worked().is_none_or(|worked| worked > limit)
    }
}

/// Calls `work` on a new thread, with a pause between the calls, until it returns `Break`.
pub(crate) fn repeat_on_thread(
    name: &str,
    pause: Duration,
    mut work: impl FnMut() -> ControlFlow<()> + Send + 'static,
) -> std::io::Result<()> {
    let repeat = move || {
        while work().is_continue() {
            std::thread::sleep(pause);
        }
    };
    std::thread::Builder::new().name(name.into()).spawn(repeat).map(drop)
}

/// Runs `work`, and sets `taken` to how long that took.
pub(crate) fn timed<R>(taken: &mut Duration, work: impl FnOnce() -> R) -> R {
    let start = Instant::now();
    let result = work();
    *taken = start.elapsed();
    result
}
