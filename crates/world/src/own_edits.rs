//! How a live map reacts to its own edits. It reads them from the change feed as any other reader
//! does, wakes the liquid beside them, and records terrain that was painted at the edge of the
//! loaded chunks.

use crate::LiveMap;
use crate::state::StreamState;
use tilewright_grid::CellPos;
use tilewright_liquid::LiquidGrid;
use tilewright_store::{Change, ChangeKind, Map, Reread};

impl LiveMap {
    /// Starts to read the change feed, once there is liquid or streamed terrain for an edit to
    /// affect. Until then, a map with no other reader logs nothing. Call this after anything that
    /// may add liquid.
    #[inline]
    pub(crate) fn watch_edits(&mut self) {
        let has_frontier = || self.stream_state.is_some() && self.has_terrain();
        if self.cursor.is_none() && (has_frontier() || !self.liquid.cells().is_empty()) {
            self.cursor = Some(self.map.cursor());
        }
    }

    /// Reacts to the edits since the last call. Call this before relying on which liquid is active.
    #[inline]
    pub(crate) fn catch_up(&mut self) {
        if let Some(cursor) = self.cursor.as_mut().filter(|cursor| self.map.has_changes(cursor)) {
            EditListeners { liquid: &mut self.liquid, stream_state: self.stream_state.as_mut() }
                .follow(&self.map, self.map.changes(cursor));
        }
    }

    /// Calls [`LiveMap::catch_up`] after an edit of one cell, but only if there is liquid near it
    /// to wake. Other edits are left to pile up in the feed, where they take only one entry for
    /// each chunk.
    #[inline]
    pub(crate) fn catch_up_near(&mut self, cell: CellPos) {
        if self.cursor.is_some() && self.liquid.is_wet_around(cell) {
            self.catch_up();
        }
    }

    /// Does what [`LiveMap::catch_up`] does for a new clone. The clone's own feed lacks the edits
    /// that `original` has not read yet, so this reads them from `original`.
    pub(crate) fn catch_up_with(&mut self, original: &LiveMap) {
        if let Some(cursor) =
            original.cursor.as_ref().filter(|cursor| original.map.has_changes(cursor))
        {
            EditListeners { liquid: &mut self.liquid, stream_state: self.stream_state.as_mut() }
                .follow(&self.map, original.map.changes(&mut cursor.clone()));
        }
        self.watch_edits();
    }

    /// Skips the unread changes, for a caller that knows that they need no reaction.
    pub(crate) fn skip_changes(&mut self) {
        if let Some(cursor) = &mut self.cursor {
            _ = self.map.changes(cursor);
        }
        self.watch_edits();
    }
}

/// The parts of a live map that react to its edits.
struct EditListeners<'a> {
    liquid: &'a mut LiquidGrid,
    stream_state: Option<&'a mut StreamState>,
}

impl EditListeners<'_> {
    fn follow<'c>(&mut self, map: &Map, changes: Result<impl Iterator<Item = &'c Change>, Reread>) {
        // A map catches up before it changes a definition, so only falling behind loses edits.
        let has_missed_edits = matches!(changes, Err(Reread::FellBehind));
        let Ok(changes) = changes else {
            self.liquid.wake_all();
            if let Some(stream_state) = self.stream_state.as_mut().filter(|_| has_missed_edits) {
                stream_state.note_all_edits(map);
            }
            return;
        };
        for Change { kind, chunk, cells, .. } in changes {
            match (kind, &mut self.stream_state) {
                (ChangeKind::Queued(_) | ChangeKind::Objects, _) => {
                    self.liquid.wake_around_cells(*chunk, cells)
                }
                (ChangeKind::Painted(layer), Some(stream_state)) => {
                    stream_state.note_paint(map, *layer, *chunk, cells)
                }
                _ => {}
            }
        }
    }
}
