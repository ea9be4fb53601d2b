//! Shows a progress line on the terminal for work that takes over a second.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{thread, time::Duration};

const DELAY: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

/// Runs `work`, and meanwhile shows what is being done to `file` and for how long. `work` must
/// print nothing.
pub(crate) fn show<R>(doing: &str, file: &Path, work: impl FnOnce() -> R) -> R {
    if !io::stderr().is_terminal() {
        return work();
    }
    let style = ProgressStyle::with_template("{spinner} {wide_msg} {elapsed}");
    let line = ProgressBar::hidden().with_style(style.expect("the template is fixed"));
    line.set_message(format!("{doing} {}", file.display()));
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let goes_on_for = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if goes_on_for(DELAY) {
                line.set_draw_target(ProgressDrawTarget::stderr());
                while goes_on_for(REFRESH) {
                    line.tick();
                }
                line.finish_and_clear();
            }
        });
        let _working = working;
        work()
    })
}
