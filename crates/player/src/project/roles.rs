//! The layers that a Tilemap component names as solid, or as the backdrop.

use serde::Deserialize;
use serde_json::Value;
use std::{collections::BTreeMap, num::NonZeroU32};
use tilewright::prelude::{LiveMap, Role};
use tilewright::store::{LayerInfo, SolidObjects, Solids};

/// Layers by name, written as one name, a list of names, or an object with a rule for each name. A
/// rule of `None` means the whole layer.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct NamedLayers(BTreeMap<String, Option<Solids>>);

impl TryFrom<Value> for NamedLayers {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let whole = |name| match name {
            Value::String(name) => Ok((name, None)),
            other => {
                Err(format!("found {other}, expected a layer's name, a list of names or an object"))
            }
        };
        let with_rule = |(name, rule): (String, Value)| {
            let solids = match &rule {
                Value::Bool(true) => Some(None),
                Value::String(property) => Some(Some(Solids::TilesWith(property.clone()))),
                _ => Vec::<NonZeroU32>::deserialize(&rule).ok().map(|values| {
                    Some(Solids::Values(values.into_iter().map(u32::from).collect()))
                }),
            };
            let expected = "true, a tile property's name or a list of values from 1";
            Ok((
                name.clone(),
                solids.ok_or_else(|| format!("found {rule} for {name:?}, expected {expected}"))?,
            ))
        };
        let layers: Result<_, String> = match value {
            Value::Array(names) => names.into_iter().map(whole).collect(),
            Value::Object(rules) => rules.into_iter().map(with_rule).collect(),
            name => [name].into_iter().map(whole).collect(),
        };
        layers.map(NamedLayers)
    }
}

impl NamedLayers {
    /// Gives `role` to every layer with one of these names, and takes it from the others.
    pub(crate) fn assign(&self, role: Role, map: &mut LiveMap) -> Result<(), String> {
        for name in self.0.keys() {
            let found = if role == Role::Colliding {
                map.any_layer(name).map(drop)
            } else {
                map.layer_id(name).map(drop)
            };
            found.map_err(|error| error.to_string())?;
        }
        if role == Role::Colliding {
            self.assign_objects(map)?;
        }
        for id in map.layers().map(|(id, _)| id).collect::<Vec<_>>() {
            let layer = map.layer(id);
            match self.rule_for(layer.info()) {
                Some(rule) => {
                    map.set_solids(id, rule.clone().unwrap_or_else(|| map.all_solid(id)));
                    map.set_role(id, role);
                }
                None if layer.role() == role => map.set_role(id, Role::Decoration),
                None => {}
            }
        }
        Ok(())
    }

    fn assign_objects(&self, map: &mut LiveMap) -> Result<(), String> {
        for index in 0..map.info().scenery.len() {
            let info = &map.info().scenery[index].info;
            let rule = match self.rule_for(info) {
                None => SolidObjects::None,
                Some(None) => SolidObjects::All,
                Some(Some(Solids::TilesWith(property))) => SolidObjects::With(property.clone()),
                Some(_) if map.layer_id(&info.name).is_ok() => SolidObjects::None,
                Some(_) => return Err(format!("layer {:?} has objects, and no values", info.name)),
            };
            if rule != info.solid_objects {
                map.set_solid_objects(index, rule);
            }
        }
        Ok(())
    }

    fn rule_for(&self, layer: &LayerInfo) -> Option<&Option<Solids>> {
        let is_named = |name: &String| layer.name == *name || layer.has_path(name.as_bytes());
        self.0.iter().find(|(name, _)| is_named(name)).map(|(_, rule)| rule)
    }
}
