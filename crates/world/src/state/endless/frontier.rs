//! Terrain that is painted at the edge of what is loaded.
//!
//! Painting there cannot see or rewrite the cells across the edge. So the chunks across it are
//! loaded in the same commit and the seam is framed again, as if they had been there.

use super::supply::around;
use super::{StreamState, Streamer};
use crate::LiveMap;
use crate::paint::neighbor_reach;
use crate::state::{ChunkSource, StateError};
use std::collections::BTreeSet;
use tilewright_autotile::Reach;
use tilewright_grid::{CellRect, ChunkPos, Mask};
use tilewright_store::{LayerId, Map};

/// How far from a painted cell the choice of tiles looks: at its neighbours, and at theirs.
fn sight(map: &Map) -> u32 {
    2 * neighbor_reach(map.layout())
}

impl StreamState {
    /// Notes those of some painted cells that have a chunk in sight which is not loaded.
    pub(crate) fn note_paint(&mut self, map: &Map, layer: LayerId, chunk: ChunkPos, cells: &Mask) {
        for absent in around(chunk, 1).filter(|&near| !map.is_loaded(near)) {
            let edge = CellRect::of_chunk(absent).grown(sight(map)).mask_in(chunk);
            self.open_seams.insert(layer, chunk, &(*cells & edge));
        }
    }

    /// Takes every queued tile for painted, when the change feed can no longer say which were.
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
        self.claim(map)?;
        if map.stream_state().open_seams.is_empty() {
            return Ok(());
        }
        let mended = self.mend(map);
        self.finish(map);
        mended
    }

    /// Queues all that joins the terrain which was painted at the frontier.
    pub(super) fn mend(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        let painted = std::mem::take(&mut map.stream_state().open_seams);
        if painted.is_empty() {
            return Ok(());
        }
        let seen = painted.grown(sight(map));
        let arrivals: BTreeSet<_> =
            seen.masks().map(|(_, chunk, _)| chunk).filter(|&at| !map.is_loaded(at)).collect();
        arrivals.iter().try_for_each(|&chunk| self.bring(map, chunk))?;

        // On a copy, so that the map itself still changes in a single commit.
        let mut mended = map.clone();
        mended.commit();
        mended.refit(&painted, Reach::Neighbors);
        for change in mended.commit().chunks().to_vec() {
            let layer = mended.layer(change.layer);
            for cell in change.cells.cells().map(|cell| change.chunk.cell(cell)) {
                map.map
                    .set(change.layer, cell, layer.tiles().get(cell))
                    .expect("it is in a clone of the map");
                map.map.set_paint(change.layer, cell, layer.paint().get(cell));
            }
        }
        arrivals.into_iter().for_each(|chunk| map.put(chunk, &mended.contents(chunk)));
        Ok(())
    }
}
