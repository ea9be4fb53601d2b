//! Finding the cells that a flood fill reaches.

use super::draft::pending_cells;
use super::region::check_counts;
use crate::{LiveMap, MapError, Region};
use std::collections::BTreeMap;
use tilewright_autotile::{CellState, TerrainId};
use tilewright_grid::{CHUNK_SIDE, CellPos, ChunkPos, Layout, Mask, Side};
use tilewright_store::{Extent, LayerId};

const LAST: usize = CHUNK_SIDE - 1;

/// What two cells must have in common for a flood to pass between them.
#[derive(Clone, Copy, PartialEq)]
enum FloodKey {
    Terrain(TerrainId),
    TileId(u32),
}

impl LiveMap {
    /// Finds the cells that are like `start` and connected to it by shared edges, as the queued
    /// edits will leave them. Two cells are alike if they have the same terrain, or have no terrain
    /// and the same tile id.
    ///
    /// It is an error if there are more than `limit` such cells. On a map without bounds you must
    /// give a limit.
    pub fn flood_region(
        &self,
        layer: LayerId,
        start: CellPos,
        limit: Option<u32>,
    ) -> Result<Region, MapError> {
        self.check_layer(layer)?;
        if limit.is_none() && !matches!(self.extent(), Extent::Bounded(_)) {
            return Err(MapError::NoLimit);
        }
        let limit = limit.map_or(Region::MAX_CELLS, u64::from).min(Region::MAX_CELLS);
        let key_of = |state: CellState| {
            let terrain = self.terrains.terrain_in(state);
            terrain.map_or(FloodKey::TileId(state.tile.id()), FloodKey::Terrain)
        };
        let wanted = key_of(pending_cells(self, layer, start.chunk()).get(start.local()));
        let like_start = |chunk| {
            let pending = pending_cells(self, layer, chunk);
            pending.known & Mask::from_fn(|cell| key_of(pending.get(cell)) == wanted)
        };

        let (mut flooded, mut count) = (Region::new(), 0);
        let mut unvisited = BTreeMap::new();
        let mut front = Region::from_iter([start]);
        while !front.is_empty() {
            for (chunk, seeds) in std::mem::take(&mut front).masks() {
                let open: &mut Mask = unvisited.entry(chunk).or_insert_with(|| like_start(chunk));
                let reached = match self.layout().orientation().stagger() {
                    None => spread_by_rows(chunk, seeds, open, &mut front),
                    Some(_) => spread_by_cells(self.layout(), chunk, seeds, open, &mut front),
                };
                *open = *open & !reached;
                flooded.insert_mask(chunk, &reached);
                count += u64::from(reached.count());
                if count > limit {
                    return Err(MapError::OverLimit(limit));
                }
                check_counts(count, flooded.masks().len())?;
            }
        }
        Ok(flooded)
    }
}

/// Returns the `open` cells of a chunk that `seeds` reach. The cells that those touch in other
/// chunks are added to `front`.
fn spread_by_rows(chunk: ChunkPos, seeds: &Mask, open: &Mask, front: &mut Region) -> Mask {
    let mut reached = *seeds & *open;
    loop {
        let before = reached;
        for y in (0..CHUNK_SIDE).chain((0..LAST).rev()) {
            let near =
                reached.rows[y.saturating_sub(1)] | reached.rows[y] | reached.rows[LAST.min(y + 1)];
            reached.rows[y] = whole_runs(open.rows[y], near & open.rows[y]);
        }
        if reached == before {
            break;
        }
    }
    for side in Side::ALL {
        let across = Mask::from_rows(|y| match side {
            Side::Up if y == LAST => reached.rows[0],
            Side::Down if y == 0 => reached.rows[LAST],
            Side::Up | Side::Down => 0,
            Side::Left => reached.rows[y] << LAST,
            Side::Right => reached.rows[y] >> LAST,
        });
        front.insert_mask(chunk.neighbor(side), &across);
    }
    reached
}

/// The runs of set bits in `open` that hold one of `seeds`.
fn whole_runs(open: u32, seeds: u32) -> u32 {
    // Adding a seed carries through its run, and so flips every bit from there on.
    let upward = |open: u32, seeds: u32| (open.wrapping_add(seeds) ^ open) & open | seeds;
    upward(open, seeds) | upward(open.reverse_bits(), seeds.reverse_bits()).reverse_bits()
}

/// Does what [`spread_by_rows`] does one cell at a time, which works on any grid.
fn spread_by_cells(
    layout: Layout,
    chunk: ChunkPos,
    seeds: &Mask,
    open: &Mask,
    front: &mut Region,
) -> Mask {
    let mut reached = *seeds & *open;
    let mut waiting: Vec<_> = reached.cells().collect();
    while let Some(cell) = waiting.pop() {
        for next in layout.neighbors(chunk.cell(cell)) {
            if next.chunk() != chunk {
                front.insert(next);
            } else if open.get(next.local()) && !reached.get(next.local()) {
                reached.set(next.local(), true);
                waiting.push(next.local());
            }
        }
    }
    reached
}
