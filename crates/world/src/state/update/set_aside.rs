//! What a save holds that has no place in today's game.

use super::Translated;
use crate::planes::PlaneName;
use crate::state::record::Part;
use crate::{LiveMap, Region};
use std::collections::BTreeMap;

/// Changes in a save that today's map cannot show. Every later save keeps them, and they come back
/// if an update gives them a place again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SetAside {
    /// Why the changes have no place.
    pub reason: SetAsideReason,
    /// The changed cells, at the positions that they had when they were saved.
    pub cells: Region,
}

/// Why changes were set aside.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum SetAsideReason {
    /// The layer with this name is gone.
    Layer(String),
    /// A tile is gone, alone or with its tileset.
    Tile {
        /// The tileset's name, or else that of its image. A save of version 1 names none.
        tileset: String,
        /// The index that the tile had in its tileset, from 0. If no tileset is named, this is the
        /// tile's id.
        index: u32,
    },
    /// The LDtk level with this name is gone.
    Level(String),
    /// The cells are outside the map, or outside their level.
    Outside,
    /// The game has not defined the data with this name, or has given it another type.
    Data(String),
    /// The object with this id, or the LDtk entity with this iid, is gone. It has no cells.
    Object(String),
}

/// Collects what is set aside in a whole save.
#[derive(Default)]
pub(in crate::state) struct SetAsideCollector(BTreeMap<SetAsideReason, Region>);

impl SetAsideCollector {
    pub(in crate::state) fn add(&mut self, map: &LiveMap, record: Translated) {
        let undefined = |part: Part| match &part.plane {
            PlaneName::Data(data) if !map.data.defines(data) => {
                Some((SetAsideReason::Data(data.name.to_string()), part))
            }
            _ => None,
        };
        for (reason, part) in
            record.placed.into_iter().filter_map(undefined).chain(record.set_aside)
        {
            self.0.entry(reason).or_default().insert_mask(part.chunk, &part.patch.cells);
        }
    }

    pub(in crate::state) fn finish(self) -> Vec<SetAside> {
        self.0.into_iter().map(|(reason, cells)| SetAside { reason, cells }).collect()
    }
}
