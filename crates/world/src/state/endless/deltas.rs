//! Deltas of an endless world, whose sender and receiver may have other chunks loaded.

use super::Streamer;
use super::stream_state::Arrival;
use super::supply::around;
use crate::LiveMap;
use crate::state::archive::View;
use crate::state::delta::{self, Receiver};
use crate::state::format::{DeltaWriter, Step};
use crate::state::past::{Past, Records};
use crate::state::record::{Part, Record, Role};
use crate::state::{ChunkSource, Snapshot, StateError};
use std::collections::BTreeSet;
use tilewright_grid::ChunkPos;

/// One committed state of the whole world.
#[derive(Clone, Copy)]
struct State<'a> {
    map: &'a LiveMap,
    past: &'a Past,
}

impl<S: ChunkSource> Streamer<S> {
    /// [`Snapshot::delta`] for snapshots of this world. It holds changes alone, so the receiver
    /// needs the same seed and source, but not the same chunks loaded.
    pub fn delta(&mut self, from: Option<&Snapshot>, to: &Snapshot) -> Result<Vec<u8>, StateError> {
        let (old, new) = (from.map(|from| from.map.settled()), to.map.settled());
        let old_past = from.map(|from| self.past_of(from)).transpose()?;
        let from = old.as_deref().zip(old_past).map(|(map, past)| State { map, past });
        let to = State { map: &new, past: self.past_of(to)? };

        let mut chunks = match from {
            Some(from) => {
                moved_chunks(from.map, to.map).chain(from.map.differences(to.map)).collect()
            }
            None => self.touched_chunks(to.map)?,
        };
        from.into_iter().chain([to]).for_each(|state| chunks.extend(state.past.records().keys()));
        let mut delta = DeltaWriter::new(old.as_deref(), &new);
        for chunk in chunks {
            if from.map_or(Ok(0), |from| self.change(from, chunk))? != self.change(to, chunk)? {
                self.write_step(&mut delta, from, to, chunk)?;
            }
        }
        delta.finish(&new.liquid.activity())
    }

    /// [`LiveMap::apply_delta`] for a delta from any streamer of this world. Its chunks that are
    /// not loaded go straight to the storage.
    pub fn apply_delta(&mut self, map: &mut LiveMap, delta: &[u8]) -> Result<(), StateError> {
        self.apply_delta_within(map, delta, LiveMap::DELTA_MEMORY)
    }

    /// See [`LiveMap::apply_delta_within`].
    pub fn apply_delta_within(
        &mut self,
        map: &mut LiveMap,
        delta: &[u8],
        memory: usize,
    ) -> Result<(), StateError> {
        self.close_seams(map)?;
        let mut receiver =
            Incoming { streamer: self, records: Records::new(), replaced: BTreeSet::new() };
        let (next, records) = (delta::apply(map, delta, memory, &mut receiver), receiver.records);
        self.supply.tidy(map);
        let next = next?;
        self.archive.write(records)?;
        self.adopt(map, next)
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
        let stored = self.archive.read(state.map, View::Over(&state.past.records()), chunk)?;
        Ok(stored.map(|stored| stored.record))
    }

    fn change(&self, state: State<'_>, chunk: ChunkPos) -> Result<u64, StateError> {
        match state.map.resident(chunk) {
            Some(resident) => Ok(resident.change(state.map, chunk, &state.map.contents(chunk))),
            None => Ok(self.stored(state, chunk)?.map_or(0, |record| record.change)),
        }
    }

    fn write_step(
        &mut self,
        delta: &mut DeltaWriter,
        from: Option<State<'_>>,
        to: State<'_>,
        chunk: ChunkPos,
    ) -> Result<(), StateError> {
        let is_plain =
            |state: &State<'_>| state.map.resident(chunk).is_some_and(|it| !it.origin.is_merged);
        if let Some(from) = from.filter(|from| is_plain(from) && is_plain(&to)) {
            return delta.edit(
                chunk,
                &to.map.liquid.active_cells(chunk),
                &delta::patches(from.map, to.map, chunk),
            );
        }
        let record = match to.map.resident(chunk) {
            Some(resident) => {
                self.record(to.map, chunk, &to.map.contents(chunk), resident)?.map(|mut record| {
                    record.parts.retain(|part| part.role != Role::SetAside);
                    record
                })
            }
            None => self.stored(to, chunk)?,
        };
        match record {
            Some(record) => delta.replace(chunk, &record),
            None => delta.reset(chunk),
        }
    }
}

