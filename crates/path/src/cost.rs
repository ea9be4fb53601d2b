//! Costs, as integers.

use crate::NavError;

/// A search keeps flags in this many low bits of a cost, so every cost is a multiple of 32.
pub(crate) const FLAG_BITS: u32 = 5;
/// The length of a step to a cell that shares an edge. A step's cost is its length times a
/// [`CellCost`].
pub(crate) const STRAIGHT: u64 = 13_860 << FLAG_BITS;
/// The length of a diagonal step. 19601 / 13860 is the square root of 2 to nine digits.
pub(crate) const DIAGONAL: u64 = 19_601 << FLAG_BITS;

/// The cost of entering a cell by a straight step. Plain ground costs 1, and costs are kept in
/// hundredths.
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

    /// The cost of a move of this `length` over cells of this cost.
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
    pub(crate) const MAX_CELLS: u32 = 1_000_000;
    const PER_CELL: u64 = 100 * STRAIGHT;

    /// The cost of `cells` straight steps over plain ground, from 0 to a million.
    pub fn new(cells: f64) -> Result<Cost, NavError> {
        let units = || (cells * (Self::PER_CELL >> FLAG_BITS) as f64).round() as u64;
        let fits = (0.0..=Self::MAX_CELLS.into()).contains(&cells);
        fits.then(|| Cost(units() << FLAG_BITS)).ok_or(NavError::Cost(cells))
    }

    /// This cost, as a number of straight steps over plain ground.
    #[inline]
    pub fn in_cells(self) -> f64 {
        self.0 as f64 / Self::PER_CELL as f64
    }
}

/// It shows as a number of cells.
impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.in_cells().fmt(f)
    }
}
