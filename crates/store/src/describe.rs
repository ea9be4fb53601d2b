//! What tiles and layers mean: properties, collision shapes and roles.

use crate::solids::SolidTest;
use crate::{
    EditError, Image, Layer, LayerId, LayerInfo, LdtkLayer, Map, Object, Property, Role, Scenery,
    SolidObjects, Solids, Stamp, TileInfo, Tileset, UnknownLayer,
};
use std::sync::Arc;
use tilewright_grid::{CellPos, Orientation, Tile, Vec2};

/// A layer of any kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyLayer {
    /// One with cells.
    Cells(LayerId),
    /// The one at this place of [`MapInfo::scenery`](crate::MapInfo::scenery).
    Scenery(usize),
}

impl From<LayerId> for AnyLayer {
    fn from(layer: LayerId) -> AnyLayer {
        AnyLayer::Cells(layer)
    }
}

impl Map {
    /// The layer that [`Map::layer_id`] finds, or else the one that [`Map::scenery`] does.
    pub fn any_layer(&self, name: &str) -> Result<AnyLayer, UnknownLayer> {
        self.layer_id(name).map(AnyLayer::Cells).or_else(|mut unknown| {
            let place =
                self.scenery(name).and_then(|layer| self.info.scenery.element_offset(layer));
            unknown.known.extend(self.info.scenery.iter().map(|layer| layer.info.name.clone()));
            place.map(AnyLayer::Scenery).ok_or(unknown)
        })
    }

    /// The name, looks and properties of a layer.
    pub fn layer_info(&self, layer: AnyLayer) -> &LayerInfo {
        match layer {
            AnyLayer::Cells(id) => self.layer(id).info(),
            AnyLayer::Scenery(place) => {
                self.info.scenery.get(place).map_or(Layer::none().info(), |it| &it.info)
            }
        }
    }

    fn describe_layer(&mut self, layer: AnyLayer, change: impl FnOnce(&mut LayerInfo)) {
        match layer {
            AnyLayer::Cells(id) if self.has_layer(id) => {
                change(Arc::make_mut(&mut self.layers[id.index()].info))
            }
            AnyLayer::Scenery(place) if place < self.info.scenery.len() => {
                change(&mut Arc::make_mut(&mut self.info).scenery[place].info)
            }
            AnyLayer::Cells(_) | AnyLayer::Scenery(_) => {}
        }
    }

    /// Gives some layers the sorting order of the highest of them, which it returns, and has them
    /// drawn [from the top down](LayerInfo::is_sorted_by_y). It acts as [`Map::describe_tile`] does.
    pub fn sort_by_y(&mut self, layers: &[AnyLayer]) -> Option<i32> {
        let order = layers.iter().map(|&layer| self.layer_info(layer).sorting_order).max()?;
        for &layer in layers {
            self.describe_layer(layer, |info| {
                (info.sorting_order, info.is_sorted_by_y) = (order, true)
            });
        }
        self.redefine();
        Some(order)
    }

    /// Says which objects collide in the layer at a place of [`MapInfo::scenery`](crate::MapInfo::scenery),
    /// at once.
    pub fn set_solid_objects(&mut self, place: usize, rule: SolidObjects) {
        self.describe_layer(AnyLayer::Scenery(place), |info| info.solid_objects = rule);
        self.redefine();
    }

    /// The tileset that has a tile, and the tile's index in it.
    #[inline]
    pub fn tileset_of(&self, tile: Tile) -> Option<(&Tileset, u32)> {
        let set = &self.tilesets[self.tileset_place(tile)?];
        let index = tile.id() - set.first_id;
        set.has(index).then_some((set, index))
    }

    #[inline]
    fn tileset_place(&self, tile: Tile) -> Option<usize> {
        self.tilesets.partition_point(|set| set.first_id <= tile.id()).checked_sub(1)
    }

    /// What its tileset says about a tile, if anything.
    pub fn tile_info(&self, tile: Tile) -> Option<&TileInfo> {
        self.tileset_of(tile).and_then(|(set, index)| set.tile(index))
    }

    /// A property of a tile, or failing that of its tileset.
    pub fn tile_property(&self, tile: Tile, name: &str) -> Option<&Property> {
        let (set, index) = self.tileset_of(tile)?;
        let own = set.tile(index).and_then(|tile| tile.properties.get(name));
        own.or_else(|| set.info().properties.get(name))
    }

