//! What keeps a file's edits, and other programs' edits of it, from being lost.

use super::{Writer, about, name_of};
use crate::Outcome;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use tilewright::format;
use tilewright::grid::StateHasher;

/// Seconds from an edit to its recovery copy.
const COPY_DELAY: f64 = 2.0;

/// Whose the recovery copy is, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Copy {
    Unknown,
    /// An earlier run left it, and the user has not yet said what to do with it.
    Inherited,
    None,
    /// It has, or is about to have, this state of the contents.
    Ours(u64),
}

#[derive(Debug)]
pub(crate) struct Guard {
    path: PathBuf,
    /// Of the bytes that were loaded or saved. Times are too coarse to go by.
    known_hash: Option<u64>,
    copy_path: PathBuf,
    copy: Copy,
    copy_due: Option<f64>,
    copying: Option<JoinHandle<Outcome>>,
}

impl Guard {
    /// Make it before reading the file. The recovery copy is a hidden file in the same folder, where
    /// the paths in it still hold, with `ending` to give its format.
    pub(crate) fn new(path: &Path, ending: &str) -> Guard {
        Guard {
            path: path.to_owned(),
            known_hash: hash_of(path),
            copy_path: path.with_file_name(format!(".{}.recovery{ending}", name_of(path))),
            copy: Copy::Unknown,
            copy_due: None,
            copying: None,
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn name(&self) -> String {
        name_of(&self.path)
    }

    pub(crate) fn copy_path(&self) -> &Path {
        &self.copy_path
    }

    /// Whether the file now has other bytes than were loaded or saved. A missing one has none.
    pub(crate) fn is_changed_on_disk(&self) -> bool {
        hash_of(&self.path).is_some_and(|hash| Some(hash) != self.known_hash)
    }

    pub(crate) fn accept_disk(&mut self) {
        self.known_hash = hash_of(&self.path);
    }

    /// A rename would replace a read-only file without a word.
    pub(crate) fn check_writable(&self) -> Outcome {
        if fs::metadata(&self.path).is_ok_and(|file| file.permissions().readonly()) {
            return Err(about(&self.path, "the file is read-only"));
        }
        Ok(())
    }

    /// Whether an earlier run left a recovery copy. Only the first call says so, and the copy is
    /// then left alone until [`Guard::adopt_copy`].
    pub(crate) fn finds_copy(&mut self) -> bool {
        if self.copy != Copy::Unknown {
            return false;
        }
        self.copy = if self.copy_path.is_file() { Copy::Inherited } else { Copy::None };
        self.copy == Copy::Inherited
    }

    pub(crate) fn is_newer_than_copy(&self) -> bool {
        let time = |path| fs::metadata(path).and_then(|file| file.modified()).ok();
        time(&self.path) > time(&self.copy_path)
    }

    /// From now on the inherited copy is replaced and removed like any other.
    pub(crate) fn adopt_copy(&mut self) {
        self.copy = Copy::Ours(0);
    }

    /// Seconds until a copy of `state` is due, if one is needed at all.
    pub(crate) fn time_to_copy(&mut self, state: u64, now: f64) -> Option<f64> {
        let is_needed = self.lacks_copy_of(state);
        is_needed.then(|| *self.copy_due.get_or_insert(now + COPY_DELAY) - now)
    }

    pub(crate) fn lacks_copy_of(&self, state: u64) -> bool {
        matches!(self.copy, Copy::None | Copy::Ours(_)) && self.copy != Copy::Ours(state)
    }

    /// Writes on another thread, since a large map would hold a stroke up.
    pub(crate) fn start_copy(&mut self, state: u64, writer: Writer) {
        _ = self.finish_copy();
        let path = self.copy_path.clone();
        self.copying = Some(std::thread::spawn(move || writer(&path)));
        (self.copy, self.copy_due) = (Copy::Ours(state), None);
    }

    /// Whether a copy is still being written, or why it failed.
    pub(crate) fn is_copying(&mut self) -> Outcome<bool> {
        if self.copying.as_ref().is_some_and(|thread| !thread.is_finished()) {
            return Ok(true);
        }
        self.finish_copy().map(|()| false)
    }

    pub(crate) fn finish_copy(&mut self) -> Outcome {
        let Some(thread) = self.copying.take() else { return Ok(()) };
        thread.join().unwrap_or_else(|_| Err(about(&self.copy_path, "writing stopped")))
    }

    pub(crate) fn drop_copy(&mut self) {
        self.copy_due = None;
        if let Copy::Ours(_) = self.copy {
            // A copy that cannot be removed is only offered once too often.
            _ = self.finish_copy();
            _ = fs::remove_file(&self.copy_path);
            self.copy = Copy::None;
        }
    }
}

fn hash_of(path: &Path) -> Option<u64> {
    format::read_bytes(path).ok().map(|bytes| StateHasher::of(&bytes))
}
