//! Which rules give the tiles of which layer.

use super::{RuleLevel, RuleSet};
use crate::Terrains;
use std::sync::Arc;

/// A layer whose tiles follow from rules. It names layers by the numbers that their file gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AutoLayer {
    /// The layer that gets the tiles.
    pub layer: u32,
    /// The IntGrid whose values the rules read. It may be the same layer.
    pub source: u32,
    /// A layer under whose tiles the rules lay nothing.
    pub killed_by: Option<u32>,
    /// For each level of the map, unless the layer has no tileset there.
    pub levels: Vec<Option<LevelRules>>,
}

/// The rules of an [`AutoLayer`] in one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelRules {
    /// The rules, with the tiles of the level's tileset.
    pub rules: Arc<RuleSet>,
    /// What they know of the level.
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
