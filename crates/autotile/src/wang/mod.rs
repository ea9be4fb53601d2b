//! Wang sets: tiles that are matched by the colours of their edges and corners.

mod choose;
mod id;
mod rules;

pub use rules::{WangFault, WangRules};

use crate::variant::WeightedChoice;
use id::WangId;
use rustc_hash::FxHashMap;
use tilewright_grid::Tile;

/// A set that is ready for painting. It has at least one tile.
#[derive(Clone, Debug, Default)]
pub(crate) struct WangSet {
    pub(crate) name: String,
    /// The names of its colours, which may be empty or repeat.
    pub(crate) color_names: Vec<String>,
    /// The index of the terrain for colour 1. The terrains of the other colours follow it.
    first_terrain: u32,
    colors: u8,
    /// A 255 in each part that the set uses: the edges, the corners or both.
    parts: WangId,
    /// Whether any tile has no colour in one of those parts. The set can then end in a border.
    has_borders: bool,
    /// The colours of each tile, by tile id.
    ids: FxHashMap<u32, WangId>,
    groups: Vec<Group>,
    group_of: FxHashMap<WangId, usize>,
}

/// The tiles that share one [`WangId`].
#[derive(Clone, Debug, Default, PartialEq)]
struct Group {
    id: WangId,
    /// The sum of the tiles' weights, times the probability of each part's colour.
    weight: f64,
    /// The tiles, each with its weight.
    tiles: Vec<(Tile, f64)>,
    choice: WeightedChoice,
}

impl WangSet {
    /// The index of a colour's terrain among all terrains.
    #[inline]
    pub(crate) fn terrain_index(&self, color: u8) -> usize {
        self.first_terrain as usize + usize::from(color) - 1
    }

    #[inline]
    pub(crate) fn has_color(&self, color: u8) -> bool {
        (1..=self.colors).contains(&color)
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.groups.iter().flat_map(|group| &group.tiles).map(|&(tile, _)| tile)
    }
}

/// Compares only the fields that framing depends on. The other tables follow from these.
impl PartialEq for WangSet {
    fn eq(&self, other: &WangSet) -> bool {
        (self.first_terrain, self.colors, &self.groups)
            == (other.first_terrain, other.colors, &other.groups)
    }
}

/// No weight is NaN.
impl Eq for WangSet {}
