//! The chunks of a navigator. Each has a *slot*, which is its index, and knows the slots of its
//! neighbours.

use super::chunk::{Cells, Chunk, CostRange};
use super::drafts::Drafts;
use super::regions::Regions;
use super::split::Splitter;
use crate::links::Links;
use crate::moves::{Moves, index_around};
use crate::{Beyond, CellCost};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use tilewright_grid::{CellPos, ChunkPos, Halo, Layout, LocalPos, Mask};

/// The slot that stands for every chunk that has none of its own.
///
/// On endless open ground, every chunk without a slot has only plain chunks round it, and all such
/// chunks are connected to each other. So this one slot describes them all.
pub(super) const BEYOND: u32 = 0;

#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub(super) layout: Layout,
    pub(super) moves: Moves,
    pub(super) beyond: Beyond,
    pub(super) chunks: Vec<Chunk>,
    pub(super) slots: FxHashMap<ChunkPos, u32>,
    free_slots: Vec<u32>,
    /// How many chunks have each range of costs.
    cost_ranges: BTreeMap<CostRange, u32>,
    /// Whether jump point search can be used. It can if all open cells cost the same, and the moves
    /// are [`Moves::Eight`].
    pub(super) can_jump: bool,
    pub(super) links: Links,
    pub(super) regions: Regions,
    pub(super) revision: u64,
    /// Working memory for edits.
    pub(super) drafts: Drafts,
    pub(super) splitter: Splitter,
}

/// The offset of each chunk of a square of 3x3.
pub(super) fn offsets_around() -> impl Iterator<Item = [i32; 2]> {
    (0..9).map(|index| [index % 3 - 1, index / 3 - 1])
}

impl Grid {
    pub(super) fn new(layout: Layout, moves: Moves, beyond: Beyond) -> Grid {
        let (slots, free_slots, cost_ranges, links, regions, revision, drafts, splitter) =
            Default::default();
        let chunks = vec![Chunk::absent(ChunkPos::default(), [BEYOND; 9])];
        let mut grid = Grid {
            layout,
            moves,
            beyond,
            chunks,
            slots,
            free_slots,
            cost_ranges,
            can_jump: false,
            links,
            regions,
            revision,
            drafts,
            splitter,
        };
        if beyond == Beyond::Open {
            (grid.chunks[0].cells, grid.chunks[0].open_columns) = (Cells::PLAIN, Mask::FULL);
            grid.refresh_surroundings(BEYOND);
            grid.recount_costs(None, Cells::PLAIN.cost_range());
        }
        grid
    }

    #[inline(always)]
    pub(super) fn chunk(&self, slot: u32) -> &Chunk {
        &self.chunks[slot as usize]
    }

    #[inline]
    pub(super) fn chunk_mut(&mut self, slot: u32) -> &mut Chunk {
        &mut self.chunks[slot as usize]
    }

    #[inline]
    pub(super) fn slot_of(&self, chunk: ChunkPos) -> u32 {
        self.slots.get(&chunk).copied().unwrap_or(BEYOND)
    }

    /// The cost of a cell, if it is open.
    #[inline]
    pub(super) fn cost_at(&self, cell: CellPos) -> Option<CellCost> {
        let cells = &self.chunk(self.slot_of(cell.chunk())).cells;
        cells.open.get(cell.local()).then(|| cells.cost(cell.local()))
    }

    /// The slot of the chunk that holds a neighbour of a cell, and the neighbour's position in that
    /// chunk.
    #[inline(always)]
    pub(super) fn beside(&self, slot: u32, cell: LocalPos, [dx, dy]: [i32; 2]) -> (u32, LocalPos) {
        let near = CellPos::new(cell.x() as i32 + dx, cell.y() as i32 + dy);
        (self.chunk(slot).around[index_around(near.chunk().x, near.chunk().y)], near.local())
    }

    pub(super) fn lowest_cost(&self) -> CellCost {
        self.cost_ranges.keys().next().map_or(CellCost::ONE, |range| range[0])
    }

    pub(super) fn recount_costs(&mut self, old: Option<CostRange>, new: Option<CostRange>) {
        if let Some(range) = new {
            *self.cost_ranges.entry(range).or_default() += 1;
        }
        if let Some(range) = old {
            let count = self.cost_ranges.entry(range).or_default();
            *count -= 1;
            if *count == 0 {
                self.cost_ranges.remove(&range);
            }
        }
        let has_one_cost = self.cost_ranges.keys().all(|&range| range == [self.lowest_cost(); 2]);
        self.can_jump = self.moves == Moves::Eight && has_one_cost;
    }

    /// Gives a chunk a slot, in which all its cells are absent.
    pub(super) fn add_chunk(&mut self, position: ChunkPos) -> u32 {
        let mut chunk = Chunk::absent(position, [BEYOND; 9]);
        chunk.link_ends = self.links.ends_in(position);
        let slot = self.free_slots.pop().unwrap_or(self.chunks.len() as u32);
        match self.chunks.get_mut(slot as usize) {
            Some(free) => *free = chunk,
            None => self.chunks.push(chunk),
        }
        self.slots.insert(position, slot);
        for (index, [dx, dy]) in offsets_around().enumerate() {
            self.chunk_mut(slot).around[index] = self.slot_of(position.offset(dx, dy));
        }
        self.tell_neighbors(slot, slot);
        slot
    }

    /// Frees the slot of a chunk whose cells are all absent.
    pub(super) fn remove_chunk(&mut self, slot: u32) {
        self.tell_neighbors(slot, BEYOND);
        self.slots.remove(&self.chunks[slot as usize].position);
        self.free_slots.push(slot);
    }

    fn tell_neighbors(&mut self, slot: u32, new_slot: u32) {
        for (index, near) in self.chunk(slot).around.into_iter().enumerate() {
            if near != BEYOND {
                self.chunk_mut(near).around[8 - index] = new_slot;
            }
        }
    }

    /// One mask of a chunk, with the cells round it. `mask_of` also gets each chunk's slot.
    #[inline(always)]
    pub(super) fn halo<'a>(
        &'a self,
        slot: u32,
        mask_of: impl Fn(u32, &'a Chunk) -> &'a Mask,
    ) -> Halo {
        let around = &self.chunk(slot).around;
        Halo::gather(ChunkPos::default(), |at| {
            let near = around[index_around(at.x, at.y)];
            *mask_of(near, self.chunk(near))
        })
    }

    pub(super) fn refresh_surroundings(&mut self, slot: u32) {
        let (by_rows, around) =
            (self.halo(slot, |_, chunk| &chunk.cells.open), self.chunk(slot).around);
        let by_columns = Halo::gather(ChunkPos::default(), |at| {
            self.chunk(around[index_around(at.y, at.x)]).open_columns
        });
        self.chunk_mut(slot).set_surroundings(by_rows, by_columns);
    }
}
