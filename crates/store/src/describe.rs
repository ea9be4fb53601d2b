//! What tiles and layers mean: properties, collision shapes and roles.

use crate::solids::SolidTest;
use crate::{
    EditError, Image, Layer, LayerId, LayerInfo, LdtkLayer, Map, Object, Property, Role, Scenery,
    Shape, SolidObjects, Solids, Stamp, TileInfo, Tileset, UnknownLayer,
};
use std::sync::Arc;
use tilewright_grid::{CellPos, Orientation, Tile, Vec2};

/// A layer of any kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyLayer {
    /// A layer with cells.
    Cells(LayerId),
    /// The layer at this index of [`MapInfo::scenery`](crate::MapInfo::scenery).
    Scenery(usize),
}

impl From<LayerId> for AnyLayer {
    fn from(layer: LayerId) -> AnyLayer {
        AnyLayer::Cells(layer)
    }
}

impl Map {
    /// Finds a layer of any kind by name. It tries [`Map::layer_id`] first, and then
    /// [`Map::scenery`].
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

    pub(crate) fn describe_layer(&mut self, layer: AnyLayer, change: impl FnOnce(&mut LayerInfo)) {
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

    /// Has some layers drawn together, [from the top down](LayerInfo::is_sorted_by_y). They all get
    /// the highest sorting order among them, which is returned. The change takes effect as in
    /// [`Map::describe_tile`].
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

    /// Sets which objects collide in the layer at index `place` of
    /// [`MapInfo::scenery`](crate::MapInfo::scenery). The change needs no commit.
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

    /// A tile's description in its tileset, if it has one.
    pub fn tile_info(&self, tile: Tile) -> Option<&TileInfo> {
        self.tileset_of(tile).and_then(|(set, index)| set.tile(index))
    }

    /// A property of a tile, or failing that of its tileset.
    pub fn tile_property(&self, tile: Tile, name: &str) -> Option<&Property> {
        let (set, index) = self.tileset_of(tile)?;
        let own = set.tile(index).and_then(|tile| tile.properties.get(name));
        own.or_else(|| set.info().properties.get(name))
    }

    /// A property of a committed cell, taken from the topmost tile there that has the property.
    /// Hidden layers count too.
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

    /// An object's size in world units. On an isometric map, a shape that lies along the cells'
    /// axes is measured in cells instead.
    pub fn object_size(&self, object: &Object) -> Vec2 {
        let is_upright =
            matches!(object.shape, Shape::Tile(_) | Shape::Picture(_) | Shape::Text(_));
        match self.layout.orientation() {
            Orientation::Isometric { .. } if !is_upright => {
                object.size / self.layout.box_pixels().y
            }
            _ => self.pixels_to_units(object.size),
        }
    }

    /// The point of a tile object that lies at the object's position, from (0, 0) at the top left
    /// to (1, 1), for the tiles of this tileset.
    pub fn tile_object_pivot(&self, set: &Tileset) -> Vec2 {
        let is_isometric = matches!(self.layout.orientation(), Orientation::Isometric { .. });
        set.info().object_pivot.unwrap_or(Vec2::new(if is_isometric { 0.5 } else { 0.0 }, 1.0))
    }

    /// Every image that drawing the map needs. One may come more than once.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        let of_tiles = self.tilesets.iter().flat_map(Tileset::images);
        of_tiles.chain(self.info.scenery.iter().flat_map(Scenery::images))
    }

    /// Changes a tile's description in this map, without a commit. Colliders and drawing are then
    /// rebuilt as for a new map, so do this before play and not in every tick.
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

    /// Shows or hides a layer. The change needs no commit, and rebuilds nothing.
    pub fn set_visible(&mut self, layer: impl Into<AnyLayer>, visible: bool) {
        self.describe_layer(layer.into(), |info| info.visible = visible);
    }

    /// Sets a layer's role. The change needs no commit.
    pub fn set_role(&mut self, layer: LayerId, role: Role) {
        if self.has_layer(layer) {
            self.layers[layer.index()].role = role;
            self.redefine();
        }
    }

    /// Makes a layer collide, and sets which of its cells are solid. The change needs no commit.
    pub fn set_solids(&mut self, layer: LayerId, solids: Solids) {
        if self.has_layer(layer) {
            self.layers[layer.index()].solids.rule = solids;
            self.set_role(layer, Role::Colliding);
        }
    }

    /// The rule that makes everything on a layer solid. It goes by the values if the layer has or
    /// is meant for values, as an IntGrid is, and otherwise by the tiles.
    pub fn all_solid(&self, layer: LayerId) -> Solids {
        let layer = self.layer(layer);
        let is_of_values = |ldtk: &LdtkLayer| ldtk.is_int_grid || ldtk.has_tiles_as_values();
        let has_values =
            !layer.values.is_empty() || layer.info.ldtk.as_deref().is_some_and(is_of_values);
        if has_values { Solids::AnyValue } else { Solids::Tiles }
    }

    /// The stamp of the tilesets and of the layers' roles. A cache that depends on those must be
    /// rebuilt when this stamp changes.
    #[inline]
    pub fn definition_stamp(&self) -> Stamp {
        self.definition_stamp
    }

    /// Drops everything that was worked out from the tilesets and the layers' roles, and tells the
    /// feed's readers to read the map again.
    pub(crate) fn redefine(&mut self) {
        (self.collision_cache, self.object_cache) = Default::default();
        for layer in &mut self.layers {
            layer.solids = SolidTest::new(layer.solids.rule.clone(), &self.tilesets);
        }
        self.stamp = Stamp::next();
        self.definition_stamp = self.stamp;
        self.feed.redefine();
    }
}
