//! Finding the cells that a flood fill reaches.

use super::draft::pending_sheet;
use super::region::check_counts;
use crate::{LiveMap, MapError, Region};
use std::collections::BTreeMap;
use tilewright_autotile::{CellState, TerrainId};
use tilewright_grid::{CHUNK_SIDE, CellPos, ChunkPos, Layout, Mask, Side};
use tilewright_store::{Extent, LayerId};

const LAST: usize = CHUNK_SIDE - 1;

/// What two cells must have in common for a flood to pass between them.
#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    Terrain(TerrainId),
    TileId(u32),
}

impl LiveMap {
    /// The cells that are like `start` in the pending view, and joined to it by shared edges. Cells
    /// are alike if they have one terrain, or no terrain and one tile id.
    ///
    /// It is an error if there are more than `limit`, which a map without bounds must give.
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
        let likeness = |state: CellState| {
            let terrain = self.terrains.terrain_in(state);
            terrain.map_or(Likeness::TileId(state.tile.id()), Likeness::Terrain)
        };
        let wanted = likeness(pending_sheet(self, layer, start.chunk()).get(start.local()));
        let like_start = |chunk| {
            let sheet = pending_sheet(self, layer, chunk);
            sheet.known & Mask::from_fn(|cell| likeness(sheet.get(cell)) == wanted)
        };

        let (mut flooded, mut count) = (Region::new(), 0);
        let mut dry = BTreeMap::new();
        let mut front = Region::from_iter([start]);
        while !front.is_empty() {
            for (chunk, seeds) in std::mem::take(&mut front).masks() {
                let open: &mut Mask = dry.entry(chunk).or_insert_with(|| like_start(chunk));
                let wet = match self.layout().orientation().stagger() {
                    None => spread_by_rows(chunk, seeds, open, &mut front),
                    Some(_) => spread_by_cells(self.layout(), chunk, seeds, open, &mut front),
                };
                *open = *open & !wet;
                flooded.insert_mask(chunk, &wet);
                count += u64::from(wet.count());
                if count > limit {
                    return Err(MapError::OverLimit(limit));
                }
                check_counts(count, flooded.masks().len())?;
            }
        }
        Ok(flooded)
    }
}

/// The `open` cells of a chunk that `seeds` reach. What they touch in other chunks joins `front`.
fn spread_by_rows(chunk: ChunkPos, seeds: &Mask, open: &Mask, front: &mut Region) -> Mask {
    let mut wet = *seeds & *open;
    loop {
        let before = wet;
        for y in (0..CHUNK_SIDE).chain((0..LAST).rev()) {
            let near = wet.rows[y.saturating_sub(1)] | wet.rows[y] | wet.rows[LAST.min(y + 1)];
            wet.rows[y] = whole_runs(open.rows[y], near & open.rows[y]);
        }
        if wet == before {
            break;
        }
    }
    for side in Side::ALL {
        let across = Mask::from_rows(|y| match side {
            Side::Up if y == LAST => wet.rows[0],
            Side::Down if y == 0 => wet.rows[LAST],
            Side::Up | Side::Down => 0,
            Side::Left => wet.rows[y] << LAST,
            Side::Right => wet.rows[y] >> LAST,
        });
        front.insert_mask(chunk.neighbor(side), &across);
    }
    wet
}

/// The runs of set bits in `open` that hold one of `seeds`.
fn whole_runs(open: u32, seeds: u32) -> u32 {
    // Adding a seed carries through its run, and so flips every bit from there on.
    let upward = |open: u32, seeds: u32| (open.wrapping_add(seeds) ^ open) & open | seeds;
    upward(open, seeds) | upward(open.reverse_bits(), seeds.reverse_bits()).reverse_bits()
}

/// [`spread_by_rows`] for any grid.
fn spread_by_cells(
    layout: Layout,
    chunk: ChunkPos,
    seeds: &Mask,
    open: &Mask,
    front: &mut Region,
) -> Mask {
    let mut wet = *seeds & *open;
    let mut waiting: Vec<_> = wet.cells().collect();
    while let Some(cell) = waiting.pop() {
        for next in layout.neighbors(chunk.cell(cell)) {
            if next.chunk() != chunk {
                front.insert(next);
            } else if open.get(next.local()) && !wet.get(next.local()) {
                wet.set(next.local(), true);
                waiting.push(next.local());
            }
        }
    }
    wet
}
