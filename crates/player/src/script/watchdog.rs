//! Lua's hook cannot interrupt a native call, such as a pattern that backtracks for hours. A second
//! thread can at least report one.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How long past the limit the hook has to end the script in good order.
const GRACE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(250);

/// What scripts are doing.
#[derive(Default)]
pub(super) struct Activity {
    /// When the tick began, while a script runs.
    pub(super) since: Option<Instant>,
    /// The file and line where a script was last seen.
    pub(super) place: String,
    /// Whether it is the player itself that works: on the commits and the physics step.
    pub(super) is_stepping: bool,
}

#[derive(Default)]
pub(super) struct Watchdog(Arc<Mutex<Activity>>);

impl Watchdog {
    /// Calls `on_stall` if a tick takes well over `limit`. The thread ends when this is dropped.
    pub(super) fn start(&self, limit: Duration, on_stall: fn(&str)) -> std::io::Result<()> {
        let activity = Arc::downgrade(&self.0);
        let watch = move || {
            while let Some(watchdog) = activity.upgrade().map(Watchdog) {
                let activity = watchdog.activity();
                if activity.since.is_some_and(|since| since.elapsed() > limit.saturating_add(GRACE))
                {
                    let (place, seconds) = (&activity.place, limit.as_secs_f64());
                    let culprit = match activity.is_stepping {
                        true => "the maps' commit or the physics step".to_owned(),
                        false => format!("{place}: a slow call after this line"),
                    };
                    return on_stall(&format!(
                        "{culprit} passed the limit of {seconds} seconds a tick; --max-seconds raises it"
                    ));
                }
                drop(activity);
                thread::sleep(POLL);
            }
        };
        thread::Builder::new().name("script watchdog".into()).spawn(watch).map(drop)
    }

    pub(super) fn activity(&self) -> MutexGuard<'_, Activity> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
