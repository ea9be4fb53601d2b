use crate::LayerId;

/// Names one plane of a map's state: one number for each cell.
///
/// A [`Map`](crate::Map) holds the planes of its layers. A live map holds the others beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PlaneId {
    /// A layer's tiles, with its free tiles.
    Tiles(LayerId),
    /// A layer's values.
    Values(LayerId),
    /// A layer's Wang paint.
    Paint(LayerId),
    /// The tints of a layer's cells.
    Tints(LayerId),
    /// The liquid.
    Liquid,
    /// The fog: which cells are revealed.
    Fog,
    /// A game's own data.
    Data(DataId),
}

impl PlaneId {
    /// The planes of one layer.
    pub fn of_layer(layer: LayerId) -> [PlaneId; 4] {
        [
            PlaneId::Tiles(layer),
            PlaneId::Values(layer),
            PlaneId::Paint(layer),
            PlaneId::Tints(layer),
        ]
    }

    /// The layer that the plane is part of, if any.
    #[inline]
    pub fn layer(self) -> Option<LayerId> {
        match self {
            PlaneId::Tiles(layer)
            | PlaneId::Values(layer)
            | PlaneId::Paint(layer)
            | PlaneId::Tints(layer) => Some(layer),
            PlaneId::Liquid | PlaneId::Fog | PlaneId::Data(_) => None,
        }
    }
}

/// Names a plane of a game's own data. It is a hash of the definition, so it is the same in every
/// map and in every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DataId(pub u64);
