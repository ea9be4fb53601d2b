use super::Flood;
use crate::Cost;
use tilewright_grid::{CellPos, CellRect, Layout};

/// For each cell, the next step toward whichever goal is cheapest to reach. A navigator's
/// `flow_field` fills it, and reuses its memory each time. The field does not follow later changes
/// to the navigator.
#[derive(Debug, Default)]
pub struct FlowField {
    pub(crate) flood: Flood,
    pub(crate) layout: Layout,
}

impl FlowField {
    /// A field that leads nowhere.
    pub fn new() -> FlowField {
        FlowField::default()
    }

    /// The cell to go to from this one. `None` on a goal, and where there is no way to one.
    #[inline]
    pub fn next(&self, cell: CellPos) -> Option<CellPos> {
        self.flood.parent(self.on_lattice(cell)?).map(|next| self.layout.from_lattice(next))
    }

    /// The cost from a cell to its goal. `None` where there is no way to one.
    #[inline]
    pub fn cost(&self, cell: CellPos) -> Option<Cost> {
        self.flood.cost(self.on_lattice(cell)?)
    }

    #[inline]
    fn on_lattice(&self, cell: CellPos) -> Option<CellPos> {
        CellRect::WORLD.contains(cell).then(|| self.layout.to_lattice(cell))
    }
}
