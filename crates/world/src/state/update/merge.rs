//! Laying the player's changes over a base that an update may have changed too.

use crate::paint::{Seams, neighbor_reach};
use crate::planes::{Contents, state_code};
use crate::state::record::{Part, Role};
use crate::state::{DecodeError, StateError};
use crate::{LiveMap, Region};
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use tilewright_grid::{CellRect, ChunkPos, Mask};
use tilewright_store::PlaneId;

/// The chunks that some records make, and the seams at which their terrain must be fitted again.
#[derive(Default)]
pub(in crate::state) struct Merge {
    /// A chunk that is not here yet starts as its original.
    pub(in crate::state) chunks: BTreeMap<ChunkPos, Contents>,
    written: BTreeMap<PlaneId, Region>,
    /// The tiles that the player chose.
    edited: Seams,
    /// The tiles in and round those that differ from what the records knew of the base.
    near_updates: Seams,
    /// The seams that earlier merges have left in the records.
    inherited: Seams,
    /// The tiles that had been set aside, and have a place again.
    returned: Seams,
}

impl Merge {
    /// Lays the placed parts of one record. `original` gives a chunk as its author or source writes
    /// it today, or `None` if the chunk is of no interest. `refuse` makes the error for the record.
    pub(in crate::state) fn add(
        &mut self,
        map: &mut LiveMap,
        parts: &[Part],
        mut original: impl FnMut(ChunkPos) -> Result<Option<Contents>, StateError>,
        refuse: impl Fn(DecodeError) -> StateError,
    ) -> Result<(), StateError> {
        let (mut updated, mut edited) = (Seams::default(), Seams::default());
        // What was set aside is older than all else, and of that the later parts are the older ones.
        for role in [Role::Original, Role::Seam, Role::Edit, Role::Fitted, Role::SetAside] {
            for Part { plane: name, chunk, patch, .. } in
                parts.iter().filter(|part| part.role == role)
            {
                let plane = name.find_in(map).ok_or_else(|| refuse(DecodeError::TooMuchData))?;
                let cells = match (role, plane) {
                    (Role::Original, PlaneId::Tiles(layer)) => {
                        let Some(today) = original(*chunk)? else { continue };
                        let mut differing = Mask::EMPTY;
                        for (cell, then) in patch.entries() {
                            differing.set(cell, state_code(today.state(layer, cell)) != then);
                        }
                        updated.insert(layer, *chunk, &differing);
                        continue;
                    }
                    (Role::Seam, PlaneId::Tiles(layer)) => {
                        self.inherited.insert(layer, *chunk, &patch.cells);
                        continue;
                    }
                    (Role::Fitted, PlaneId::Tiles(layer)) => {
                        patch.cells & !updated.mask(layer, *chunk)
                    }
                    (Role::SetAside, _) => patch.cells & !self.written_in(plane, *chunk),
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
                    (Role::Edit, PlaneId::Tiles(layer)) => edited.insert(layer, *chunk, &cells),
                    (Role::SetAside, PlaneId::Tiles(layer)) => {
                        self.returned.insert(layer, *chunk, &cells)
                    }
                    _ => {}
                }
            }
        }
        // An update that an edit hides has had the base round it fitted, but touches no other edit.
        let (reach, unedited) =
            (neighbor_reach(map.layout()), |layer, chunk| !edited.mask(layer, chunk));
        self.near_updates.extend(updated.grown(reach).select(unedited).masks());
        self.near_updates.extend(updated.select(unedited).grown(reach).masks());
        self.edited.extend(edited.masks());
        Ok(())
    }

    /// The cells that touch both an update and a change of the player's.
    pub(in crate::state) fn seams(&self, map: &LiveMap) -> Seams {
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

/// The sum of `base_digest` over the chunks in and round the map's liquid. While an update leaves
/// that as it is, resting liquid has no reason to move.
pub(in crate::state) fn liquid_bed(map: &LiveMap, base_digest: impl Fn(ChunkPos) -> u64) -> u64 {
    let around = |(chunk, _)| CellRect::of_chunk(chunk).grown(1).chunks();
    let bed: BTreeSet<_> = map.liquid.cells().planes().flat_map(around).collect();
    bed.into_iter().map(base_digest).fold(0, u64::wrapping_add)
}
