//! Protects edits from being lost. It notices when another program changes an open file, and keeps
//! a recovery copy of the editor's own unsaved edits.

use super::paths::{file_error, name_of};
use crate::Outcome;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use tilewright::format;
use tilewright::grid::StateHasher;

/// Seconds from an edit to its recovery copy.
const COPY_DELAY: f64 = 2.0;

/// Writes a snapshot of a file's contents to a path. It can run on any thread.
pub(crate) type Writer = Box<dyn FnOnce(&Path) -> Outcome + Send>;

/// Whether there is a recovery copy, and which run of the editor wrote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RecoveryCopy {
    Unknown,
    /// An earlier run left the copy, and the user has not yet said what to do with it.
    Inherited,
    None,
    /// This run owns the copy. The number is the `OpenFile::state` of the contents that it holds,
    /// or is about to hold.
    Ours(u64),
}

/// An open file's path, what was last known to be on the disk there, and its recovery copy.
#[derive(Debug)]
pub(crate) struct DiskFile {
    path: PathBuf,
    /// The hash of the bytes that were last loaded or saved. Modification times are too coarse to
    /// rely on.
    known_hash: Option<u64>,
    copy_path: PathBuf,
    /// A file beside the copy that holds `known_hash`. It tells a later run which version of the
    /// file the copy's edits were made on.
    base_path: PathBuf,
    copy: RecoveryCopy,
    copy_due: Option<f64>,
    copying: Option<JoinHandle<Outcome>>,
}

impl DiskFile {
    /// Call this before reading the file, so that no change in between is missed. The recovery copy
    /// is a hidden file in the same folder, where its relative paths stay valid. `ending` gives the
    /// copy's format.
    pub(crate) fn new(path: &Path, ending: &str) -> DiskFile {
        let copy_name = format!(".{}.recovery{ending}", name_of(path));
        DiskFile {
            path: path.to_owned(),
            known_hash: hash_of(path),
            copy_path: path.with_file_name(&copy_name),
            base_path: path.with_file_name(copy_name + ".base"),
            copy: RecoveryCopy::Unknown,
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

    /// Whether the file's bytes differ from those that were last loaded or saved. A missing file
    /// counts as unchanged.
    pub(crate) fn is_changed_on_disk(&self) -> bool {
        hash_of(&self.path).is_some_and(|hash| Some(hash) != self.known_hash)
    }

    pub(crate) fn accept_current_bytes(&mut self) {
        self.accept(hash_of(&self.path));
    }

    /// Records which bytes the editor knows the file to have, by their [`hash_of`].
    pub(super) fn accept(&mut self, hash: Option<u64>) {
        self.known_hash = hash;
    }

    /// Whether an earlier run left a recovery copy. Only the first call can return true, and the
    /// copy is then left alone until [`DiskFile::adopt_copy`].
    pub(crate) fn find_inherited_copy(&mut self) -> bool {
        if self.copy != RecoveryCopy::Unknown {
            return false;
        }
        self.copy =
            if self.copy_path.is_file() { RecoveryCopy::Inherited } else { RecoveryCopy::None };
        self.copy == RecoveryCopy::Inherited
    }

    /// Whether the file may differ from the version that the recovery copy's edits were made on.
    pub(crate) fn is_changed_since_copy(&self) -> bool {
        self.base_of_copy() != self.known_hash
    }

    /// Goes on from where the run that left the recovery copy stopped. Any change to the file since
    /// that run loaded or saved it then counts as another program's.
    pub(crate) fn resume_from_copy(&mut self) {
        self.known_hash = self.base_of_copy();
        self.adopt_copy();
    }

    fn base_of_copy(&self) -> Option<u64> {
        u64::from_str_radix(&format::read_text(&self.base_path).ok()?, 16).ok()
    }

    /// Takes over the copy that an earlier run left, so that it is replaced and removed like this
    /// run's own.
    pub(crate) fn adopt_copy(&mut self) {
        self.copy = RecoveryCopy::Ours(0);
    }

    /// Returns the seconds until a copy of `state` is due, or `None` if no copy is needed.
    pub(crate) fn time_to_copy(&mut self, state: u64, now: f64) -> Option<f64> {
        let is_needed = self.lacks_copy_of(state);
        is_needed.then(|| *self.copy_due.get_or_insert(now + COPY_DELAY) - now)
    }

    pub(crate) fn lacks_copy_of(&self, state: u64) -> bool {
        matches!(self.copy, RecoveryCopy::None | RecoveryCopy::Ours(_))
            && self.copy != RecoveryCopy::Ours(state)
    }

    /// Writes the recovery copy on another thread, since writing a large map would stall a brush
    /// stroke.
    pub(crate) fn start_copy(&mut self, state: u64, writer: Writer) {
        _ = self.finish_copy();
        let (path, base_path) = (self.copy_path.clone(), self.base_path.clone());
        let base = self.known_hash.map(|hash| format!("{hash:x}")).unwrap_or_default();
        // The base is written last. If a crash leaves none or an older one, the next save asks.
        self.copying = Some(std::thread::spawn(move || {
            writer(&path)?;
            format::replace_file(&base_path, |out| out.write_all(base.as_bytes()))
                .map_err(|error| file_error(&base_path, error))
        }));
        (self.copy, self.copy_due) = (RecoveryCopy::Ours(state), None);
    }

    /// Whether a copy is still being written. It fails if the writing has failed.
    pub(crate) fn is_copying(&mut self) -> Outcome<bool> {
        if self.copying.as_ref().is_some_and(|thread| !thread.is_finished()) {
            return Ok(true);
        }
        self.finish_copy().map(|()| false)
    }

    pub(crate) fn finish_copy(&mut self) -> Outcome {
        let Some(thread) = self.copying.take() else { return Ok(()) };
        thread.join().unwrap_or_else(|_| Err(file_error(&self.copy_path, "writing stopped")))
    }

    pub(crate) fn drop_copy(&mut self) {
        self.copy_due = None;
        if let RecoveryCopy::Ours(_) = self.copy {
            // Errors are ignored. At worst, the next run offers a copy that is not needed.
            _ = self.finish_copy();
            _ = fs::remove_file(&self.copy_path);
            _ = fs::remove_file(&self.base_path);
            self.copy = RecoveryCopy::None;
        }
    }
}

/// Fails for a read-only file. Saving renames a new file over the old one, which would ignore the
/// flag.
pub(crate) fn check_writable(path: &Path) -> Outcome {
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(file_error(path, "the file is read-only"));
    }
    Ok(())
}

/// Returns the hash of a file's bytes, or `None` if it cannot be read.
pub(super) fn hash_of(path: &Path) -> Option<u64> {
    format::read_bytes(path).ok().map(|bytes| StateHasher::of(&bytes))
}
