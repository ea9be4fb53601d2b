//! The difference between two states, as bytes.
//!
//! A chunk that nothing has changed is *pristine*: as its source makes it in an endless world,
//! and empty in any other map. So one encoding serves both.

use super::chunk::{Contents, Entry};
use super::format::{Envelope, MAX_BODY, Reader, Shape, Writer};
use super::{DecodeError, Snapshot, StateError};
use crate::LiveMap;
use std::collections::BTreeSet;
use tilewright_grid::{ChunkPos, Mask};
use tilewright_stream::Record;

/// What a delta says about its next chunk.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    End = 0,
    /// A patch of what the chunk holds.
    Patch = 1,
    /// The chunk's whole entry, since the sender does not have what it held.
    Replace = 2,
    /// The chunk is pristine again.
    Reset = 3,
}

/// Where the chunks are that a map has not loaded. `snapshot` is `None` for the present.
pub(super) trait Elsewhere {
    /// The chunks that may be changed there. One may come twice.
    fn chunks(&mut self) -> Result<Vec<ChunkPos>, StateError>;

    fn stored(
        &mut self,
        snapshot: Option<&Snapshot>,
        chunk: ChunkPos,
    ) -> Result<Option<Entry>, StateError>;

    fn pristine(&mut self, map: &LiveMap, chunk: ChunkPos) -> Result<Contents, StateError>;
}

/// For a map that has all of its chunks.
pub(super) struct Nowhere;

impl Elsewhere for Nowhere {
    fn chunks(&mut self) -> Result<Vec<ChunkPos>, StateError> {
        Ok(Vec::new())
    }

    fn stored(&mut self, _: Option<&Snapshot>, _: ChunkPos) -> Result<Option<Entry>, StateError> {
        Ok(None)
    }

    fn pristine(&mut self, map: &LiveMap, _: ChunkPos) -> Result<Contents, StateError> {
        Ok(Contents::empty(map))
    }
}

impl LiveMap {
    /// A chunk, unless it is pristine and not loaded.
    fn entry(
        &self,
        snapshot: Option<&Snapshot>,
        chunk: ChunkPos,
        elsewhere: &mut impl Elsewhere,
    ) -> Result<Option<Entry>, StateError> {
        let pristine = match self.ledger.as_ref().map(|ledger| ledger.residents.get(chunk)) {
            Some(None) => return elsewhere.stored(snapshot, chunk),
            Some(Some(resident)) => resident.pristine,
            None => 0,
        };
        Ok(Some(Entry { contents: self.contents(chunk), pristine }))
    }

    /// Every chunk that may not be pristine.
    fn touched_chunks(
        &self,
        elsewhere: &mut impl Elsewhere,
    ) -> Result<BTreeSet<ChunkPos>, StateError> {
        let residents = self.ledger.iter().flat_map(|ledger| ledger.chunks());
        Ok(self.filled_chunks().chain(residents).chain(elsewhere.chunks()?).collect())
    }

    fn mark(&self) -> u32 {
        Shape::of(self).mark(self.ledger.as_ref().map(|ledger| ledger.seed))
    }
}

fn change(entry: &Option<Entry>, chunk: ChunkPos) -> u64 {
    entry.as_ref().map_or(0, |entry| entry.change(chunk))
}

pub(super) fn encode(
    from: Option<&Snapshot>,
    to: &Snapshot,
    elsewhere: &mut impl Elsewhere,
) -> Result<Vec<u8>, StateError> {
    let (old, new) = (from.map(|from| from.map.settled()), to.map.settled());
    let mut chunks = match &old {
        Some(old) => {
            old.check_like(&new)?;
            let ledgers = old.ledger.iter().zip(&new.ledger);
            let moved = ledgers.flat_map(|(old, new)| old.residents.differences(&new.residents));
            moved.chain(old.differences(&new)).collect()
        }
        None => new.touched_chunks(elsewhere)?,
    };
    for past in from.into_iter().chain([to]).filter_map(|snapshot| snapshot.past.as_ref()) {
        chunks.extend(past.records().keys());
    }

    let mut body = Writer::default();
    body.number(new.mark().into());
    body.number(old.is_some().into());
    old.iter().for_each(|old| body.word(old.state_hash()));
    body.word(new.state_hash());
    for chunk in chunks {
        let before = old.as_ref().map_or(Ok(None), |old| old.entry(from, chunk, elsewhere))?;
        let mut after = new.entry(Some(to), chunk, elsewhere)?;
        if change(&before, chunk) == change(&after, chunk) {
            continue;
        }
        if let (Some(after), None) = (&mut after, &new.ledger) {
            // Only a receiver that has not loaded the chunk needs these apart from the activity.
            after.contents.active = Mask::EMPTY;
        }
        write_step(&mut body, &new, chunk, before, after);
        if body.0.len() > MAX_BODY {
            break;
        }
    }
    body.number(Step::End as u64);
    body.activity(&new.liquid.activity());
    if body.0.len() > MAX_BODY {
        Err(StateError::DeltaTooLarge)
    } else {
        Ok(Envelope::DELTA.seal(&body.0))
    }
}

