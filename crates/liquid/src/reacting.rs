//! The last phase of a step, which runs the reactions wherever their two sides touch.

use crate::cell_editor::CellEditor;
use crate::cell_set::CellSet;
use crate::{Liquid, LiquidGrid, LiquidKind, Reacted, Reaction, Substance, simd};
use std::{iter, mem};
use tilewright_grid::{CellPos, ChunkPos, Halo, Mask, Side};

impl LiquidGrid {
    /// Adds the active chunks that may hold a reacting liquid to those that the reactions search.
    pub(crate) fn collect_reacting_chunks(&mut self) {
        let mut reacting =
            self.liquids.reactions().iter().filter_map(|reaction| reaction.liquid_side());
        let does_water_react = reacting.any(|(_, kind)| kind == LiquidKind::Water);
        let active =
            iter::once(&self.schedule.woken).chain(&self.schedule.queues).flat_map(CellSet::chunks);
        let chunks = active.map(|(chunk, _)| chunk);
        self.buffers.reacting_chunks.extend(
            chunks.filter(|&chunk| does_water_react || self.copies.may_hold_non_water(chunk)),
        );
    }
}

impl CellEditor<'_> {
    /// Runs every reaction, in order. Whatever brought two sides together has also woken the
    /// liquid, so only the chunks that were active in this step need searching.
    pub(crate) fn run_reactions(&mut self) {
        let (liquids, mut spent, mut collected_after) =
            (self.grid.liquids.clone(), CellSet::default(), None);
        for &reaction in liquids.reactions() {
            if !reaction.liquid_side().is_some_and(|(_, kind)| self.grid.kinds_held.contains(kind))
            {
                continue;
            } else if collected_after.replace(self.report.reactions.len())
                != Some(self.report.reactions.len())
            {
                self.grid.collect_reacting_chunks();
                self.grid.buffers.reacting_chunks.sort_unstable();
                self.grid.buffers.reacting_chunks.dedup();
            }
            let reacting_chunks = mem::take(&mut self.grid.buffers.reacting_chunks);
            self.react(reaction, &reacting_chunks, &mut spent);
            self.grid.buffers.reacting_chunks = reacting_chunks;
        }
        self.grid.buffers.reacting_chunks.clear();
        self.report.hardened.sort_unstable_by_key(|cell| (cell.x, cell.y));
    }

    /// Runs one reaction in `chunks`. Each cell of its liquid reacts with one neighbour, and cells
    /// go in order of x and then y. `spent` collects the cells whose solid this step has removed.
    fn react(&mut self, reaction: Reaction, chunks: &[ChunkPos], spent: &mut CellSet) {
        let Some((side, kind)) = reaction.liquid_side() else { return };
        let partner = [reaction.b, reaction.a][side];
        let mut touching = Vec::new();
        for &chunk in chunks {
            let own = self.cells_of(kind.into(), chunk);
            if own.is_empty() {
                continue;
            }
            let is_near = |next| {
                next == chunk
                    || Side::ALL
                        .iter()
                        .any(|&side| chunk.neighbor(side) == next && own.touches(side))
            };
            let others = Halo::gather(chunk, |next| {
                if is_near(next) { self.cells_of(partner, next) } else { Mask::EMPTY }
            });
            for cell in (own
                & Side::ALL.iter().fold(others.center(), |all, &side| all | others.beside(side)))
            .cells()
            {
                let has_partner =
                    |[dx, dy]: [i32; 2]| others.get(cell.x() as i32 + dx, cell.y() as i32 + dy);
                touching.push((chunk.cell(cell), PARTNER_OFFSETS.map(has_partner)));
            }
        }
        touching.sort_unstable_by_key(|(cell, _)| (cell.x, cell.y));
        for (cell, partners) in touching {
            let is_still_there = |other: &CellPos| match partner {
                Substance::Liquid(kind) => self.get(*other).kind() == Some(kind),
                Substance::Solid(_) => !spent.cells_in(other.chunk()).get(other.local()),
            };
            let near = PARTNER_OFFSETS.into_iter().zip(partners).filter(|&(_, is_there)| is_there);
            if let Some(other) = near.map(|([dx, dy], _)| cell.offset(dx, dy)).find(is_still_there)
            {
                self.react_between(
                    reaction,
                    if side == 0 { [cell, other] } else { [other, cell] },
                    spent,
                );
            }
        }
    }

    fn cells_of(&mut self, substance: Substance, chunk: ChunkPos) -> Mask {
        match substance {
            Substance::Liquid(kind) => simd::cells_of(self.grid.cells.plane(chunk), kind),
            Substance::Solid(number) => self.surroundings.solid_cells(number, chunk),
        }
    }

    fn react_between(&mut self, reaction: Reaction, cells: [CellPos; 2], spent: &mut CellSet) {
        let (mut lost, mut emptied) = ([0; 2], None);
        for (side, (substance, loses)) in
            [(reaction.a, reaction.a_loses), (reaction.b, reaction.b_loses)].into_iter().enumerate()
        {
            let (cell, held) = (cells[side], self.get(cells[side]).amount());
            let is_used_up = match substance {
                _ if loses == 0 => false,
                Substance::Liquid(kind) => {
                    lost[side] = loses.min(held);
                    self.set(cell, Liquid::new(kind, held - lost[side]));
                    self.report.balance_of(kind).used += u64::from(lost[side]);
                    lost[side] == held
                }
                Substance::Solid(_) => {
                    lost[side] = u8::MAX;
                    spent.add_row(cell.chunk(), cell.local().y(), 1 << cell.local().x());
                    true
                }
            };
            emptied = emptied.or(is_used_up.then_some(side));
        }
        // A solid that blocks nothing may have had liquid in its cell, which stays.
        let made = emptied
            .filter(|&side| reaction.makes.is_some() && self.get(cells[side]) == Liquid::NONE);
        if let (Some(side), Some(Substance::Liquid(kind))) = (made, reaction.makes) {
            let amount = reaction.amount.unwrap_or(lost[side]);
            self.set(cells[side], Liquid::new(kind, amount));
            self.report.balance_of(kind).made += u64::from(amount);
        }
        if reaction.is_between(LiquidKind::Lava.into(), LiquidKind::Water.into()) {
            self.report.hardened.extend(emptied.map(|side| cells[side]));
        }
        self.report.reactions.push(Reacted {
            reaction,
            cells,
            lost,
            made_in: made.map(|side| cells[side]),
        });
    }
}

/// The offsets at which a cell looks for the reaction's other side, in order. The first is the cell
/// itself, which may also hold a solid that blocks nothing.
const PARTNER_OFFSETS: [[i32; 2]; 5] = [[0, 0], [0, 1], [-1, 0], [1, 0], [0, -1]];
