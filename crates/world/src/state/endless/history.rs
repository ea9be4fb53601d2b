//! Snapshots of an endless world, which reach past what is loaded.

use super::Streamer;
use super::stream_state::{Resident, Rewind};
use crate::LiveMap;
use crate::state::past::Past;
use crate::state::{ChunkSource, Snapshot, StateError};
use std::sync::Arc;
use tilewright_grid::ChunkMap;

impl<S: ChunkSource> Streamer<S> {
    /// [`LiveMap::snapshot`], after a commit if terrain has been painted at the very edge of what
    /// is loaded. So a delta to it has the tiles on both sides of that edge.
    pub fn snapshot(&mut self, map: &mut LiveMap) -> Result<Snapshot, StateError> {
        self.close_seams(map)?;
        Ok(map.snapshot())
    }

    /// [`LiveMap::restore`], which also takes the storage back now, and not at the next commit. If
    /// that fails, nothing has changed.
    pub fn restore(&mut self, map: &mut LiveMap, snapshot: &Snapshot) -> Result<(), StateError> {
        self.claim(map)?;
        self.rewind_archive(self.past_of(snapshot)?)?;
        map.restore(snapshot)?;
        self.claim(map)
    }

    /// Follows the restore that the map has made by itself, if it has made one.
    pub(super) fn follow_restore(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        if let Some(Rewind { past, residents }) = map.stream_state().rewind.clone() {
            self.rewind_archive(&past)?;
            map.stream_state().rewind = None;
            self.follow_residents(map, &residents);
        }
        Ok(())
    }

    /// Gives the map a state that agrees with the archive.
    pub(super) fn adopt(&mut self, map: &mut LiveMap, next: LiveMap) -> Result<(), StateError> {
        let before = map.stream_state().residents.clone();
        map.adopt(next)?;
        self.follow_residents(map, &before);
        Ok(())
    }

    pub(super) fn past_of<'a>(&self, snapshot: &'a Snapshot) -> Result<&'a Past, StateError> {
        let is_own = snapshot
            .map
            .stream_state
            .as_ref()
            .is_some_and(|it| Arc::ptr_eq(&it.timeline, &self.archive.timeline));
        snapshot.past.as_deref().filter(|_| is_own).ok_or(StateError::ForeignSnapshot)
    }

    fn rewind_archive(&mut self, past: &Past) -> Result<(), StateError> {
        let records = past.records().clone();
        self.archive.write(records)?;
        past.records().clear();
        Ok(())
    }

    /// Tells the planner how the loaded chunks differ from what they were `before`.
    fn follow_residents(&mut self, map: &mut LiveMap, before: &ChunkMap<Resident>) {
        for chunk in before.differences(&map.stream_state().residents) {
            match map.is_loaded(chunk) {
                true => self.planner.mark_loaded(chunk),
                false => self.planner.mark_evicted(chunk),
            }
        }
        self.next_turn(map);
    }
}
