//! Deltas of an endless world, whose sender and receiver may have other chunks loaded.

use super::Streamer;
use super::base_chunks::around;
use super::stream_state::AssembledChunk;
use crate::LiveMap;
use crate::state::archive::RecordView;
use crate::state::delta::{self, Receiver};
use crate::state::format::{DeltaWriter, Step};
use crate::state::record::{Part, PartRole, Record};
use crate::state::undo_log::{Records, UndoLog};
use crate::state::{ChunkSource, Snapshot, StateError};
use std::collections::BTreeSet;
use tilewright_grid::ChunkPos;

/// One committed state of the whole world.
#[derive(Clone, Copy)]
struct State<'a> {
    map: &'a LiveMap,
    undo_log: &'a UndoLog,
}

impl<S: ChunkSource> Streamer<S> {
    /// Does what [`Snapshot::delta`] does, for snapshots of this endless world. The delta holds
    /// only changes, so the receiver needs the same seed and source, but need not have the same
    /// chunks loaded.
    pub fn delta(&mut self, from: Option<&Snapshot>, to: &Snapshot) -> Result<Vec<u8>, StateError> {
        let (old, new) = (from.map(|from| from.map.committed()), to.map.committed());
        let old_undo_log = from.map(|from| self.undo_log_of(from)).transpose()?;
        let from = old.as_deref().zip(old_undo_log).map(|(map, undo_log)| State { map, undo_log });
        let to = State { map: &new, undo_log: self.undo_log_of(to)? };

        let mut chunks = match from {
            Some(from) => loaded_or_evicted_chunks(from.map, to.map)
                .chain(from.map.differences(to.map))
                .collect(),
            None => self.touched_chunks(to.map)?,
        };
        from.into_iter()
            .chain([to])
            .for_each(|state| chunks.extend(state.undo_log.records().keys()));
        let mut delta = DeltaWriter::new(old.as_deref(), &new);
        for chunk in chunks {
            if from.map_or(Ok(0), |from| self.digest_change(from, chunk))?
                != self.digest_change(to, chunk)?
            {
                self.write_step(&mut delta, from, to, chunk)?;
            }
        }
        delta.finish(&new.liquid.activity())
    }

    /// Does what [`LiveMap::apply_delta`] does, for a delta from any streamer of this world.
    /// Changes to chunks that are not loaded go straight to the storage.
    pub fn apply_delta(&mut self, map: &mut LiveMap, delta: &[u8]) -> Result<(), StateError> {
        self.apply_delta_within(map, delta, LiveMap::DELTA_MEMORY)
    }

    /// Applies a delta that may take at most `memory` bytes; see [`LiveMap::apply_delta_within`].
    pub fn apply_delta_within(
        &mut self,
        map: &mut LiveMap,
        delta: &[u8],
        memory: usize,
    ) -> Result<(), StateError> {
        self.close_seams(map)?;
        let mut receiver =
            EndlessReceiver { streamer: self, records: Records::new(), replaced: BTreeSet::new() };
        let (next, records) = (delta::apply(map, delta, memory, &mut receiver), receiver.records);
        self.base_chunks.drop_unneeded(map);
        let next = next?;
        self.archive.write(records)?;
        self.replace_state(map, next)
    }

    fn touched_chunks(&self, map: &LiveMap) -> Result<BTreeSet<ChunkPos>, StateError> {
        Ok(map
            .stream_state
            .iter()
            .flat_map(|stream_state| stream_state.chunks())
            .chain(self.archive.chunks()?)
            .collect())
    }

    fn stored(&self, state: State<'_>, chunk: ChunkPos) -> Result<Option<Record>, StateError> {
        let stored =
            self.archive.read(state.map, RecordView::Over(&state.undo_log.records()), chunk)?;
        Ok(stored.map(|stored| stored.record))
    }

    /// What a chunk adds to the world's digest in one state, whether it is loaded or not.
    fn digest_change(&self, state: State<'_>, chunk: ChunkPos) -> Result<u64, StateError> {
        match state.map.loaded_chunk(chunk) {
            Some(loaded_chunk) => {
                Ok(loaded_chunk.digest_change(state.map, chunk, &state.map.contents(chunk)))
            }
            None => Ok(self.stored(state, chunk)?.map_or(0, |record| record.digest_change)),
        }
    }

    fn write_step(
        &mut self,
        delta: &mut DeltaWriter,
        from: Option<State<'_>>,
        to: State<'_>,
        chunk: ChunkPos,
    ) -> Result<(), StateError> {
        let is_loaded_unmerged = |state: &State<'_>| {
            state.map.loaded_chunk(chunk).is_some_and(|it| !it.baseline.is_merged)
        };
        if let Some(from) = from.filter(|from| is_loaded_unmerged(from) && is_loaded_unmerged(&to))
        {
            return delta.edit(
                chunk,
                &to.map.liquid.active_cells(chunk),
                &delta::patches(from.map, to.map, chunk),
            );
        }
        let record = match to.map.loaded_chunk(chunk) {
            Some(loaded_chunk) => self
                .record(to.map, chunk, &to.map.contents(chunk), loaded_chunk)?
                .map(|mut record| {
                    record.parts.retain(|part| part.role != PartRole::SetAside);
                    record
                }),
            None => self.stored(to, chunk)?,
        };
        match record {
            Some(record) => delta.replace(chunk, &record),
            None => delta.reset(chunk),
        }
    }
}

