//! Switches which of a map's layers collide.

use crate::Outcome;
use crate::workspace::Workspace;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use tilewright::prelude::{Map, Role};
use tilewright::store::{AnyLayer, Content, SolidObjects, Solids};

/// Lists the layers that can collide: those with cells, and those with objects.
pub(crate) fn switchable_layers(map: &Map) -> impl Iterator<Item = AnyLayer> {
    let scenery = map.info().scenery.iter().enumerate();
    let with_objects = scenery.filter(|(_, layer)| matches!(layer.content, Content::Objects(..)));
    let with_cells = map.layers().map(|(id, _)| AnyLayer::Cells(id));
    with_cells.chain(with_objects.map(|(index, _)| AnyLayer::Scenery(index)))
}

pub(crate) fn collides(map: &Map, layer: AnyLayer) -> bool {
    rule_of(map, layer).is_some()
}

impl Workspace {
    /// In a scene this writes the field `solid` of the selected Tilemap. A map file has no such
    /// field, so for a map by itself it changes only the preview.
    pub(crate) fn set_collides(&mut self, layer: AnyLayer, collides: bool) -> Outcome {
        let instance = self.current().ok_or("there is no map to edit")?;
        let (map, index) = (instance.preview.map(), instance.map);
        let Some(actor) = instance.actor else {
            let info = map.layer_info(layer).clone();
            self.maps[index].set_collides(&info, collides);
            self.instances.iter_mut().for_each(|instance| instance.reset(&self.maps[index]));
            return Ok(());
        };
        let named = |other| Some((name_in_scene(map, other), rule_of(map, other)?));
        let mut rules: BTreeMap<_, _> = switchable_layers(map).filter_map(named).collect();
        match collides {
            true => rules.insert(name_in_scene(map, layer), json!(true)),
            false => rules.remove(&name_in_scene(map, layer)),
        };
        let are_whole = rules.values().all(|rule| *rule == json!(true));
        let field = if are_whole { json!(Vec::from_iter(rules.keys())) } else { json!(rules) };
        self.change_scene(|scene| scene.set_solid(actor, field.to_string()))
    }
}

/// Returns a layer's rule as a scene writes it, or `None` if the layer does not collide.
fn rule_of(map: &Map, layer: AnyLayer) -> Option<Value> {
    let AnyLayer::Cells(id) = layer else {
        return match &map.layer_info(layer).solid_objects {
            SolidObjects::None => None,
            SolidObjects::With(property) => Some(json!(property)),
            _ => Some(json!(true)),
        };
    };
    (map.layer(id).role() == Role::Colliding).then(|| match map.layer(id).solids() {
        Solids::TilesWith(property) => json!(property),
        Solids::Values(values) => json!(values),
        _ => json!(true),
    })
}

/// Returns a layer's name, with its groups before it if another layer has the same name.
fn name_in_scene(map: &Map, layer: AnyLayer) -> String {
    let info = map.layer_info(layer);
    let is_twin = |other| other != layer && map.layer_info(other).name == info.name;
    if !info.group.is_empty() && switchable_layers(map).any(is_twin) {
        format!("{}/{}", info.group, info.name)
    } else {
        info.name.clone()
    }
}
