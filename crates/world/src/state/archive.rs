//! Reading and writing a save's records. An [`Archive`] wraps a storage, checks what it reads, and
//! translates it to today's map.

use super::draft::Draft;
use super::format::{EndlessHead, Head, MAX_DATA, Version};
use super::objects::{ObjectKey, SavedObject, lost_objects, saved_objects};
use super::record::{Part, PartRole, Record};
use super::undo_log::{Records, Timeline};
use super::update::{Legend, Legends, SetAside, SetAsideCollector, SetAsideReason, Translated};
use super::{DecodeError, StateError};
use crate::{LiveMap, Region};
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tilewright_grid::{ChunkPos, StateHasher};
use tilewright_store::{Extent, Map};
use tilewright_stream::{self as stream, Generation, Storage};

/// A shared handle to a storage, so that the storage outlives a failed attempt to open a save in
/// it.
#[derive(Clone)]
pub(crate) struct SharedStorage(Arc<Mutex<dyn Storage>>);

impl SharedStorage {
    pub(crate) fn new(storage: impl Storage + 'static) -> SharedStorage {
        SharedStorage(Arc::new(Mutex::new(storage)))
    }

    /// The game's data in the last save, whether that is of a bounded or an endless map.
    pub(crate) fn saved_data(&self) -> Result<Option<Vec<u8>>, StateError> {
        Ok(self.head()?.map(|head| head.data))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, dyn Storage + 'static> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn head(&self) -> Result<Option<Head>, StateError> {
        let bytes = self.lock().head()?;
        bytes.as_deref().map(Head::from_bytes).transpose().map_err(|cause| self.refuse(cause))
    }

    /// Reads the head of the last save. It is an error if the save's chunks are not those that the
    /// head expects, or if only one of the save and `map` is endless.
    fn checked_head(&self, map: &Map) -> Result<Option<Head>, StateError> {
        let (head, is_endless) = (self.head()?, map.extent() == Extent::Streamed);
        let saved = self.lock().chunks(Generation::Saved)?;
        let position_sum = saved.into_iter().map(position_hash).fold(0, u64::wrapping_add);
        match head.as_ref().map(|head| head.endless.is_some()) {
            Some(true) if !is_endless => Err(StateError::EndlessSave(self.lock().name())),
            Some(false) if is_endless => Err(self.refuse(DecodeError::NotEndless)),
            _ if position_sum != head.as_ref().map_or(0, |head| head.position_sum) => {
                Err(self.refuse(DecodeError::Incomplete))
            }
            _ => Ok(head),
        }
    }

    fn refuse(&self, cause: DecodeError) -> StateError {
        StateError::Save { storage: self.lock().name(), cause }
    }
}

impl fmt::Debug for SharedStorage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SharedStorage").field(&self.lock().name()).finish()
    }
}

/// Which records to read.
#[derive(Clone, Copy)]
pub(super) enum RecordView<'a> {
    Saved,
    Staged,
    /// Reads these records where they have the chunk, and the staged ones for all other chunks.
    Over(&'a Records),
}

/// A chunk's record as it was read.
pub(super) struct StoredRecord {
    /// The record with only the parts that have a place in today's map, translated to it.
    pub(super) record: Record,
    /// The other parts, which every later record of the chunk must keep.
    pub(super) set_aside: Vec<Part>,
    pub(super) version: Version,
    /// Whether the record was written under an older legend, or has edits that were set aside and
    /// now have a place again.
    pub(super) is_translated: bool,
}

#[derive(Debug)]
pub(super) struct Archive {
    storage: SharedStorage,
    legends: Legends,
    /// The [`Head::position_sum`] of the staged generation.
    position_sum: u64,
    pub(super) timeline: Arc<Timeline>,
    /// The game's data in the last save.
    pub(super) data: Option<Vec<u8>>,
    /// The changes to objects that today's map lacks. Every later save keeps them.
    lost_objects: Vec<SavedObject>,
}

/// What an archive sets aside while it writes a draft.
pub(super) struct RealSave {
    storage: SharedStorage,
    data: Option<Vec<u8>>,
}

fn position_hash(chunk: ChunkPos) -> u64 {
    StateHasher::of(&(chunk.x, chunk.y))
}

