//! Prepares the new cells of every chunk that an edit changes, so that the edit can be refused
//! before any chunk has changed.

use super::Ground;
use super::chunk::Cells;
use super::grid::{BEYOND, Grid, offsets_around};
use crate::{Beyond, MAX_CHUNKS, NavError};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use tilewright_grid::{CellPos, ChunkPos};

#[derive(Clone, Debug, Default)]
pub(super) struct Drafts {
    pub(super) list: Vec<(ChunkPos, Cells)>,
    /// The index of each chunk in `list`.
    indices: FxHashMap<ChunkPos, usize>,
}

impl Drafts {
    /// Replaces the drafts with the grid's chunks as `cells` would leave them. It fails if the grid
    /// would get too many chunks.
    pub(super) fn write(
        &mut self,
        grid: &Grid,
        cells: impl Iterator<Item = (CellPos, Ground)>,
    ) -> Result<(), NavError> {
        self.list.clear();
        self.indices.clear();
        self.indices.shrink_to(16);
        let (mut index, mut room) = (usize::MAX, MAX_CHUNKS - grid.slots.len());
        for (cell, ground) in cells {
            if self.list.get(index).is_none_or(|(chunk, _)| *chunk != cell.chunk()) {
                index = *self.indices.entry(cell.chunk()).or_insert(self.list.len());
            }
            if index == self.list.len() {
                let slot = grid.slot_of(cell.chunk());
                room = room.checked_sub((slot == BEYOND).into()).ok_or(NavError::TooLarge)?;
                self.list.push((cell.chunk(), grid.chunk(slot).cells.clone()));
            }
            let is_blocked = ground == Ground::Absent && grid.beyond == Beyond::Open;
            self.list[index].1.set(cell.local(), if is_blocked { Ground::Blocked } else { ground });
        }
        self.list.iter_mut().for_each(|(_, cells)| cells.compact());
        self.list.retain(|(chunk, cells)| *cells != grid.chunk(grid.slot_of(*chunk)).cells);
        Ok(())
    }
}

impl Grid {
    /// On endless open ground, the chunks that need a slot before the `changed` ones may stop being
    /// plain. They are the changed chunks and their neighbours, and any chunks that those would cut
    /// off from the open ground.
    pub(super) fn missing_chunks(
        &self,
        changed: impl Iterator<Item = ChunkPos>,
    ) -> Result<BTreeSet<ChunkPos>, NavError> {
        let near =
            changed.flat_map(|chunk| offsets_around().map(move |[dx, dy]| chunk.offset(dx, dy)));
        let mut missing: BTreeSet<_> =
            near.filter(|&chunk| self.slot_of(chunk) == BEYOND).collect();
        if missing.is_empty() {
            return Ok(missing);
        }
        let holes = holes(self.slots.keys().chain(&missing).copied());
        let in_holes: usize = holes.iter().map(|gap| gap.columns.len()).sum();
        if self.slots.len() + missing.len() + in_holes > MAX_CHUNKS {
            return Err(NavError::TooLarge);
        }
        missing.extend(
            holes
                .into_iter()
                .flat_map(|Gap { columns, y, .. }| columns.map(move |x| ChunkPos::new(x, y))),
        );
        Ok(missing)
    }
}

/// A run of chunks in one row that are not in a set, and lie between two chunks that are.
struct Gap {
    columns: Range<i32>,
    y: i32,
    leads_out: bool,
}

/// The gaps that a set of chunks encloses: those from which no route through other gaps leads
/// outside.
fn holes(chunks: impl Iterator<Item = ChunkPos>) -> Vec<Gap> {
    let mut rows = BTreeMap::<i32, Vec<i32>>::new();
    chunks.for_each(|chunk| rows.entry(chunk.y).or_default().push(chunk.x));
    rows.values_mut().for_each(|row| row.sort_unstable());
    let mut gaps = Vec::new();
    for (&y, row) in &rows {
        for columns in row.windows(2).map(|pair| pair[0] + 1..pair[1]).filter(|gap| !gap.is_empty())
        {
            let spans =
                |row: &Vec<i32>| row[0] <= columns.start && columns.end - 1 <= row[row.len() - 1];
            let leads_out = ![y - 1, y + 1].iter().all(|y| rows.get(y).is_some_and(spans));
            gaps.push(Gap { columns, y, leads_out });
        }
    }
    let mut waiting: Vec<_> = (0..gaps.len()).filter(|&index| gaps[index].leads_out).collect();
    while let Some(index) = waiting.pop() {
        let Range { start, end } = gaps[index].columns;
        for y in [gaps[index].y - 1, gaps[index].y + 1] {
            let first = gaps.partition_point(|gap| (gap.y, gap.columns.end) <= (y, start));
            let touching =
                gaps[first..].iter_mut().take_while(|gap| gap.y == y && gap.columns.start < end);
            for (gap, index) in touching.zip(first..) {
                if !std::mem::replace(&mut gap.leads_out, true) {
                    waiting.push(index);
                }
            }
        }
    }
    gaps.retain(|gap| !gap.leads_out);
    gaps
}
