//! Frames one cell, for any kind of terrain.

use crate::{CellState, Connect, TerrainId, TerrainKind, Terrains};
use tilewright_grid::{CellPos, Layout};

/// The eight cells round `cell`, clockwise from the one across its top side. Those at even indices
/// share a side with it, and the others a corner. As in Tiled, a diamond's upper right side is its
/// top.
#[inline]
pub(crate) fn ring(layout: Layout, cell: CellPos) -> [CellPos; 8] {
    let place = layout.to_axes(cell);
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
        .map(|(dx, dy)| layout.from_axes(place.offset(dx, dy)))
}

impl Terrains {
    /// Frames a cell that holds `own`, and returns its new state. `around` reads the neighbour at
    /// an index of the cell's [`ring`], and gives `None` for one that is outside the map or not
    /// loaded.
    #[inline(always)]
    pub(crate) fn frame_cell(
        &self,
        cell: CellPos,
        own: CellState,
        around: impl Fn(usize) -> Option<CellState>,
    ) -> CellState {
        let Some(terrain) = self.terrain_of(own.tile) else { return own };
        let bit = |place| u32::from(self.joins_cell(terrain, around(place)));
        let mask = match self[terrain].kind() {
            TerrainKind::Sides => bit(0) | bit(2) << 1 | bit(4) << 2 | bit(6) << 3,
            TerrainKind::Blob => (0..8).fold(0, |mask, place| mask | bit(place) << place),
            TerrainKind::Wang => return self.frame_wang(cell, own, std::array::from_fn(around)),
        };
        CellState { tile: self.tile_for(terrain, mask, cell), ..own }
    }

    /// Whether the tile of a cell that holds `own` depends on the neighbour at this index of its
    /// [`ring`].
    #[inline]
    pub(crate) fn depends_on(&self, own: CellState, place: usize) -> bool {
        self.kind_of(own.tile)
            .is_some_and(|kind| place.is_multiple_of(2) || kind != TerrainKind::Sides)
    }

    #[inline(always)]
    fn joins_cell(&self, terrain: TerrainId, other: Option<CellState>) -> bool {
        other.is_none_or(|other| match self[terrain].connect() {
            Connect::Any => !other.tile.is_empty(),
            Connect::Same => self.terrain_of(other.tile) == Some(terrain),
        })
    }
}
