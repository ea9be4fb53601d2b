//! The chunks that come and go in a commit.

use super::Streamer;
use super::ledger::Arrival;
use crate::LiveMap;
use crate::state::{ChunkSource, StateError};
use std::collections::BTreeSet;
use tilewright_grid::ChunkPos;
use tilewright_stream::Generation;

/// How many chunks that fail or are not ready a commit passes over, to load those behind them.
const MAX_PASSED: usize = 32;

impl<S: ChunkSource> Streamer<S> {
    pub(super) fn fetch(
        &mut self,
        generation: Generation,
        chunk: ChunkPos,
    ) -> Result<Arrival, StateError> {
        match self.archive.read(&self.supply.blank, generation, chunk)? {
            Some(entry) => Ok(Arrival::Stored(entry)),
            None => self.supply.pristine(chunk).map(Arrival::Generated),
        }
    }

    /// Loads a chunk at the next commit.
    pub(super) fn bring(&mut self, map: &mut LiveMap, chunk: ChunkPos) -> Result<(), StateError> {
        map.admit(chunk, self.fetch(Generation::Staged, chunk)?);
        self.planner.mark_loaded(chunk);
        self.renew_token(map);
        Ok(())
    }

    pub(super) fn load_missing(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        let mut budget = self.options.budget.get() as usize;
        let nearest: Vec<_> = self
            .planner
            .missing()
            .iter()
            .take(budget.saturating_add(MAX_PASSED))
            .copied()
            .collect();
        if !nearest.is_empty() {
            self.supply.prepare(|| self.planner.upcoming());
        }
        let mut outcome = Ok(());
        for chunk in nearest {
            if budget > 0 && (self.options.deterministic || self.supply.is_ready(chunk)) {
                let brought = self.bring(map, chunk);
                budget -= usize::from(brought.is_ok());
                outcome = outcome.and(brought);
            }
        }
        outcome
    }

    pub(super) fn evict(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        let surplus = self.planner.surplus();
        if surplus.is_empty() {
            return Ok(());
        }
        // Faster than chunks can come, through the budget or by waiting.
        let allowed = (self.options.budget.get() as usize).saturating_mul(2).max(surplus.len() / 4);
        // What this commit brings or edits goes at a later one.
        let edited: BTreeSet<_> =
            map.layers().flat_map(|(layer, _)| map.pending_chunks(layer)).collect();
        let settled =
            surplus.iter().filter(|chunk| map.is_loaded(**chunk) && !edited.contains(chunk));
        let mut leaving: Vec<_> = settled.take(allowed).copied().collect();
        let stored = self.store(map, &leaving);
        if stored.is_err() {
            // Those that need no writing still go, so that only edits pile up.
            leaving = self.planner.surplus().to_vec();
            leaving.retain(|&chunk| {
                map.is_loaded(chunk) && !edited.contains(&chunk) && map.is_stored(chunk)
            });
        }
        for chunk in leaving {
            map.dismiss(chunk);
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
        self.renew_token(map);
        let (records, residents): (Vec<_>, Vec<_>) =
            chunks.iter().filter_map(|&chunk| map.unstored(chunk)).unzip();
        self.archive.write(&records)?;
        for (record, resident) in records.iter().zip(residents) {
            map.ledger().residents.insert(record.chunk, resident);
        }
        Ok(())
    }
}
