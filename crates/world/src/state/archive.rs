//! A storage as a map sees it: checked records, and the old ones that snapshots still need.

use super::chunk::Entry;
use super::format::{Head, MAX_DATA, Shape, World};
use super::{DecodeError, StateError};
use crate::LiveMap;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use tilewright_grid::{ChunkPos, StateHasher};
use tilewright_store::Map;
use tilewright_stream::{Generation, Record, Storage};

type Records = BTreeMap<ChunkPos, Option<Vec<u8>>>;

/// The records that were replaced since some moment, as they were then. Laid over the archive it
/// gives that moment's archive, so a snapshot copies a stored chunk only when that is written.
#[derive(Debug, Default)]
pub(super) struct Past(Mutex<Records>);

impl Past {
    pub(super) fn records(&self) -> MutexGuard<'_, Records> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Archive {
    /// The lock only makes the archive `Sync`.
    storage: Mutex<Box<dyn Storage>>,
    /// [`Head::roll`] for the staged generation.
    roll: u64,
    /// Oldest first.
    pasts: Vec<Weak<Past>>,
    /// The game's data in the last save.
    pub(super) data: Option<Vec<u8>>,
}

fn roll_term(chunk: ChunkPos) -> u64 {
    StateHasher::of(&(chunk.x, chunk.y))
}

impl Archive {
    fn storage(&mut self) -> &mut dyn Storage {
        &mut **self.storage.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn open(mut storage: Box<dyn Storage>) -> Result<Archive, StateError> {
        storage.discard().map_err(StateError::Write)?;
        Ok(Archive { storage: storage.into(), roll: 0, pasts: Vec::new(), data: None })
    }

    pub(super) fn name(&self) -> String {
        self.storage.lock().unwrap_or_else(PoisonError::into_inner).name()
    }

    /// The head of the last save, if that is whole and of a map like this one.
    pub(super) fn head(&mut self, map: &Map, is_endless: bool) -> Result<Option<Head>, StateError> {
        let (bytes, saved) = (self.storage().head()?, self.storage().chunks(Generation::Saved)?);
        let refuse = |cause| StateError::Save { storage: self.name(), cause };
        let head = bytes.as_deref().map(Head::from_bytes).transpose().map_err(refuse)?;
        let roll = saved.into_iter().map(roll_term).fold(0, u64::wrapping_add);
        let expected = Shape::of(map);
        match &head {
            Some(head) if head.world.is_some() && !is_endless => {
                Err(StateError::EndlessSave(self.name()))
            }
            Some(head) if head.world.is_some() != is_endless || head.shape != expected => {
                let expected = if is_endless {
                    format!("an endless world: {expected}")
                } else {
                    expected.to_string()
                };
                Err(refuse(DecodeError::OtherShape { found: head.shape.to_string(), expected }))
            }
            _ if roll != head.as_ref().map_or(0, |head| head.roll) => {
                Err(refuse(DecodeError::Incomplete))
            }
            _ => Ok(head),
        }
    }

    /// The chunks that may have a record in the staged generation. One may come twice.
    pub(super) fn chunks(&mut self) -> Result<Vec<ChunkPos>, StateError> {
        Ok([self.saved_chunks()?, self.storage().chunks(Generation::Staged)?].concat())
    }

    pub(super) fn saved_chunks(&mut self) -> Result<Vec<ChunkPos>, StateError> {
        Ok(self.storage().chunks(Generation::Saved)?)
    }

    pub(super) fn read(
        &mut self,
        map: &Map,
        generation: Generation,
        chunk: ChunkPos,
    ) -> Result<Option<Entry>, StateError> {
        let bytes = self.storage().read(generation, chunk)?;
        self.decode(map, chunk, bytes.as_deref())
    }

    pub(super) fn read_past(
        &mut self,
        map: &Map,
        past: &Past,
        chunk: ChunkPos,
    ) -> Result<Option<Entry>, StateError> {
        match past.records().get(&chunk) {
            Some(bytes) => self.decode(map, chunk, bytes.as_deref()),
            None => self.read(map, Generation::Staged, chunk),
        }
    }

    /// Stages all of the records or none. No chunk may come twice.
    pub(super) fn write(&mut self, records: &[Record]) -> Result<(), StateError> {
        if records.is_empty() {
            return Ok(());
        }
        let mut roll = self.roll;
        for record in records {
            let term = |is_there: bool| if is_there { roll_term(record.chunk) } else { 0 };
            let was_there = self.preserve(record.chunk)?;
            roll = roll.wrapping_sub(term(was_there)).wrapping_add(term(record.bytes.is_some()));
        }
        self.storage().stage(records).map_err(StateError::Write)?;
        self.roll = roll;
        Ok(())
    }

    /// Saves what is staged, which must be all of the map's changes.
    pub(super) fn promote(
        &mut self,
        map: &LiveMap,
        world: Option<World>,
        data: &[u8],
    ) -> Result<(), StateError> {
        if data.len() > MAX_DATA {
            return Err(StateError::DataTooLarge(data.len()));
        }
        let (shape, activity) = (Shape::of(map), map.liquid.activity());
        let head = Head { shape, roll: self.roll, world, activity, data: data.to_vec() };
        self.storage().promote(&head.to_bytes()).map_err(StateError::Write)?;
        self.data = Some(head.data);
        Ok(())
    }

    /// Goes back to the save that has this head.
    pub(super) fn revert(&mut self, head: Head) -> Result<(), StateError> {
        if self.pasts.iter().any(|past| past.strong_count() > 0) {
            for chunk in self.storage().chunks(Generation::Staged)? {
                self.preserve(chunk)?;
            }
        }
        self.storage().discard().map_err(StateError::Write)?;
        (self.roll, self.data) = (head.roll, Some(head.data));
        Ok(())
    }

    /// Starts to keep the archive of this moment.
    pub(super) fn watch(&mut self) -> Arc<Past> {
        let unchanged =
            self.pasts.last().and_then(Weak::upgrade).filter(|past| past.records().is_empty());
        unchanged.unwrap_or_else(|| {
            let past = Arc::default();
            self.pasts.retain(|past| past.strong_count() > 0);
            self.pasts.push(Arc::downgrade(&past));
            past
        })
    }

    pub(super) fn is_watched_by(&self, past: &Arc<Past>) -> bool {
        self.pasts.iter().any(|own| own.as_ptr() == Arc::as_ptr(past))
    }

    /// Copies a record that is about to be replaced, and returns whether there is one.
    fn preserve(&mut self, chunk: ChunkPos) -> Result<bool, StateError> {
        let bytes = self.storage().read(Generation::Staged, chunk)?;
        for past in self.pasts.iter().filter_map(Weak::upgrade) {
            past.records().entry(chunk).or_insert_with(|| bytes.clone());
        }
        Ok(bytes.is_some())
    }

    fn decode(
        &self,
        map: &Map,
        chunk: ChunkPos,
        bytes: Option<&[u8]>,
    ) -> Result<Option<Entry>, StateError> {
        let entry = bytes.map(|bytes| Entry::from_record(bytes, map, chunk)).transpose();
        entry.map_err(|cause| StateError::Chunk { storage: self.name(), chunk, cause })
    }
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Archive").field(&self.name()).finish_non_exhaustive()
    }
}
