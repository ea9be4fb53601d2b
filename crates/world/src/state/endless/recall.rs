//! Looking at changed chunks that are not loaded.

use super::Streamer;
use crate::LiveMap;
use crate::planes::Contents;
use crate::state::archive::View;
use crate::state::{ChunkSource, StateError};
use std::collections::BTreeMap;
use tilewright_grid::{CellRect, ChunkPos};

/// In a larger rectangle, listing the stored chunks is quicker than asking for each. It is also
/// the most chunks that are remembered.
const MANY_CHUNKS: usize = 1024;

/// The chunks that were recalled lately, with the records that they were made from. A minimap asks
/// for the same ones again and again, and making one runs the source.
#[derive(Debug, Default)]
pub(super) struct Recalled(BTreeMap<ChunkPos, (Vec<u8>, Contents)>);

impl<S: ChunkSource> Streamer<S> {
    /// A copy of the map that also has the changed chunks of `rect` which are not loaded. That is
    /// every chunk with a revealed cell, so its [`LiveMap::compute_map`] shows all that was explored.
    pub fn recall(&mut self, map: &LiveMap, rect: CellRect) -> Result<LiveMap, StateError> {
        self.check(map)?;
        let mut copy = map.clone();
        copy.discard_pending();
        let rewound = copy
            .stream_state
            .take()
            .and_then(|stream_state| Some(stream_state.rewind?.past.records().clone()));
        let rewound = rewound.unwrap_or_default();
        let mut chunks = match rect.chunks().nth(MANY_CHUNKS) {
            Some(_) => [self.archive.chunks()?, rewound.keys().copied().collect()].concat(),
            None => rect.chunks().collect(),
        };
        let is_in_rect = |chunk| !rect.intersection(CellRect::of_chunk(chunk)).is_empty();
        chunks.retain(|&chunk| !map.is_loaded(chunk) && is_in_rect(chunk));
        if self.recalled.0.len() + chunks.len() > MANY_CHUNKS {
            self.recalled.0.retain(|&chunk, _| is_in_rect(chunk));
        }
        let recalled = chunks
            .into_iter()
            .try_for_each(|chunk| self.recall_chunk(&mut copy, View::Over(&rewound), chunk));
        self.supply.tidy(map);
        copy.commit();
        recalled.map(|()| copy)
    }

    fn recall_chunk(
        &mut self,
        copy: &mut LiveMap,
        view: View<'_>,
        chunk: ChunkPos,
    ) -> Result<(), StateError> {
        let Some(bytes) = self.archive.bytes(view, chunk)? else { return Ok(()) };
        let contents = match self.recalled.0.remove(&chunk) {
            Some((known, contents)) if known == bytes => contents,
            _ => self.assemble(copy, view, chunk)?.contents,
        };
        copy.put(chunk, &contents);
        if self.recalled.0.len() < MANY_CHUNKS {
            self.recalled.0.insert(chunk, (bytes, contents));
        }
        Ok(())
    }
}
