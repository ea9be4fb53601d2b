//! What tiles and layers mean, and what of that was left out.

use crate::{LiveMap, OpticsFault, WangSetFault};
use tilewright_grid::Tile;
use tilewright_store::{
    AnyLayer, CollisionFault, EditError, LayerId, PlaneId, Role, SolidObjects, Solids, TileInfo,
};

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
    /// A tile's glow or decay.
    #[error(transparent)]
    Light(OpticsFault),
    /// Something in its file, such as a rule or an image.
    #[error("{0}")]
    File(String),
    /// An auto-layer's stored tiles, where its rules lay others. They show until an edit is near.
    #[error(
        "layer {layer:?}: {cells} cells have other tiles than its rules lay; save the project in LDtk again"
    )]
    #[non_exhaustive]
    OutdatedTiles {
        /// The layer's name.
        layer: String,
        /// How many cells there are.
        cells: u64,
    },
}

impl LiveMap {
    /// What its author should hear of, each with a message that names the tile or the layer.
    pub fn warnings(&self) -> Vec<Warning> {
        let collisions = self.collision_faults().iter().cloned().map(Warning::Collision);
        let outdated = self.outdated_art().into_iter().map(|(layer, cells)| {
            Warning::OutdatedTiles { layer: self.layer(layer).name().to_owned(), cells }
        });
        let left_out = self.info().left_out.iter().cloned().map(Warning::File);
        let wang = self.wang_faults().into_iter().map(Warning::Wang);
        let light = self.optics_faults().into_iter().map(Warning::Light);
        left_out.chain(collisions).chain(wang).chain(light).chain(outdated).collect()
    }

    /// The state that it has and that no map file holds, in words.
    pub fn state_beyond_files(&self) -> Vec<String> {
        let words = |plane| match plane {
            PlaneId::Tiles(_) | PlaneId::Values(_) => None,
            PlaneId::Paint(layer) if self.is_auto_layer(layer) => None,
            PlaneId::Paint(layer) => {
                Some(format!("the Wang paint of layer {:?}", self.layer(layer).name()))
            }
            PlaneId::Tints(layer) => {
                Some(format!("the tints of layer {:?}", self.layer(layer).name()))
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
        self.light_buffers.forget_tiles();
        self.map.describe_tile(tile, change).map(|()| self.catch_up())
    }

    /// Shows or hides a layer, at once.
    pub fn set_visible(&mut self, layer: impl Into<AnyLayer>, visible: bool) {
        self.map.set_visible(layer, visible);
    }

    /// Has layers drawn from the top of the map down; see [`tilewright_store::Map::sort_by_y`].
    pub fn sort_by_y(&mut self, layers: &[AnyLayer]) -> Option<i32> {
        self.catch_up();
        let order = self.map.sort_by_y(layers);
        self.skip_changes();
        order
    }

    /// Says which objects of a layer collide; see [`tilewright_store::Map::set_solid_objects`].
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

    /// Makes a layer a colliding one in which these cells are solid, at once.
    pub fn set_solids(&mut self, layer: LayerId, solids: Solids) {
        self.catch_up();
        self.map.set_solids(layer, solids);
        self.catch_up();
    }
}
