//! All that a live map holds in one chunk.

use super::{Cells, Code};
use crate::LiveMap;
use std::sync::Arc;
use tilewright_autotile::CellState;
use tilewright_grid::{ChunkPos, LocalPos, Mask, Plane, Tile};
use tilewright_store::{FreeTile, LayerId, PlaneId};

/// The contents of a chunk. A clone copies no cells, and the default is an empty chunk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contents {
    /// Sorted, and without the planes that are empty.
    planes: Vec<(PlaneId, Cells)>,
    /// The liquid that may move.
    pub(crate) active: Mask,
}

impl Contents {
    pub(crate) fn new(planes: impl Iterator<Item = (PlaneId, Cells)>, active: Mask) -> Contents {
        let mut planes: Vec<_> = planes.filter(|(_, cells)| !cells.is_empty()).collect();
        planes.sort_unstable_by_key(|&(plane, _)| plane);
        Contents { planes, active }
    }

    /// The planes that are not empty.
    pub(crate) fn planes(&self) -> impl Iterator<Item = (PlaneId, &Cells)> {
        self.planes.iter().map(|(plane, cells)| (*plane, cells))
    }

    pub(crate) fn get(&self, plane: PlaneId) -> Option<&Cells> {
        self.place_of(plane).ok().map(|place| &self.planes[place].1)
    }

    /// `map` says what type an empty plane has.
    pub(crate) fn get_or_empty(&self, map: &LiveMap, plane: PlaneId) -> Cells {
        // No map holds anything so far out.
        let empty = || map.field(plane).cells(ChunkPos::new(i32::MIN, i32::MIN));
        self.get(plane).cloned().unwrap_or_else(empty)
    }

    pub(crate) fn plane<T: Code>(&self, plane: PlaneId) -> Plane<T> {
        self.get(plane).map(Cells::plane).unwrap_or_default()
    }

    pub(crate) fn tiles(&self, layer: LayerId) -> (Plane<Tile>, Option<Arc<[FreeTile]>>) {
        match self.get(PlaneId::Tiles(layer)) {
            Some(Cells::Tiles(tiles, free)) => (tiles.clone(), free.clone()),
            _ => Default::default(),
        }
    }

    pub(crate) fn state(&self, layer: LayerId, cell: LocalPos) -> CellState {
        let code = |plane| self.get(plane).map_or(0, |cells| cells.get(cell));
        CellState {
            tile: Code::from_code(code(PlaneId::Tiles(layer))),
            paint: code(PlaneId::Paint(layer)) as u32,
        }
    }

    pub(crate) fn set(&mut self, plane: PlaneId, cells: Cells) {
        match self.place_of(plane) {
            Ok(place) if cells.is_empty() => drop(self.planes.remove(place)),
            Ok(place) => self.planes[place].1 = cells,
            Err(_) if cells.is_empty() => {}
            Err(place) => self.planes.insert(place, (plane, cells)),
        }
    }

    fn place_of(&self, plane: PlaneId) -> Result<usize, usize> {
        self.planes.binary_search_by_key(&plane, |&(plane, _)| plane)
    }
}
