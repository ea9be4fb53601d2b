//! Reading and painting the terrain of single cells, defining terrains, and reframing. To *frame* a
//! cell is to choose its terrain's tile from its neighbours.

use super::draft::Draft;
use super::neighbor_reach;
use crate::{LiveMap, MapError, Region};
use std::sync::Arc;
use tilewright_autotile::{CellState, Reach, Terrain, TerrainId};
use tilewright_grid::{CellPos, CellRect, ChunkPos, Mask};
use tilewright_store::{ChangeKind, Extent, LayerId};

impl LiveMap {
    /// Adds a 16-tile terrain or a blob set to this map, at once. Clones made earlier do not get it.
    ///
    /// No cell changes until it is painted or reframed, except that the new terrain is framed where
    /// a loaded save has met an update of the map.
    pub fn define_terrain(&mut self, terrain: Terrain) -> Result<TerrainId, MapError> {
        self.layout().require_four_sides()?;
        terrain.frames().iter().flatten().try_for_each(|&tile| self.map.check_tile(tile))?;
        let id = Arc::make_mut(&mut self.terrains).add(terrain)?;
        // Other readers of the feed must reread the map. This map skips that notice itself, since a
        // new terrain affects no liquid.
        self.catch_up();
        self.map.report_redefined();
        self.skip_changes();
        self.frame_new_terrain(id);
        Ok(id)
    }

    /// Refuses a terrain that comes from another map.
    #[inline]
    pub(crate) fn check_terrain(&self, terrain: Option<TerrainId>) -> Result<(), MapError> {
        let is_own = terrain.is_none_or(|id| self.terrains.get(id).is_some());
        if is_own { Ok(()) } else { Err(MapError::ForeignTerrain) }
    }

    /// The terrain of a committed cell, if it has one.
    #[inline]
    pub fn terrain(&self, layer: LayerId, cell: CellPos) -> Option<TerrainId> {
        let tile = self.map.get(layer, cell).tile()?;
        let paint = if self.has_paint() { self.layer(layer).paint().get(cell) } else { 0 };
        self.terrains.terrain_in(CellState { tile, paint })
    }

    /// The terrain of a cell as the queued edits will leave it.
    #[inline]
    pub fn terrain_pending(&self, layer: LayerId, cell: CellPos) -> Option<TerrainId> {
        self.terrains.terrain_in(self.state_pending(layer, cell)?)
    }

    /// Paints a cell with a terrain, or erases it for `None`. This frames the cell and its
    /// neighbours, choosing each one's tile from the cells round it, and queues the result. It sees
    /// queued edits, and returns whether the cell's own tile or Wang paint changed.
    pub fn set_terrain(
        &mut self,
        layer: LayerId,
        cell: CellPos,
        terrain: Option<TerrainId>,
    ) -> Result<bool, MapError> {
        self.check_layer(layer)?;
        self.check_terrain(terrain)?;
        self.layout().require_four_sides()?;
        Ok(self.paint_cell(layer, cell, terrain))
    }

    /// Does what [`LiveMap::set_terrain`] does, for a caller that has checked the grid and the
    /// terrain.
    pub(crate) fn paint_cell(
        &mut self,
        layer: LayerId,
        cell: CellPos,
        terrain: Option<TerrainId>,
    ) -> bool {
        let state_at = |at| self.state_pending(layer, at);
        let Some(before) = state_at(cell) else { return false };
        let stroke = self.terrains.paint(self.layout(), cell, terrain, state_at);
        let mut changed = false;
        for (at, CellState { tile, paint }) in stroke.writes() {
            changed |= self.map.set(layer, at, tile).expect("the terrains' tiles are checked");
            changed |= self.has_paint() && self.map.set_paint(layer, at, paint);
            self.catch_up_near(at);
        }
        if changed {
            self.report_paint(layer, cell.chunk(), Mask::of_cell(cell.local()));
        }
        stroke.center() != before
    }

    /// Reports painted cells to the change feed, but only in a streamed map, where their neighbours
    /// may not be loaded.
    #[inline]
    pub(super) fn report_paint(&mut self, layer: LayerId, chunk: ChunkPos, cells: Mask) {
        if self.extent() == Extent::Streamed {
            self.map.report(ChangeKind::Painted(layer), chunk, || cells);
        }
    }

    /// Frames the terrain in a rectangle again, choosing each cell's tile from its neighbours as
    /// the queued edits will leave them. It queues the tiles that differ, and returns their cells.
    /// Cells that are not loaded count as connected. On an auto-layer it runs the rules instead,
    /// whose tiles show after the commit.
    pub fn reframe(&mut self, layer: LayerId, rect: CellRect) -> Result<Region, MapError> {
        self.reframe_region(layer, &self.region_of(rect)?)
    }

    /// Reframes only the cells on both sides of a chunk's border. Call it when a chunk that was
    /// framed alone has been loaded and committed. The chunk and its loaded neighbours then have
    /// the same tiles as if they had all been framed together.
    pub fn reframe_border(&mut self, layer: LayerId, chunk: ChunkPos) -> Result<Region, MapError> {
        let depth = neighbor_reach(self.layout());
        let (whole, inset) = (CellRect::of_chunk(chunk), depth as i32);
        let end = CellPos::new(whole.columns().end, whole.rows().end).offset(-inset, -inset);
        let inner = CellRect::between(whole.origin().offset(inset, inset), end);
        let (outer, mut border) = (whole.grown(depth), Region::new());
        for near in outer.chunks().filter(|_| chunk.is_in_world()) {
            border.insert_mask(near, &(outer.mask_in(near) & !inner.mask_in(near)));
        }
        self.reframe_region(layer, &border)
    }

    /// Does what [`LiveMap::reframe`] does, for the cells of a region.
    pub fn reframe_region(&mut self, layer: LayerId, cells: &Region) -> Result<Region, MapError> {
        self.check_layer(layer)?;
        self.layout().require_four_sides()?;
        cells.check_size()?;
        if self.is_auto_layer(layer) {
            return Ok(self.queue_rules(layer, cells));
        } else if self.terrains.iter().len() == 0 {
            return Ok(Region::new());
        }
        let mut draft = Draft::new(layer);
        for (chunk, cells) in cells.masks() {
            draft.mark(&self.map, chunk, &(*cells & self.occupied_pending(layer, chunk)));
        }
        Ok(self.queue(draft, Some(Reach::Marked)))
    }

    /// Reads a cell as the queued edits will leave it. Its paint is read only if the map uses
    /// paint.
    #[inline]
    fn state_pending(&self, layer: LayerId, cell: CellPos) -> Option<CellState> {
        let tile = self.map.get_pending(layer, cell).tile()?;
        let paint = if self.has_paint() { self.map.paint_pending(layer, cell) } else { 0 };
        Some(CellState { tile, paint })
    }

    /// Whether the map uses paint, which only Wang sets and auto-layers do.
    #[inline]
    pub(crate) fn has_paint(&self) -> bool {
        self.terrains.has_wang_sets() || self.has_rules()
    }
}
