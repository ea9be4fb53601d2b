//! What a map's author should be told: what was left out of the map, and what its file cannot hold.

use crate::{LiveMap, OpticsFault, WangSetFault};
use tilewright_store::{CollisionFault, PlaneId};

/// A part of a map that was left out. The rest of the map works.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A collision shape or a collision property could not be used.
    #[error(transparent)]
    Collision(CollisionFault),
    /// A tile or a colour of a Wang set could not be used.
    #[error(transparent)]
    Wang(WangSetFault),
    /// A tile's glow or decay property has an invalid value.
    #[error(transparent)]
    Light(OpticsFault),
    /// The loader left out something in the map's file, such as a rule or an image.
    #[error("{0}")]
    File(String),
    /// The tiles that were stored for an auto-layer differ from those that its rules lay. The
    /// stored tiles show until there is an edit near them.
    #[error(
        "layer {layer:?}: {cells} cells have other tiles than its rules lay; save the project in LDtk again"
    )]
    #[non_exhaustive]
    OutdatedTiles {
        /// The layer's name.
        layer: String,
        /// The number of cells that differ.
        cells: u64,
    },
}

impl LiveMap {
    /// Lists the problems that the map's author should be told of. Each message names the tile or
    /// the layer at fault.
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

    /// Describes in words each part of the map's state that a map file cannot hold, such as its
    /// liquid or its fog.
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
}
