//! Decides which rules run on a layer in each level.

use super::level_layer::LevelLayer;
use super::reader::Reader;
use super::rule_schema::RuleGroup;
use super::schema::{LayerDefinition, LayerKind};
use crate::LoadErrorKind::Limit;
use crate::import::ImportError;
use serde_json::Value;
use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;
use tilewright_autotile::rules::{Art, AutoLayer, LevelRules, Rule, RuleLevel, RuleSet};
use tilewright_grid::{CellPos, CellRect};

/// The rules of a layer for one tileset, and the group that each rule belongs to.
struct TilesetRules<'a> {
    rules: Arc<RuleSet>,
    groups: Vec<&'a RuleGroup>,
}

impl LayerDefinition {
    /// The uid of the IntGrid layer that this layer's rules read, if it has rules.
    pub(super) fn rule_source(&self) -> Option<u32> {
        let has_rules = self.auto_rule_groups.iter().any(|group| !group.rules.is_empty());
        match self.kind {
            LayerKind::IntGrid if has_rules => Some(self.uid),
            LayerKind::AutoLayer if has_rules => self.auto_source_layer_def_uid,
            _ => None,
        }
    }
}

impl Reader<'_, '_> {
    /// Collects a layer's rules for every level. Returns `None` if no rule can lay a tile on the
    /// layer.
    pub(super) fn auto_layer(
        &mut self,
        layer: &LayerDefinition,
        level_layers: &[LevelLayer<'_>],
    ) -> Result<Option<AutoLayer>, ImportError> {
        let source = self.layers.iter().find(|source| {
            Some(source.uid) == layer.rule_source() && source.kind == LayerKind::IntGrid
        });
        let Some(source) = source else { return Ok(None) };
        let (mut by_tileset, mut levels) = (BTreeMap::new(), vec![None; self.levels.len()]);
        for &level_layer in level_layers {
            let Some(uid) =
                level_layer.tileset_uid().filter(|uid| self.tilesets.0.contains_key(uid))
            else {
                continue;
            };
            let TilesetRules { rules, groups } = match by_tileset.entry(uid) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => slot.insert(self.tileset_rules(layer, source, uid)?),
            };
            self.importer.spend_bytes(size_of::<LevelRules>() + groups.len())?;
            let line = |count: u32| count.min(CellRect::WORLD.width() / 2) as i32;
            let end =
                CellPos::new(line(level_layer.instance.columns), line(level_layer.instance.rows));
            let level = RuleLevel {
                seed: level_layer.instance.seed as i32,
                cells: CellRect::between(CellPos::default(), end),
                enabled: groups.iter().map(|group| group.runs_in(level_layer)).collect(),
            };
            levels[level_layer.level] = Some(LevelRules { rules: rules.clone(), level });
        }
        let killed_by = layer.auto_tiles_killed_by_other_layer_uid;
        let has_rules = by_tileset.values().any(|prepared| !prepared.groups.is_empty());
        Ok(has_rules.then_some(AutoLayer {
            layer: layer.uid,
            source: source.uid,
            killed_by,
            levels,
        }))
    }

    /// Converts a layer's active rules for one tileset. A rule that cannot run is left out, with a
    /// message.
    fn tileset_rules<'d>(
        &mut self,
        layer: &'d LayerDefinition,
        source: &LayerDefinition,
        tileset: u32,
    ) -> Result<TilesetRules<'d>, ImportError> {
        let (mut rules, mut groups) = (Vec::new(), Vec::new());
        for group in &layer.auto_rule_groups {
            let is_used = |rule: &&super::rule_schema::RuleDefinition| {
                rule.active != Some(false) && !rule.choices().is_empty()
            };
            for stated in group.rules.iter().filter(is_used) {
                match stated.to_rule(layer, &self.tilesets.0[&tileset], self.version) {
                    Ok(rule) => {
                        self.importer.spend_bytes(rule_bytes(&rule))?;
                        rules.push(rule);
                        groups.push(group);
                    }
                    Err(cause) => self.left_out.push(format!(
                        "layer {:?}: the rule {} does not run, since {cause}",
                        layer.identifier, stated.uid
                    )),
                }
            }
        }
        let values = source.int_grid_values.iter().zip(1..);
        let value_groups =
            values.map(|(value, number)| (value.value.unwrap_or(number), value.group_uid));
        let rules =
            RuleSet::new(rules, value_groups).map_err(|error| ImportError::new(Limit, error))?;
        Ok(TilesetRules { rules: rules.into(), groups })
    }
}

fn rule_bytes(rule: &Rule) -> usize {
    let stamps = rule.choices.iter().map(|stamp| size_of::<Vec<Art>>() + size_of_val(&stamp[..]));
    size_of::<Rule>() + size_of_val(&rule.pattern[..]) + stamps.sum::<usize>()
}

impl RuleGroup {
    fn runs_in(&self, level_layer: LevelLayer<'_>) -> bool {
        let is_active = self.active != Some(false);
        let mut fields = level_layer.placed.level.field_instances.iter();
        let biome = level_layer
            .definition
            .biome_field_uid
            .and_then(|uid| fields.find(|it| it.def_uid == Some(uid)));
        let Some(biome) = biome.filter(|_| is_active && !self.required_biome_values.is_empty())
        else {
            return is_active && !self.is_optional
                || level_layer.instance.optional_rules.contains(&self.uid);
        };
        let has = |wanted: &String| match &biome.value {
            Value::Array(values) => values.iter().any(|value| value == wanted),
            value => value == wanted,
        };
        let mut wanted = self.required_biome_values.iter();
        if self.biome_requirement_mode == 0 { wanted.any(has) } else { wanted.all(has) }
    }
}
