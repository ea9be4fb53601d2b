//! What a cell holds, and what Wang sets note in its paint. State hashes depend on these bits.

use crate::fit::ring;
use crate::{TerrainId, TerrainKind, Terrains};
use tilewright_grid::{CellPos, Layout, Tile};

/// Bit 30 marks a painted cell. The low byte holds its colour, and the bits above that its set.
const PAINTED: u32 = 1 << 30;
/// Bit 31 marks a covered tile. Bits 28 to 30 hold its flips, and the rest its id.
const COVERED: u32 = 1 << 31;

/// A cell's tile and its Wang paint.
///
/// Choosing tiles never changes what the paint says, so no result depends on the order of painting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellState {
    /// The tile.
    pub tile: Tile,
    /// The [`Paint::bits`] of its paint, or 0 for none.
    pub paint: u32,
}

/// A cell that holds this tile, and no paint.
impl From<Tile> for CellState {
    #[inline]
    fn from(tile: Tile) -> CellState {
        CellState { tile, paint: 0 }
    }
}

/// What a Wang set has noted about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// The cell was painted with a colour.
    Color {
        /// The set's place among the Wang sets, from 0.
        set: u32,
        /// The colour's number in the set, from 1.
        color: u8,
    },
    /// The cell was not painted. It had this tile before it was fitted to its painted neighbours.
    Covered(Tile),
}

impl Paint {
    /// The paint that these bits stand for. Below 2^30 there is none.
    #[inline]
    pub fn from_bits(bits: u32) -> Option<Paint> {
        match bits {
            ..PAINTED => None,
            PAINTED..COVERED => {
                Some(Paint::Color { set: (bits - PAINTED) >> 8, color: bits as u8 })
            }
            COVERED.. => {
                Some(Paint::Covered(Tile::from_bits(bits >> 28 << 29 | bits & Tile::MAX_ID)))
            }
        }
    }

    /// The paint as a layer stores it.
    #[inline]
    pub fn bits(self) -> u32 {
        match self {
            Paint::Color { set, color } => PAINTED | set << 8 | u32::from(color),
            Paint::Covered(own) => COVERED | own.bits() >> 29 << 28 | own.id(),
        }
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
        let paint = match self {
            Ground::Painted { set, color } => Paint::Color { set: set as u32, color },
            Ground::Unpainted(own) => Paint::Covered(own),
        };
        CellState { tile, paint: paint.bits() }
    }
}

impl Terrains {
    /// Whether there is any Wang set. Without one, paint means nothing.
    #[inline]
    pub fn has_wang_sets(&self) -> bool {
        !self.wang_sets.is_empty()
    }

    /// Each Wang set in the order that [`Paint::Color`] counts them in: its name, one of its
    /// tiles, and the names of its colours.
    pub fn wang_sets(&self) -> impl Iterator<Item = (&str, Tile, &[String])> {
        let first_tile = |set: &crate::wang::WangSet| set.tiles().next().unwrap_or_default();
        self.wang_sets.iter().map(move |set| (&*set.name, first_tile(set), &*set.color_names))
    }

    /// The terrain of a cell: the colour that it was painted, or else that of its own tile.
    #[inline]
    pub fn terrain_in(&self, state: CellState) -> Option<TerrainId> {
        match self.ground(state) {
            Ground::Painted { set, color } => {
                Some(self.ids[self.wang_sets[set].terrain_index(color)])
            }
            Ground::Unpainted(tile) => self.terrain_of(tile),
        }
    }

    /// A cell that has just been given a terrain, or cleared for `None`, and is yet to be framed.
    #[inline]
    pub fn coat(&self, terrain: Option<TerrainId>) -> CellState {
        let coat = terrain.and_then(|terrain| self.coats.get(terrain.index()));
        coat.copied().unwrap_or_default()
    }

    /// Whether `cell` came from `before` to what it holds now by being fitted to its neighbours,
    /// and not by being written or painted itself. `state_at` reads the layer as it is now. Where
    /// it gives `None` for a neighbour, any tile of the same terrain counts as fitted.
    pub fn was_refitted(
        &self,
        layout: Layout,
        cell: CellPos,
        before: CellState,
        state_at: impl Fn(CellPos) -> Option<CellState>,
    ) -> bool {
        let Some(now) = state_at(cell) else { return false };
        let is_same_terrain = match self.kind_of(now.tile) {
            None => false,
            Some(TerrainKind::Wang) => self.ground(before) == self.ground(now),
            Some(_) => self.terrain_of(before.tile) == self.terrain_of(now.tile),
        };
        is_same_terrain && {
            let around = ring(layout, cell).map(state_at);
            around.contains(&None) || self.fit(cell, now, |place| around[place]) == now
        }
    }

    /// Paint that names nothing in these sets, or lies on a tile outside them, is passed over.
    #[inline(always)]
    pub(crate) fn ground(&self, CellState { tile, paint }: CellState) -> Ground {
        let is_wang = |tile| self.kind_of(tile) == Some(TerrainKind::Wang);
        let has_color = |set: u32, color| {
            self.wang_sets.get(set as usize).is_some_and(|set| set.has_color(color))
        };
        match Paint::from_bits(paint).filter(|_| is_wang(tile)) {
            Some(Paint::Covered(own)) if is_wang(own) => Ground::Unpainted(own),
            Some(Paint::Color { set, color }) if has_color(set, color) => {
                Ground::Painted { set: set as usize, color }
            }
            _ => Ground::Unpainted(tile),
        }
    }
}
