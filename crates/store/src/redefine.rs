//! Carries what a game has defined while it ran over to a newer version of its map.

use crate::{AnyLayer, LayerInfo, Map, TileInfo};
use tilewright_grid::Tile;

/// Takes the value that `after` has, if that is not what it was `before`.
fn repeat<T: Clone + PartialEq>(own: &mut T, before: &T, after: &T) {
    if before != after {
        own.clone_from(after);
    }
}

fn repeat_on_layer(own: &mut LayerInfo, before: &LayerInfo, after: &LayerInfo) {
    repeat(&mut own.visible, &before.visible, &after.visible);
    repeat(&mut own.sorting_order, &before.sorting_order, &after.sorting_order);
    repeat(&mut own.is_sorted_by_y, &before.is_sorted_by_y, &after.is_sorted_by_y);
    repeat(&mut own.solid_objects, &before.solid_objects, &after.solid_objects);
}

fn repeat_on_tile(own: &mut TileInfo, before: &TileInfo, after: &TileInfo) {
    repeat(&mut own.shapes, &before.shapes, &after.shapes);
    repeat(&mut own.animation, &before.animation, &after.animation);
    for (name, value) in after.properties.iter() {
        if before.properties.get(name) != Some(value) {
            own.properties.set(name, value.clone());
        }
    }
}

impl Map {
    /// Repeats on this map what was defined on another between `before` and `after`: the roles,
    /// visibility and sorting of layers, and the shapes and properties of tiles and values. Layers go
    /// by their names and tiles by their ids. What this map lacks is passed over.
    pub fn repeat_definitions(&mut self, before: &Map, after: &Map) {
        for (old, new) in before.layers.iter().zip(after.layers.iter()) {
            let Ok(id) = self.layer_id(path_of(&old.info)).or_else(|_| self.layer_id(old.name()))
            else {
                continue;
            };
            let own = &mut self.layers[id.index()];
            repeat(&mut own.role, &old.role, &new.role);
            repeat(&mut own.solids.rule, &old.solids.rule, &new.solids.rule);
            repeat(&mut own.value_infos, &old.value_infos, &new.value_infos);
            self.describe_layer(id.into(), |own| repeat_on_layer(own, &old.info, &new.info));
        }
        for (old, new) in before.info.scenery.iter().zip(&after.info.scenery) {
            let is_same = |own: &crate::Scenery| path_of(&own.info) == path_of(&old.info);
            if let Some(place) = self.info.scenery.iter().position(is_same) {
                self.describe_layer(AnyLayer::Scenery(place), |own| {
                    repeat_on_layer(own, &old.info, &new.info)
                });
            }
        }
        let plain = TileInfo::default();
        for (old_set, new_set) in before.tilesets.iter().zip(after.tilesets.iter()) {
            for (index, new) in new_set.tiles() {
                let old = old_set.tile(index).unwrap_or(&plain);
                if let Some(tile) = Tile::new(new_set.ids().start + index).filter(|_| old != new) {
                    _ = self.describe_tile(tile, |own| repeat_on_tile(own, old, new));
                }
            }
        }
        self.redefine();
    }
}

fn path_of(layer: &LayerInfo) -> String {
    if layer.group.is_empty() {
        layer.name.clone()
    } else {
        format!("{}/{}", layer.group, layer.name)
    }
}
