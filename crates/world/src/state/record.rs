//! What a save holds of one chunk: the cells that differ from its *base*, which is the chunk as the
//! map's file or the world's source makes it.

use super::StateError;
use crate::paint::neighbor_reach;
use crate::planes::{ChunkContents, Patch, PlaneName};
use crate::{LiveMap, Region};
use tilewright_autotile::CellState;
use tilewright_grid::{CellPos, ChunkPos, Mask};
use tilewright_store::{LayerId, PlaneId};

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    /// The digest of the base when the record was written. It shows whether an update has changed
    /// the base since.
    pub(super) base: u64,
    /// What the chunk adds to the digest of an endless world.
    pub(super) digest_change: u64,
    /// The cells of liquid that may move.
    pub(super) active: Mask,
    pub(super) parts: Vec<Part>,
}

/// One patch in a record, with what is needed to interpret it.
#[derive(Clone, Debug)]
pub(super) struct Part {
    /// The index of the save's legend that says what this part's layer, tiles and cells stand for.
    pub(super) legend: usize,
    pub(super) role: PartRole,
    pub(super) plane: PlaneName,
    /// The record's own chunk or, for originals and seams, one beside it.
    pub(super) chunk: ChunkPos,
    pub(super) patch: Patch,
}

/// Why a part is there. Stored bytes depend on these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PartRole {
    /// The player changed these cells.
    Edit = 0,
    /// These cells were only reframed because of an edit beside them, so an update that changes
    /// them wins.
    Framed = 1,
    /// What the base held in and round the changed tiles, which shows where an update meets them.
    Original = 2,
    /// Cells in or beside the chunk where an update has met the player's changes. The patch's codes
    /// mean nothing.
    Seam = 3,
    /// Edits that had no place after an update, and wait for one.
    SetAside = 4,
}

impl PartRole {
    pub(super) const ALL: [PartRole; 5] =
        [PartRole::Edit, PartRole::Framed, PartRole::Original, PartRole::Seam, PartRole::SetAside];
}

/// A chunk that is to be stored.
pub(super) struct ChangedChunk<'a> {
    /// The map round it, which need not have the chunk itself loaded.
    pub(super) map: &'a LiveMap,
    pub(super) chunk: ChunkPos,
    pub(super) base: &'a ChunkContents,
    pub(super) contents: &'a ChunkContents,
    /// The number of today's legend.
    pub(super) legend: usize,
}

impl ChangedChunk<'_> {
    /// A part for each plane that differs from the base.
    pub(super) fn edits(&self) -> Vec<Part> {
        let changes = self.contents.changes_from(self.base).into_iter();
        changes.map(|(plane, cells)| self.own_part(PartRole::Edit, plane, cells)).collect()
    }

    /// Returns the parts of [`ChangedChunk::edits`], together with those that are needed to merge
    /// them with a later update. `original` gives a chunk as its author or source wrote it.
    pub(super) fn parts(
        &self,
        mut original: impl FnMut(ChunkPos) -> Result<ChunkContents, StateError>,
    ) -> Result<Vec<Part>, StateError> {
        let mut parts = Vec::new();
        for (plane, cells) in self.contents.changes_from(self.base) {
            let (PlaneId::Tiles(layer), true) = (plane, self.map.has_terrain()) else {
                parts.push(self.own_part(PartRole::Edit, plane, cells));
                continue;
            };
            let reframed = self.reframed_cells(layer, &cells);
            parts.push(self.own_part(PartRole::Edit, plane, cells & !reframed));
            parts.push(self.own_part(PartRole::Framed, plane, reframed));
            let around =
                Region::in_chunk(self.chunk, &cells).grown(neighbor_reach(self.map.layout()));
            for (chunk, cells) in around.masks() {
                let patch = Patch { free: Vec::new(), ..original(chunk)?.patch(plane, *cells) };
                parts.push(self.part(PartRole::Original, plane, chunk, patch));
            }
        }
        parts.retain(|part| !part.patch.cells.is_empty());
        Ok(parts)
    }

    /// Returns those of the `changed` cells that were only reframed, and not edited themselves.
    fn reframed_cells(&self, layer: LayerId, changed: &Mask) -> Mask {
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
        let mut reframed = Mask::EMPTY;
        for cell in changed.cells() {
            let before = self.base.state(layer, cell);
            let is_reframed =
                map.terrains().was_reframed(map.layout(), self.chunk.cell(cell), before, state_at);
            reframed.set(cell, is_reframed);
        }
        reframed
    }

    fn own_part(&self, role: PartRole, plane: PlaneId, cells: Mask) -> Part {
        self.part(role, plane, self.chunk, self.contents.patch(plane, cells))
    }

    fn part(&self, role: PartRole, plane: PlaneId, chunk: ChunkPos, patch: Patch) -> Part {
        let plane = PlaneName::of(self.map, plane).expect("the contents are of this map");
        Part { legend: self.legend, role, plane, chunk, patch }
    }
}