impl Archive {
    /// Opens a storage for a map, with the head of its last save if it has one.
    pub(super) fn open(
        storage: SharedStorage,
        map: &LiveMap,
    ) -> Result<(Archive, Option<Head>), StateError> {
        storage.lock().discard().map_err(StateError::Write)?;
        let (head, today) = (storage.checked_head(map)?, Legend::of(map));
        let mut legends = head.as_ref().map_or_else(Vec::new, |head| head.legends.clone());
        if let (Some(Version::One), [only]) =
            (head.as_ref().map(|head| head.version), &mut legends[..])
        {
            // A head of version 1 names no tilesets or levels, so it is taken to have today's from
            // now on.
            *only = Legend { cells: only.cells, layers: only.layers.clone(), ..today.clone() };
        }
        let (position_sum, data) =
            head.as_ref().map_or((0, None), |head| (head.position_sum, Some(head.data.clone())));
        Ok((
            Archive {
                storage,
                legends: Legends::new(legends, today),
                position_sum,
                timeline: Arc::default(),
                data,
                lost_objects: head
                    .as_ref()
                    .map(|it| lost_objects(map, &it.objects))
                    .unwrap_or_default(),
            },
            head,
        ))
    }

    /// Stages an empty list of records. If another game holds the storage, that fails now, and not
    /// at the first save after some play.
    pub(super) fn reserve(&self) -> Result<(), StateError> {
        Ok(self.storage.lock().stage(&[])?)
    }

    /// From now until [`Archive::end_draft`], a save goes to a [`Draft`], which this returns.
    pub(super) fn begin_draft(&mut self) -> (SharedStorage, RealSave) {
        let draft = Draft::over(self.storage.clone());
        let storage = std::mem::replace(&mut self.storage, draft.clone());
        (draft, RealSave { storage, data: self.data.take() })
    }

    /// Goes back to the real storage. This may be an archive that was opened on the draft since.
    pub(super) fn end_draft(&mut self, real: RealSave) {
        (self.storage, self.data) = (real.storage, real.data);
    }

    /// The head of the last save.
    pub(super) fn head(&self, map: &Map) -> Result<Option<Head>, StateError> {
        self.storage.checked_head(map)
    }

    /// The number of today's legend.
    pub(super) fn legend(&self) -> usize {
        self.legends.today()
    }

    /// The chunks that may have a record in the staged generation. One may come twice.
    pub(super) fn chunks(&self) -> Result<Vec<ChunkPos>, StateError> {
        Ok([self.saved_chunks()?, self.storage.lock().chunks(Generation::Staged)?].concat())
    }

    /// The chunks that have a record in the last save, row by row.
    pub(super) fn saved_chunks(&self) -> Result<Vec<ChunkPos>, StateError> {
        let mut chunks = self.storage.lock().chunks(Generation::Saved)?;
        chunks.sort_unstable();
        Ok(chunks)
    }

    pub(super) fn bytes(
        &self,
        view: RecordView<'_>,
        chunk: ChunkPos,
    ) -> Result<Option<Vec<u8>>, StateError> {
        let generation = match view {
            RecordView::Over(records) if records.contains_key(&chunk) => {
                return Ok(records[&chunk].clone());
            }
            RecordView::Over(_) | RecordView::Staged => Generation::Staged,
            RecordView::Saved => Generation::Saved,
        };
        Ok(self.storage.lock().read(generation, chunk)?)
    }

    pub(super) fn read(
        &self,
        map: &Map,
        view: RecordView<'_>,
        chunk: ChunkPos,
    ) -> Result<Option<StoredRecord>, StateError> {
        let Some((version, record)) = self.decode(view, chunk)? else { return Ok(None) };
        let is_old = |part: &Part| part.legend != self.legend() && part.role != PartRole::SetAside;
        let Translated { placed, set_aside } = self.legends.translate(map, &record.parts);
        let is_translated = record.parts.iter().any(is_old)
            || placed.iter().any(|part| part.role == PartRole::SetAside);
        let set_aside = set_aside.into_iter().map(|(_, part)| part).collect();
        Ok(Some(StoredRecord {
            record: Record { parts: placed, ..record },
            set_aside,
            version,
            is_translated,
        }))
    }

