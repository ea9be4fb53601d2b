//! Runs a project in the real player, as a process of its own.

use crate::Outcome;
use crate::files::file_error;
use std::collections::VecDeque;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// How many of the game's last messages are shown when it fails.
const KEPT_LINES: usize = 12;

/// The game that the editor has started, if any. It runs on when the editor closes, so that it can
/// still save.
#[derive(Default)]
pub(crate) struct Game {
    /// The `tilewright` command. By default it is the program that is running.
    pub(crate) program: Option<PathBuf>,
    ending: Option<Receiver<Outcome>>,
}

impl Game {
    pub(crate) fn is_running(&self) -> bool {
        self.ending.is_some()
    }

    /// Starts the project in `root`. Another thread waits for it, and calls `on_end` afterwards.
    pub(crate) fn start(&mut self, root: &Path, on_end: impl FnOnce() + Send + 'static) -> Outcome {
        let program = self.program.clone().map_or_else(std::env::current_exe, Ok)?;
        let mut command = Command::new(&program);
        // An absolute path cannot be mistaken for a flag.
        command.arg("run").arg(std::path::absolute(root)?).arg("--watch");
        let child = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn();
        let child = child.map_err(|error| file_error(&program, error))?;
        let (sender, ending) = channel();
        std::thread::spawn(move || {
            _ = sender.send(wait_for(child));
            on_end();
        });
        self.ending = Some(ending);
        Ok(())
    }

    /// Returns how the game has ended, once.
    pub(crate) fn take_ending(&mut self) -> Option<Outcome> {
        let received = self.ending.as_ref()?.try_recv();
        self.ending.take_if(|_| !matches!(received, Err(TryRecvError::Empty)));
        received.ok()
    }
}

/// Passes the game's messages on to the terminal until it ends. A failure has the last of them.
fn wait_for(mut child: Child) -> Outcome {
    let mut last = VecDeque::new();
    let lines = child.stderr.take().into_iter().flat_map(|pipe| BufReader::new(pipe).split(b'\n'));
    for line in lines.map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line).trim_end().to_owned();
        tilewright_player::terminal::tell(&line);
        last.push_back(line);
        last.drain(..last.len().saturating_sub(KEPT_LINES));
    }
    let status = child.wait()?;
    if status.success() {
        return Ok(());
    }
    Err(format!("It ended with {status}.\n\n{}", Vec::from(last).join("\n")).into())
}
