//! Lua's hook cannot interrupt a native call, such as a pattern that backtracks for hours. A second
//! thread can at least report one.

use crate::platform::clock::{self, TickStart};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How long after the limit the watchdog waits, so that the hook can end the script cleanly first.
const GRACE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub(super) enum Worker {
    Script,
    /// The player itself, in the commits of the maps and in the physics step.
    Player,
}

/// Work that counts against a tick's time.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub(super) worker: Worker,
    /// When the tick began.
    pub(super) since: TickStart,
}

/// What the game is doing.
#[derive(Default)]
pub(super) struct Activity {
    pub(super) current_work: Option<Work>,
    /// The file and line where a script was last seen.
    pub(super) location: String,
}

impl Activity {
    /// Returns the message to report if the work has gone well past `limit`. `is_older` reads the
    /// clock, so that a test can replace it.
    fn stall(
        &self,
        limit: Duration,
        is_older: impl Fn(TickStart, Duration) -> bool,
    ) -> Option<String> {
        let current_work = self
            .current_work
            .filter(|current_work| is_older(current_work.since, limit.saturating_add(GRACE)))?;
        let culprit = match current_work.worker {
            Worker::Script => format!("{}: a slow call after this line", self.location),
            Worker::Player => "the maps' commit or the physics step".to_owned(),
        };
        let seconds = limit.as_secs_f64();
        Some(format!(
            "{culprit} passed the limit of {seconds} seconds a tick; --max-seconds raises it"
        ))
    }
}

#[derive(Default)]
pub(super) struct Watchdog(Arc<Mutex<Activity>>);

impl Watchdog {
    /// Calls `on_stall` if a tick takes well over `limit`. The thread ends when this is dropped.
    pub(super) fn start(&self, limit: Duration, on_stall: fn(&str)) -> std::io::Result<()> {
        let activity = Arc::downgrade(&self.0);
        clock::repeat_on_thread("script watchdog", POLL, move || {
            let Some(watchdog) = activity.upgrade().map(Watchdog) else { return Break(()) };
            let stall = watchdog.activity().stall(limit, TickStart::is_older_than);
            stall.inspect(|message| on_stall(message)).map_or(Continue(()), |_| Break(()))
        })
    }

    pub(super) fn activity(&self) -> MutexGuard<'_, Activity> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stall_blames_whoever_is_at_work_once_the_grace_is_over() {
        let (since, limit) = (TickStart::now(), Duration::from_secs(5));
        let stall = |worker: Option<Worker>, taken| {
            let current_work = worker.map(|worker| Work { worker, since });
            Activity { current_work, location: "Hero.lua:7".into() }
                .stall(limit, |_, age| taken > age)
        };
        let late = limit + 2 * GRACE;
        assert!(stall(Some(Worker::Script), late).unwrap().starts_with("Hero.lua:7: a slow call"));
        assert!(
            stall(Some(Worker::Player), late)
                .unwrap()
                .contains("physics step passed the limit of 5")
        );
        assert_eq!(stall(Some(Worker::Player), limit + GRACE), None);
        assert_eq!(stall(None, late), None);
    }
}
