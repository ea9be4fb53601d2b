//! The difference between two states of a map.
//!
//! A whole state is sent as the changes to a base that both sides have: the source's chunks in an
//! endless world, and empty chunks in any other map.

use super::format::{DeltaReader, DeltaWriter, Edit, Step};
use super::objects::{ObjectKey, SavedObject, resume_objects};
use super::record::{ChangedChunk, PartRole, Record};
use super::{DecodeError, StateError};
use crate::LiveMap;
use crate::planes::{ChunkContents, Patch, PlaneName};
use std::collections::BTreeSet;
use tilewright_grid::{ChunkPos, Mask};

/// Applies the steps of a delta to a copy of a map.
pub(super) trait Receiver {
    /// The chunks that may differ from their base.
    fn touched_chunks(&mut self, map: &LiveMap) -> Result<BTreeSet<ChunkPos>, StateError>;

    /// Applies the step for one chunk. It is called at most once for each chunk.
    fn apply_step(
        &mut self,
        map: &mut LiveMap,
        chunk: ChunkPos,
        step: Step,
    ) -> Result<(), StateError>;

    /// Is called once, after the last step has been applied and committed.
    fn finish(&mut self, _map: &mut LiveMap) -> Result<(), StateError> {
        Ok(())
    }
}

/// The receiver for a map that has all of its chunks.
pub(super) struct InMemory;

impl Receiver for InMemory {
    fn touched_chunks(&mut self, map: &LiveMap) -> Result<BTreeSet<ChunkPos>, StateError> {
        Ok(map.filled_chunks().collect())
    }

    fn apply_step(
        &mut self,
        map: &mut LiveMap,
        chunk: ChunkPos,
        step: Step,
    ) -> Result<(), StateError> {
        let after = match step {
            Step::Edit(edit) => edited(map, chunk, map.contents(chunk), edit),
            Step::Replace(record) => {
                let edits = record.parts.into_iter().filter(|part| part.role == PartRole::Edit);
                patched(
                    map,
                    chunk,
                    ChunkContents::default(),
                    edits.map(|part| (part.plane, part.patch)),
                )
            }
            Step::Reset => patched(map, chunk, ChunkContents::default(), []),
        }?;
        map.put_chunk(chunk, &after);
        Ok(())
    }
}

/// The delta between two committed states of a map that has all of its chunks.
pub(super) fn encode(from: Option<&LiveMap>, to: &LiveMap) -> Result<Vec<u8>, StateError> {
    let mut delta = DeltaWriter::new(from, to);
    if let Some(from) = from {
        from.check_restorable(to)?;
        for chunk in from.differences(to) {
            // No cells are marked active here, since the activity at the end of the delta lists
            // them all.
            delta.edit(chunk, &Mask::EMPTY, &patches(from, to, chunk))?;
        }
    } else {
        for chunk in to.filled_chunks().collect::<BTreeSet<_>>() {
            let (base, contents) = (&ChunkContents::default(), &to.contents(chunk));
            let parts = ChangedChunk { map: to, chunk, base, contents, legend: 0 }.edits();
            delta.replace(chunk, &Record { parts, ..Record::default() })?;
        }
    }
    delta.finish(&to.liquid.activity())
}

/// Returns the patches that turn a chunk of one committed map into the same chunk of another.
pub(super) fn patches(from: &LiveMap, to: &LiveMap, chunk: ChunkPos) -> Vec<(PlaneName, Patch)> {
    let after = to.contents(chunk);
    let patch = |(plane, cells)| {
        let name = PlaneName::of(to, plane).or_else(|| PlaneName::of(from, plane))?;
        Some((name, after.patch(plane, cells)))
    };
    after.changes_from(&from.contents(chunk)).into_iter().filter_map(patch).collect()
}

/// A chunk's contents after an edit.
pub(super) fn edited(
    map: &mut LiveMap,
    chunk: ChunkPos,
    before: ChunkContents,
    edit: Edit,
) -> Result<ChunkContents, DecodeError> {
    let (active, patches) = edit.into_patches(map, chunk, &before);
    let mut after = patched(map, chunk, before, patches)?;
    after.active = active;
    Ok(after)
}

fn patched(
    map: &mut LiveMap,
    chunk: ChunkPos,
    mut contents: ChunkContents,
    patches: impl IntoIterator<Item = (PlaneName, Patch)>,
) -> Result<ChunkContents, DecodeError> {
    for (name, patch) in patches {
        let plane = name.find_in(map).ok_or(DecodeError::TooMuchData)?;
        contents.apply(map, &name, plane, &patch);
    }
    map.check_contents(chunk, &contents)?;
    Ok(contents)
}

/// Applies a delta to a copy of the map, and returns the copy.
pub(super) fn apply(
    map: &LiveMap,
    delta: &[u8],
    memory: usize,
    receiver: &mut impl Receiver,
) -> Result<LiveMap, StateError> {
    DeltaReader::open(delta, map, memory, |mut delta| {
        let mut room = memory.saturating_sub(delta.unpacked_bytes);
        let mut next = map.committed().into_owned();
        let mut unmentioned = match delta.from.map(|expected| (expected, next.state_hash())) {
            Some((expected, found)) if expected != found => {
                return Err(DecodeError::OtherState { expected, found }.into());
            }
            Some(_) => BTreeSet::new(),
            None => receiver.touched_chunks(&next)?,
        };
        while let Some((chunk, step)) = delta.next_step()? {
            unmentioned.remove(&chunk);
            room =
                room.checked_sub(step.bytes_needed(map)).ok_or(StateError::DeltaMemory(memory))?;
            receiver.apply_step(&mut next, chunk, step)?;
        }
        unmentioned
            .into_iter()
            .try_for_each(|chunk| receiver.apply_step(&mut next, chunk, Step::Reset))?;
        let (activity, objects) = delta.rest()?;
        if delta.from.is_none() {
            resume_objects(&mut next.map, &[]);
        }
        for SavedObject { key, edit } in objects {
            let ObjectKey::Id(id) = key else { return Err(DecodeError::OtherMap.into()) };
            next.map.edit_object(id, |own| *own = edit).map_err(|_| DecodeError::OtherMap)?;
        }
        next.commit();
        receiver.finish(&mut next)?;
        next.commit();
        next.liquid.resume(&activity);
        if next.state_hash() == delta.to { Ok(next) } else { Err(DecodeError::OtherResult.into()) }
    })
}
