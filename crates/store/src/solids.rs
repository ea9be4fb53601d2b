//! Which cells of a colliding layer are solid.

use crate::{Properties, Property, Role, Tileset};
use std::{ops::Range, sync::Arc};
use tilewright_grid::Tile;

/// Which cells of a colliding layer are solid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solids {
    /// The cells with a tile.
    #[default]
    Tiles,
    /// The cells with a tile for which this property is true; see [`crate::Map::tile_property`].
    TilesWith(String),
    /// The cells with any value, as in an IntGrid.
    AnyValue,
    /// The cells with one of these values.
    Values(Vec<u32>),
}

/// Which objects of a layer collide.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolidObjects {
    /// No object collides.
    #[default]
    None,
    /// Every object that has an area collides.
    All,
    /// The objects for which this property is true collide.
    With(String),
}

impl SolidObjects {
    /// The rule that an imported layer gets from its name; see [`Role::from_name`].
    pub fn from_name(layer: &str) -> SolidObjects {
        if Role::from_name(layer) == Role::Colliding {
            SolidObjects::All
        } else {
            SolidObjects::None
        }
    }
}

/// A [`Solids`] rule that is ready to test cells: its property has been looked up in the tilesets.
#[derive(Clone, Debug, Default)]
pub(crate) struct SolidTest {
    pub(crate) rule: Solids,
    /// The ids that have the rule's property, in rising order.
    ids: Arc<[Range<u32>]>,
}

impl SolidTest {
    pub(crate) fn new(rule: Solids, tilesets: &[Tileset]) -> SolidTest {
        let ids = match &rule {
            Solids::TilesWith(name) => {
                tilesets.iter().flat_map(|set| ids_with(set, name)).collect()
            }
            _ => Arc::default(),
        };
        SolidTest { rule, ids }
    }

    #[inline]
    pub(crate) fn reads_values(&self) -> bool {
        matches!(self.rule, Solids::AnyValue | Solids::Values(_))
    }

    #[inline]
    pub(crate) fn is_solid_tile(&self, tile: Tile) -> bool {
        if self.rule == Solids::Tiles {
            return !tile.is_empty();
        }
        let next = self.ids.partition_point(|ids| ids.end <= tile.id());
        self.ids.get(next).is_some_and(|ids| ids.start <= tile.id())
    }

    #[inline]
    pub(crate) fn is_solid_value(&self, value: u32) -> bool {
        value != 0 && !matches!(&self.rule, Solids::Values(values) if !values.contains(&value))
    }
}

/// The id ranges of a tileset's tiles for which a property is true. A tile that lacks the property
/// inherits its tileset's.
fn ids_with(set: &Tileset, name: &str) -> Vec<Range<u32>> {
    let flag = |properties: &Properties| properties.get(name).map(Property::is_true);
    let (by_default, all) = (flag(&set.info().properties) == Some(true), set.ids());
    let (mut ranges, mut next) = (Vec::new(), all.start);
    for (index, tile) in set.tiles().filter(|&(index, _)| set.has(index)) {
        let id = all.start + index;
        ranges.extend(by_default.then_some(next..id));
        ranges.extend(flag(&tile.properties).unwrap_or(by_default).then_some(id..id + 1));
        next = id + 1;
    }
    ranges.extend(by_default.then_some(next..all.end));
    ranges
}
