//! The last phase of a step, which runs the reactions wherever their two sides touch.

use crate::cell_set::CellSet;
use crate::editing::Editing;
use crate::{Liquid, LiquidGrid, LiquidKind, Reacted, Reaction, Substance, vector};
use std::{iter, mem};
use tilewright_grid::{CellPos, ChunkPos, Halo, Mask, Side};

impl LiquidGrid {
    pub(crate) fn note_stirred(&mut self) {
        let mut reacting =
            self.liquids.reactions().iter().filter_map(|reaction| reaction.liquid_side());
        let does_water_react = reacting.any(|(_, kind)| kind == LiquidKind::Water);
        let active =
            iter::once(&self.schedule.woken).chain(&self.schedule.queues).flat_map(CellSet::chunks);
        let chunks = active.map(|(chunk, _)| chunk);
        self.buffers
            .stirred
            .extend(chunks.filter(|&chunk| does_water_react || self.copies.may_hold_others(chunk)));
    }
}

impl Editing<'_> {
    /// Whatever brought two sides together has woken the liquid, so that lies in a stirred chunk.
    pub(crate) fn run_reactions(&mut self) {
        let (liquids, mut spent, mut noted_after) =
            (self.grid.liquids.clone(), CellSet::default(), None);
        for &reaction in liquids.reactions() {
            if !reaction.liquid_side().is_some_and(|(_, kind)| self.grid.kinds_held.contains(kind))
            {
                continue;
            } else if noted_after.replace(self.report.reactions.len())
                != Some(self.report.reactions.len())
            {
                self.grid.note_stirred();
                self.grid.buffers.stirred.sort_unstable();
                self.grid.buffers.stirred.dedup();
            }
            let stirred = mem::take(&mut self.grid.buffers.stirred);
            self.react(reaction, &stirred, &mut spent);
            self.grid.buffers.stirred = stirred;
        }
        self.grid.buffers.stirred.clear();
        self.report.hardened.sort_unstable_by_key(|cell| (cell.x, cell.y));
    }

    /// Runs a reaction in some chunks. Each cell of its liquid reacts with one neighbour, by x and
    /// then y. `spent` has the cells whose solid this step has removed.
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
                touching.push((chunk.cell(cell), PARTNERS.map(has_partner)));
            }
        }
        touching.sort_unstable_by_key(|(cell, _)| (cell.x, cell.y));
        for (cell, partners) in touching {
            let is_left = |other: &CellPos| match partner {
                Substance::Liquid(kind) => self.get(*other).kind() == Some(kind),
                Substance::Solid(_) => !spent.cells_in(other.chunk()).get(other.local()),
            };
            let near = PARTNERS.into_iter().zip(partners).filter(|&(_, is_there)| is_there);
            if let Some(other) = near.map(|([dx, dy], _)| cell.offset(dx, dy)).find(is_left) {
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
            Substance::Liquid(kind) => vector::cells_of(self.grid.cells.plane(chunk), kind),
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

/// Where a cell looks for the other side, in order. A solid that blocks nothing may be in the cell itself.
const PARTNERS: [[i32; 2]; 5] = [[0, 0], [0, 1], [-1, 0], [1, 0], [0, -1]];
