//! What tiles and layers mean, and what of that was left out.

use crate::{LiveMap, WangSetFault};
use tilewright_grid::Tile;
use tilewright_store::{CollisionFault, EditError, LayerId, PlaneId, Role, Solids, TileInfo};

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

    /// The state that it has and that no map file holds, in words.
    pub fn state_beyond_files(&self) -> Vec<String> {
        let words = |plane| match plane {
            PlaneId::Tiles(_) | PlaneId::Values(_) => None,
            PlaneId::Paint(layer) => {
                Some(format!("the Wang paint of layer {:?}", self.layer(layer).name()))
            }
            PlaneId::Liquid => Some("the liquid".to_owned()),
            PlaneId::Fog => Some("the fog".to_owned()),
            PlaneId::Data(data) => Some(format!("the data {:?}", self.data.definition(data)?.name)),
        };
        self.planes()
            .filter(|&plane| !self.field(plane).chunks().is_empty())
            .filter_map(words)
            .collect()
    }

    /// Changes what a tile means, at once; see [`tilewright_store::Map::describe_tile`].
    pub fn describe_tile(
        &mut self,
        tile: Tile,
        change: impl FnOnce(&mut TileInfo),
    ) -> Result<(), EditError> {
        self.catch_up();
        self.map.describe_tile(tile, change).map(|()| self.catch_up())
    }

    /// Shows or hides a layer, at once.
    pub fn set_visible(&mut self, layer: LayerId, visible: bool) {
        self.map.set_visible(layer, visible);
    }

    /// Gives a layer another role, at once.
    pub fn set_role(&mut self, layer: LayerId, role: Role) {
        self.catch_up();
        self.map.set_role(layer, role);
        self.catch_up();
    }

    /// Makes a layer a colliding one in which these cells are solid, at once.
    pub fn set_solids(&mut self, layer: LayerId, solids: Solids) {
        self.catch_up();
        self.map.set_solids(layer, solids);
        self.catch_up();
    }
}
