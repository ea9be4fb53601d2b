//! What a save holds of one chunk: the cells that differ from its *base*, which is the chunk as the
//! map's file or the world's source makes it.

use super::StateError;
use crate::paint::neighbor_reach;
use crate::planes::{Contents, Patch, PlaneName};
use crate::{LiveMap, Region};
use tilewright_autotile::CellState;
use tilewright_grid::{CellPos, ChunkPos, Mask};
use tilewright_store::{LayerId, PlaneId};

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    /// The digest of the base, which shows whether an update has changed that.
    pub(super) base: u64,
    /// What the chunk adds to the digest of an endless world.
    pub(super) change: u64,
    /// The liquid that may move.
    pub(super) active: Mask,
    pub(super) parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    /// The number of the save's legend that says what its layer, tiles and cells are.
    pub(super) legend: usize,
    pub(super) role: Role,
    pub(super) plane: PlaneName,
    /// The record's own chunk or, for originals and seams, one beside it.
    pub(super) chunk: ChunkPos,
    pub(super) patch: Patch,
}

/// Why a part is there. Stored bytes depend on these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The player changed these cells.
    Edit = 0,
    /// These cells were only fitted to an edit beside them, so an update of them wins.
    Fitted = 1,
    /// What the base held in and round the changed tiles, which shows where an update meets them.
    Original = 2,
    /// Cells in or beside the chunk where an update has met the changes. Its codes mean nothing.
    Seam = 3,
    /// Edits that had no place after an update, and wait for one.
    SetAside = 4,
}

impl Role {
    pub(super) const ALL: [Role; 5] =
        [Role::Edit, Role::Fitted, Role::Original, Role::Seam, Role::SetAside];
}

/// A chunk that is to be stored.
pub(super) struct Changed<'a> {
    /// The map round it, which need not have the chunk itself loaded.
    pub(super) map: &'a LiveMap,
    pub(super) chunk: ChunkPos,
    pub(super) base: &'a Contents,
    pub(super) contents: &'a Contents,
    /// The number of today's legend.
    pub(super) legend: usize,
}

impl Changed<'_> {
    /// A part for each plane that differs from the base.
    pub(super) fn edits(&self) -> Vec<Part> {
        let changes = self.contents.changes_from(self.base).into_iter();
        changes.map(|(plane, cells)| self.own_part(Role::Edit, plane, cells)).collect()
    }

    /// [`Changed::edits`] with all that it takes to fit them to a later update. `original` gives a
    /// chunk as its author or source wrote it.
    pub(super) fn parts(
        &self,
        mut original: impl FnMut(ChunkPos) -> Result<Contents, StateError>,
    ) -> Result<Vec<Part>, StateError> {
        let mut parts = Vec::new();
        for (plane, cells) in self.contents.changes_from(self.base) {
            let (PlaneId::Tiles(layer), true) = (plane, self.map.has_terrain()) else {
                parts.push(self.own_part(Role::Edit, plane, cells));
                continue;
            };
            let fitted = self.fitted_cells(layer, &cells);
            parts.push(self.own_part(Role::Edit, plane, cells & !fitted));
            parts.push(self.own_part(Role::Fitted, plane, fitted));
            let around =
                Region::in_chunk(self.chunk, &cells).grown(neighbor_reach(self.map.layout()));
            for (chunk, cells) in around.masks() {
                let patch = Patch { free: Vec::new(), ..original(chunk)?.patch(plane, *cells) };
                parts.push(self.part(Role::Original, plane, chunk, patch));
            }
        }
        parts.retain(|part| !part.patch.cells.is_empty());
        Ok(parts)
    }

    fn fitted_cells(&self, layer: LayerId, changed: &Mask) -> Mask {
        let (map, on_map) = (self.map, self.map.layer(layer));
        let state_at = |cell: CellPos| match cell.chunk() == self.chunk {
            true => {
                map.extent().rect().contains(cell).then(|| self.contents.state(layer, cell.local()))
            }
            false => map
                .get(layer, cell)
                .tile()
                .map(|tile| CellState { tile, paint: on_map.paint().get(cell) }),
        };
        let mut fitted = Mask::EMPTY;
        for cell in changed.cells() {
            let before = self.base.state(layer, cell);
            let is_fitted =
                map.terrains().was_refitted(map.layout(), self.chunk.cell(cell), before, state_at);
            fitted.set(cell, is_fitted);
        }
        fitted
    }

    fn own_part(&self, role: Role, plane: PlaneId, cells: Mask) -> Part {
        self.part(role, plane, self.chunk, self.contents.patch(plane, cells))
    }

    fn part(&self, role: Role, plane: PlaneId, chunk: ChunkPos, patch: Patch) -> Part {
        let plane = PlaneName::of(self.map, plane).expect("the contents are of this map");
        Part { legend: self.legend, role, plane, chunk, patch }
    }
}
