//! Reads the tile or terrain that a method paints with, and applies its edit. On a map without
//! cells, any tile or terrain is accepted and nothing is painted.

use crate::Argument;
use crate::handle::MapCall;
use mlua::Result;
use tilewright_autotile::TerrainId;
use tilewright_grid::Tile;
use tilewright_world::{LiveMap, MapError, Region};

impl MapCall<'_> {
    /// Runs `edit` if the map has cells, and returns the number of cells that it changed.
    pub(super) fn edit(
        &mut self,
        edit: impl FnOnce(&mut LiveMap) -> std::result::Result<Region, MapError>,
    ) -> Result<u64> {
        if !self.has_cells {
            return Ok(0);
        }
        edit(self).map(|changed| changed.len()).map_err(|error| self.fail(error))
    }

    /// Reads a terrain's name, or `""` for none. A map without cells accepts any name.
    pub(super) fn paint_arg(&self, name: Argument<'_>) -> Result<Option<TerrainId>> {
        if self.has_cells { self.terrain_or_none_arg(name) } else { name.text().map(|_| None) }
    }

    /// Reads the id of one of the map's tiles, or 0 for an empty cell.
    #[inline]
    pub(super) fn tile_id_arg(&self, id: Argument<'_>) -> Result<Tile> {
        self.tile_bits_arg(id, Tile::MAX_ID)
    }

    /// Reads one of the map's tiles from an integer up to `most`. Any bits above the id are the
    /// tile's flips.
    #[inline]
    pub(super) fn tile_bits_arg(&self, bits: Argument<'_>, most: u32) -> Result<Tile> {
        let tile = Tile::from_bits(bits.integer(0..=most)?);
        match self.check_tile(tile) {
            Err(error) if self.has_cells => Err(bits.fail(error)),
            _ => Ok(tile),
        }
    }
}
