//! Learns which of a project's files have changed on the disk.

use crate::PlayError;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Editors save in several writes, or by renaming, so changes wait until there has been none for this long.
const QUIET: Duration = Duration::from_millis(80);
/// A file that never stops changing, such as a log, holds the others up for no longer than this.
const LONGEST_WAIT: Duration = Duration::from_millis(300);

pub(crate) struct Watcher {
    _watcher: RecommendedWatcher,
    waiting: Arc<Mutex<Option<Waiting>>>,
}

struct Waiting {
    changes: ChangedFiles,
    first: Instant,
    last: Instant,
}

/// The files and folders that were written, made, renamed or removed.
pub(crate) struct ChangedFiles(BTreeSet<PathBuf>);

impl Watcher {
    pub(crate) fn new(project: &Path) -> Result<Watcher, PlayError> {
        let refuse = |error: &dyn std::fmt::Display| {
            PlayError::file(project, format_args!("cannot watch it: {error}"))
        };
        let root = project.canonicalize().map_err(|error| refuse(&error))?;
        let waiting = Arc::<Mutex<Option<Waiting>>>::default();
        let (shared, whole) = (waiting.clone(), root.clone());
        let note = move |event: notify::Result<Event>| {
            let paths = match event {
                Ok(Event { kind: EventKind::Access(_), .. }) => return,
                Ok(event) if !event.need_rescan() => event.paths,
                // Events were lost, so anything may have changed.
                _ => vec![whole.clone()],
            };
            let (now, mut waiting) =
                (Instant::now(), shared.lock().unwrap_or_else(PoisonError::into_inner));
            let waiting = waiting.get_or_insert(Waiting {
                changes: ChangedFiles(BTreeSet::new()),
                first: now,
                last: now,
            });
            waiting.changes.0.extend(paths);
            waiting.last = now;
        };
        let mut watcher = notify::recommended_watcher(note).map_err(|error| refuse(&error))?;
        watcher.watch(&root, RecursiveMode::Recursive).map_err(|error| refuse(&error))?;
        Ok(Watcher { _watcher: watcher, waiting })
    }

    /// The changes since the last call, once they have settled.
    pub(crate) fn take(&self) -> Option<ChangedFiles> {
        let has_settled =
            |it: &mut Waiting| it.last.elapsed() >= QUIET || it.first.elapsed() >= LONGEST_WAIT;
        self.waiting
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take_if(has_settled)
            .map(|it| it.changes)
    }
}

impl ChangedFiles {
    /// Whether a file has changed, by itself or with a folder that it is in.
    pub(crate) fn include(&self, file: &Path) -> bool {
        let file = real_path(file);
        file.ancestors().any(|path| self.0.contains(path))
    }

    /// Whether a folder or anything in it has changed.
    pub(crate) fn reach_into(&self, folder: &Path) -> bool {
        let folder = real_path(folder);
        self.include(&folder) || self.0.iter().any(|path| path.starts_with(&folder))
    }
}

/// A path as the watcher gives it, also for a file that has just been removed.
fn real_path(path: &Path) -> PathBuf {
    let in_real_folder = || Some(real_path(path.parent()?).join(path.file_name()?));
    Path::new(".")
        .join(path)
        .canonicalize()
        .ok()
        .or_else(in_real_folder)
        .unwrap_or_else(|| path.into())
}
