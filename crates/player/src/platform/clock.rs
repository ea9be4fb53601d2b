//! Measures how long a tick has taken, and repeats work on a background thread.

use cpu_time::ProcessTime;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// The start of a tick, both by the wall clock and by the CPU time of the process.
#[derive(Clone, Copy)]
pub(crate) struct TickStart {
    wall: Instant,
    process: Option<ProcessTime>,
}

impl TickStart {
    pub(crate) fn now() -> TickStart {
        TickStart { wall: Instant::now(), process: ProcessTime::try_now().ok() }
    }

    /// Whether the tick has taken longer than `limit`. Time in which the game was suspended, or
    /// waited for a disk or a pipe, does not count.
    pub(crate) fn is_older_than(self, limit: Duration) -> bool {
        // Both clocks must be past the limit, since CPU time runs faster than the wall clock when
        // several threads work. The wall clock is cheaper to read, so it comes first.
        let worked = || self.process.and_then(|start| start.try_elapsed().ok());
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
