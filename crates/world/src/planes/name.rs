//! What saves and deltas call a plane.

use super::KindNames;
use crate::LiveMap;
use crate::data::DataDefinition;
use tilewright_store::PlaneId;

/// Identifies a plane independently of any map. A layer is identified by its index, and its paint
/// is stored together with its tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlaneName {
    Tiles(usize),
    Values(usize),
    Tints(usize),
    Liquid(KindNames),
    Fog,
    Data(DataDefinition),
}

/// The number of the first layer's first plane. The gaps are for planes to come.
const FIRST_LAYER: usize = 8;
const PER_LAYER: usize = 4;

impl PlaneName {
    /// The number that every plane of data is stored under. The data's definition follows it.
    pub(crate) const DATA: usize = 0;
    /// The number that liquid is stored under if it has kinds of the game's own. Their names follow
    /// it.
    pub(crate) const NAMED_LIQUID: usize = 3;
    /// Liquid of the built-in kinds.
    pub(crate) const LIQUID: PlaneName = PlaneName::Liquid(KindNames(Vec::new()));

    /// The name of one of a map's planes, or `None` for data that the map does not have.
    pub(crate) fn of(map: &LiveMap, plane: PlaneId) -> Option<PlaneName> {
        Some(match plane {
            PlaneId::Tiles(layer) | PlaneId::Paint(layer) => Self::Tiles(layer.index()),
            PlaneId::Values(layer) => Self::Values(layer.index()),
            PlaneId::Tints(layer) => Self::Tints(layer.index()),
            PlaneId::Liquid => Self::Liquid(KindNames::of(map.liquid.liquids())),
            PlaneId::Fog => Self::Fog,
            PlaneId::Data(data) => Self::Data(map.data.definition(data)?.clone()),
        })
    }

    /// Finds this plane in a map. Data and kinds of liquid that the map does not know are reserved
    /// in it. Returns `None` if the layer is missing, or if the map has no room for them.
    pub(crate) fn find_in(&self, map: &mut LiveMap) -> Option<PlaneId> {
        let layer = |index: &usize| map.layers().nth(*index).map(|(id, _)| id);
        match self {
            Self::Tiles(index) => layer(index).map(PlaneId::Tiles),
            Self::Values(index) => layer(index).map(PlaneId::Values),
            Self::Tints(index) => layer(index).map(PlaneId::Tints),
            Self::Liquid(names) => {
                names.reserve_in(map.liquid.liquids_mut()).map(|()| PlaneId::Liquid)
            }
            Self::Fog => Some(PlaneId::Fog),
            Self::Data(definition) => Some(PlaneId::Data(map.data.reserve(definition)?.id)),
        }
    }

    /// The plane's number in stored bytes.
    pub(crate) fn number(&self) -> usize {
        match self {
            Self::Data(_) => Self::DATA,
            Self::Liquid(names) if names.0.is_empty() => 1,
            Self::Liquid(_) => Self::NAMED_LIQUID,
            Self::Fog => 2,
            Self::Tiles(index) => FIRST_LAYER + PER_LAYER * index,
            Self::Values(index) => FIRST_LAYER + PER_LAYER * index + 1,
            Self::Tints(index) => FIRST_LAYER + PER_LAYER * index + 2,
        }
    }

    /// The inverse of [`PlaneName::number`], for the planes that a number alone identifies. That
    /// leaves out data, and liquid with named kinds.
    pub(crate) fn from_number(number: usize) -> Option<PlaneName> {
        let index = number.saturating_sub(FIRST_LAYER) / PER_LAYER;
        let all =
            [Self::LIQUID, Self::Fog, Self::Tiles(index), Self::Values(index), Self::Tints(index)];
        all.into_iter().find(|name| name.number() == number)
    }

    /// The index of the plane's layer, if it belongs to one.
    pub(crate) fn layer(&self) -> Option<usize> {
        match self {
            Self::Tiles(index) | Self::Values(index) | Self::Tints(index) => Some(*index),
            Self::Liquid(_) | Self::Fog | Self::Data(_) => None,
        }
    }

    /// The same plane of another layer.
    pub(crate) fn on_layer(&self, index: usize) -> PlaneName {
        match self {
            Self::Tiles(_) => Self::Tiles(index),
            Self::Values(_) => Self::Values(index),
            Self::Tints(_) => Self::Tints(index),
            Self::Liquid(_) | Self::Fog | Self::Data(_) => self.clone(),
        }
    }

    /// Whether a cell of this plane can hold a code. Any code passes for tiles, since only a map
    /// knows which tiles exist.
    pub(crate) fn holds(&self, code: u64) -> bool {
        match self {
            Self::Tiles(_) => true,
            Self::Values(_) | Self::Tints(_) => u32::try_from(code).is_ok(),
            Self::Liquid(names) => names.holds(code),
            Self::Fog => code <= 1,
            Self::Data(definition) => definition.data_type.holds(code),
        }
    }
}
