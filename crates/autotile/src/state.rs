//! A cell's tile, and what Wang sets record in its paint. State hashes depend on these bits.

use crate::frame_cell::ring;
use crate::{TerrainId, TerrainKind, Terrains};
use tilewright_grid::{CellPos, Layout, Tile};

/// Bit 30 marks a painted cell. The low byte holds its colour, and the bits above that its set.
const PAINTED: u32 = 1 << 30;
/// Bit 31 marks a covered tile. Bits 28 to 30 hold its flips, and the rest its id.
const COVERED: u32 = 1 << 31;

/// A cell's tile and its Wang paint.
///
/// Framing never changes which colour or original tile a cell stands for, so no result depends on
/// the order of painting.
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

/// What a Wang set has recorded about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// The cell was painted with a colour.
    Color {
        /// The set's index among the Wang sets, from 0.
        set: u32,
        /// The colour's number in the set, from 1.
        color: u8,
    },
    /// The cell was not painted. It held this tile before it was framed to match its painted
    /// neighbours.
    Covered(Tile),
}

impl Paint {
    /// Decodes paint as a layer stores it. Numbers below 2^30 mean no paint.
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

/// What a cell stands for, whichever tile framing last chose for it: a painted colour, or its
/// original tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Underlying {
    Painted { set: usize, color: u8 },
    Unpainted(Tile),
}

impl Underlying {
    /// The state of a cell that stands for this, and shows `tile`.
    #[inline]
    pub(crate) fn showing(self, tile: Tile) -> CellState {
        let paint = match self {
            Underlying::Painted { set, color } => Paint::Color { set: set as u32, color },
            Underlying::Unpainted(own) => Paint::Covered(own),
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

    /// The terrain of a cell: the colour that it was painted with, or else the terrain of its
    /// original tile.
    #[inline]
    pub fn terrain_in(&self, state: CellState) -> Option<TerrainId> {
        match self.underlying(state) {
            Underlying::Painted { set, color } => {
                Some(self.ids[self.wang_sets[set].terrain_index(color)])
            }
            Underlying::Unpainted(tile) => self.terrain_of(tile),
        }
    }

    /// The state of a cell that has just been given a terrain, or cleared for `None`, and is not
    /// framed yet.
    #[inline]
    pub fn unframed_state(&self, terrain: Option<TerrainId>) -> CellState {
        let unframed = terrain.and_then(|terrain| self.unframed_states.get(terrain.index()));
        unframed.copied().unwrap_or_default()
    }

    /// Whether `cell` changed from `before` to its present state only by being framed, and not by
    /// being written or painted itself. `state_at` reads the layer as it is now. If it gives `None`
    /// for a neighbour, any tile of the same terrain counts as framed.
    pub fn was_reframed(
        &self,
        layout: Layout,
        cell: CellPos,
        before: CellState,
        state_at: impl Fn(CellPos) -> Option<CellState>,
    ) -> bool {
        let Some(now) = state_at(cell) else { return false };
        let is_same_terrain = match self.kind_of(now.tile) {
            None => false,
            Some(TerrainKind::Wang) => self.underlying(before) == self.underlying(now),
            Some(_) => self.terrain_of(before.tile) == self.terrain_of(now.tile),
        };
        is_same_terrain && {
            let around = ring(layout, cell).map(state_at);
            around.contains(&None) || self.frame_cell(cell, now, |place| around[place]) == now
        }
    }

    /// What a cell stands for. Paint is ignored if it names no colour or tile of these Wang sets,
    /// or if the cell's tile is not a Wang tile.
    #[inline(always)]
    pub(crate) fn underlying(&self, CellState { tile, paint }: CellState) -> Underlying {
        let is_wang = |tile| self.kind_of(tile) == Some(TerrainKind::Wang);
        let has_color = |set: u32, color| {
            self.wang_sets.get(set as usize).is_some_and(|set| set.has_color(color))
        };
        match Paint::from_bits(paint).filter(|_| is_wang(tile)) {
            Some(Paint::Covered(own)) if is_wang(own) => Underlying::Unpainted(own),
            Some(Paint::Color { set, color }) if has_color(set, color) => {
                Underlying::Painted { set: set as usize, color }
            }
            _ => Underlying::Unpainted(tile),
        }
    }
}
