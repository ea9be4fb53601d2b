//! What happens where a liquid touches another, or a solid.

use crate::cell_set::CellSet;
use crate::editing::Editing;
use crate::{Liquid, LiquidError, LiquidKind, Liquids, vector};
use tilewright_grid::{CellPos, ChunkPos, Halo, Mask, Side, StateHasher};

/// A side of a reaction, or what it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Substance {
    /// A liquid.
    Liquid(LiquidKind),
    /// Something of your own that fills whole cells, by any number that you give it; see
    /// [`Surroundings::solid_cells`](crate::Surroundings::solid_cells). A cell of it counts as 255 units.
    Solid(u32),
}

impl From<LiquidKind> for Substance {
    fn from(kind: LiquidKind) -> Substance {
        Substance::Liquid(kind)
    }
}

/// What happens at each step where two substances touch. Start from [`Reaction::new`] and set fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reaction {
    /// The first side.
    pub a: Substance,
    /// The second side.
    pub b: Substance,
    /// The units that `a` loses. A solid that loses any is gone.
    pub a_loses: u8,
    /// The same for `b`.
    pub b_loses: u8,
    /// What takes the place of `a` once that is used up, or else that of `b`.
    pub makes: Option<Substance>,
    /// The units of a liquid that it makes. By default they are as many as that side has just lost.
    pub amount: Option<u8>,
}

/// One reaction that has happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reacted {
    /// Its rule.
    pub reaction: Reaction,
    /// The cell of `a`, and that of `b`.
    pub cells: [CellPos; 2],
    /// The units that each has lost. Remove a solid that has lost any.
    pub lost: [u8; 2],
    /// The cell where what the rule makes has appeared, if it has. Put a solid there yourself.
    pub made_in: Option<CellPos>,
}

impl Reaction {
    /// A reaction in which `a` is used up at once, `b` stays, and nothing appears.
    pub fn new(a: impl Into<Substance>, b: impl Into<Substance>) -> Reaction {
        Reaction {
            a: a.into(),
            b: b.into(),
            a_loses: u8::MAX,
            b_loses: 0,
            makes: None,
            amount: None,
        }
    }

    pub(crate) fn is_between(&self, a: Substance, b: Substance) -> bool {
        [self.a, self.b] == [a, b] || [self.a, self.b] == [b, a]
    }

    pub(crate) fn check(&self) -> Result<(), LiquidError> {
        let makes_way = |(side, loses): (Substance, u8)| loses > 0 && self.makes != Some(side);
        if self.a == self.b || self.liquid_side().is_none() {
            Err(LiquidError::Reactants)
        } else if !makes_way((self.a, self.a_loses)) && !makes_way((self.b, self.b_loses)) {
            Err(LiquidError::Endless)
        } else {
            Ok(())
        }
    }

    /// The side whose cells look for the other, as 0 or 1, and its kind.
    pub(crate) fn liquid_side(&self) -> Option<(usize, LiquidKind)> {
        match (self.a, self.b) {
            (Substance::Liquid(kind), _) => Some((0, kind)),
            (_, Substance::Liquid(kind)) => Some((1, kind)),
            _ => None,
        }
    }

    pub(crate) fn digest(&self, liquids: &Liquids) -> u64 {
        let of = |side| match side {
            Substance::Liquid(kind) => StateHasher::of(&liquids.name(kind)),
            Substance::Solid(number) => number.into(),
        };
        StateHasher::of(&(of(self.a), of(self.b)))
    }
}

impl Editing<'_> {
    /// Runs a reaction in some chunks. Each cell of its liquid reacts with one neighbour, by x and
    /// then y. `spent` has the cells whose solid this step has removed.
    pub(crate) fn react(&mut self, reaction: Reaction, chunks: &[ChunkPos], spent: &mut CellSet) {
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
