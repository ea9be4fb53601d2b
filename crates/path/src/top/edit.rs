//! Changes the cells and the links of a grid, and updates everything that depends on them.

use super::Ground;
use super::chunk::Cells;
use super::grid::{BEYOND, Grid, offsets_around};
use crate::moves::{DIRECTIONS, directions_in};
use crate::{Beyond, Cost, NavError};
use std::mem;
use tilewright_grid::{CellPos, ChunkPos, Mask};

impl Grid {
    pub(super) fn set_cells(
        &mut self,
        cells: impl Iterator<Item = (CellPos, Ground)>,
    ) -> Result<(), NavError> {
        let mut drafts = mem::take(&mut self.drafts);
        drafts.write(self, cells)?;
        self.surround(drafts.list.iter().map(|(chunk, _)| *chunk))?;
        self.revision += u64::from(!drafts.list.is_empty());
        drafts.list.drain(..).for_each(|(chunk, cells)| self.replace_cells(chunk, cells));
        drafts.list.shrink_to(16);
        self.drafts = drafts;
        Ok(())
    }

    /// On endless open ground, adds plain chunks round those that are about to change. This keeps
    /// the invariant of [`BEYOND`].
    fn surround(&mut self, changed: impl Iterator<Item = ChunkPos>) -> Result<(), NavError> {
        if self.beyond == Beyond::Open {
            self.missing_chunks(changed)?
                .into_iter()
                .for_each(|chunk| self.replace_cells(chunk, Cells::PLAIN));
        }
        Ok(())
    }

    fn replace_cells(&mut self, position: ChunkPos, cells: Cells) {
        let slot = self.slots.get(&position).copied().unwrap_or_else(|| self.add_chunk(position));
        let old = &self.chunk(slot).cells;
        let (was_open, was_known, ranges) =
            (old.open, old.known, [old.cost_range(), cells.cost_range()]);
        if ranges[0] != ranges[1] {
            self.recount_costs(ranges[0], ranges[1]);
        }
        let own = &mut self.chunk_mut(slot).cells;
        (own.known, own.costs) = (cells.known, cells.costs);
        if was_known != cells.known {
            self.touched_by(slot, &Mask::FULL).for_each(|slot| self.refresh_rim(slot));
        }
        if was_known != cells.known || !self.try_toggle(slot, &(was_open ^ cells.open)) {
            self.change_open_cells(slot, &(was_open & !cells.open), &(cells.open & !was_open));
        }
        if cells.known.is_empty() {
            self.remove_chunk(slot);
        }
    }

    fn change_open_cells(&mut self, slot: u32, closed: &Mask, opened: &Mask) {
        if !closed.is_empty() {
            self.close_cells(slot, closed);
        }
        if !opened.is_empty() {
            self.open_cells(slot, opened);
        }
        self.touched_by(slot, &(*closed | *opened))
            .for_each(|slot| self.refresh_surroundings(slot));
    }

    /// The slot of a chunk, and the slots of the neighbouring chunks that any of `cells` lies next
    /// to.
    fn touched_by(&self, slot: u32, cells: &Mask) -> impl Iterator<Item = u32> + use<> {
        let (top, bottom, all) =
            (cells.rows[0], cells.rows[31], cells.rows.iter().fold(0, |all, row| all | row));
        let is_touched = move |[dx, dy]: [i32; 2]| {
            [top, all, bottom][(dy + 1) as usize] & [1, u32::MAX, 1 << 31][(dx + 1) as usize] != 0
        };
        let around = self.chunk(slot).around.into_iter().zip(offsets_around());
        around
            .filter(move |&(near, offset)| {
                near != BEYOND && (offset == [0, 0] || is_touched(offset))
            })
            .map(|(near, _)| near)
    }

    fn refresh_rim(&mut self, slot: u32) {
        let known = self.halo(
            slot,
            |near, chunk| if near == BEYOND { &Mask::EMPTY } else { &chunk.cells.known },
        );
        let rim = directions_in(self.moves.edges()).map(|direction| DIRECTIONS[direction]).fold(
            Mask::EMPTY,
            |rim, [dx, dy]| {
                rim | Mask::from_rows(|y| !(known.row(y as i32 + dy) >> (dx + 1)) as u32)
            },
        );
        self.set_rim(slot, rim);
    }

    pub(super) fn add_link(&mut self, ends: [CellPos; 2], cost: Cost) -> Result<(), NavError> {
        self.surround(ends.into_iter().map(CellPos::chunk))?;
        self.set_link(ends, Some(cost));
        self.join_regions(ends);
        Ok(())
    }

    pub(super) fn remove_link(&mut self, ends: [CellPos; 2]) -> bool {
        let was_there = self.links.cost(ends[0], ends[1]).is_some();
        if was_there {
            self.set_link(ends, None);
            self.split_between(ends);
        }
        was_there
    }

    fn set_link(&mut self, ends: [CellPos; 2], cost: Option<Cost>) {
        self.links.set(ends, cost);
        self.revision += 1;
        for position in ends.map(CellPos::chunk) {
            if let Some(&slot) = self.slots.get(&position) {
                self.chunk_mut(slot).link_ends = self.links.ends_in(position);
                self.refresh_surroundings(slot);
            }
        }
    }
}