    /// Lists the changes in the last save that have no place in `map`. This reads every record.
    pub(super) fn set_aside(&self, map: &LiveMap) -> Result<Vec<SetAside>, StateError> {
        let mut collector = SetAsideCollector::default();
        for chunk in self.saved_chunks()? {
            if let Some((_, record)) = self.decode(RecordView::Saved, chunk)? {
                collector.add(map, self.legends.translate(map, &record.parts));
            }
        }
        let lost = self.lost_objects.iter().map(|SavedObject { key, .. }| match key {
            ObjectKey::Id(id) => SetAsideReason::Object(id.to_string()),
            ObjectKey::Iid(iid) => SetAsideReason::Object(iid.clone()),
        });
        let lost = lost.map(|reason| SetAside { reason, cells: Region::new() });
        Ok(collector.finish().into_iter().chain(lost).collect())
    }

    /// The error for a chunk whose record is at fault.
    pub(super) fn refuse(&self, chunk: ChunkPos, cause: DecodeError) -> StateError {
        StateError::Chunk { storage: self.storage.lock().name(), chunk, cause }
    }

    /// Stages all of the records or none.
    pub(super) fn write(&mut self, records: Records) -> Result<(), StateError> {
        if records.is_empty() {
            return Ok(());
        }
        let mut position_sum = self.position_sum;
        for (&chunk, bytes) in &records {
            let term = |is_there: bool| if is_there { position_hash(chunk) } else { 0 };
            position_sum = position_sum
                .wrapping_sub(term(self.preserve(chunk)?))
                .wrapping_add(term(bytes.is_some()));
        }
        let records: Vec<_> =
            records.into_iter().map(|(chunk, bytes)| stream::Record { chunk, bytes }).collect();
        self.storage.lock().stage(&records).map_err(StateError::Write)?;
        self.position_sum = position_sum;
        Ok(())
    }

    /// Makes the staged records the new save, and writes its head. All of the map's changes must
    /// have been staged.
    pub(super) fn promote(
        &mut self,
        map: &LiveMap,
        endless: Option<EndlessHead>,
        liquid_base_digest: u64,
        data: &[u8],
    ) -> Result<(), StateError> {
        if data.len() > MAX_DATA {
            return Err(StateError::DataTooLarge(data.len()));
        }
        let head = Head {
            version: Version::Two,
            legends: self.legends.all().to_vec(),
            position_sum: self.position_sum,
            endless,
            liquid_base_digest: Some(liquid_base_digest),
            activity: map.liquid.activity(),
            data: data.to_vec(),
            objects: saved_objects(map).chain(self.lost_objects.iter().cloned()).collect(),
        };
        self.storage.lock().promote(&head.to_bytes()).map_err(StateError::Write)?;
        self.data = Some(head.data);
        Ok(())
    }

    /// Goes back to the save that has this head.
    pub(super) fn revert(&mut self, head: Head) -> Result<(), StateError> {
        if !self.timeline.undo_logs().is_empty() {
            let staged = self.storage.lock().chunks(Generation::Staged)?;
            staged.into_iter().try_for_each(|chunk| self.preserve(chunk).map(drop))?;
        }
        self.storage.lock().discard().map_err(StateError::Write)?;
        (self.position_sum, self.data) = (head.position_sum, Some(head.data));
        Ok(())
    }

    /// Copies a record that is about to be replaced into the snapshots' undo logs, and returns
    /// whether the chunk has a record.
    fn preserve(&self, chunk: ChunkPos) -> Result<bool, StateError> {
        let bytes = self.bytes(RecordView::Staged, chunk)?;
        for undo_log in self.timeline.undo_logs() {
            undo_log.records().entry(chunk).or_insert_with(|| bytes.clone());
        }
        Ok(bytes.is_some())
    }

    fn decode(
        &self,
        view: RecordView<'_>,
        chunk: ChunkPos,
    ) -> Result<Option<(Version, Record)>, StateError> {
        let record = self
            .bytes(view, chunk)?
            .map(|bytes| Record::from_bytes(&bytes, chunk, self.legends.all()));
        record.transpose().map_err(|cause| self.refuse(chunk, cause))
    }
}
