//! Laying the player's changes over a base that an update may have changed too.

use crate::paint::{LayerRegions, neighbor_reach};
use crate::planes::{ChunkContents, state_code};
use crate::state::record::{Part, PartRole};
use crate::state::{DecodeError, StateError};
use crate::{LiveMap, Region};
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use tilewright_grid::{CellRect, ChunkPos, Mask};
use tilewright_store::PlaneId;

/// The chunks that result from applying records to today's base, and the seams at which their
/// terrain must be framed again.
#[derive(Default)]
pub(in crate::state) struct Merge {
    /// The merged chunks. One that is not here yet starts as its author or source writes it today.
    pub(in crate::state) chunks: BTreeMap<ChunkPos, ChunkContents>,
    written: BTreeMap<PlaneId, Region>,
    /// The tiles that the player chose.
    edited: LayerRegions,
    /// The tiles that an update has changed since the records were written, and those round them.
    near_updates: LayerRegions,
    /// The seams that earlier merges have left in the records.
    inherited: LayerRegions,
    /// The tiles that had been set aside, and have a place again.
    returned: LayerRegions,
}

impl Merge {
    /// Applies the parts of one record that have a place in today's map. `original` gives a chunk
    /// as its author or source writes it today, or `None` if the chunk is of no interest. `refuse`
    /// makes the error for the record.
    pub(in crate::state) fn add(
        &mut self,
        map: &mut LiveMap,
        parts: &[Part],
        mut original: impl FnMut(ChunkPos) -> Result<Option<ChunkContents>, StateError>,
        refuse: impl Fn(DecodeError) -> StateError,
    ) -> Result<(), StateError> {
        let (mut updated, mut edited) = (LayerRegions::default(), LayerRegions::default());
        // Parts that were set aside are older than all others, and a later one is older than an
        // earlier one. So they come last, and fill only cells that nothing has written.
        for role in [
            PartRole::Original,
            PartRole::Seam,
            PartRole::Edit,
            PartRole::Framed,
            PartRole::SetAside,
        ] {
            for Part { plane: name, chunk, patch, .. } in
                parts.iter().filter(|part| part.role == role)
            {
                let plane = name.find_in(map).ok_or_else(|| refuse(DecodeError::TooMuchData))?;
                let cells = match (role, plane) {
                    (PartRole::Original, PlaneId::Tiles(layer)) => {
                        let Some(today) = original(*chunk)? else { continue };
                        let mut differing = Mask::EMPTY;
                        for (cell, then) in patch.entries() {
                            differing.set(cell, state_code(today.state(layer, cell)) != then);
                        }
                        updated.insert(layer, *chunk, &differing);
                        continue;
                    }
                    (PartRole::Seam, PlaneId::Tiles(layer)) => {
                        self.inherited.insert(layer, *chunk, &patch.cells);
                        continue;
                    }
                    (PartRole::Framed, PlaneId::Tiles(layer)) => {
                        patch.cells & !updated.mask(layer, *chunk)
                    }
                    (PartRole::SetAside, _) => patch.cells & !self.written_in(plane, *chunk),
                    _ => patch.cells,
                };
                let contents = match self.chunks.entry(*chunk) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        let Some(contents) = original(*chunk)? else { continue };
                        entry.insert(contents)
                    }
                };
                contents.apply(map, name, plane, &patch.within(&cells));
                self.written.entry(plane).or_default().insert_mask(*chunk, &cells);
                match (role, plane) {
                    (PartRole::Edit, PlaneId::Tiles(layer)) => edited.insert(layer, *chunk, &cells),
                    (PartRole::SetAside, PlaneId::Tiles(layer)) => {
                        self.returned.insert(layer, *chunk, &cells)
                    }
                    _ => {}
                }
            }
        }
        // If the player's edit covers an updated cell, the base round that cell was still framed to
        // the update. So its unedited neighbours count as near an update, but other edited cells do
        // not.
        let (reach, unedited) =
            (neighbor_reach(map.layout()), |layer, chunk| !edited.mask(layer, chunk));
        self.near_updates.extend(updated.grown(reach).select(unedited).masks());
        self.near_updates.extend(updated.select(unedited).grown(reach).masks());
        self.edited.extend(edited.masks());
        Ok(())
    }

    /// The cells that touch both an update and a change of the player's.
    pub(in crate::state) fn seams(&self, map: &LiveMap) -> LayerRegions {
        let reach = neighbor_reach(map.layout());
        let unedited = |layer, chunk| !self.edited.mask(layer, chunk);
        let mut seams = self.inherited.select(unedited);
        seams.extend(self.returned.grown(reach).masks());
        for (layer, cells) in self.near_updates.layers() {
            let written = self
                .written
                .get(&PlaneId::Tiles(layer))
                .map(|cells| cells.grown(reach))
                .unwrap_or_default();
            seams.extend(
                cells.masks().map(|(chunk, cells)| (layer, chunk, *cells & written.mask(chunk))),
            );
        }
        seams
    }

    fn written_in(&self, plane: PlaneId, chunk: ChunkPos) -> Mask {
        self.written.get(&plane).map_or(Mask::EMPTY, |cells| cells.mask(chunk))
    }
}

/// The sum of `base_digest` over the chunks in and round the map's liquid. As long as updates leave
/// this sum unchanged, resting liquid has no reason to move.
pub(in crate::state) fn liquid_base_digest(
    map: &LiveMap,
    base_digest: impl Fn(ChunkPos) -> u64,
) -> u64 {
    let around = |(chunk, _)| CellRect::of_chunk(chunk).grown(1).chunks();
    let chunks: BTreeSet<_> = map.liquid.cells().planes().flat_map(around).collect();
    chunks.into_iter().map(base_digest).fold(0, u64::wrapping_add)
}
