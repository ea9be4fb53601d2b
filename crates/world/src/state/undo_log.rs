//! The old records that snapshots of an endless world still need.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use tilewright_grid::ChunkPos;

/// The bytes of some records, with `None` for a chunk that has no record.
pub(super) type Records = BTreeMap<ChunkPos, Option<Vec<u8>>>;

/// The records that have been replaced since some moment, as they were then. Laying them over the
/// archive gives the archive of that moment, so a snapshot needs a copy of a stored chunk only once
/// that chunk is rewritten.
#[derive(Debug, Default)]
pub(super) struct UndoLog(Mutex<Records>);

impl UndoLog {
    pub(super) fn records(&self) -> MutexGuard<'_, Records> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What an archive shares with its map, so that the map can take snapshots by itself.
#[derive(Debug, Default)]
pub(super) struct Timeline {
    /// The undo logs of the snapshots, oldest first.
    undo_logs: Mutex<Vec<Weak<UndoLog>>>,
    /// Counts the changes to what is loaded or stored. A clone of the map that has missed one is out
    /// of date.
    revision: AtomicU64,
}

impl Timeline {
    pub(super) fn revision(&self) -> u64 {
        self.revision.load(Relaxed)
    }

    pub(super) fn next_revision(&self) -> u64 {
        self.revision.fetch_add(1, Relaxed) + 1
    }

    /// Returns an undo log that starts now. The newest log is shared if nothing has been written
    /// since it started.
    pub(super) fn start_undo_log(&self) -> Arc<UndoLog> {
        let mut undo_logs = self.list();
        let unchanged = undo_logs
            .last()
            .and_then(Weak::upgrade)
            .filter(|undo_log| undo_log.records().is_empty());
        unchanged.unwrap_or_else(|| {
            let undo_log = Arc::default();
            undo_logs.retain(|undo_log| undo_log.strong_count() > 0);
            undo_logs.push(Arc::downgrade(&undo_log));
            undo_log
        })
    }

    /// The undo logs that some snapshot still holds.
    pub(super) fn undo_logs(&self) -> Vec<Arc<UndoLog>> {
        self.list().iter().filter_map(Weak::upgrade).collect()
    }

    fn list(&self) -> MutexGuard<'_, Vec<Weak<UndoLog>>> {
        self.undo_logs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
