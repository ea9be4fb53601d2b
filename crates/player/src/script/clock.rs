//! How long a tick has been at work.

use cpu_time::ProcessTime;
use std::time::{Duration, Instant};

/// The start of a tick, by the wall clock and by the time that the process has run.
#[derive(Clone, Copy)]
pub(super) struct TickStart {
    wall: Instant,
    process: Option<ProcessTime>,
}

impl TickStart {
    pub(super) fn now() -> TickStart {
        TickStart { wall: Instant::now(), process: ProcessTime::try_now().ok() }
    }

    /// Time in which the game was suspended, or waited for a disk or a pipe, does not count.
    pub(super) fn is_older_than(self, limit: Duration) -> bool {
        // The wall clock is the quicker to ask, and several threads make the other run faster.
        let worked = || self.process.and_then(|start| start.try_elapsed().ok());
        self.wall.elapsed() > limit && worked().is_none_or(|worked| worked > limit)
    }
}
