//! Paints one cell with a terrain.

use crate::frame_cell::ring;
use crate::{CellState, TerrainId, Terrains};
use tilewright_grid::{CellPos, Layout};

/// The writes that paint one cell: the cell itself, and the neighbours whose tiles change because
/// of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    cell: CellPos,
    center: CellState,
    around: [Option<(CellPos, CellState)>; 8],
}

impl Stroke {
    /// What the painted cell will hold.
    pub fn center(&self) -> CellState {
        self.center
    }

    /// Every cell to write with what it will hold, the painted cell first.
    pub fn writes(self) -> impl Iterator<Item = (CellPos, CellState)> {
        std::iter::once((self.cell, self.center)).chain(self.around.into_iter().flatten())
    }
}

impl Terrains {
    /// Works out what to write so that `cell` holds `terrain`, or nothing for `None`, on a grid of
    /// four-sided cells. `state_at` reads the layer, and gives `None` outside the map.
    pub fn paint(
        &self,
        layout: Layout,
        cell: CellPos,
        terrain: Option<TerrainId>,
        state_at: impl Fn(CellPos) -> Option<CellState>,
    ) -> Stroke {
        let unframed = self.unframed_state(terrain);
        let frame = |at, own| {
            let ring = ring(layout, at);
            self.frame_cell(at, own, |n| {
                if ring[n] == cell { Some(unframed) } else { state_at(ring[n]) }
            })
        };
        let mut around = [None; 8];
        let places = ring(layout, cell).into_iter().enumerate();
        for (place, at) in places.step_by(if self.any_sees_corners { 1 } else { 2 }) {
            if let Some(own) = state_at(at).filter(|&own| self.depends_on(own, place)) {
                around[place] = Some((at, frame(at, own))).filter(|&(_, framed)| framed != own);
            }
        }
        Stroke { cell, center: frame(cell, unframed), around }
    }
}
