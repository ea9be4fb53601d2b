//! Changing what the tiles and layers of a live map mean.

use crate::LiveMap;
use tilewright_grid::Tile;
use tilewright_store::{AnyLayer, EditError, LayerId, Role, SolidObjects, Solids, TileInfo};

impl LiveMap {
    /// Changes what a tile means, at once; see [`tilewright_store::Map::describe_tile`].
    pub fn describe_tile(
        &mut self,
        tile: Tile,
        change: impl FnOnce(&mut TileInfo),
    ) -> Result<(), EditError> {
        self.catch_up();
        self.light_buffers.forget_tiles();
        self.map.describe_tile(tile, change).map(|()| self.catch_up())
    }

    /// Shows or hides a layer, at once.
    pub fn set_visible(&mut self, layer: impl Into<AnyLayer>, visible: bool) {
        self.map.set_visible(layer, visible);
    }

    /// Makes layers draw in order of y, from the top of the map down; see
    /// [`tilewright_store::Map::sort_by_y`].
    pub fn sort_by_y(&mut self, layers: &[AnyLayer]) -> Option<i32> {
        self.catch_up();
        let order = self.map.sort_by_y(layers);
        self.skip_changes();
        order
    }

    /// Sets which objects of a layer collide; see [`tilewright_store::Map::set_solid_objects`].
    pub fn set_solid_objects(&mut self, place: usize, rule: SolidObjects) {
        self.catch_up();
        self.map.set_solid_objects(place, rule);
        self.catch_up();
    }

    /// Gives a layer another role, at once.
    pub fn set_role(&mut self, layer: LayerId, role: Role) {
        self.catch_up();
        self.map.set_role(layer, role);
        self.catch_up();
    }

    /// Makes a layer collide, at once. `solids` says which of its cells are solid.
    pub fn set_solids(&mut self, layer: LayerId, solids: Solids) {
        self.catch_up();
        self.map.set_solids(layer, solids);
        self.catch_up();
    }
}
