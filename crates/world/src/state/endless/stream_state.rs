//! What a streamed map knows about the rest of its world.

use crate::LiveMap;
use crate::paint::Seams;
use crate::planes::Contents;
use crate::state::StateError;
use crate::state::past::{Past, Timeline};
use crate::state::record::Part;
use std::sync::Arc;
use tilewright_grid::{ChunkMap, ChunkPos, Mask};

/// What an endless map knows about its loaded chunks and their storage. It is a part of the map, so a snapshot has it too.
#[derive(Clone, Debug)]
pub(crate) struct StreamState {
    pub(crate) seed: u64,
    /// Added to the digests of the loaded chunks, it gives the sum of every chunk's change. So a
    /// chunk that comes or goes leaves the hash as it is.
    pub(in crate::state) balance: u64,
    pub(super) residents: ChunkMap<Resident>,
    /// Terrain that was painted so near the frontier that it has not been joined across it.
    pub(super) open_seams: Seams,
    pub(super) timeline: Arc<Timeline>,
    /// Is the timeline's while the map and its streamer agree on what is loaded and stored.
    pub(super) turn: u64,
    pub(super) rewind: Option<Rewind>,
}

/// A restore that the streamer has yet to follow.
#[derive(Clone, Debug)]
pub(super) struct Rewind {
    pub(super) past: Arc<Past>,
    /// The chunks that the streamer takes for loaded.
    pub(super) residents: ChunkMap<Resident>,
}

/// A loaded chunk.
#[derive(Clone, Debug)]
pub(super) struct Resident {
    pub(super) origin: Arc<Origin>,
    /// The digest that it would come back with if it went now. `None` if its record must be
    /// written anew in any case.
    pub(super) stored_digest: Option<u64>,
    /// The liquid that may move in its record, if it has a record.
    pub(super) stored_active: Option<Mask>,
}

/// What stays the same while a chunk is loaded.
#[derive(Debug)]
pub(super) struct Origin {
    /// The chunk as the source makes it.
    pub(super) base: Contents,
    /// Its change is how far its digest is from this. Unless an update has come between, this is the
    /// digest of the base.
    pub(super) pristine: u64,
    /// Whether an update has come between, so that another machine may not make the same of it.
    pub(super) is_merged: bool,
    /// The parts that its records must keep: seams, and what is set aside.
    pub(super) kept: Vec<Part>,
}

/// A chunk on its way into the map.
pub(super) struct Arrival {
    pub(super) contents: Contents,
    pub(super) resident: Resident,
}

/// Residents are equal if they are the same stay of a chunk.
impl PartialEq for Resident {
    fn eq(&self, other: &Resident) -> bool {
        Arc::ptr_eq(&self.origin, &other.origin)
    }
}

impl Resident {
    /// What the chunk adds to the world's digest when it has these contents.
    pub(super) fn change(&self, map: &LiveMap, chunk: ChunkPos, contents: &Contents) -> u64 {
        contents.digest(chunk, map.liquids()).wrapping_sub(self.origin.pristine)
    }

    /// Whether the chunk may go without a write when it has these contents.
    pub(super) fn is_stored(&self, map: &LiveMap, chunk: ChunkPos, contents: &Contents) -> bool {
        self.stored_digest == Some(contents.digest(chunk, map.liquids()))
            && self.stored_active.is_none_or(|active| active == contents.active)
    }
}

impl StreamState {
    pub(super) fn new(seed: u64, timeline: Arc<Timeline>) -> StreamState {
        let (residents, open_seams) = Default::default();
        StreamState {
            seed,
            balance: 0,
            residents,
            open_seams,
            turn: timeline.turn(),
            timeline,
            rewind: None,
        }
    }

    /// The loaded chunks, row by row.
    pub(super) fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.residents.iter().map(|(chunk, _)| chunk)
    }

    pub(super) fn is_current(&self) -> bool {
        self.turn == self.timeline.turn()
    }

    /// The chunks that are not loaded, for a snapshot. An outdated clone of a map has lost them.
    pub(in crate::state) fn past(&self) -> Option<Arc<Past>> {
        let rewound = self.rewind.as_ref().map(|rewind| rewind.past.clone());
        rewound.or_else(|| self.is_current().then(|| self.timeline.watch()))
    }

    /// Makes a snapshot's stream state fit to replace the one that its map has `now`.
    pub(in crate::state) fn take_over_from(
        &mut self,
        now: &StreamState,
        past: Option<&Arc<Past>>,
    ) -> Result<(), StateError> {
        let past = past
            .filter(|_| Arc::ptr_eq(&self.timeline, &now.timeline))
            .ok_or(StateError::ForeignSnapshot)?;
        let residents =
            now.rewind.as_ref().map_or(&now.residents, |rewind| &rewind.residents).clone();
        (self.turn, self.rewind) = (now.turn, Some(Rewind { past: past.clone(), residents }));
        Ok(())
    }
}

impl LiveMap {
    pub(super) fn stream_state(&mut self) -> &mut StreamState {
        self.stream_state.as_mut().expect("a streamer has checked its map")
    }

    pub(super) fn resident(&self, chunk: ChunkPos) -> Option<&Resident> {
        self.stream_state.as_ref()?.residents.get(chunk)
    }

    /// Loads a chunk at the next commit.
    pub(super) fn admit(&mut self, chunk: ChunkPos, Arrival { contents, resident }: Arrival) {
        let (digest, stream_state) = (contents.digest(chunk, self.liquids()), self.stream_state());
        stream_state.balance = stream_state.balance.wrapping_sub(digest);
        stream_state.residents.insert(chunk, resident);
        self.put(chunk, &contents);
        self.liquid.wake_border(chunk);
    }

    /// Evicts a loaded chunk at the next commit.
    pub(super) fn dismiss(&mut self, chunk: ChunkPos) {
        let (digest, stream_state) =
            (self.contents(chunk).digest(chunk, self.liquids()), self.stream_state());
        stream_state.balance = stream_state.balance.wrapping_add(digest);
        stream_state.residents.remove(chunk);
        self.map.evict_chunk(chunk).expect("a loaded chunk is part of a streamed map");
        self.put_beside_layers(chunk, &Contents::default());
    }
}
