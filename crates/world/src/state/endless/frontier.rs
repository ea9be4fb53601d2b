//! Terrain that is painted at the *frontier*, which is the edge of the loaded chunks.
//!
//! Painting there cannot see or rewrite the cells across the edge. So the chunks across it are
//! loaded in the same commit and the seam is framed again, as if they had been there.

use super::base_chunks::around;
use super::{StreamState, Streamer};
use crate::LiveMap;
use crate::paint::neighbor_reach;
use crate::state::{ChunkSource, StateError};
use std::collections::BTreeSet;
use tilewright_autotile::Reach;
use tilewright_grid::{CellRect, ChunkPos, Mask};
use tilewright_store::{LayerId, Map};

/// How far from a painted cell framing reads: to its neighbours, and to their neighbours.
fn framing_reach(map: &Map) -> u32 {
    2 * neighbor_reach(map.layout())
}

impl StreamState {
    /// Records as open seams those of the painted `cells` whose framing would read a chunk that is
    /// not loaded.
    pub(crate) fn note_paint(&mut self, map: &Map, layer: LayerId, chunk: ChunkPos, cells: &Mask) {
        for absent in around(chunk, 1).filter(|&near| !map.is_loaded(near)) {
            let edge = CellRect::of_chunk(absent).grown(framing_reach(map)).mask_in(chunk);
            self.open_seams.insert(layer, chunk, &(*cells & edge));
        }
    }

    /// Treats every queued tile as painted. This is for when the change feed can no longer say
    /// which ones were.
    pub(crate) fn note_all_edits(&mut self, map: &Map) {
        for (id, layer) in map.layers() {
            for chunk in map.pending_chunks(id) {
                let cells = map
                    .tiles_pending(id, chunk)
                    .differing_cells(&layer.tiles().plane_or_empty(chunk));
                self.note_paint(map, id, chunk, &cells);
            }
        }
    }
}

impl<S: ChunkSource> Streamer<S> {
    /// Commits now if terrain was painted at the frontier, so that the state has no open seam.
    pub(super) fn close_seams(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        self.sync_with(map)?;
        if map.stream_state().open_seams.is_empty() {
            return Ok(());
        }
        let framed = self.frame_frontier(map);
        self.commit_map(map);
        framed
    }

    /// Loads the chunks across the open seams, frames the terrain there again, and queues the
    /// result.
    pub(super) fn frame_frontier(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        let painted = std::mem::take(&mut map.stream_state().open_seams);
        if painted.is_empty() {
            return Ok(());
        }
        let in_reach = painted.grown(framing_reach(map));
        let missing: BTreeSet<_> =
            in_reach.masks().map(|(_, chunk, _)| chunk).filter(|&at| !map.is_loaded(at)).collect();
        missing.iter().try_for_each(|&chunk| self.load_chunk(map, chunk))?;

        // Framing needs the new chunks committed. That is done on a copy, so that the map itself
        // still changes in a single commit.
        let mut framed = map.clone();
        framed.commit();
        framed.frame_seams(&painted, Reach::Neighbors);
        for change in framed.commit().chunks().to_vec() {
            let layer = framed.layer(change.layer);
            for cell in change.cells.cells().map(|cell| change.chunk.cell(cell)) {
                map.map
                    .set(change.layer, cell, layer.tiles().get(cell))
                    .expect("it is in a clone of the map");
                map.map.set_paint(change.layer, cell, layer.paint().get(cell));
            }
        }
        missing.into_iter().for_each(|chunk| map.put_chunk(chunk, &framed.contents(chunk)));
        Ok(())
    }
}
