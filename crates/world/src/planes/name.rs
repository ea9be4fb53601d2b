//! What saves and deltas call a plane.

use super::KindNames;
use crate::LiveMap;
use crate::data::Definition;
use tilewright_store::PlaneId;

/// A plane, apart from any map. A layer goes by its place, and its paint goes with its tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlaneName {
    Tiles(usize),
    Values(usize),
    Tints(usize),
    Liquid(KindNames),
    Fog,
    Data(Definition),
}

/// The number of the first layer's first plane. The gaps are for planes to come.
const FIRST_LAYER: usize = 8;
const PER_LAYER: usize = 4;

impl PlaneName {
    /// The number of all data, which its definition follows.
    pub(crate) const DATA: usize = 0;
    /// The number of liquid that has kinds of the game's own, whose names follow.
    pub(crate) const NAMED_LIQUID: usize = 3;
    /// Liquid of the built-in kinds.
    pub(crate) const LIQUID: PlaneName = PlaneName::Liquid(KindNames(Vec::new()));

    /// `None` for data that the map does not have.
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

    /// The plane in a map, which makes room for data and kinds of liquid that it does not know.
    pub(crate) fn find_in(&self, map: &mut LiveMap) -> Option<PlaneId> {
        let layer = |place: &usize| map.layers().nth(*place).map(|(id, _)| id);
        match self {
            Self::Tiles(place) => layer(place).map(PlaneId::Tiles),
            Self::Values(place) => layer(place).map(PlaneId::Values),
            Self::Tints(place) => layer(place).map(PlaneId::Tints),
            Self::Liquid(names) => {
                names.reserve_in(map.liquid.liquids_mut()).map(|()| PlaneId::Liquid)
            }
            Self::Fog => Some(PlaneId::Fog),
            Self::Data(definition) => Some(PlaneId::Data(map.data.expect(definition)?.id)),
        }
    }

    /// Its number in stored bytes.
    pub(crate) fn number(&self) -> usize {
        match self {
            Self::Data(_) => Self::DATA,
            Self::Liquid(names) if names.0.is_empty() => 1,
            Self::Liquid(_) => Self::NAMED_LIQUID,
            Self::Fog => 2,
            Self::Tiles(place) => FIRST_LAYER + PER_LAYER * place,
            Self::Values(place) => FIRST_LAYER + PER_LAYER * place + 1,
            Self::Tints(place) => FIRST_LAYER + PER_LAYER * place + 2,
        }
    }

    /// The inverse of [`PlaneName::number`], for all that nothing follows.
    pub(crate) fn from_number(number: usize) -> Option<PlaneName> {
        let place = number.saturating_sub(FIRST_LAYER) / PER_LAYER;
        let all =
            [Self::LIQUID, Self::Fog, Self::Tiles(place), Self::Values(place), Self::Tints(place)];
        all.into_iter().find(|name| name.number() == number)
    }

    /// The place of its layer, if it has one.
    pub(crate) fn layer(&self) -> Option<usize> {
        match self {
            Self::Tiles(place) | Self::Values(place) | Self::Tints(place) => Some(*place),
            Self::Liquid(_) | Self::Fog | Self::Data(_) => None,
        }
    }

    /// The same plane of another layer.
    pub(crate) fn on_layer(&self, place: usize) -> PlaneName {
        match self {
            Self::Tiles(_) => Self::Tiles(place),
            Self::Values(_) => Self::Values(place),
            Self::Tints(_) => Self::Tints(place),
            Self::Liquid(_) | Self::Fog | Self::Data(_) => self.clone(),
        }
    }

    /// Whether a cell of this plane can hold a code. Which tiles there are is for a map to say.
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
