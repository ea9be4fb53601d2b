//! Costs, as integers.

use crate::NavError;

/// A search keeps flags in this many low bits of a cost, so every cost is a multiple of 32.
pub(crate) const FLAG_BITS: u32 = 5;
/// The length of a step across an edge. A step's cost is its length times a [`CellCost`].
pub(crate) const STRAIGHT: u64 = 13_860 << FLAG_BITS;
/// The length of a diagonal step. 19601 / 13860 is the square root of 2 to nine digits.
pub(crate) const DIAGONAL: u64 = 19_601 << FLAG_BITS;

/// What it costs to enter a cell across an edge, in hundredths. Plain ground costs 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellCost(pub(crate) u16);

impl CellCost {
    /// The least cost, 0.01.
    pub const MIN: CellCost = CellCost(1);
    /// The cost of plain ground.
    pub const ONE: CellCost = CellCost(100);
    /// The greatest cost, 500.
    pub const MAX: CellCost = CellCost(50_000);

    /// A cost from 0.01 to 500, rounded to hundredths.
    #[inline]
    pub fn new(cost: f64) -> Result<CellCost, NavError> {
        let fits = (Self::MIN.in_cells()..=Self::MAX.in_cells()).contains(&cost);
        fits.then_some(CellCost((cost * 100.0 + 0.5) as u16)).ok_or(NavError::CellCost(cost))
    }

    /// This cost as a number.
    #[inline]
    pub fn in_cells(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// The cost of going a length over such cells.
    #[inline]
    pub(crate) fn times(self, length: u64) -> u64 {
        length * u64::from(self.0)
    }
}

impl Default for CellCost {
    fn default() -> CellCost {
        CellCost::ONE
    }
}

/// The cost of a path or a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(pub(crate) u64);

impl Cost {
    pub(crate) const MOST_STATED: u32 = 1_000_000;
    const PER_CELL: u64 = 100 * STRAIGHT;

    /// The cost of so many steps over plain ground, from 0 to a million.
    pub fn new(cells: f64) -> Result<Cost, NavError> {
        let units = || (cells * (Self::PER_CELL >> FLAG_BITS) as f64).round() as u64;
        let fits = (0.0..=Self::MOST_STATED.into()).contains(&cells);
        fits.then(|| Cost(units() << FLAG_BITS)).ok_or(NavError::Cost(cells))
    }

    /// How many steps over plain ground cost as much.
    #[inline]
    pub fn in_cells(self) -> f64 {
        self.0 as f64 / Self::PER_CELL as f64
    }
}
