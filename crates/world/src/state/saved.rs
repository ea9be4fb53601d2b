//! Saves of maps that are in memory as a whole.

use super::archive::{Archive, RecordView, SharedStorage};
use super::format::{Head, Version};
use super::objects::resume_objects;
use super::record::{ChangedChunk, Part, Record};
use super::update::{Merge, liquid_base_digest};
use super::{SetAside, StateError};
use crate::LiveMap;
use std::collections::{BTreeMap, BTreeSet};
use tilewright_autotile::Reach;
use tilewright_grid::ChunkPos;
use tilewright_stream::Storage;

/// Saves and loads a map that is not endless. Only the cells that differ from the map as it was
/// first given are stored, so an update of the map shows in all others.
#[derive(Debug)]
pub struct SavedMap {
    archive: Archive,
    /// The map as it was first given.
    base: LiveMap,
    /// The state that the staged generation holds.
    staged: LiveMap,
    /// The chunks whose records are from before an update. The next save writes them anew.
    outdated: Vec<ChunkPos>,
    set_aside: BTreeMap<ChunkPos, Vec<Part>>,
}

impl SavedMap {
    /// Starts to save a map to `storage`. Pass the map as its file or generator has made it. If the
    /// storage holds a save, the map resumes it.
    pub fn open(
        map: &mut LiveMap,
        storage: impl Storage + 'static,
    ) -> Result<SavedMap, StateError> {
        SavedMap::open_shared(map, SharedStorage::new(storage))
    }

    pub(crate) fn open_shared(
        map: &mut LiveMap,
        storage: SharedStorage,
    ) -> Result<SavedMap, StateError> {
        map.refuse_streamed()?;
        let ((archive, head), base) = (Archive::open(storage, map)?, map.committed().into_owned());
        let (outdated, set_aside) = Default::default();
        let mut saved = SavedMap { archive, staged: base.clone(), base, outdated, set_aside };
        head.map_or(Ok(()), |head| saved.resume(map, head))?;
        Ok(saved)
    }

    /// Saves the map, as its queued edits will leave it, together with up to 16 MiB of the game's
    /// own data. If it fails, the last save is still whole.
    pub fn save(&mut self, map: &LiveMap, data: &[u8]) -> Result<(), StateError> {
        self.base.check_restorable(map)?;
        let map = map.committed().into_owned();
        let chunks: BTreeSet<_> =
            self.staged.differences(&map).into_iter().chain(self.outdated.clone()).collect();
        let bytes =
            |chunk| Ok((chunk, self.record(&map, chunk)?.map(|record| record.to_bytes(chunk))));
        self.archive.write(chunks.into_iter().map(bytes).collect::<Result<_, StateError>>()?)?;
        (self.staged, self.outdated) = (map, Vec::new());
        self.archive.promote(&self.staged, None, self.liquid_base_digest(&self.staged), data)
    }

    /// Takes the map back to the last save at once, and returns whether there is one.
    pub fn load(&mut self, map: &mut LiveMap) -> Result<bool, StateError> {
        self.base.check_restorable(map)?;
        let Some(head) = self.archive.head(map)? else { return Ok(false) };
        self.resume(map, head).map(|()| true)
    }

    /// The game's data in the last save, if there is a save.
    pub fn data(&self) -> Option<&[u8]> {
        self.archive.data.as_deref()
    }

    /// Lists the changes in the last save that have no place in today's map. This reads the whole
    /// save.
    pub fn set_aside(&self, map: &LiveMap) -> Result<Vec<SetAside>, StateError> {
        self.base.check_restorable(map)?;
        self.archive.set_aside(map)
    }

    /// Merges the changes of `map` into a newer version of its base, and returns the result.
    pub(crate) fn reload(
        &mut self,
        map: &LiveMap,
        mut base: LiveMap,
    ) -> Result<LiveMap, StateError> {
        let (draft, real) = self.archive.begin_draft();
        let merged = self.save(map, &[]).and_then(|()| SavedMap::open_shared(&mut base, draft));
        let outcome = merged.map(|saves| *self = saves);
        self.archive.end_draft(real);
        outcome.map(|()| base)
    }

    pub(crate) fn base(&self) -> &LiveMap {
        &self.base
    }

    fn record(&self, map: &LiveMap, chunk: ChunkPos) -> Result<Option<Record>, StateError> {
        let (base, contents) = (&self.base.contents(chunk), &map.contents(chunk));
        let changed = ChangedChunk { map, chunk, base, contents, legend: self.archive.legend() };
        let mut parts = changed.parts(|near| Ok(self.base.contents(near)))?;
        parts.extend(self.set_aside.get(&chunk).into_iter().flatten().cloned());
        // The other fields keep their defaults: the head lists the liquid that may move, and only
        // an endless world needs the digest change.
        Ok((!parts.is_empty()).then(|| Record {
            base: base.digest(chunk, self.base.liquids()),
            parts,
            ..Record::default()
        }))
    }

    fn resume(&mut self, map: &mut LiveMap, head: Head) -> Result<(), StateError> {
        let (mut next, mut merge) = (map.committed().into_owned(), Merge::default());
        let (saved, mut set_aside, mut is_outdated) =
            (self.archive.saved_chunks()?, BTreeMap::new(), false);
        for &chunk in &saved {
            let Some(stored) = self.archive.read(map, RecordView::Saved, chunk)? else { continue };
            is_outdated |= stored.version == Version::One
                || stored.is_translated
                || stored.record.base != self.base.contents(chunk).digest(chunk, map.liquids());
            let original = |near| Ok(Some(self.base.contents(near)));
            merge.add(&mut next, &stored.record.parts, original, |cause| {
                self.archive.refuse(chunk, cause)
            })?;
            set_aside.extend((!stored.set_aside.is_empty()).then_some((chunk, stored.set_aside)));
        }
        for chunk in next.differences(&self.base) {
            merge.chunks.entry(chunk).or_insert_with(|| self.base.contents(chunk));
        }
        merge.chunks.iter().for_each(|(&chunk, contents)| next.put_chunk(chunk, contents));
        next.commit();
        resume_objects(&mut next.map, &head.objects);
        next.skip_changes();
        let base_digest = self.liquid_base_digest(&next);
        head.resume_liquid(&mut next.liquid, base_digest);
        next.seams = merge.seams(&next);
        next.frame_seams(&next.seams.clone(), Reach::Marked);
        if is_outdated {
            next.queue_rules_after_update(&self.base);
        }
        next.commit();

        self.archive.revert(head)?;
        self.outdated = Vec::new();
        if is_outdated || !next.seams.is_empty() {
            self.outdated = [saved, next.differences(&self.base)].concat();
        }
        (self.staged, self.set_aside) = (next.clone(), set_aside);
        map.replace_state(next)
    }

    fn liquid_base_digest(&self, map: &LiveMap) -> u64 {
        liquid_base_digest(map, |chunk| self.base.contents(chunk).digest(chunk, map.liquids()))
    }
}
