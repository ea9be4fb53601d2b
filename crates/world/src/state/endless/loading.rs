//! Loading and evicting chunks in a commit.

use super::Streamer;
use super::stream_state::LoadedChunk;
use crate::LiveMap;
use crate::state::archive::RecordView;
use crate::state::undo_log::Records;
use crate::state::{ChunkSource, StateError};
use std::collections::BTreeSet;
use tilewright_grid::ChunkPos;

/// The most chunks that a commit skips because they fail or are not ready, in order to load others
/// that are further away.
const MAX_SKIPPED: usize = 32;

impl<S: ChunkSource> Streamer<S> {
    /// Loads a chunk at the next commit.
    pub(super) fn load_chunk(
        &mut self,
        map: &mut LiveMap,
        chunk: ChunkPos,
    ) -> Result<(), StateError> {
        let assembled = self.assemble(map, RecordView::Staged, chunk)?;
        map.add_loaded_chunk(chunk, assembled);
        self.planner.mark_loaded(chunk);
        self.next_revision(map);
        Ok(())
    }

    pub(super) fn load_missing(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        let mut budget = self.options.budget.get() as usize;
        let nearest: Vec<_> = self
            .planner
            .missing()
            .iter()
            .take(budget.saturating_add(MAX_SKIPPED))
            .copied()
            .collect();
        if !nearest.is_empty() {
            self.base_chunks.prepare(|| self.planner.upcoming());
        }
        let mut outcome = Ok(());
        for chunk in nearest {
            if budget > 0 && (self.options.deterministic || self.base_chunks.is_ready(chunk)) {
                let loaded = self.load_chunk(map, chunk);
                budget -= usize::from(loaded.is_ok());
                outcome = outcome.and(loaded);
            }
        }
        outcome
    }

    pub(super) fn evict(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        let surplus = self.planner.surplus();
        if surplus.is_empty() {
            return Ok(());
        }
        // Evict faster than chunks can be loaded, whether by the budget or by `wait_for`.
        let allowed = (self.options.budget.get() as usize).saturating_mul(2).max(surplus.len() / 4);
        // A chunk that this commit loads or edits is evicted at a later one.
        let edited: BTreeSet<_> =
            map.layers().flat_map(|(layer, _)| map.pending_chunks(layer)).collect();
        let evictable =
            surplus.iter().filter(|chunk| map.is_loaded(**chunk) && !edited.contains(chunk));
        let mut leaving: Vec<_> = evictable.take(allowed).copied().collect();
        let stored = self.store(map, &leaving);
        if stored.is_err() {
            // Chunks that need no write are still evicted, so that only edited ones pile up in
            // memory.
            leaving = self.planner.surplus().to_vec();
            leaving.retain(|&chunk| {
                let is_stored = |loaded_chunk: &LoadedChunk| {
                    loaded_chunk.is_stored(map, chunk, &map.contents(chunk))
                };
                map.is_loaded(chunk)
                    && !edited.contains(&chunk)
                    && map.loaded_chunk(chunk).is_some_and(is_stored)
            });
        }
        for chunk in leaving {
            map.remove_loaded_chunk(chunk);
            self.planner.mark_evicted(chunk);
        }
        stored
    }

    /// Stages those of the loaded chunks that differ from their records: all of them or none.
    pub(super) fn store(
        &mut self,
        map: &mut LiveMap,
        chunks: &[ChunkPos],
    ) -> Result<(), StateError> {
        self.next_revision(map);
        let (mut records, mut loaded_chunks) = (Records::new(), Vec::new());
        for &chunk in chunks {
            let contents = map.contents(chunk);
            let Some(loaded_chunk) =
                map.loaded_chunk(chunk).filter(|it| !it.is_stored(map, chunk, &contents))
            else {
                continue;
            };
            let record = self.record(map, chunk, &contents, loaded_chunk)?;
            let (stored_digest, stored_active) =
                (Some(contents.digest(chunk, map.liquids())), record.as_ref().map(|it| it.active));
            loaded_chunks.push((
                chunk,
                LoadedChunk {
                    baseline: loaded_chunk.baseline.clone(),
                    stored_digest,
                    stored_active,
                },
            ));
            records.insert(chunk, record.map(|record| record.to_bytes(chunk)));
        }
        self.archive.write(records)?;
        loaded_chunks.into_iter().for_each(|(chunk, loaded_chunk)| {
            map.stream_state().loaded_chunks.insert(chunk, loaded_chunk)
        });
        Ok(())
    }
}
