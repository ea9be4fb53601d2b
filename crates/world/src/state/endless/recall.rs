//! Looking at changed chunks that are not loaded.

use super::Streamer;
use crate::LiveMap;
use crate::planes::ChunkContents;
use crate::state::archive::RecordView;
use crate::state::{ChunkSource, StateError};
use std::collections::BTreeMap;
use tilewright_grid::{CellRect, ChunkPos};

/// In a rectangle with more chunks than this, listing the stored chunks is quicker than asking for
/// each one. This is also the most chunks that the cache holds.
const MANY_CHUNKS: usize = 1024;

/// The chunks that were recalled lately, with the records that they were made from. A minimap asks
/// for the same ones again and again, and making one runs the source.
#[derive(Debug, Default)]
pub(super) struct RecallCache(BTreeMap<ChunkPos, (Vec<u8>, ChunkContents)>);

impl<S: ChunkSource> Streamer<S> {
    /// Returns a copy of the map that also has the chunks of `rect` which were changed but are not
    /// loaded. Those include every chunk with a revealed cell, so [`LiveMap::compute_map`] on the
    /// copy shows all that was explored.
    pub fn recall(&mut self, map: &LiveMap, rect: CellRect) -> Result<LiveMap, StateError> {
        self.check_map(map)?;
        let mut copy = map.clone();
        copy.discard_pending();
        let restored = copy.stream_state.take().and_then(|stream_state| {
            Some(stream_state.pending_restore?.undo_log.records().clone())
        });
        let restored = restored.unwrap_or_default();
        let mut chunks = match rect.chunks().nth(MANY_CHUNKS) {
            Some(_) => [self.archive.chunks()?, restored.keys().copied().collect()].concat(),
            None => rect.chunks().collect(),
        };
        let is_in_rect = |chunk| !rect.intersection(CellRect::of_chunk(chunk)).is_empty();
        chunks.retain(|&chunk| !map.is_loaded(chunk) && is_in_rect(chunk));
        if self.recalled.0.len() + chunks.len() > MANY_CHUNKS {
            self.recalled.0.retain(|&chunk, _| is_in_rect(chunk));
        }
        let recalled = chunks
            .into_iter()
            .try_for_each(|chunk| self.recall_chunk(&mut copy, RecordView::Over(&restored), chunk));
        self.base_chunks.drop_unneeded(map);
        copy.commit();
        recalled.map(|()| copy)
    }

    fn recall_chunk(
        &mut self,
        copy: &mut LiveMap,
        view: RecordView<'_>,
        chunk: ChunkPos,
    ) -> Result<(), StateError> {
        let Some(bytes) = self.archive.bytes(view, chunk)? else { return Ok(()) };
        let contents = match self.recalled.0.remove(&chunk) {
            Some((known, contents)) if known == bytes => contents,
            _ => self.assemble(copy, view, chunk)?.contents,
        };
        copy.put_chunk(chunk, &contents);
        if self.recalled.0.len() < MANY_CHUNKS {
            self.recalled.0.insert(chunk, (bytes, contents));
        }
        Ok(())
    }
}
