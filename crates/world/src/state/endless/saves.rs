//! Saving and loading an endless world.

use super::{StreamState, Streamer};
use crate::LiveMap;
use crate::state::archive::{Archive, SharedStorage, View};
use crate::state::format::{Endless, Head};
use crate::state::objects::resume_objects;
use crate::state::update::liquid_bed;
use crate::state::{ChunkSource, SetAside, StateError};
use std::mem;
use tilewright_liquid::LiquidGrid;

/// Another storage, with the state that the world has in it.
#[derive(Debug)]
pub(crate) struct Resumed {
    archive: Archive,
    map: LiveMap,
}

fn bed_of(map: &LiveMap) -> u64 {
    liquid_bed(map, |chunk| {
        map.resident(chunk).map_or(0, |resident| resident.origin.base.digest(chunk, map.liquids()))
    })
}

impl<S: ChunkSource> Streamer<S> {
    /// Commits the map and saves the world, together with up to 16 MiB of the game's own data.
    /// If it fails, the last save is still whole and every change is still there to save.
    pub fn save(&mut self, map: &mut LiveMap, data: &[u8]) -> Result<(), StateError> {
        self.claim(map)?;
        let mended = self.mend(map);
        self.finish(map);
        mended?;
        let loaded: Vec<_> = map.stream_state().chunks().collect();
        self.store(map, &loaded)?;
        let endless = Endless { seed: self.seed(), digest: map.world_digest(), loaded };
        self.archive.promote(map, Some(endless), bed_of(map), data)
    }

    /// Takes the world back to the last save at once, with the chunks that were loaded then, and
    /// returns whether there is one. Snapshots stay good.
    pub fn load(&mut self, map: &mut LiveMap) -> Result<bool, StateError> {
        self.claim(map)?;
        let Some(head) = self.archive.head(map)? else { return Ok(false) };
        let next = self.saved_state(map, Some(&head))?;
        self.archive.revert(head)?;
        self.adopt(map, next).map(|()| true)
    }

    /// The game's data in the last save, if there is a save.
    pub fn data(&self) -> Option<&[u8]> {
        self.archive.data.as_deref()
    }

    /// What the last save holds that has no place in the map. It reads the whole save.
    pub fn set_aside(&self, map: &LiveMap) -> Result<Vec<SetAside>, StateError> {
        self.check(map)?;
        self.archive.set_aside(map)
    }

    /// Reads the world from another storage, and leaves this one as it is.
    pub(crate) fn resume_from(
        &mut self,
        map: &mut LiveMap,
        storage: SharedStorage,
    ) -> Result<Resumed, StateError> {
        self.claim(map)?;
        let (mut archive, head) = Archive::open(storage, map)?;
        archive.reserve()?;
        let own_seed = self.seed();
        mem::swap(&mut self.archive, &mut archive);
        self.start_on(head.as_ref());
        let state = self.saved_state(map, head.as_ref());
        mem::swap(&mut self.archive, &mut archive);
        self.supply.set_seed(own_seed);
        Ok(Resumed { archive, map: state? })
    }

    pub(crate) fn switch_to(
        &mut self,
        map: &mut LiveMap,
        mut resumed: Resumed,
    ) -> Result<(), StateError> {
        self.claim(map)?;
        map.check_like(&resumed.map)?;
        self.supply.set_seed(resumed.map.stream_state().seed);
        (self.archive, self.recalled) = (resumed.archive, Default::default());
        self.adopt(map, resumed.map)
    }

    /// Gets ready for an archive that has just been opened.
    pub(super) fn start_on(&mut self, head: Option<&Head>) {
        let saved = head.and_then(|head| head.endless.as_ref());
        self.supply.set_seed(saved.map_or(self.options.seed, |saved| saved.seed));
        self.may_have_seams |= saved.is_some() && self.supply.has_terrain();
    }

    /// The world as a save has it. Without one it is a new world, with the same chunks loaded.
    pub(super) fn saved_state(
        &mut self,
        map: &mut LiveMap,
        head: Option<&Head>,
    ) -> Result<LiveMap, StateError> {
        let (mut next, loaded) =
            (map.settled().into_owned(), map.stream_state().chunks().collect::<Vec<_>>());
        loaded.iter().for_each(|&chunk| next.dismiss(chunk));
        let Endless { seed, digest, loaded } = head
            .and_then(|head| head.endless.clone())
            .unwrap_or(Endless { seed: self.seed(), digest: 0, loaded });
        next.stream_state = Some(StreamState {
            balance: digest,
            ..StreamState::new(seed, self.archive.timeline.clone())
        });
        next.liquid = LiquidGrid::with_liquids(map.liquids().clone());
        resume_objects(&mut next.map, head.map_or(&[], |head| &head.objects));
        self.supply.prepare(|| loaded.clone());
        for chunk in loaded {
            let arrival = self.assemble(&mut next, View::Saved, chunk)?;
            next.admit(chunk, arrival);
        }
        self.finish(&mut next);
        let bed = bed_of(&next);
        head.iter().for_each(|head| head.resume_liquid(&mut next.liquid, bed));
        Ok(next)
    }
}
