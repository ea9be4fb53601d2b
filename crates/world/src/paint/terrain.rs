//! The terrain of single cells, new terrains, and framing again.

use super::draft::Draft;
use super::region::grown;
use crate::{LiveMap, PaintError, Region};
use std::sync::Arc;
use tilewright_autotile::{CellState, Reach, Sheet, Terrain, TerrainId};
use tilewright_grid::{CellPos, CellRect, ChunkPos, WrongGrid};
use tilewright_store::LayerId;

impl LiveMap {
    /// Adds a 16-tile terrain or a blob set to this map, at once. No cell changes until it is
    /// painted or reframed, and clones made earlier do not get it.
    pub fn define_terrain(&mut self, terrain: Terrain) -> Result<TerrainId, PaintError> {
        self.layout().require_four_sides()?;
        terrain.frames().iter().flatten().try_for_each(|&tile| self.map.check_tile(tile))?;
        Ok(Arc::make_mut(&mut self.terrains).add(terrain)?)
    }

    /// The terrain of a committed cell, if it has one.
    #[inline]
    pub fn terrain(&self, layer: LayerId, cell: CellPos) -> Option<TerrainId> {
        let tile = self.map.get(layer, cell).tile()?;
        let value = if self.reads_values() { self.layer(layer).values().get(cell) } else { 0 };
        self.terrains.terrain_in(CellState { tile, value })
    }

    /// The terrain of a cell as the queued edits will leave it.
    #[inline]
    pub fn terrain_pending(&self, layer: LayerId, cell: CellPos) -> Option<TerrainId> {
        self.terrains.terrain_in(self.state_pending(layer, cell)?)
    }

    /// Queues the tile of `terrain` that fits the cell, or no tile for `None`, and chooses the
    /// terrain tiles round it again. It goes by the pending view, and returns whether the cell's
    /// own tile or Wang paint changed in it.
    pub fn set_terrain(
        &mut self,
        layer: LayerId,
        cell: CellPos,
        terrain: Option<TerrainId>,
    ) -> Result<bool, WrongGrid> {
        self.layout().require_four_sides()?;
        Ok(self.stroke(layer, cell, terrain))
    }

    /// [`LiveMap::set_terrain`] for a caller that has checked the grid.
    pub(crate) fn stroke(
        &mut self,
        layer: LayerId,
        cell: CellPos,
        terrain: Option<TerrainId>,
    ) -> bool {
        let state_at = |at| self.state_pending(layer, at);
        let Some(before) = state_at(cell) else { return false };
        let stroke = self.terrains.paint(self.layout(), cell, terrain, state_at);
        for (at, CellState { tile, value }) in stroke.writes() {
            let changed = self.map.set(layer, at, tile).expect("the terrains' tiles are checked");
            if changed | (self.reads_values() && self.map.set_value(layer, at, value)) {
                self.liquid.wake_around(at);
            }
        }
        stroke.center() != before
    }

    /// Chooses the terrain tiles of a rectangle again from the pending view, queues those that
    /// differ, and returns their cells. Cells that are not loaded count as connected.
    pub fn reframe(&mut self, layer: LayerId, rect: CellRect) -> Result<Region, PaintError> {
        self.reframe_region(layer, &self.region_of(rect)?)
    }

    /// [`LiveMap::reframe`] for just the cells that look across a chunk's border, from both sides.
    /// Call it when a chunk that was framed alone has been loaded and committed: it and its loaded
    /// neighbours then have the tiles of one pass over them all.
    pub fn reframe_border(
        &mut self,
        layer: LayerId,
        chunk: ChunkPos,
    ) -> Result<Region, PaintError> {
        let depth = if self.layout().orientation().stagger().is_some() { Sheet::MARGIN } else { 1 };
        let (whole, inset) = (CellRect::of_chunk(chunk), depth as i32);
        let end = CellPos::new(whole.columns().end, whole.rows().end).offset(-inset, -inset);
        let inner = CellRect::between(whole.origin().offset(inset, inset), end);
        let (outer, mut border) = (grown(whole, depth), Region::new());
        for near in outer.chunks().filter(|_| chunk.is_in_world()) {
            border.insert_mask(near, &(outer.mask_in(near) & !inner.mask_in(near)));
        }
        self.reframe_region(layer, &border)
    }

    /// [`LiveMap::reframe`] for any cells.
    pub fn reframe_region(&mut self, layer: LayerId, cells: &Region) -> Result<Region, PaintError> {
        self.layout().require_four_sides()?;
        cells.check_size()?;
        if self.terrains.iter().len() == 0 {
            return Ok(Region::new());
        }
        let mut draft = Draft::new(layer);
        for (chunk, cells) in cells.masks() {
            draft.mark(&self.map, chunk, &(*cells & self.occupied_pending(layer, chunk)));
        }
        Ok(self.queue(draft, Some(Reach::Marked)))
    }

    /// A cell in the pending view, with its value only where terrain depends on that.
    #[inline]
    fn state_pending(&self, layer: LayerId, cell: CellPos) -> Option<CellState> {
        let tile = self.map.get_pending(layer, cell).tile()?;
        let value = if self.reads_values() { self.map.value_pending(layer, cell) } else { 0 };
        Some(CellState { tile, value })
    }

    #[inline]
    fn reads_values(&self) -> bool {
        self.terrains.has_wang_sets()
    }
}
