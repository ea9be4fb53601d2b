//! Choosing the tile of one cell, for any kind of terrain.

use crate::{CellState, Connect, TerrainId, TerrainKind, Terrains};
use tilewright_grid::{CellPos, Layout};

/// The eight cells round `cell`, clockwise from the one across its top side. Even places share a
/// side with it and odd ones a corner. As in Tiled, a diamond's upper right side is its top.
#[inline]
pub(crate) fn ring(layout: Layout, cell: CellPos) -> [CellPos; 8] {
    let place = layout.to_axes(cell);
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
        .map(|(dx, dy)| layout.from_axes(place.offset(dx, dy)))
}

impl Terrains {
    /// A cell with the tile that fits it. `around` reads a place of its [`ring`], and gives `None`
    /// for a cell that is outside the map or not loaded.
    #[inline(always)]
    pub(crate) fn fit(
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
            TerrainKind::Wang => return self.fit_wang(cell, own, std::array::from_fn(around)),
        };
        CellState { tile: self.tile_for(terrain, mask, cell), ..own }
    }

    /// Whether a change at this place of a cell's [`ring`] is a reason to choose its tile again.
    #[inline]
    pub(crate) fn sees(&self, own: CellState, place: usize) -> bool {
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
