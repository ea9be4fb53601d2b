//! What tiles and layers mean: properties, collision shapes and roles.

use crate::solids::SolidTest;
use crate::{
    EditError, Image, LayerId, Map, Object, Property, Role, Scenery, Solids, Stamp, TileInfo,
    Tileset,
};
use std::sync::Arc;
use tilewright_grid::{CellPos, Tile, Vec2};

impl Map {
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
    pub fn set_visible(&mut self, layer: LayerId, visible: bool) {
        Arc::make_mut(&mut self.layers[layer.0].info).visible = visible;
    }

    /// Gives a layer another role, at once.
    pub fn set_role(&mut self, layer: LayerId, role: Role) {
        self.layers[layer.0].role = role;
        self.redefine();
    }

    /// Makes a layer a colliding one in which these cells are solid, at once.
    pub fn set_solids(&mut self, layer: LayerId, solids: Solids) {
        self.layers[layer.0].solids.rule = solids;
        self.set_role(layer, Role::Colliding);
    }

    /// The rule that makes all of a layer solid: its values if it is an IntGrid, else its tiles.
    pub fn all_solid(&self, layer: LayerId) -> Solids {
        if self.layer(layer).values.is_empty() { Solids::Tiles } else { Solids::AnyValue }
    }

    /// The stamp of the tilesets and of the layers' roles. A cache that has worked something out
    /// from those starts again when it changes.
    #[inline]
    pub fn definition_stamp(&self) -> Stamp {
        self.definition_stamp
    }

    pub(crate) fn redefine(&mut self) {
        self.bodies = Default::default();
        for layer in &mut self.layers {
            layer.solids = SolidTest::new(layer.solids.rule.clone(), &self.tilesets);
        }
        self.stamp = Stamp::next();
        self.definition_stamp = self.stamp;
        self.feed.redefine();
    }
}