/// The chunks that have come or gone between two states.
fn moved_chunks(from: &LiveMap, to: &LiveMap) -> impl Iterator<Item = ChunkPos> {
    from.stream_state
        .iter()
        .zip(&to.stream_state)
        .flat_map(|(from, to)| from.residents.differences(&to.residents))
}

/// A delta on its way into a world.
struct Incoming<'a, S> {
    streamer: &'a mut Streamer<S>,
    /// To be staged if all goes well.
    records: Records,
    replaced: BTreeSet<ChunkPos>,
}

impl<S: ChunkSource> Incoming<'_, S> {
    /// Gives a chunk another record. What the old one had set aside stays.
    fn replace(
        &mut self,
        map: &mut LiveMap,
        chunk: ChunkPos,
        record: Option<Record>,
    ) -> Result<(), StateError> {
        let stored = self.streamer.archive.read(map, View::Staged, chunk)?;
        let old_change = match map.resident(chunk) {
            Some(resident) => resident.change(map, chunk, &map.contents(chunk)),
            None => stored.as_ref().map_or(0, |stored| stored.record.change),
        };
        if record.is_none() && old_change == 0 {
            return Ok(());
        }
        let (mut record, legend) = (record.unwrap_or_default(), self.streamer.archive.legend());
        record.parts = record.parts.into_iter().map(|part| Part { legend, ..part }).collect();
        record.parts.extend(stored.into_iter().flat_map(|stored| stored.set_aside));
        let is_needed = record.change != 0 || !record.parts.is_empty();
        self.stage(map, chunk, old_change, is_needed.then_some(record));
        self.replaced.insert(chunk);
        Ok(())
    }

    fn stage(
        &mut self,
        map: &mut LiveMap,
        chunk: ChunkPos,
        old_change: u64,
        record: Option<Record>,
    ) {
        let (stream_state, change) =
            (map.stream_state(), record.as_ref().map_or(0, |record| record.change));
        stream_state.balance = stream_state.balance.wrapping_sub(old_change).wrapping_add(change);
        self.records.insert(chunk, record.map(|record| record.to_bytes(chunk)));
    }
}

impl<S: ChunkSource> Receiver for Incoming<'_, S> {
    fn touched_chunks(&mut self, map: &LiveMap) -> Result<BTreeSet<ChunkPos>, StateError> {
        self.streamer.touched_chunks(map)
    }

    fn take(&mut self, map: &mut LiveMap, chunk: ChunkPos, step: Step) -> Result<(), StateError> {
        match step {
            Step::Replace(record) => self.replace(map, chunk, Some(record))?,
            Step::Reset => self.replace(map, chunk, None)?,
            Step::Edit(edit) if map.is_loaded(chunk) => {
                let after = delta::edited(map, chunk, map.contents(chunk), edit)?;
                map.put(chunk, &after);
            }
            Step::Edit(edit) => {
                let Arrival { contents, resident } =
                    self.streamer.assemble(map, View::Staged, chunk)?;
                let old_change = resident.change(map, chunk, &contents);
                let after = delta::edited(map, chunk, contents, edit)?;
                let record = self.streamer.record(map, chunk, &after, &resident)?;
                self.stage(map, chunk, old_change, record);
                self.streamer.supply.tidy(map);
            }
        }
        Ok(())
    }

    /// Makes the loaded chunks anew whose records were replaced, and the untouched ones beside them.
    fn finish(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        self.streamer.may_have_seams |=
            !self.replaced.is_empty() && self.streamer.supply.has_terrain();
        let reach = self.streamer.may_have_seams.into();
        for chunk in
            self.replaced.iter().flat_map(|&chunk| around(chunk, reach)).collect::<BTreeSet<_>>()
        {
            let Some(resident) = map.resident(chunk) else { continue };
            let is_untouched = resident.stored_active.is_none()
                && resident.is_stored(map, chunk, &map.contents(chunk));
            if is_untouched || self.replaced.contains(&chunk) {
                let arrival = self.streamer.assemble(map, View::Over(&self.records), chunk)?;
                map.dismiss(chunk);
                map.admit(chunk, arrival);
            }
        }
        Ok(())
    }
}
