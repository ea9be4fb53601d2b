//! Time: how long a tick has been at work, and work that is repeated beside it.

use cpu_time::ProcessTime;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// The start of a tick, by the wall clock and by the time that the process has run.
#[derive(Clone, Copy)]
pub(crate) struct TickStart {
    wall: Instant,
    process: Option<ProcessTime>,
}

impl TickStart {
    pub(crate) fn now() -> TickStart {
        TickStart { wall: Instant::now(), process: ProcessTime::try_now().ok() }
    }

    /// Time in which the game was suspended, or waited for a disk or a pipe, does not count.
    pub(crate) fn is_older_than(self, limit: Duration) -> bool {
        // The wall clock is the quicker to ask, and several threads make the other run faster.
        let worked = || self.process.and_then(|start| start.try_elapsed().ok());
        self.wall.elapsed() > limit && worked().is_none_or(|worked| worked > limit)
    }
}

/// Calls `work` on a thread of its own, with a pause between the calls, until it breaks off.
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
