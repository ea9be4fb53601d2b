//! Ties sets of rules to the layers whose tiles they lay.

use super::{RuleLevel, RuleSet};
use crate::Terrains;
use std::sync::Arc;

/// A layer whose tiles are laid by rules. Layers are named here by the ids that their file gives
/// them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AutoLayer {
    /// The layer that gets the tiles.
    pub layer: u32,
    /// The IntGrid whose values the rules read. It may be the same layer.
    pub source: u32,
    /// Another layer whose tiles suppress the rules: nothing is laid in a cell where that layer has
    /// a tile.
    pub killed_by: Option<u32>,
    /// The rules for each level of the map, or `None` for a level in which the layer has no
    /// tileset.
    pub levels: Vec<Option<LevelRules>>,
}

/// The rules of an [`AutoLayer`] in one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelRules {
    /// The rules, with the tiles of the level's tileset.
    pub rules: Arc<RuleSet>,
    /// What the rules need to know about the level.
    pub level: RuleLevel,
}

impl Terrains {
    /// The layers whose tiles follow from LDtk's rules.
    #[inline]
    pub fn auto_layers(&self) -> &[AutoLayer] {
        &self.auto_layers
    }

    /// These terrains with other auto-layers.
    pub fn with_auto_layers(mut self, layers: impl Into<Arc<[AutoLayer]>>) -> Terrains {
        self.auto_layers = layers.into();
        self
    }
}
