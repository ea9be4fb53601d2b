//! The calls of [`tilewright_store::Map`] that change what tiles and layers mean.

use crate::LiveMap;
use tilewright_grid::Tile;
use tilewright_store::{EditError, LayerId, Role, Solids, TileInfo};

impl LiveMap {
    /// Changes what a tile means, at once; see [`tilewright_store::Map::describe_tile`].
    pub fn describe_tile(
        &mut self,
        tile: Tile,
        change: impl FnOnce(&mut TileInfo),
    ) -> Result<(), EditError> {
        self.map.describe_tile(tile, change)
    }

    /// Shows or hides a layer, at once.
    pub fn set_visible(&mut self, layer: LayerId, visible: bool) {
        self.map.set_visible(layer, visible);
    }

    /// Gives a layer another role, at once.
    pub fn set_role(&mut self, layer: LayerId, role: Role) {
        self.map.set_role(layer, role);
    }

    /// Makes a layer a colliding one in which these cells are solid, at once.
    pub fn set_solids(&mut self, layer: LayerId, solids: Solids) {
        self.map.set_solids(layer, solids);
    }
}
