//! The chunks that come and go in a commit.

use super::Streamer;
use super::stream_state::Resident;
use crate::LiveMap;
use crate::state::archive::View;
use crate::state::past::Records;
use crate::state::{ChunkSource, StateError};
use std::collections::BTreeSet;
use tilewright_grid::ChunkPos;

/// How many chunks that fail or are not ready a commit passes over, to load those behind them.
const MAX_PASSED: usize = 32;

impl<S: ChunkSource> Streamer<S> {
    /// Loads a chunk at the next commit.
    pub(super) fn bring(&mut self, map: &mut LiveMap, chunk: ChunkPos) -> Result<(), StateError> {
        let arrival = self.assemble(map, View::Staged, chunk)?;
        map.admit(chunk, arrival);
        self.planner.mark_loaded(chunk);
        self.next_turn(map);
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
                let is_stored =
                    |resident: &Resident| resident.is_stored(map, chunk, &map.contents(chunk));
                map.is_loaded(chunk)
                    && !edited.contains(&chunk)
                    && map.resident(chunk).is_some_and(is_stored)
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
        self.next_turn(map);
        let (mut records, mut residents) = (Records::new(), Vec::new());
        for &chunk in chunks {
            let contents = map.contents(chunk);
            let Some(resident) =
                map.resident(chunk).filter(|it| !it.is_stored(map, chunk, &contents))
            else {
                continue;
            };
            let record = self.record(map, chunk, &contents, resident)?;
            let (stored_digest, stored_active) =
                (Some(contents.digest(chunk, map.liquids())), record.as_ref().map(|it| it.active));
            residents.push((
                chunk,
                Resident { origin: resident.origin.clone(), stored_digest, stored_active },
            ));
            records.insert(chunk, record.map(|record| record.to_bytes(chunk)));
        }
        self.archive.write(records)?;
        residents
            .into_iter()
            .for_each(|(chunk, resident)| map.stream_state().residents.insert(chunk, resident));
        Ok(())
    }
}
