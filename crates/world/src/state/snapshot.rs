//! Snapshots and the state hash.

use super::objects::objects_digest;
use super::past::Past;
use super::{StateError, delta};
use crate::LiveMap;
use std::borrow::Cow;
use std::sync::Arc;
use tilewright_grid::StateHasher;
use tilewright_store::Extent;

/// All of a map's planes and its queued edits at one moment. It shares the cells with the map until
/// the map changes them, and can be restored any number of times.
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
        let mut from = from.map(|from| from.map.settled());
        if let Some(from) = from.as_mut().filter(|from| from.liquids() != self.map.liquids()) {
            from.to_mut().liquid.change_liquids(self.map.liquids().clone())?;
        }
        delta::encode(from.as_deref(), &self.map.settled())
    }
}

impl LiveMap {
    /// Takes a snapshot. That of an endless map has the chunks that are not loaded too: while it
    /// lives, the record of each chunk that is stored again is kept in memory for it, once.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            map: self.clone(),
            past: self.stream_state.as_ref().and_then(|stream_state| stream_state.past()),
        }
    }

    /// Goes back, or forward, to a snapshot of this map or of one like it, at once. The origin,
    /// whether the map is enabled, and what tiles, terrains, liquids and data mean stay as they are.
    ///
    /// An endless map takes only its own snapshots, whatever has been evicted, saved or loaded
    /// since. The chunks that were loaded then are loaded again.
    ///
    /// Colliders and drawing see one commit that changed the cells which differ.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), StateError> {
        let mut next = snapshot.map.clone();
        match (&self.stream_state, &mut next.stream_state) {
            (None, None) => {}
            (Some(now), Some(then)) => then.take_over_from(now, snapshot.past.as_ref())?,
            _ => return Err(StateError::ForeignSnapshot),
        }
        self.adopt(next)
    }

    /// The most bytes that [`LiveMap::apply_delta`] lets a delta unpack to.
    pub const DELTA_MEMORY: usize = 1 << 31;

    /// Applies a delta from [`Snapshot::delta`] at once, and commits the queued cell edits with it.
    /// One that is damaged or starts from another state changes nothing.
    pub fn apply_delta(&mut self, delta: &[u8]) -> Result<(), StateError> {
        self.apply_delta_within(delta, LiveMap::DELTA_MEMORY)
    }

    /// [`LiveMap::apply_delta`] for a delta that may take only so many bytes of memory. A few bytes
    /// from another machine can stand for gigabytes of cells.
    pub fn apply_delta_within(&mut self, delta: &[u8], memory: usize) -> Result<(), StateError> {
        self.refuse_streamed()?;
        let next = delta::apply(self, delta, memory, &mut delta::InMemory)?;
        self.adopt(next)
    }

    /// A hash of every plane, as the queued edits will leave it, and of the changed objects. It is the same on every machine
    /// and in every release, whichever chunks are loaded.
    ///
    /// It reads only the cells of chunks that were written since it was last asked for, and those of
    /// chunks that hold liquid if the game has kinds of its own.
    pub fn state_hash(&self) -> u64 {
        let seed = self.stream_state.as_ref().map_or(0, |stream_state| stream_state.seed);
        StateHasher::of(&(self.settled().world_digest().wrapping_add(objects_digest(self)), seed))
    }

    /// The sum of the digests of all committed chunks. In an endless world, that of their changes.
    pub(super) fn world_digest(&self) -> u64 {
        self.digest()
            .wrapping_add(self.stream_state.as_ref().map_or(0, |stream_state| stream_state.balance))
    }

    /// This map with no queued edits left.
    pub(crate) fn settled(&self) -> Cow<'_, LiveMap> {
        let mut map = Cow::Borrowed(self);
        if self.map.has_pending() {
            map.to_mut().commit();
        }
        map
    }

    /// Takes the state of another map, as one change to the caches.
    pub(crate) fn adopt(&mut self, mut other: LiveMap) -> Result<(), StateError> {
        other.liquid.change_liquids(self.liquids().clone())?;
        other.catch_up();
        self.map.restore(&other.map)?;
        self.take_planes_beside_layers(&mut other);
        (self.stream_state, self.seams) = (other.stream_state, other.seams);
        self.skip_changes();
        Ok(())
    }

    pub(super) fn refuse_streamed(&self) -> Result<(), StateError> {
        if self.map.extent() == Extent::Streamed { Err(StateError::Streamed) } else { Ok(()) }
    }
}
