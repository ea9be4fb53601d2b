//! Saving and loading an endless world.

use super::{StreamState, Streamer};
use crate::LiveMap;
use crate::state::archive::{Archive, RecordView, SharedStorage};
use crate::state::format::{EndlessHead, Head};
use crate::state::objects::resume_objects;
use crate::state::update::liquid_base_digest;
use crate::state::{ChunkSource, SetAside, StateError};
use std::mem;
use tilewright_liquid::LiquidGrid;

/// Another storage that has been opened, with the state of the world that it holds.
#[derive(Debug)]
pub(crate) struct ResumedWorld {
    archive: Archive,
    map: LiveMap,
}

fn liquid_base_digest_of(map: &LiveMap) -> u64 {
    liquid_base_digest(map, |chunk| {
        map.loaded_chunk(chunk)
            .map_or(0, |loaded_chunk| loaded_chunk.baseline.base.digest(chunk, map.liquids()))
    })
}

impl<S: ChunkSource> Streamer<S> {
    /// Commits the map and saves the world, together with up to 16 MiB of the game's own data.
    /// If it fails, the last save is still whole and every change is still there to save.
    pub fn save(&mut self, map: &mut LiveMap, data: &[u8]) -> Result<(), StateError> {
        self.sync_with(map)?;
        let framed = self.frame_frontier(map);
        self.commit_map(map);
        framed?;
        let loaded: Vec<_> = map.stream_state().chunks().collect();
        self.store(map, &loaded)?;
        let endless = EndlessHead { seed: self.seed(), digest: map.world_digest(), loaded };
        self.archive.promote(map, Some(endless), liquid_base_digest_of(map), data)
    }

    /// Takes the world back to the last save at once, with the chunks that were loaded then, and
    /// returns whether there is a save. Earlier snapshots can still be restored.
    pub fn load(&mut self, map: &mut LiveMap) -> Result<bool, StateError> {
        self.sync_with(map)?;
        let Some(head) = self.archive.head(map)? else { return Ok(false) };
        let next = self.saved_state(map, Some(&head))?;
        self.archive.revert(head)?;
        self.replace_state(map, next).map(|()| true)
    }

    /// The game's data in the last save, if there is a save.
    pub fn data(&self) -> Option<&[u8]> {
        self.archive.data.as_deref()
    }

    /// Lists the changes in the last save that have no place in today's map. This reads the whole
    /// save.
    pub fn set_aside(&self, map: &LiveMap) -> Result<Vec<SetAside>, StateError> {
        self.check_map(map)?;
        self.archive.set_aside(map)
    }

    /// Reads the world from another storage, and leaves this one as it is.
    pub(crate) fn read_other_storage(
        &mut self,
        map: &mut LiveMap,
        storage: SharedStorage,
    ) -> Result<ResumedWorld, StateError> {
        self.sync_with(map)?;
        let (mut archive, head) = Archive::open(storage, map)?;
        archive.reserve()?;
        let own_seed = self.seed();
        mem::swap(&mut self.archive, &mut archive);
        self.apply_head(head.as_ref());
        let state = self.saved_state(map, head.as_ref());
        mem::swap(&mut self.archive, &mut archive);
        self.base_chunks.set_seed(own_seed);
        Ok(ResumedWorld { archive, map: state? })
    }

    pub(crate) fn switch_to(
        &mut self,
        map: &mut LiveMap,
        mut resumed: ResumedWorld,
    ) -> Result<(), StateError> {
        self.sync_with(map)?;
        map.check_restorable(&resumed.map)?;
        self.base_chunks.set_seed(resumed.map.stream_state().seed);
        (self.archive, self.recalled) = (resumed.archive, Default::default());
        self.replace_state(map, resumed.map)
    }

    /// Takes the seed from the head of an archive that has just been opened, and records whether
    /// its save may have seams.
    pub(super) fn apply_head(&mut self, head: Option<&Head>) {
        let saved = head.and_then(|head| head.endless.as_ref());
        self.base_chunks.set_seed(saved.map_or(self.options.seed, |saved| saved.seed));
        self.may_have_seams |= saved.is_some() && self.base_chunks.has_terrain();
    }

    /// Builds the world as a save has it. Without a save, this builds a new world with the same
    /// chunks loaded as now.
    pub(super) fn saved_state(
        &mut self,
        map: &mut LiveMap,
        head: Option<&Head>,
    ) -> Result<LiveMap, StateError> {
        let (mut next, loaded) =
            (map.committed().into_owned(), map.stream_state().chunks().collect::<Vec<_>>());
        loaded.iter().for_each(|&chunk| next.remove_loaded_chunk(chunk));
        let EndlessHead { seed, digest, loaded } = head
            .and_then(|head| head.endless.clone())
            .unwrap_or(EndlessHead { seed: self.seed(), digest: 0, loaded });
        next.stream_state = Some(StreamState {
            digest_offset: digest,
            ..StreamState::new(seed, self.archive.timeline.clone())
        });
        next.liquid = LiquidGrid::with_liquids(map.liquids().clone());
        resume_objects(&mut next.map, head.map_or(&[], |head| &head.objects));
        self.base_chunks.prepare(|| loaded.clone());
        for chunk in loaded {
            let assembled = self.assemble(&mut next, RecordView::Saved, chunk)?;
            next.add_loaded_chunk(chunk, assembled);
        }
        self.commit_map(&mut next);
        let base_digest = liquid_base_digest_of(&next);
        head.iter().for_each(|head| head.resume_liquid(&mut next.liquid, base_digest));
        Ok(next)
    }
}
