//! Snapshots and the state hash.

use super::objects::objects_digest;
use super::undo_log::UndoLog;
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
    /// In an endless world, this preserves the stored records of the chunks that were not loaded.
    pub(super) undo_log: Option<Arc<UndoLog>>,
}

impl Snapshot {
    /// The map's [`LiveMap::state_hash`] when the snapshot was taken.
    pub fn state_hash(&self) -> u64 {
        self.map.state_hash()
    }

    /// The bytes that take a map from the state `from` to this one; see [`LiveMap::apply_delta`].
    /// Without `from` they hold the whole state, and apply to any state of a map like this one.
    pub fn delta(&self, from: Option<&Snapshot>) -> Result<Vec<u8>, StateError> {
        self.map.refuse_streamed()?;
        let mut from = from.map(|from| from.map.committed());
        if let Some(from) = from.as_mut().filter(|from| from.liquids() != self.map.liquids()) {
            from.to_mut().liquid.change_liquids(self.map.liquids().clone())?;
        }
        delta::encode(from.as_deref(), &self.map.committed())
    }
}

impl LiveMap {
    /// Takes a snapshot. The snapshot of an endless map also covers the chunks that are not loaded:
    /// for as long as it lives, a chunk's old record is kept in memory the first time that it is
    /// overwritten.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            map: self.clone(),
            undo_log: self.stream_state.as_ref().and_then(|stream_state| stream_state.undo_log()),
        }
    }

    /// Goes back, or forward, to a snapshot of this map or of one like it, at once. This does not
    /// change the map's origin, whether it is enabled, or the definitions of its tiles, terrains,
    /// liquids and data.
    ///
    /// An endless map takes only its own snapshots, whatever has been evicted, saved or loaded
    /// since. The chunks that were loaded then are loaded again.
    ///
    /// Colliders and drawing see one commit that changed the cells which differ.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), StateError> {
        let mut next = snapshot.map.clone();
        match (&self.stream_state, &mut next.stream_state) {
            (None, None) => {}
            (Some(now), Some(then)) => then.take_over_from(now, snapshot.undo_log.as_ref())?,
            _ => return Err(StateError::ForeignSnapshot),
        }
        self.replace_state(next)
    }

    /// The most bytes that [`LiveMap::apply_delta`] lets a delta unpack to.
    pub const DELTA_MEMORY: usize = 1 << 31;

    /// Applies a delta from [`Snapshot::delta`] at once, and commits the queued cell edits with it.
    /// One that is damaged or starts from another state changes nothing.
    pub fn apply_delta(&mut self, delta: &[u8]) -> Result<(), StateError> {
        self.apply_delta_within(delta, LiveMap::DELTA_MEMORY)
    }

    /// Does what [`LiveMap::apply_delta`] does, but refuses a delta that would take more than
    /// `memory` bytes. A few bytes from another machine can stand for gigabytes of cells.
    pub fn apply_delta_within(&mut self, delta: &[u8], memory: usize) -> Result<(), StateError> {
        self.refuse_streamed()?;
        let next = delta::apply(self, delta, memory, &mut delta::InMemory)?;
        self.replace_state(next)
    }

    /// A hash of every plane, as the queued edits will leave it, and of the changed objects. It is
    /// the same on every machine and in every release, whichever chunks are loaded.
    ///
    /// This reads only the chunks that have been written since the last call. If the game has kinds
    /// of liquid of its own, it also reads the chunks that hold liquid.
    pub fn state_hash(&self) -> u64 {
        let seed = self.stream_state.as_ref().map_or(0, |stream_state| stream_state.seed);
        StateHasher::of(&(self.committed().world_digest().wrapping_add(objects_digest(self)), seed))
    }

    /// The sum of the digests of all committed chunks. In an endless world it is the sum of how far
    /// each chunk's digest has changed from its base.
    pub(super) fn world_digest(&self) -> u64 {
        self.digest().wrapping_add(
            self.stream_state.as_ref().map_or(0, |stream_state| stream_state.digest_offset),
        )
    }

    /// Returns this map with its queued edits committed. It makes a clone only if there are any.
    pub(crate) fn committed(&self) -> Cow<'_, LiveMap> {
        let mut map = Cow::Borrowed(self);
        if self.map.has_pending() {
            map.to_mut().commit();
        }
        map
    }

    /// Replaces this map's state with that of another map. Caches see this as one change.
    pub(crate) fn replace_state(&mut self, mut other: LiveMap) -> Result<(), StateError> {
        other.liquid.change_liquids(self.liquids().clone())?;
        other.catch_up();
        self.map.restore(&other.map)?;
        self.take_immediate_planes(&mut other);
        (self.stream_state, self.seams) = (other.stream_state, other.seams);
        self.skip_changes();
        Ok(())
    }

    pub(super) fn refuse_streamed(&self) -> Result<(), StateError> {
        if self.map.extent() == Extent::Streamed { Err(StateError::Streamed) } else { Ok(()) }
    }
}