    /// A property of the topmost tile in a committed cell that has it, on any layer, hidden or not.
    pub fn cell_property(&self, cell: CellPos, name: &str) -> Option<&Property> {
        self.layers.iter().rev().find_map(|layer| self.tile_property(layer.tiles.get(cell), name))
    }

    /// The layer without cells that has this name, or this path of groups and name.
    pub fn scenery(&self, name: &str) -> Option<&Scenery> {
        let all = || self.info.scenery.iter();
        all()
            .find(|layer| layer.info.name == name)
            .or_else(|| all().find(|layer| layer.info.has_path(name.as_bytes())))
    }

    /// Where an object of one of the map's layers is in the world.
    pub fn object_position(&self, layer: &Scenery, object: &Object) -> Vec2 {
        self.origin + self.pixels_to_units(self.layout.project(object.position) + layer.info.offset)
    }

    /// The point of a tileset's tile objects that their positions name, from (0, 0) at the top left
    /// to (1, 1).
    pub fn tile_object_pivot(&self, set: &Tileset) -> Vec2 {
        let is_isometric = matches!(self.layout.orientation(), Orientation::Isometric { .. });
        set.info().object_pivot.unwrap_or(Vec2::new(if is_isometric { 0.5 } else { 0.0 }, 1.0))
    }

    /// Every image that drawing the map needs. One may come more than once.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        let of_tiles = self.tilesets.iter().flat_map(Tileset::images);
        of_tiles.chain(self.info.scenery.iter().flat_map(Scenery::images))
    }

    /// Changes what a tile means in this map, at once. Colliders and drawing catch up as they do
    /// with a new map, so do it before play and not in every tick.
    pub fn describe_tile(
        &mut self,
        tile: Tile,
        change: impl FnOnce(&mut TileInfo),
    ) -> Result<(), EditError> {
        let place = self.tileset_place(tile).filter(|_| self.tileset_of(tile).is_some());
        let place = place.ok_or_else(|| self.unknown_tile(tile))?;
        let set = &mut Arc::make_mut(&mut self.tilesets)[place];
        change(set.tiles.entry(tile.id() - set.first_id).or_default());
        self.redefine();
        Ok(())
    }

    /// Shows or hides a layer, at once. That rebuilds nothing.
    pub fn set_visible(&mut self, layer: impl Into<AnyLayer>, visible: bool) {
        self.describe_layer(layer.into(), |info| info.visible = visible);
    }

    /// Gives a layer another role, at once.
    pub fn set_role(&mut self, layer: LayerId, role: Role) {
        if self.has_layer(layer) {
            self.layers[layer.index()].role = role;
            self.redefine();
        }
    }

    /// Makes a layer a colliding one in which these cells are solid, at once.
    pub fn set_solids(&mut self, layer: LayerId, solids: Solids) {
        if self.has_layer(layer) {
            self.layers[layer.index()].solids.rule = solids;
            self.set_role(layer, Role::Colliding);
        }
    }

    /// The rule that makes all of a layer solid: its values if it is an IntGrid, else its tiles.
    pub fn all_solid(&self, layer: LayerId) -> Solids {
        let layer = self.layer(layer);
        let is_of_values = |ldtk: &LdtkLayer| ldtk.is_int_grid || ldtk.has_tiles_as_values();
        let has_values =
            !layer.values.is_empty() || layer.info.ldtk.as_deref().is_some_and(is_of_values);
        if has_values { Solids::AnyValue } else { Solids::Tiles }
    }

    /// The stamp of the tilesets and of the layers' roles. A cache that has worked something out
    /// from those starts again when it changes.
    #[inline]
    pub fn definition_stamp(&self) -> Stamp {
        self.definition_stamp
    }

    pub(crate) fn redefine(&mut self) {
        (self.bodies, self.object_bodies) = Default::default();
        for layer in &mut self.layers {
            layer.solids = SolidTest::new(layer.solids.rule.clone(), &self.tilesets);
        }
        self.stamp = Stamp::next();
        self.definition_stamp = self.stamp;
        self.feed.redefine();
    }
}
