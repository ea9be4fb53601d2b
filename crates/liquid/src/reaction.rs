//! What happens where a liquid touches another, or a solid.

use crate::{LiquidError, LiquidKind};
use tilewright_grid::CellPos;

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
}
