//! Saving and loading an endless world.

use super::Streamer;
use crate::LiveMap;
use crate::state::format::{Head, World};
use crate::state::{ChunkSource, StateError};
use tilewright_grid::CellRect;
use tilewright_stream::Generation;

/// In a larger rectangle, listing the stored chunks is quicker than asking for each.
const MANY_CHUNKS: usize = 1024;

impl<S: ChunkSource> Streamer<S> {
    /// Commits the map and saves the world, together with up to 16 MiB of the game's own data.
    /// If it fails, the last save is still whole and every change is still there to save.
    pub fn save(&mut self, map: &mut LiveMap, data: &[u8]) -> Result<(), StateError> {
        self.check(map)?;
        let mended = self.mend(map);
        self.finish(map);
        mended?;
        let loaded: Vec<_> = map.ledger().chunks().collect();
        self.store(map, &loaded)?;
        self.archive.promote(
            map,
            Some(World { seed: self.seed(), digest: map.digest(), loaded }),
            data,
        )
    }

    /// Takes the world back to the last save at once, with the chunks that were loaded then, and
    /// returns whether there is one. Snapshots stay good.
    pub fn load(&mut self, map: &mut LiveMap) -> Result<bool, StateError> {
        self.check(map)?;
        let Some(head) = self.archive.head(map, true)? else { return Ok(false) };
        self.resume(map, head).map(|()| true)
    }

    /// The game's data in the last save, if there is a save.
    pub fn data(&self) -> Option<&[u8]> {
        self.archive.data.as_deref()
    }

    /// A copy of the map that also has the changed chunks of `rect` which are not loaded. That is
    /// every chunk with a revealed cell, so its [`LiveMap::compute_map`] shows all that was explored.
    pub fn recall(&mut self, map: &LiveMap, rect: CellRect) -> Result<LiveMap, StateError> {
        self.check(map)?;
        let mut copy = LiveMap { ledger: None, ..map.clone() };
        copy.discard_pending();
        let mut chunks = match rect.chunks().nth(MANY_CHUNKS) {
            Some(_) => self.archive.chunks()?,
            None => rect.chunks().collect(),
        };
        chunks.retain(|&chunk| {
            !map.is_loaded(chunk) && !rect.intersection(CellRect::of_chunk(chunk)).is_empty()
        });
        for chunk in chunks {
            if let Some(entry) = self.archive.read(map, Generation::Staged, chunk)? {
                copy.put(chunk, entry.contents);
            }
        }
        copy.commit();
        Ok(copy)
    }

    pub(super) fn resume(&mut self, map: &mut LiveMap, mut head: Head) -> Result<(), StateError> {
        let World { digest, loaded, .. } =
            head.world.take().expect("the archive has checked the head");
        let mut next = map.settled().into_owned();
        map.ledger().chunks().for_each(|chunk| next.dismiss(chunk));
        next.ledger().balance = digest;
        self.supply.prepare(|| loaded.clone());
        for chunk in loaded {
            next.admit(chunk, self.fetch(Generation::Saved, chunk)?);
        }
        self.finish(&mut next);
        next.liquid.resume(&head.activity);
        self.archive.revert(head)?;
        self.adopt(map, next)
    }
}
