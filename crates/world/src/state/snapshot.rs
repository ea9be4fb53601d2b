//! Snapshots and the state hash.

use super::StateError;
use super::archive::Past;
use super::delta::{self, Nowhere};
use crate::LiveMap;
use std::borrow::Cow;
use std::sync::Arc;
use tilewright_grid::StateHasher;
use tilewright_store::{Extent, OtherMap};

/// A map's cells, queued edits, liquid and fog at one moment. It shares the cells with the map
/// until the map changes them, and can be restored any number of times.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub(super) map: LiveMap,
    /// In an endless world, the chunks that were not loaded.
    pub(super) past: Option<Arc<Past>>,
}

impl Snapshot {
    /// [`LiveMap::state_hash`] at that moment.
    pub fn state_hash(&self) -> u64 {
        self.map.state_hash()
    }

    /// The bytes that take a map from the state `from` to this one; see [`LiveMap::apply_delta`].
    /// Without `from` they hold the whole state, and apply to any state of a map like this one.
    pub fn delta(&self, from: Option<&Snapshot>) -> Result<Vec<u8>, StateError> {
        self.map.refuse_streamed()?;
        delta::encode(from, self, &mut Nowhere)
    }
}

impl LiveMap {
    /// Takes a snapshot. For an endless world, ask its [`Streamer`](super::Streamer) instead.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { map: self.clone(), past: None }
    }

    /// Goes back, or forward, to a snapshot of this map or of one like it, at once. The origin,
    /// whether the map is enabled, and what tiles and terrains mean stay as they are.
    ///
    /// Colliders and drawing see one commit that changed the cells which differ.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), StateError> {
        if self.ledger.is_some() || snapshot.map.ledger.is_some() {
            return Err(StateError::Streamed);
        }
        Ok(self.adopt(snapshot.map.clone())?)
    }

    /// Applies a delta from [`Snapshot::delta`] at once, and commits the queued cell edits with it.
    /// One that is damaged or starts from another state changes nothing.
    pub fn apply_delta(&mut self, delta: &[u8]) -> Result<(), StateError> {
        self.refuse_streamed()?;
        let (next, _) = delta::apply(self, delta, &mut Nowhere)?;
        Ok(self.adopt(next)?)
    }

    /// A hash of the cells, as the queued edits will leave them, the liquid and the fog. It is the
    /// same on every machine and in every release, whichever chunks are loaded.
    ///
    /// It reads only the cells of chunks that were written since it was last asked for.
    pub fn state_hash(&self) -> u64 {
        let seed = self.ledger.as_ref().map_or(0, |ledger| ledger.seed);
        StateHasher::of(&(self.settled().digest(), seed))
    }

    /// This map with no queued edits left.
    pub(super) fn settled(&self) -> Cow<'_, LiveMap> {
        let mut map = Cow::Borrowed(self);
        if self.map.has_pending() {
            map.to_mut().commit();
        }
        map
    }

    /// Takes the state of another map, as one change to the caches.
    pub(super) fn adopt(&mut self, other: LiveMap) -> Result<(), OtherMap> {
        self.map.restore(&other.map)?;
        (self.liquid, self.revealed, self.ledger) = (other.liquid, other.revealed, other.ledger);
        Ok(())
    }

    pub(super) fn refuse_streamed(&self) -> Result<(), StateError> {
        if self.map.extent() == Extent::Streamed { Err(StateError::Streamed) } else { Ok(()) }
    }
}
