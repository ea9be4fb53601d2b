//! What tiles and layers mean, and what of that was left out.

use crate::{LiveMap, WangSetFault};
use tilewright_grid::Tile;
use tilewright_store::{CollisionFault, EditError, LayerId, Role, Solids, TileInfo};

/// A part of a map that was left out. The rest of the map works.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A collision shape or property.
    #[error(transparent)]
    Collision(CollisionFault),
    /// A tile or a colour of a Wang set.
    #[error(transparent)]
    Wang(WangSetFault),
}

impl LiveMap {
    /// What its author should hear of, each with a message that names the tile or the layer.
    pub fn warnings(&self) -> Vec<Warning> {
        let collisions = self.collision_faults().iter().cloned().map(Warning::Collision);
        collisions.chain(self.wang_faults().into_iter().map(Warning::Wang)).collect()
    }

    /// Changes what a tile means, at once; see [`tilewright_store::Map::describe_tile`].
    pub fn describe_tile(
        &mut self,
        tile: Tile,
        change: impl FnOnce(&mut TileInfo),
    ) -> Result<(), EditError> {
        self.catch_up();
        self.map.describe_tile(tile, change)
    }

    /// Shows or hides a layer, at once.
    pub fn set_visible(&mut self, layer: LayerId, visible: bool) {
        self.map.set_visible(layer, visible);
    }

    /// Gives a layer another role, at once.
    pub fn set_role(&mut self, layer: LayerId, role: Role) {
        self.catch_up();
        self.map.set_role(layer, role);
    }

    /// Makes a layer a colliding one in which these cells are solid, at once.
    pub fn set_solids(&mut self, layer: LayerId, solids: Solids) {
        self.catch_up();
        self.map.set_solids(layer, solids);
    }
}
