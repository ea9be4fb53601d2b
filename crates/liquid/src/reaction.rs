//! The rules for what happens where a liquid touches another liquid, or a solid.

use crate::{LiquidError, LiquidKind};
use tilewright_grid::CellPos;

/// A side of a reaction, or what it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Substance {
    /// A liquid.
    Liquid(LiquidKind),
    /// A solid that fills whole cells, identified by a number of your choice; see
    /// [`Surroundings::solid_cells`](crate::Surroundings::solid_cells). One cell of it counts as
    /// 255 units.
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
    /// The units that `b` loses. A solid that loses any is gone.
    pub b_loses: u8,
    /// The substance that appears in the cell of `a` once `a` is used up, or else in the cell of
    /// `b` once `b` is.
    pub makes: Option<Substance>,
    /// How many units appear, if `makes` is a liquid. By default it is as many as the emptied cell
    /// has just lost.
    pub amount: Option<u8>,
}

/// One reaction that has happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reacted {
    /// The rule that was applied.
    pub reaction: Reaction,
    /// The cell of `a`, and that of `b`.
    pub cells: [CellPos; 2],
    /// The units that `a` and `b` have lost. You must remove a solid that has lost any.
    pub lost: [u8; 2],
    /// The cell in which the rule's [`makes`](Reaction::makes) has appeared, if it has. If that is
    /// a solid, you must place it there yourself.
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
        let is_consumed = |(side, loses): (Substance, u8)| loses > 0 && self.makes != Some(side);
        if self.a == self.b || self.liquid_side().is_none() {
            Err(LiquidError::Reactants)
        } else if !is_consumed((self.a, self.a_loses)) && !is_consumed((self.b, self.b_loses)) {
            Err(LiquidError::Endless)
        } else {
            Ok(())
        }
    }

    /// Returns the first side that is a liquid, as 0 for `a` or 1 for `b`, and its kind. A step
    /// searches from the cells of that side for the other one.
    pub(crate) fn liquid_side(&self) -> Option<(usize, LiquidKind)> {
        match (self.a, self.b) {
            (Substance::Liquid(kind), _) => Some((0, kind)),
            (_, Substance::Liquid(kind)) => Some((1, kind)),
            _ => None,
        }
    }
}
