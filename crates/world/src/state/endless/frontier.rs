//! Terrain that is painted at the edge of what is loaded.
//!
//! Painting there cannot see or rewrite the cells across the edge. So the chunks across it are
//! loaded in the same commit and the seam is framed again, as if they had been there.

use super::Streamer;
use crate::state::{ChunkSource, StateError};
use crate::{LiveMap, Region};
use std::collections::BTreeSet;
use tilewright_grid::{CellPos, CellRect, ChunkPos, Mask};
use tilewright_store::{LayerId, Map};

/// The cells of one layer to frame again.
struct Seam {
    layer: LayerId,
    cells: Region,
}

/// The cells of the world that are at most `reach` from a rectangle.
fn widened(rect: CellRect, reach: i32) -> CellRect {
    let end = CellPos::new(rect.columns().end + reach, rect.rows().end + reach);
    CellRect::between(rect.origin().offset(-reach, -reach), end).intersection(CellRect::WORLD)
}

fn near(cell: CellPos, reach: i32) -> CellRect {
    widened(CellRect::between(cell, cell.offset(1, 1)), reach)
}

/// The cells that have changed since `joined` within `reach` of a chunk that is not loaded.
fn frontier_edits(map: &Map, joined: &Map, layer: LayerId, reach: i32) -> Vec<CellPos> {
    let mut chunks = BTreeSet::from_iter(map.layer(layer).differences(joined.layer(layer)));
    chunks.extend(map.pending_chunks(layer));
    let mut cells = Vec::new();
    for chunk in chunks {
        let absent =
            widened(CellRect::of_chunk(chunk), 1).chunks().filter(|&next| !map.is_loaded(next));
        let edge = absent.fold(Mask::EMPTY, |all, next| {
            all | widened(CellRect::of_chunk(next), reach).mask_in(chunk)
        });
        cells.extend(edge.cells().map(|local| chunk.cell(local)).filter(|&cell| {
            map.get_pending(layer, cell) != joined.get(layer, cell)
                || map.value_pending(layer, cell) != joined.layer(layer).values().get(cell)
        }));
    }
    cells
}

fn find_seam(map: &LiveMap, joined: &Map, layer: LayerId, reach: i32) -> Option<Seam> {
    let edits =
        Some(frontier_edits(map, joined, layer, reach)).filter(|edits| !edits.is_empty())?;
    let surroundings = |cells: &mut dyn Iterator<Item = &CellPos>| {
        cells.flat_map(|&cell| near(cell, reach).cells()).collect::<Region>()
    };
    // A tile that does not fit even what is loaded was placed by hand, and stays.
    let by_hand = map.clone().reframe_region(layer, &surroundings(&mut edits.iter())).ok()?;
    let painted = surroundings(&mut edits.iter().filter(|&&cell| !by_hand.contains(cell)));
    Some(Seam { layer, cells: painted.cells().filter(|&cell| !by_hand.contains(cell)).collect() })
}

impl<S: ChunkSource> Streamer<S> {
    /// Commits now if terrain was painted at the frontier, so that the state has no open seam.
    pub(super) fn close_seams(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        self.check(map)?;
        let (token, mended) = (self.token, self.mend(map));
        // Each chunk that comes renews the token.
        if self.token != token {
            self.finish(map);
        }
        mended
    }

    /// Queues all that joins the terrain which was painted at the frontier since the last commit.
    pub(super) fn mend(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        let joined = map.ledger().joined.clone();
        let Some(joined) =
            joined.filter(|joined| joined.stamp() != map.stamp() || map.has_pending())
        else {
            return Ok(());
        };
        // The corner of a staggered cell touches the next line but one.
        let reach = if map.layout().orientation().stagger().is_some() { 2 } else { 1 };
        let seams: Vec<_> =
            map.layers().filter_map(|(layer, _)| find_seam(map, &joined, layer, reach)).collect();
        let seen = seams
            .iter()
            .flat_map(|seam| seam.cells.cells())
            .flat_map(|cell| near(cell, reach).chunks());
        let arrivals: BTreeSet<ChunkPos> = seen.filter(|&chunk| !map.is_loaded(chunk)).collect();
        if arrivals.is_empty() {
            return Ok(());
        }
        arrivals.iter().try_for_each(|&chunk| self.bring(map, chunk))?;

        // On a copy, so that the map itself still changes in a single commit.
        let mut mended = map.clone();
        mended.commit();
        for Seam { layer, cells } in seams {
            let changed =
                mended.reframe_region(layer, &cells).expect("the same cells were just framed");
            for cell in changed.cells() {
                if let Some(tile) = mended.get_pending(layer, cell).tile() {
                    map.set(layer, cell, tile).expect("the tile is in a clone of the map");
                    map.set_value(layer, cell, mended.value_pending(layer, cell));
                }
            }
        }
        mended.commit();
        arrivals.into_iter().for_each(|chunk| map.put(chunk, mended.contents(chunk)));
        Ok(())
    }
}
