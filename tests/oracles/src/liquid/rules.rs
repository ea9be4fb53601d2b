//! Kinds, evaporation and reactions.

use super::{LAVA, Outcome, PlainLiquid, WATER, amount, code, kind};
use std::cmp::Reverse;

/// In a reaction, it stands for any block of the map.
pub const SOLID: u16 = 0xFF00;

/// How a kind behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlainKind {
    /// A denser kind sinks.
    pub density: f64,
    /// It moves at the steps whose number this divides.
    pub interval: u64,
    /// Whether it finds one level.
    pub pressure: bool,
    /// The deepest film that dries up.
    pub evaporation: u16,
}

impl PlainKind {
    /// Water, lava and honey.
    pub const BUILT_IN: [PlainKind; 3] =
        [PlainKind::new(1.0, 1), PlainKind::new(3.0, 3), PlainKind::new(1.4, 4)];

    const fn new(density: f64, interval: u64) -> PlainKind {
        PlainKind { density, interval, pressure: false, evaporation: 0 }
    }
}

/// A reaction. A liquid is its code without an amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlainReaction {
    /// The two sides.
    pub sides: [u16; 2],
    /// What each loses.
    pub losses: [u16; 2],
    /// The liquid that appears, if any.
    pub makes: Option<u16>,
}

impl PlainReaction {
    /// Water uses up lava.
    pub const HARDENING: PlainReaction =
        PlainReaction { sides: [LAVA, WATER], losses: [255, 0], makes: None };
}

impl PlainLiquid {
    pub(super) fn kind_of(&self, code: u16) -> PlainKind {
        self.kinds[usize::from(code >> 8) - 1]
    }

    pub(super) fn evaporate(&mut self, served: &[usize]) {
        for &at in served {
            let own = self.codes[at];
            let is_film = own != 0 && amount(own) <= self.kind_of(own).evaporation;
            if is_film && self.codes[at + self.stride] == 0 && self.solid[at - self.stride] {
                self.write(at, 0);
            }
        }
    }

    /// The caller removes the blocks that have reacted.
    pub(super) fn react(&mut self, outcome: &mut Outcome) {
        let mut spent = Vec::new();
        for rule in self.reactions.clone() {
            let own = usize::from(rule.sides[0] == SOLID);
            let holds = |plain: &PlainLiquid, at: usize, side| match side {
                SOLID => plain.solid[at] && plain.rect.contains(plain.cell(at)),
                _ => kind(plain.codes[at]) == side,
            };
            let mut cells: Vec<_> =
                (0..self.codes.len()).filter(|&at| holds(self, at, rule.sides[own])).collect();
            cells.sort_by_key(|at| (at % self.stride, Reverse(*at)));
            let before = self.clone();
            for at in cells {
                let mut near = [at, at - self.stride, at - 1, at + 1, at + self.stride].into_iter();
                let side = rule.sides[1 - own];
                let is_partner = |&other: &usize| {
                    holds(&before, other, side)
                        && holds(self, other, side)
                        && !(side == SOLID && spent.contains(&other))
                };
                let Some(other) = near.find(is_partner) else { continue };
                let (pair, mut emptied) = (if own == 0 { [at, other] } else { [other, at] }, None);
                for ((at, side), loss) in
                    pair.into_iter().zip(rule.sides).zip(rule.losses).filter(|&(_, loss)| loss > 0)
                {
                    let held = if side == SOLID { 255 } else { amount(self.codes[at]) };
                    if side == SOLID {
                        spent.push(at)
                    } else {
                        self.write(at, code(side, held.saturating_sub(loss)))
                    }
                    emptied = emptied.or((side == SOLID || loss >= held).then_some((at, held)));
                }
                if let Some((at, held)) = emptied {
                    rule.makes.into_iter().for_each(|made| self.write(at, code(made, held)));
                    outcome.hardened.extend(
                        (rule.sides == [LAVA, WATER] || rule.sides == [WATER, LAVA])
                            .then(|| self.cell(at)),
                    );
                }
                outcome.reactions.push(pair.map(|at| self.cell(at)));
            }
        }
        outcome.hardened.sort_unstable_by_key(|cell| (cell.x, cell.y));
    }
}
