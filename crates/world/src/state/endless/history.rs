//! Snapshots and deltas of an endless world, which reach past what is loaded.

use super::Streamer;
use crate::LiveMap;
use crate::state::archive::Past;
use crate::state::chunk::{Contents, Entry};
use crate::state::delta::{self, Elsewhere};
use crate::state::{ChunkSource, Snapshot, StateError};
use tilewright_grid::ChunkPos;
use tilewright_stream::{Generation, Record};

impl<S: ChunkSource> Streamer<S> {
    /// Takes a snapshot of the whole world. While it lives, the record of each chunk that is
    /// stored again is kept in memory for it, once.
    ///
    /// If terrain has been painted at the very edge of what is loaded, this commits first.
    pub fn snapshot(&mut self, map: &mut LiveMap) -> Result<Snapshot, StateError> {
        self.close_seams(map)?;
        Ok(Snapshot { map: map.clone(), past: Some(self.archive.watch()) })
    }

    /// [`LiveMap::restore`] for a snapshot from this streamer, whatever has been evicted, saved or
    /// loaded since. The chunks that were loaded then are loaded again. The viewers stay.
    pub fn restore(&mut self, map: &mut LiveMap, snapshot: &Snapshot) -> Result<(), StateError> {
        self.check(map)?;
        let past = self.past_of(snapshot)?;
        let records = past.records().clone();
        let records: Vec<_> =
            records.into_iter().map(|(chunk, bytes)| Record { chunk, bytes }).collect();
        self.archive.write(&records)?;
        past.records().clear();
        self.adopt(map, snapshot.map.clone())
    }

    /// [`Snapshot::delta`] for snapshots from this streamer. It holds changes alone, so the
    /// receiver needs the same seed and source, but not the same chunks loaded.
    pub fn delta(&mut self, from: Option<&Snapshot>, to: &Snapshot) -> Result<Vec<u8>, StateError> {
        from.into_iter().chain([to]).try_for_each(|snapshot| self.past_of(snapshot).map(drop))?;
        delta::encode(from, to, self)
    }

    /// [`LiveMap::apply_delta`] for a delta from any streamer of this world. Its chunks that are
    /// not loaded go straight to the storage.
    pub fn apply_delta(&mut self, map: &mut LiveMap, delta: &[u8]) -> Result<(), StateError> {
        self.close_seams(map)?;
        let applied = delta::apply(map, delta, self);
        self.supply.tidy(map);
        let (mut next, records) = applied?;
        self.archive.write(&records)?;
        self.finish(&mut next);
        self.adopt(map, next)
    }

    /// Gives the map a state that agrees with the archive.
    pub(super) fn adopt(&mut self, map: &mut LiveMap, mut next: LiveMap) -> Result<(), StateError> {
        for chunk in map.ledger().residents.differences(&next.ledger().residents) {
            match next.is_loaded(chunk) {
                true => self.planner.mark_loaded(chunk),
                false => self.planner.mark_evicted(chunk),
            }
        }
        map.adopt(next)?;
        self.renew_token(map);
        Ok(())
    }

    fn past_of<'a>(&self, snapshot: &'a Snapshot) -> Result<&'a Past, StateError> {
        let past = snapshot.past.as_ref().filter(|past| self.archive.is_watched_by(past));
        Ok(past.ok_or(StateError::ForeignSnapshot)?)
    }
}

impl<S: ChunkSource> Elsewhere for Streamer<S> {
    fn chunks(&mut self) -> Result<Vec<ChunkPos>, StateError> {
        self.archive.chunks()
    }

    fn stored(
        &mut self,
        snapshot: Option<&Snapshot>,
        chunk: ChunkPos,
    ) -> Result<Option<Entry>, StateError> {
        match snapshot.and_then(|snapshot| snapshot.past.as_ref()) {
            Some(past) => self.archive.read_past(&self.supply.blank, past, chunk),
            None => self.archive.read(&self.supply.blank, Generation::Staged, chunk),
        }
    }

    fn pristine(&mut self, _: &LiveMap, chunk: ChunkPos) -> Result<Contents, StateError> {
        self.supply.pristine(chunk)
    }
}
