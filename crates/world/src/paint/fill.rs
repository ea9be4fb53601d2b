//! Writing many cells in one call.

use super::draft::Draft;
use crate::{LiveMap, MapError, Region};
use tilewright_autotile::{CellState, Reach, TerrainId, Terrains};
use tilewright_grid::{CellPos, CellRect, ChunkPos, GridView, Mask, Tile};
use tilewright_store::LayerId;

/// What a fill puts in each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Brush {
    /// Exactly this tile, as [`LiveMap::set`] writes it.
    Tile(Tile),
    /// This terrain or nothing, as [`LiveMap::set_terrain`] paints it.
    Terrain(Option<TerrainId>),
}

impl From<Tile> for Brush {
    fn from(tile: Tile) -> Brush {
        Brush::Tile(tile)
    }
}

impl From<TerrainId> for Brush {
    fn from(terrain: TerrainId) -> Brush {
        Brush::Terrain(Some(terrain))
    }
}

/// `None` erases, and reframes what is round it.
impl From<Option<TerrainId>> for Brush {
    fn from(terrain: Option<TerrainId>) -> Brush {
        Brush::Terrain(terrain)
    }
}

/// How an array or a clip is written. Start from the default, which writes it exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WriteOptions {
    /// Whether empty cells in the array or clip leave the map as it is, rather than erasing.
    pub skip_empty: bool,
    /// Whether the terrain tiles in and beside the written cells are then reframed.
    /// [`LiveMap::set_terrains`] always reframes.
    pub reframe: bool,
}

/// Each of these edits sees the edits that are already queued, and queues its own as
/// [`LiveMap::set`] does. It skips cells that are outside the map or not loaded. It returns the
/// cells whose tile, value or paint it changed, including neighbours that it reframed.
impl LiveMap {
    /// Paints every cell of a region. The result is the same as that of painting them one by one.
    pub fn paint(
        &mut self,
        layer: LayerId,
        cells: &Region,
        brush: impl Into<Brush>,
    ) -> Result<Region, MapError> {
        let brush = brush.into();
        cells.check_size()?;
        self.check_layer(layer)?;
        match brush {
            Brush::Tile(tile) => self.map.check_tile(tile)?,
            Brush::Terrain(terrain) => self.check_terrain(terrain)?,
        }
        let reach = self.framing_reach_if(matches!(brush, Brush::Terrain(_)))?;
        let mut draft = Draft::new(layer);
        for (chunk, cells) in cells.masks() {
            draft.write(&self.map, chunk, cells, |_| match brush {
                Brush::Tile(tile) => tile.into(),
                Brush::Terrain(terrain) => self.terrains.unframed_state(terrain),
            });
        }
        Ok(self.queue(draft, reach))
    }

    /// Paints several terrains in one pass. The caller must have checked that the grid supports
    /// terrain.
    pub(crate) fn paint_chunks(
        &mut self,
        layer: LayerId,
        fills: &[(ChunkPos, Mask, Option<TerrainId>)],
    ) {
        let mut draft = Draft::new(layer);
        for (chunk, cells, terrain) in fills.iter().filter(|(_, cells, _)| !cells.is_empty()) {
            draft.write(&self.map, *chunk, cells, |_| self.terrains.unframed_state(*terrain));
        }
        self.queue(draft, Some(Reach::Neighbors));
    }

    /// Paints a rectangle. Only its part inside the map counts toward the size of an edit.
    pub fn fill_rect(
        &mut self,
        layer: LayerId,
        rect: CellRect,
        brush: impl Into<Brush>,
    ) -> Result<Region, MapError> {
        self.paint(layer, &self.region_of(rect)?, brush)
    }

    /// Paints a [`Region::circle`].
    pub fn fill_circle(
        &mut self,
        layer: LayerId,
        center: CellPos,
        radius: u32,
        brush: impl Into<Brush>,
    ) -> Result<Region, MapError> {
        self.paint(layer, &Region::circle(self.layout(), center, radius)?, brush)
    }

    /// Paints a [`Region::line`].
    pub fn fill_line(
        &mut self,
        layer: LayerId,
        from: CellPos,
        to: CellPos,
        brush: impl Into<Brush>,
    ) -> Result<Region, MapError> {
        self.paint(layer, &Region::line(self.layout(), from, to)?, brush)
    }

    /// Paints the cells that [`LiveMap::flood_region`] finds.
    pub fn flood_fill(
        &mut self,
        layer: LayerId,
        start: CellPos,
        limit: Option<u32>,
        brush: impl Into<Brush>,
    ) -> Result<Region, MapError> {
        self.paint(layer, &self.flood_region(layer, start, limit)?, brush)
    }

    /// Writes a rectangle of tiles.
    pub fn set_tiles(
        &mut self,
        layer: LayerId,
        tiles: GridView<'_, Tile>,
        options: WriteOptions,
    ) -> Result<Region, MapError> {
        tiles.values().iter().try_for_each(|&tile| self.map.check_tile(tile))?;
        self.write_view(layer, tiles, options, |_, tile| tile.into())
    }

    /// Paints a rectangle of terrains, where `None` is the empty cell.
    pub fn set_terrains(
        &mut self,
        layer: LayerId,
        terrains: GridView<'_, Option<TerrainId>>,
        options: WriteOptions,
    ) -> Result<Region, MapError> {
        terrains.values().iter().try_for_each(|&terrain| self.check_terrain(terrain))?;
        let options = WriteOptions { reframe: true, ..options };
        self.write_view(layer, terrains, options, Terrains::unframed_state)
    }

    fn write_view<T: Copy + Default + PartialEq>(
        &mut self,
        layer: LayerId,
        view: GridView<'_, T>,
        options: WriteOptions,
        apply: impl Fn(&Terrains, T) -> CellState,
    ) -> Result<Region, MapError> {
        self.check_layer(layer)?;
        let (region, reach) =
            (self.region_of(view.rect())?, self.framing_reach_if(options.reframe)?);
        let mut draft = Draft::new(layer);
        for (chunk, cells) in region.masks() {
            let item = |cell| view.get(chunk.cell(cell)).unwrap_or_default();
            let filled = || Mask::from_fn(|cell| item(cell) != T::default());
            let cells = if options.skip_empty { filled() } else { *cells };
            draft.write(&self.map, chunk, &cells, |cell| apply(&self.terrains, item(cell)));
        }
        Ok(self.queue(draft, reach))
    }

    /// The part of a rectangle that is inside the map.
    pub(crate) fn region_of(&self, rect: CellRect) -> Result<Region, MapError> {
        Region::rect(rect.intersection(self.extent().rect()))
    }

    /// Returns how far an edit is framed: to its neighbours if `reframe` is set, and else not at
    /// all. Framing is refused on a grid that does not support terrain.
    pub(super) fn framing_reach_if(&self, reframe: bool) -> Result<Option<Reach>, MapError> {
        let reach = || self.layout().require_four_sides().map(|()| Reach::Neighbors);
        Ok(reframe.then(reach).transpose()?)
    }
}
