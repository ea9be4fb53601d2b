use crate::Author;
use std::collections::BTreeMap;
use tilewright_grid::Vec2;
use tilewright_store::{ChangeKind, Cursor, EditError, Stamp};
use tilewright_world::{LiveMap, Region, WriteOptions};

/// What [`Preview::sync`] had to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Synced {
    /// The preview was up to date already.
    Unchanged,
    /// The sync wrote this many cells in one commit, so caches rebuild only the chunks of those
    /// cells.
    Cells(u64),
    /// The sync replaced the preview with a new clone of the author copy. A clone copies no cells.
    Replaced,
}

/// An instance of a map that follows the edits to an [`Author`]'s copy. One author can have any
/// number of previews.
#[derive(Clone, Debug)]
pub struct Preview {
    map: LiveMap,
    /// The author copy's stamp at the last sync.
    author_stamp: Stamp,
    /// The preview's position in the author copy's change feed.
    cursor: Cursor,
    /// The stamp that `map` had after the last sync or adjustment. Any other stamp shows that
    /// something else has changed it.
    expected_stamp: Stamp,
}

impl Preview {
    /// Creates a preview of the author copy as it is now.
    pub fn new(author: &Author) -> Preview {
        let map = author.map().clone();
        Preview {
            author_stamp: map.stamp(),
            cursor: author.map().cursor(),
            expected_stamp: map.stamp(),
            map,
        }
    }

    /// The preview's instance of the map.
    pub fn map(&self) -> &LiveMap {
        &self.map
    }

    /// The preview's instance of the map, to play with. Changes to its liquid, its fog and which
    /// layers are hidden last until the instance is replaced. Any other change makes the next sync
    /// replace it.
    pub fn map_mut(&mut self) -> &mut LiveMap {
        &mut self.map
    }

    /// Moves the instance at once. It stays there when it is replaced.
    pub fn set_origin(&mut self, origin: Vec2) -> Result<(), EditError> {
        self.adjust(|map| map.set_origin(origin))
    }

    /// Makes and commits a change that this instance should keep, such as other roles for its
    /// layers. The change does not make a sync replace the instance, but you must make it again
    /// after any replacement.
    pub fn adjust<R>(&mut self, change: impl FnOnce(&mut LiveMap) -> R) -> R {
        let is_untouched = self.is_untouched();
        let result = change(&mut self.map);
        self.map.commit();
        if is_untouched {
            self.expected_stamp = self.map.stamp();
        }
        result
    }

    /// Brings the instance up to date by copying the cells that have changed in the author copy.
    /// The instance is replaced instead if something else has changed it, if more than cells
    /// changed in the author copy, if a changed cell has free tiles or those of LDtk's rules, or if it is many thousands of edits behind.
    pub fn sync(&mut self, author: &Author) -> Synced {
        let is_untouched = self.is_untouched();
        if is_untouched && self.author_stamp == author.map().stamp() {
            return Synced::Unchanged;
        }
        let Some(count) = is_untouched.then(|| self.queue_changes(author)).flatten() else {
            self.reset(author);
            return Synced::Replaced;
        };
        self.map.commit();
        (self.author_stamp, self.expected_stamp) = (author.map().stamp(), self.map.stamp());
        Synced::Cells(count)
    }

    /// Replaces the instance with a new clone of the author copy, which discards whatever was
    /// played on it. The instance keeps its origin.
    pub fn reset(&mut self, author: &Author) {
        let origin = self.map.origin();
        *self = Preview::new(author);
        // If the map has grown so much that it would pass the range of floats at the old origin, it
        // keeps the author copy's origin instead.
        _ = self.set_origin(origin);
    }

    /// Whether nothing but syncs and adjustments has changed the instance.
    fn is_untouched(&self) -> bool {
        let is_queued = |(id, _)| self.map.pending_chunks(id).next().is_some();
        self.map.stamp() == self.expected_stamp && !self.map.layers().any(is_queued)
    }

    /// Queues the cells that have changed in the author copy, and returns how many differ. Returns
    /// `None` if the instance must be replaced instead.
    fn queue_changes(&mut self, author: &Author) -> Option<u64> {
        let mut edited = BTreeMap::<_, Region>::new();
        for change in author.map().changes(&mut self.cursor).ok()? {
            if let ChangeKind::Cells(plane) = change.kind
                && let Some(layer) = plane.layer()
            {
                edited.entry(layer).or_default().insert_mask(change.chunk, &change.cells);
            }
        }
        // A clip cannot hold free tiles, which rules lay and which an edit of values leaves in place.
        let has_free_tiles = |layer, cells: &Region| {
            let mut free =
                cells.masks().flat_map(|(chunk, _)| author.map().layer(layer).free_tiles(chunk));
            free.any(|free| cells.contains(free.cell))
        };
        if edited.iter().any(|(&layer, cells)| {
            author.map().is_auto_layer(layer) || has_free_tiles(layer, cells)
        }) {
            return None;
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