fn write_step(
    body: &mut Writer,
    map: &LiveMap,
    chunk: ChunkPos,
    before: Option<Entry>,
    after: Option<Entry>,
) {
    let mut start = |step: Step| {
        body.number(step as u64);
        body.chunk(chunk);
    };
    match (before, after) {
        (_, None) => start(Step::Reset),
        (Some(before), Some(after)) => {
            start(Step::Patch);
            body.patch(&before.contents, &after.contents);
        }
        (None, Some(after)) => {
            start(Step::Replace);
            body.word(after.pristine);
            body.patch(&Contents::empty(map), &after.contents);
        }
    }
}

/// The state that a delta leads to, and the records to stage for its chunks that are not loaded.
pub(super) fn apply(
    map: &LiveMap,
    delta: &[u8],
    elsewhere: &mut impl Elsewhere,
) -> Result<(LiveMap, Vec<Record>), StateError> {
    let body = Envelope::DELTA.open(delta)?;
    let mut body = Reader::new(&body);
    if body.number::<u32>()? != map.mark() {
        return Err(DecodeError::OtherMap.into());
    }
    let mut receiver = Receiver { map: map.settled().into_owned(), records: Vec::new(), elsewhere };
    let mut unmentioned = BTreeSet::new();
    if body.flag()? {
        let (expected, found) = (body.word()?, receiver.map.state_hash());
        if expected != found {
            return Err(DecodeError::OtherState { expected, found }.into());
        }
    } else {
        unmentioned = receiver.map.touched_chunks(receiver.elsewhere)?;
    }
    let (result, mut last) = (body.word()?, None);
    while let step = read_step(&mut body)?
        && step != Step::End
    {
        let chunk = body.chunk_after(&mut last)?;
        unmentioned.remove(&chunk);
        receiver.take(step, chunk, &mut body)?;
    }
    unmentioned.into_iter().try_for_each(|chunk| receiver.take(Step::Reset, chunk, &mut body))?;
    let activity = body.activity()?;
    body.end()?;

    let Receiver { mut map, records, .. } = receiver;
    map.commit();
    map.liquid.resume(&activity);
    if map.state_hash() == result {
        Ok((map, records))
    } else {
        Err(DecodeError::OtherResult.into())
    }
}

fn read_step(body: &mut Reader<'_>) -> Result<Step, DecodeError> {
    let steps = [Step::End, Step::Patch, Step::Replace, Step::Reset];
    body.checked("a step from 0 to 3", |body| Ok(steps.get(body.number::<usize>()?).copied()))
}

/// A copy of a map that is taking a delta.
struct Receiver<'a, E> {
    map: LiveMap,
    records: Vec<Record>,
    elsewhere: &'a mut E,
}

impl<E: Elsewhere> Receiver<'_, E> {
    fn take(
        &mut self,
        step: Step,
        chunk: ChunkPos,
        body: &mut Reader<'_>,
    ) -> Result<(), StateError> {
        let Receiver { map, records, elsewhere } = self;
        let before = map.entry(None, chunk, *elsewhere)?;
        let (is_loaded, old_change) = (map.is_loaded(chunk), change(&before, chunk));
        let generate = || {
            let contents = elsewhere.pristine(map, chunk)?;
            Ok::<_, StateError>(Entry { pristine: contents.digest(chunk), contents })
        };
        let after = match step {
            Step::Patch => {
                let Entry { contents, pristine } = before.map_or_else(generate, Ok)?;
                Some(Entry { contents: body.patch(map, chunk, contents)?, pristine })
            }
            Step::Replace => Some(Entry::read(body, map, chunk)?),
            Step::Reset | Step::End if old_change == 0 => return Ok(()),
            Step::Reset | Step::End => is_loaded.then(generate).transpose()?,
        };
        let new_change = change(&after, chunk);
        match (after, &mut map.ledger) {
            (after, Some(ledger)) if !is_loaded => {
                ledger.balance = ledger.balance.wrapping_sub(old_change).wrapping_add(new_change);
                let changed = after.filter(|_| new_change != 0);
                records.push(Record {
                    chunk,
                    bytes: changed.map(|entry| entry.to_record(map, chunk)),
                });
            }
            (Some(after), ledger) => {
                ledger.iter_mut().for_each(|ledger| ledger.rebase(chunk, after.pristine));
                map.put(chunk, after.contents);
            }
            (None, _) => {}
        }
        Ok(())
    }
}
