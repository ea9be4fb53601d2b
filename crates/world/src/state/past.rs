//! The old records that snapshots of an endless world still need.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use tilewright_grid::ChunkPos;

/// The bytes of some records, with `None` for a chunk that has no record.
pub(super) type Records = BTreeMap<ChunkPos, Option<Vec<u8>>>;

/// The records that were replaced since some moment, as they were then. Laid over the archive it
/// gives that moment's archive, so a snapshot copies a stored chunk only when that is written.
#[derive(Debug, Default)]
pub(super) struct Past(Mutex<Records>);

impl Past {
    pub(super) fn records(&self) -> MutexGuard<'_, Records> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What an archive shares with its map, so that the map can take snapshots by itself.
#[derive(Debug, Default)]
pub(super) struct Timeline {
    /// Oldest first.
    pasts: Mutex<Vec<Weak<Past>>>,
    /// Counts the changes to what is loaded or stored. A clone of the map that has missed one is out
    /// of date.
    turn: AtomicU64,
}

impl Timeline {
    pub(super) fn turn(&self) -> u64 {
        self.turn.load(Relaxed)
    }

    pub(super) fn next_turn(&self) -> u64 {
        self.turn.fetch_add(1, Relaxed) + 1
    }

    /// Starts to keep the archive of this moment.
    pub(super) fn watch(&self) -> Arc<Past> {
        let mut pasts = self.list();
        let unchanged =
            pasts.last().and_then(Weak::upgrade).filter(|past| past.records().is_empty());
        unchanged.unwrap_or_else(|| {
            let past = Arc::default();
            pasts.retain(|past| past.strong_count() > 0);
            pasts.push(Arc::downgrade(&past));
            past
        })
    }

    /// The pasts that some snapshot still holds.
    pub(super) fn pasts(&self) -> Vec<Arc<Past>> {
        self.list().iter().filter_map(Weak::upgrade).collect()
    }

    fn list(&self) -> MutexGuard<'_, Vec<Weak<Past>>> {
        self.pasts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
