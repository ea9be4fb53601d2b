use crate::history::Change;
use crate::patch::Recording;
use tilewright_store::LayerId;
use tilewright_world::{LiveMap, Region};

/// An undo step that is still being recorded.
#[derive(Debug)]
pub(crate) struct OpenStep {
    cells: Recording,
    /// The map from before the step, where a record of the edited cells could not bring it back:
    /// LDtk's rules lay tiles on other layers too, and no edit can add free tiles. The clone shares
    /// all cells that do not change.
    before: Option<Box<LiveMap>>,
}

impl OpenStep {
    /// Call this before the step's first edit is queued.
    pub(crate) fn new(map: &LiveMap, id: LayerId) -> OpenStep {
        let (layer, has_rules) = (map.layer(id), !map.terrains().auto_layers().is_empty());
        let has_free_tiles = layer.chunks().any(|chunk| !layer.free_tiles(chunk).is_empty());
        let before = (has_rules || has_free_tiles).then(|| map.clone().into());
        OpenStep { cells: Recording::new(id), before }
    }

    pub(crate) fn layer(&self) -> LayerId {
        self.cells.layer
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Records and commits the queued edit of the cells `changed`.
    pub(crate) fn commit(&mut self, map: &mut LiveMap, changed: &Region) {
        self.cells.add_cells(map, changed);
        map.commit();
    }

    /// Returns `None` if the step has changed nothing.
    pub(crate) fn finish(self, map: &LiveMap) -> Option<Change> {
        match self.before {
            Some(before) => (!self.cells.is_empty()).then_some(Change::Whole(before)),
            None => self.cells.finish(map).map(Change::Cells),
        }
    }
}
