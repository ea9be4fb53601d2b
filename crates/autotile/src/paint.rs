//! Painting one cell.

use crate::{Connect, TerrainId, Terrains};
use tilewright_grid::{CellPos, Side, Tile};

/// The tiles to write for one painted cell: its own, and those of the terrain beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    cell: CellPos,
    center: Tile,
    beside: [Option<Tile>; 4],
}

impl Stroke {
    /// The painted cell's new tile.
    pub fn center(&self) -> Tile {
        self.center
    }

    /// Every cell to write with its tile, the painted cell first.
    pub fn writes(self) -> impl Iterator<Item = (CellPos, Tile)> {
        let beside = Side::ALL.into_iter().zip(self.beside);
        let beside = beside.filter_map(move |(side, tile)| Some((self.cell.neighbor(side), tile?)));
        std::iter::once((self.cell, self.center)).chain(beside)
    }
}

impl Terrains {
    /// Works out what to write so that `cell` holds `terrain`, or nothing for `None`.
    /// `tile_at` reads the layer, and gives `None` outside the map.
    pub fn paint(
        &self,
        cell: CellPos,
        terrain: Option<TerrainId>,
        tile_at: impl Fn(CellPos) -> Option<Tile>,
    ) -> Stroke {
        let center = terrain.map_or(Tile::EMPTY, |terrain| self.choose(terrain, cell, &tile_at));
        let painted = |at| if at == cell { Some(center) } else { tile_at(at) };
        let beside = Side::ALL.map(|side| {
            let neighbor = cell.neighbor(side);
            Some(self.choose(self.terrain_of(tile_at(neighbor)?)?, neighbor, painted))
        });
        Stroke { cell, center, beside }
    }

    fn choose(
        &self,
        terrain: TerrainId,
        cell: CellPos,
        tile_at: impl Fn(CellPos) -> Option<Tile>,
    ) -> Tile {
        let joins = |side| match (tile_at(cell.neighbor(side)), self.get(terrain).connect()) {
            (None, _) => true,
            (Some(tile), Connect::Any) => !tile.is_empty(),
            (Some(tile), Connect::Same) => self.terrain_of(tile) == Some(terrain),
        };
        let mask = Side::ALL.into_iter().map(|side| u32::from(joins(side)) << side as u32).sum();
        self.tile_for(terrain, mask, cell)
    }
}
