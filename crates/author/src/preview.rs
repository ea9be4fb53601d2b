use crate::Author;
use std::collections::BTreeMap;
use tilewright_grid::Vec2;
use tilewright_store::{ChangeKind, Cursor, EditError, Stamp};
use tilewright_world::{LiveMap, Region, WriteOptions};

/// What [`Preview::sync`] had to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Synced {
    /// Nothing.
    Unchanged,
    /// It wrote so many cells in one commit, so caches rebuild only their chunks.
    Cells(u64),
    /// It took the whole map again, which copies no cells.
    Replaced,
}

/// An instance of a map that follows the author copy. Any number of them can.
#[derive(Clone, Debug)]
pub struct Preview {
    map: LiveMap,
    /// The author copy's stamp at the last sync.
    source: Stamp,
    /// Its place in the author copy's change feed.
    cursor: Cursor,
    /// The stamp that `map` has unless something else has changed it.
    own: Stamp,
}

impl Preview {
    /// An instance of the author copy as it is now.
    pub fn new(author: &Author) -> Preview {
        let map = author.map().clone();
        Preview { source: map.stamp(), cursor: author.map().cursor(), own: map.stamp(), map }
    }

    /// The instance.
    pub fn map(&self) -> &LiveMap {
        &self.map
    }

    /// The instance, to play with. Liquid, fog and hidden layers stay until it is replaced, which
    /// the next sync does if anything else is changed.
    pub fn map_mut(&mut self) -> &mut LiveMap {
        &mut self.map
    }

    /// Moves the instance at once. It stays there when it is replaced.
    pub fn set_origin(&mut self, origin: Vec2) -> Result<(), EditError> {
        self.adjust(|map| map.set_origin(origin))
    }

    /// Makes and commits a change that sets this instance apart for good, such as other roles for
    /// its layers. It causes no replacement, but has to be made again after one.
    pub fn adjust<R>(&mut self, change: impl FnOnce(&mut LiveMap) -> R) -> R {
        let is_own = self.is_own();
        let result = change(&mut self.map);
        self.map.commit();
        if is_own {
            self.own = self.map.stamp();
        }
        result
    }

    /// Brings the instance up to date with the cells that changed. It is replaced only if something
    /// else changed it, if more than cells changed in the author copy, or if it is many thousands
    /// of edits behind.
    pub fn sync(&mut self, author: &Author) -> Synced {
        let is_own = self.is_own();
        if is_own && self.source == author.map().stamp() {
            return Synced::Unchanged;
        }
        let Some(count) = is_own.then(|| self.queue_changes(author)).flatten() else {
            self.reset(author);
            return Synced::Replaced;
        };
        self.map.commit();
        (self.source, self.own) = (author.map().stamp(), self.map.stamp());
        Synced::Cells(count)
    }

    /// Replaces the instance, and so ends whatever was played on it.
    pub fn reset(&mut self, author: &Author) {
        let origin = self.map.origin();
        *self = Preview::new(author);
        // A map that has grown past the range of floats there keeps the author copy's origin.
        _ = self.set_origin(origin);
    }

    fn is_own(&self) -> bool {
        let is_queued = |(id, _)| self.map.pending_chunks(id).next().is_some();
        self.map.stamp() == self.own && !self.map.layers().any(is_queued)
    }

    fn queue_changes(&mut self, author: &Author) -> Option<u64> {
        let mut edited = BTreeMap::<_, Region>::new();
        for change in author.map().changes(&mut self.cursor).ok()? {
            if let ChangeKind::Cells(plane) = change.kind
                && let Some(layer) = plane.layer()
            {
                edited.entry(layer).or_default().insert_mask(change.chunk, &change.cells);
            }
        }
        let mut count = 0;
        for (layer, cells) in edited {
            let clip = author.map().copy(layer, &cells).ok()?;
            count +=
                self.map.paste(layer, clip.origin(), &clip, WriteOptions::default()).ok()?.len();
        }
        Some(count)
    }
}
