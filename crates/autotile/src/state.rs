//! What a cell holds, and what Wang sets note in its value. Saved maps depend on these bits.

use crate::{TerrainId, TerrainKind, Terrains};
use tilewright_grid::Tile;

/// With a set's place above the low byte, and a colour in it.
const PAINTED: u32 = 1 << 30;
/// With three flips above a tile's id.
const COVERED: u32 = 1 << 31;

/// A cell's tile and its value.
///
/// Where there are Wang sets, the values from 2^30 up are theirs. They say which colour a cell was
/// painted, or which tile an unpainted cell had before it was fitted to its neighbours. Choosing
/// tiles never changes either, and so no result depends on the order of painting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellState {
    /// The tile.
    pub tile: Tile,
    /// The value.
    pub value: u32,
}

impl From<Tile> for CellState {
    #[inline]
    fn from(tile: Tile) -> CellState {
        CellState { tile, value: 0 }
    }
}

/// What a cell is, whichever tile was last chosen for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Painted { set: usize, color: u8 },
    Unpainted(Tile),
}

impl Ground {
    /// This ground showing `tile`.
    #[inline]
    pub(crate) fn showing(self, tile: Tile) -> CellState {
        let value = match self {
            Ground::Painted { set, color } => PAINTED | (set as u32) << 8 | u32::from(color),
            Ground::Unpainted(own) => COVERED | own.bits() >> 29 << 28 | own.id(),
        };
        CellState { tile, value }
    }
}

impl Terrains {
    /// Whether there is any Wang set. Without one, values mean nothing to the terrains.
    #[inline]
    pub fn has_wang_sets(&self) -> bool {
        !self.wang_sets.is_empty()
    }

    /// The terrain of a cell: the colour that it was painted, or else that of its own tile.
    #[inline]
    pub fn terrain_in(&self, state: CellState) -> Option<TerrainId> {
        match self.ground(state) {
            Ground::Painted { set, color } => Some(self.wang_sets[set].terrain(color)),
            Ground::Unpainted(tile) => self.terrain_of(tile),
        }
    }

    /// A cell after a plain write of `tile`, which clears Wang paint. The empty tile clears any value.
    #[inline]
    pub fn overwritten(&self, under: CellState, tile: Tile) -> CellState {
        let is_cleared = tile.is_empty() || under.value >= PAINTED && self.has_wang_sets();
        CellState { tile, value: if is_cleared { 0 } else { under.value } }
    }

    /// A cell that has just been given a terrain, or cleared for `None`, and is yet to be framed.
    #[inline]
    pub fn coated(&self, under: CellState, terrain: Option<TerrainId>) -> CellState {
        let coat = terrain.map_or_else(CellState::default, |terrain| self.coats[terrain.index()]);
        if coat.value == 0 { self.overwritten(under, coat.tile) } else { coat }
    }

    /// A note that names nothing in these sets, or lies on a tile outside them, is passed over.
    #[inline(always)]
    pub(crate) fn ground(&self, CellState { tile, value }: CellState) -> Ground {
        let is_wang = |tile| self.kind_of(tile) == Some(TerrainKind::Wang);
        if value < PAINTED || !is_wang(tile) {
            Ground::Unpainted(tile)
        } else if value >= COVERED {
            let own = Tile::from_bits(value >> 28 << 29 | value & Tile::MAX_ID);
            Ground::Unpainted(if is_wang(own) { own } else { tile })
        } else {
            let (set, color) = (((value - PAINTED) >> 8) as usize, value as u8);
            let exists = self.wang_sets.get(set).is_some_and(|set| set.has_color(color));
            if exists { Ground::Painted { set, color } } else { Ground::Unpainted(tile) }
        }
    }
}