/// The chunks that were loaded or evicted between two states.
fn loaded_or_evicted_chunks(from: &LiveMap, to: &LiveMap) -> impl Iterator<Item = ChunkPos> {
    from.stream_state
        .iter()
        .zip(&to.stream_state)
        .flat_map(|(from, to)| from.loaded_chunks.differences(&to.loaded_chunks))
}

/// Applies a delta's steps to an endless world.
struct EndlessReceiver<'a, S> {
    streamer: &'a mut Streamer<S>,
    /// The records to stage once the whole delta has been accepted.
    records: Records,
    replaced: BTreeSet<ChunkPos>,
}

impl<S: ChunkSource> EndlessReceiver<'_, S> {
    /// Gives a chunk another record. The parts that were set aside in the old record are kept.
    fn replace(
        &mut self,
        map: &mut LiveMap,
        chunk: ChunkPos,
        record: Option<Record>,
    ) -> Result<(), StateError> {
        let stored = self.streamer.archive.read(map, RecordView::Staged, chunk)?;
        let old_digest_change = match map.loaded_chunk(chunk) {
            Some(loaded_chunk) => loaded_chunk.digest_change(map, chunk, &map.contents(chunk)),
            None => stored.as_ref().map_or(0, |stored| stored.record.digest_change),
        };
        if record.is_none() && old_digest_change == 0 {
            return Ok(());
        }
        let (mut record, legend) = (record.unwrap_or_default(), self.streamer.archive.legend());
        record.parts = record.parts.into_iter().map(|part| Part { legend, ..part }).collect();
        record.parts.extend(stored.into_iter().flat_map(|stored| stored.set_aside));
        let is_needed = record.digest_change != 0 || !record.parts.is_empty();
        self.stage(map, chunk, old_digest_change, is_needed.then_some(record));
        self.replaced.insert(chunk);
        Ok(())
    }

    fn stage(
        &mut self,
        map: &mut LiveMap,
        chunk: ChunkPos,
        old_digest_change: u64,
        record: Option<Record>,
    ) {
        let (stream_state, digest_change) =
            (map.stream_state(), record.as_ref().map_or(0, |record| record.digest_change));
        stream_state.digest_offset =
            stream_state.digest_offset.wrapping_sub(old_digest_change).wrapping_add(digest_change);
        self.records.insert(chunk, record.map(|record| record.to_bytes(chunk)));
    }
}

impl<S: ChunkSource> Receiver for EndlessReceiver<'_, S> {
    fn touched_chunks(&mut self, map: &LiveMap) -> Result<BTreeSet<ChunkPos>, StateError> {
        self.streamer.touched_chunks(map)
    }

    fn apply_step(
        &mut self,
        map: &mut LiveMap,
        chunk: ChunkPos,
        step: Step,
    ) -> Result<(), StateError> {
        match step {
            Step::Replace(record) => self.replace(map, chunk, Some(record))?,
            Step::Reset => self.replace(map, chunk, None)?,
            Step::Edit(edit) if map.is_loaded(chunk) => {
                let after = delta::edited(map, chunk, map.contents(chunk), edit)?;
                map.put_chunk(chunk, &after);
            }
            Step::Edit(edit) => {
                let AssembledChunk { contents, loaded_chunk } =
                    self.streamer.assemble(map, RecordView::Staged, chunk)?;
                let old_digest_change = loaded_chunk.digest_change(map, chunk, &contents);
                let after = delta::edited(map, chunk, contents, edit)?;
                let record = self.streamer.record(map, chunk, &after, &loaded_chunk)?;
                self.stage(map, chunk, old_digest_change, record);
                self.streamer.base_chunks.drop_unneeded(map);
            }
        }
        Ok(())
    }

    /// Rebuilds the loaded chunks whose records were replaced, and the unchanged chunks beside
    /// them.
    fn finish(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        self.streamer.may_have_seams |=
            !self.replaced.is_empty() && self.streamer.base_chunks.has_terrain();
        let reach = self.streamer.may_have_seams.into();
        for chunk in
            self.replaced.iter().flat_map(|&chunk| around(chunk, reach)).collect::<BTreeSet<_>>()
        {
            let Some(loaded_chunk) = map.loaded_chunk(chunk) else { continue };
            let is_untouched = loaded_chunk.stored_active.is_none()
                && loaded_chunk.is_stored(map, chunk, &map.contents(chunk));
            if is_untouched || self.replaced.contains(&chunk) {
                let assembled =
                    self.streamer.assemble(map, RecordView::Over(&self.records), chunk)?;
                map.remove_loaded_chunk(chunk);
                map.add_loaded_chunk(chunk, assembled);
            }
        }
        Ok(())
    }
}
