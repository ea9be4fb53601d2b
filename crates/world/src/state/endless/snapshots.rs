//! Snapshots of an endless world, which also cover the chunks that are not loaded.

use super::Streamer;
use super::stream_state::{LoadedChunk, PendingRestore};
use crate::LiveMap;
use crate::state::undo_log::UndoLog;
use crate::state::{ChunkSource, Snapshot, StateError};
use std::sync::Arc;
use tilewright_grid::ChunkMap;

impl<S: ChunkSource> Streamer<S> {
    /// Takes a snapshot as [`LiveMap::snapshot`] does. If terrain has been painted at the very edge
    /// of the loaded chunks, it commits first, so that a delta to the snapshot has the tiles on
    /// both sides of that edge.
    pub fn snapshot(&mut self, map: &mut LiveMap) -> Result<Snapshot, StateError> {
        self.close_seams(map)?;
        Ok(map.snapshot())
    }

    /// Restores a snapshot as [`LiveMap::restore`] does, but rolls the storage back now, and not at
    /// the next commit. If that fails, nothing has changed.
    pub fn restore(&mut self, map: &mut LiveMap, snapshot: &Snapshot) -> Result<(), StateError> {
        self.sync_with(map)?;
        self.roll_back_archive(self.undo_log_of(snapshot)?)?;
        map.restore(snapshot)?;
        self.sync_with(map)
    }

    /// If [`LiveMap::restore`] was called on the map directly, brings the storage and the planner
    /// into line with it.
    pub(super) fn follow_restore(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        if let Some(PendingRestore { undo_log, loaded_chunks }) =
            map.stream_state().pending_restore.clone()
        {
            self.roll_back_archive(&undo_log)?;
            map.stream_state().pending_restore = None;
            self.update_planner(map, &loaded_chunks);
        }
        Ok(())
    }

    /// Replaces the map's state with `next`, which must agree with the archive, and tells the
    /// planner which chunks are loaded now.
    pub(super) fn replace_state(
        &mut self,
        map: &mut LiveMap,
        next: LiveMap,
    ) -> Result<(), StateError> {
        let before = map.stream_state().loaded_chunks.clone();
        map.replace_state(next)?;
        self.update_planner(map, &before);
        Ok(())
    }

    pub(super) fn undo_log_of<'a>(
        &self,
        snapshot: &'a Snapshot,
    ) -> Result<&'a UndoLog, StateError> {
        let is_own = snapshot
            .map
            .stream_state
            .as_ref()
            .is_some_and(|it| Arc::ptr_eq(&it.timeline, &self.archive.timeline));
        snapshot.undo_log.as_deref().filter(|_| is_own).ok_or(StateError::ForeignSnapshot)
    }

    fn roll_back_archive(&mut self, undo_log: &UndoLog) -> Result<(), StateError> {
        let records = undo_log.records().clone();
        self.archive.write(records)?;
        undo_log.records().clear();
        Ok(())
    }

    /// Tells the planner how the loaded chunks differ from what they were `before`.
    fn update_planner(&mut self, map: &mut LiveMap, before: &ChunkMap<LoadedChunk>) {
        for chunk in before.differences(&map.stream_state().loaded_chunks) {
            match map.is_loaded(chunk) {
                true => self.planner.mark_loaded(chunk),
                false => self.planner.mark_evicted(chunk),
            }
        }
        self.next_revision(map);
    }
}
