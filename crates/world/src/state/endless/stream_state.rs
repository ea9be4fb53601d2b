//! What a streamed map knows about the rest of its world.

use crate::LiveMap;
use crate::paint::LayerRegions;
use crate::planes::ChunkContents;
use crate::state::StateError;
use crate::state::record::Part;
use crate::state::undo_log::{Timeline, UndoLog};
use std::sync::Arc;
use tilewright_grid::{ChunkMap, ChunkPos, Mask};

/// What an endless map knows about its loaded chunks and their storage. It is part of the map, so a
/// snapshot has it too.
#[derive(Clone, Debug)]
pub(crate) struct StreamState {
    pub(crate) seed: u64,
    /// Adding this to the digests of the loaded chunks gives the sum of the digest changes of all
    /// chunks, loaded or not. It is adjusted whenever a chunk is loaded or evicted, so that the
    /// hash stays the same.
    pub(in crate::state) digest_offset: u64,
    pub(super) loaded_chunks: ChunkMap<LoadedChunk>,
    /// Terrain that was painted near the frontier, and has not yet been framed with the cells
    /// across it.
    pub(super) open_seams: LayerRegions,
    pub(super) timeline: Arc<Timeline>,
    /// This equals the timeline's revision as long as the map and its streamer agree on what is
    /// loaded and stored.
    pub(super) revision: u64,
    pub(super) pending_restore: Option<PendingRestore>,
}

/// A restore that the map has made, and that the streamer has yet to apply to its storage.
#[derive(Clone, Debug)]
pub(super) struct PendingRestore {
    pub(super) undo_log: Arc<UndoLog>,
    /// The chunks that were loaded before the restore, which the streamer believes are still
    /// loaded.
    pub(super) loaded_chunks: ChunkMap<LoadedChunk>,
}

/// What the streamer needs to know about one loaded chunk.
#[derive(Clone, Debug)]
pub(super) struct LoadedChunk {
    pub(super) baseline: Arc<Baseline>,
    /// The digest that the chunk would have if it were evicted without a write and loaded again. It
    /// is `None` if the record must be rewritten in any case.
    pub(super) stored_digest: Option<u64>,
    /// The active cells of liquid in the chunk's record, if it has a record.
    pub(super) stored_active: Option<Mask>,
}

/// The facts about a chunk that stay the same for as long as it is loaded.
#[derive(Debug)]
pub(super) struct Baseline {
    /// The chunk as the source makes it.
    pub(super) base: ChunkContents,
    /// The chunk's digest change is its digest minus this. This is the digest of the base, unless
    /// the game has been updated since the chunk was stored.
    pub(super) unchanged_digest: u64,
    /// Whether the chunk was merged with an update as it was loaded. If so, another machine may not
    /// have the same contents for it.
    pub(super) is_merged: bool,
    /// The parts that every record of the chunk must keep: its seams, and what is set aside.
    pub(super) kept_parts: Vec<Part>,
}

/// A chunk that has been built from its base and its record, and is ready to be loaded.
pub(super) struct AssembledChunk {
    pub(super) contents: ChunkContents,
    pub(super) loaded_chunk: LoadedChunk,
}

/// Two of these are equal if they come from the same load of the chunk.
impl PartialEq for LoadedChunk {
    fn eq(&self, other: &LoadedChunk) -> bool {
        Arc::ptr_eq(&self.baseline, &other.baseline)
    }
}

impl LoadedChunk {
    /// What the chunk adds to the world's digest when it has these contents.
    pub(super) fn digest_change(
        &self,
        map: &LiveMap,
        chunk: ChunkPos,
        contents: &ChunkContents,
    ) -> u64 {
        contents.digest(chunk, map.liquids()).wrapping_sub(self.baseline.unchanged_digest)
    }

    /// Whether the chunk can be evicted without writing its record, when it has these contents.
    pub(super) fn is_stored(
        &self,
        map: &LiveMap,
        chunk: ChunkPos,
        contents: &ChunkContents,
    ) -> bool {
        self.stored_digest == Some(contents.digest(chunk, map.liquids()))
            && self.stored_active.is_none_or(|active| active == contents.active)
    }
}

impl StreamState {
    pub(super) fn new(seed: u64, timeline: Arc<Timeline>) -> StreamState {
        let (loaded_chunks, open_seams) = Default::default();
        StreamState {
            seed,
            digest_offset: 0,
            loaded_chunks,
            open_seams,
            revision: timeline.revision(),
            timeline,
            pending_restore: None,
        }
    }

    /// The loaded chunks, row by row.
    pub(super) fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.loaded_chunks.iter().map(|(chunk, _)| chunk)
    }

    pub(super) fn is_current(&self) -> bool {
        self.revision == self.timeline.revision()
    }

    /// Returns the undo log through which a snapshot sees the chunks that are not loaded. An
    /// outdated clone of a map can no longer see those, and gets `None`.
    pub(in crate::state) fn undo_log(&self) -> Option<Arc<UndoLog>> {
        let restored =
            self.pending_restore.as_ref().map(|pending_restore| pending_restore.undo_log.clone());
        restored.or_else(|| self.is_current().then(|| self.timeline.start_undo_log()))
    }

    /// Prepares a snapshot's stream state to replace the one that its map has `now`, and records
    /// the restore for the streamer to apply.
    pub(in crate::state) fn take_over_from(
        &mut self,
        now: &StreamState,
        undo_log: Option<&Arc<UndoLog>>,
    ) -> Result<(), StateError> {
        let undo_log = undo_log
            .filter(|_| Arc::ptr_eq(&self.timeline, &now.timeline))
            .ok_or(StateError::ForeignSnapshot)?;
        let loaded_chunks = now
            .pending_restore
            .as_ref()
            .map_or(&now.loaded_chunks, |pending_restore| &pending_restore.loaded_chunks)
            .clone();
        (self.revision, self.pending_restore) =
            (now.revision, Some(PendingRestore { undo_log: undo_log.clone(), loaded_chunks }));
        Ok(())
    }
}

impl LiveMap {
    pub(super) fn stream_state(&mut self) -> &mut StreamState {
        self.stream_state.as_mut().expect("a streamer has checked its map")
    }

    pub(super) fn loaded_chunk(&self, chunk: ChunkPos) -> Option<&LoadedChunk> {
        self.stream_state.as_ref()?.loaded_chunks.get(chunk)
    }

    /// Loads a chunk at the next commit.
    pub(super) fn add_loaded_chunk(
        &mut self,
        chunk: ChunkPos,
        AssembledChunk { contents, loaded_chunk }: AssembledChunk,
    ) {
        let (digest, stream_state) = (contents.digest(chunk, self.liquids()), self.stream_state());
        stream_state.digest_offset = stream_state.digest_offset.wrapping_sub(digest);
        stream_state.loaded_chunks.insert(chunk, loaded_chunk);
        self.put_chunk(chunk, &contents);
        self.liquid.wake_border(chunk);
    }

    /// Evicts a loaded chunk at the next commit.
    pub(super) fn remove_loaded_chunk(&mut self, chunk: ChunkPos) {
        let (digest, stream_state) =
            (self.contents(chunk).digest(chunk, self.liquids()), self.stream_state());
        stream_state.digest_offset = stream_state.digest_offset.wrapping_add(digest);
        stream_state.loaded_chunks.remove(chunk);
        self.map.evict_chunk(chunk).expect("a loaded chunk is part of a streamed map");
        self.put_immediate_planes(chunk, &ChunkContents::default());
    }
}
