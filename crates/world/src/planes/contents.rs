//! All that a live map holds in one chunk.

use super::{Code, PlaneCells};
use crate::LiveMap;
use std::sync::Arc;
use tilewright_autotile::CellState;
use tilewright_grid::{ChunkPos, LocalPos, Mask, Plane, Tile};
use tilewright_store::{FreeTile, LayerId, PlaneId};

/// The contents of a chunk. A clone copies no cells, and the default is an empty chunk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ChunkContents {
    /// The planes that are not empty, sorted by their ids.
    planes: Vec<(PlaneId, PlaneCells)>,
    /// The cells of liquid that may move.
    pub(crate) active: Mask,
}

impl ChunkContents {
    pub(crate) fn new(
        planes: impl Iterator<Item = (PlaneId, PlaneCells)>,
        active: Mask,
    ) -> ChunkContents {
        let mut planes: Vec<_> = planes.filter(|(_, cells)| !cells.is_empty()).collect();
        planes.sort_unstable_by_key(|&(plane, _)| plane);
        ChunkContents { planes, active }
    }

    /// The planes that are not empty.
    pub(crate) fn planes(&self) -> impl Iterator<Item = (PlaneId, &PlaneCells)> {
        self.planes.iter().map(|(plane, cells)| (*plane, cells))
    }

    pub(crate) fn get(&self, plane: PlaneId) -> Option<&PlaneCells> {
        self.index_of(plane).ok().map(|index| &self.planes[index].1)
    }

    /// Returns a plane's cells. If the chunk has none, `map` supplies an empty plane of the right
    /// type.
    pub(crate) fn get_or_empty(&self, map: &LiveMap, plane: PlaneId) -> PlaneCells {
        // This chunk is outside the world, so it is empty in every map.
        let empty = || map.field(plane).cells(ChunkPos::new(i32::MIN, i32::MIN));
        self.get(plane).cloned().unwrap_or_else(empty)
    }

    pub(crate) fn plane<T: Code>(&self, plane: PlaneId) -> Plane<T> {
        self.get(plane).map(PlaneCells::plane).unwrap_or_default()
    }

    pub(crate) fn tiles(&self, layer: LayerId) -> (Plane<Tile>, Option<Arc<[FreeTile]>>) {
        match self.get(PlaneId::Tiles(layer)) {
            Some(PlaneCells::Tiles(tiles, free)) => (tiles.clone(), free.clone()),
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

    pub(crate) fn set(&mut self, plane: PlaneId, cells: PlaneCells) {
        match self.index_of(plane) {
            Ok(index) if cells.is_empty() => drop(self.planes.remove(index)),
            Ok(index) => self.planes[index].1 = cells,
            Err(_) if cells.is_empty() => {}
            Err(index) => self.planes.insert(index, (plane, cells)),
        }
    }

    fn index_of(&self, plane: PlaneId) -> Result<usize, usize> {
        self.planes.binary_search_by_key(&plane, |&(plane, _)| plane)
    }
}
