//! Between a chunk's record and its contents.
//!
//! What a chunk comes with follows from the source and the records in and round it, and never from
//! what is loaded. So after an update too, no arrival changes a chunk that is there.

use super::Streamer;
use super::stream_state::{Arrival, Origin, Resident};
use super::supply::around;
use crate::LiveMap;
use crate::paint::Seams;
use crate::planes::{Contents, Patch, PlaneName};
use crate::state::archive::{Stored, View};
use crate::state::format::Version;
use crate::state::record::{Changed, Part, Record, Role};
use crate::state::update::Merge;
use crate::state::{ChunkSource, StateError};
use tilewright_autotile::Reach;
use tilewright_grid::{ChunkPos, Mask};
use tilewright_store::PlaneId;

impl<S: ChunkSource> Streamer<S> {
    /// Makes a chunk from its base and its record. `map` only makes room for data and liquids that it lacks.
    pub(super) fn assemble(
        &mut self,
        map: &mut LiveMap,
        view: View<'_>,
        chunk: ChunkPos,
    ) -> Result<Arrival, StateError> {
        let mut stored = self.archive.read(map, view, chunk)?;
        let (base, mut merge) = (self.supply.base(chunk)?, Merge::default());
        merge.chunks.insert(chunk, base.clone());
        let (mut kept, mut is_outdated) = (Vec::new(), false);
        if let Some(Stored { record, is_translated, .. }) = &mut stored {
            is_outdated = *is_translated || record.base != base.digest(chunk, map.liquids());
            // The chunk's own seams have been fitted, and count again only after another update.
            kept.extend(record.parts.extract_if(.., |part| {
                !is_outdated && part.role == Role::Seam && part.chunk == chunk
            }));
            self.add_record(map, &mut merge, chunk, chunk, &record.parts)?;
        }
        let only = |is_own: bool| {
            move |_, at| if (at == chunk) == is_own { Mask::FULL } else { Mask::EMPTY }
        };
        let from_own_record = merge.seams(map);
        is_outdated |= !from_own_record.select(only(true)).is_empty();
        // A record that is up to date has the work of its neighbours in it already.
        if self.may_have_seams && (stored.is_none() || is_outdated) {
            self.add_neighbors(map, &mut merge, view, chunk)?;
        }
        let seams = merge.seams(map).select(only(true));
        let mut contents = self.refitted(merge, chunk, &seams)?;
        kept.extend(
            [&seams, &from_own_record.select(only(false))]
                .into_iter()
                .flat_map(|seams| self.seam_parts(seams, chunk)),
        );

        let (digest, is_merged) =
            (contents.digest(chunk, map.liquids()), is_outdated || !seams.is_empty());
        let mut origin = Origin { base, pristine: digest, is_merged, kept };
        let (mut stored_digest, mut stored_active) = (Some(digest), None);
        if let Some(Stored { record, set_aside, version, .. }) = stored {
            contents.active = if is_outdated { Mask::FULL } else { record.active };
            origin.pristine = digest.wrapping_sub(record.change);
            origin.kept.extend(set_aside);
            (stored_digest, stored_active) =
                (stored_digest.filter(|_| version != Version::One), Some(record.active));
        }
        Ok(Arrival {
            contents,
            resident: Resident { origin: origin.into(), stored_digest, stored_active },
        })
    }

    /// The record that a chunk needs when it has these contents, if it needs one.
    pub(super) fn record(
        &mut self,
        map: &LiveMap,
        chunk: ChunkPos,
        contents: &Contents,
        resident: &Resident,
    ) -> Result<Option<Record>, StateError> {
        let Origin { base, kept, .. } = &*resident.origin;
        let changed = Changed { map, chunk, base, contents, legend: self.archive.legend() };
        let mut parts = match self.supply.has_terrain() {
            true => changed.parts(|near| self.supply.original(near))?,
            false => changed.edits(),
        };
        parts.extend(kept.iter().cloned());
        let (change, active) = (resident.change(map, chunk, contents), contents.active);
        Ok((change != 0 || !parts.is_empty()).then(|| Record {
            base: base.digest(chunk, map.liquids()),
            change,
            active,
            parts,
        }))
    }

    /// Adds the parts of the record of `owner` that lie in or round `chunk`.
    fn add_record(
        &mut self,
        map: &mut LiveMap,
        merge: &mut Merge,
        chunk: ChunkPos,
        owner: ChunkPos,
        parts: &[Part],
    ) -> Result<(), StateError> {
        let original = |at: ChunkPos| {
            let matters = self.supply.has_terrain() && around(chunk, 1).any(|near| near == at);
            matters.then(|| self.supply.original(at)).transpose()
        };
        merge.add(map, parts, original, |cause| self.archive.refuse(owner, cause))
    }

    fn add_neighbors(
        &mut self,
        map: &mut LiveMap,
        merge: &mut Merge,
        view: View<'_>,
        chunk: ChunkPos,
    ) -> Result<(), StateError> {
        for near in around(chunk, 1).skip(1) {
            let mut parts = match self.archive.read(map, view, near) {
                // A damaged record is reported when its own chunk is wanted.
                Ok(None) | Err(StateError::Chunk { .. }) => continue,
                Ok(Some(stored)) => stored.record.parts,
                Err(error) => return Err(error),
            };
            parts.retain(|part| matches!(part.plane, PlaneName::Tiles(_)));
            self.add_record(map, merge, chunk, near, &parts)?;
        }
        Ok(())
    }

    /// A merged chunk with the terrain of its seams fitted.
    fn refitted(
        &mut self,
        mut merge: Merge,
        chunk: ChunkPos,
        seams: &Seams,
    ) -> Result<Contents, StateError> {
        let mut contents = merge.chunks.remove(&chunk).expect("the merge started with it");
        if seams.is_empty() || !self.supply.has_terrain() {
            return Ok(contents);
        }
        let mut scratch = LiveMap::clone(&self.supply.blank);
        scratch.put(chunk, &contents);
        for near in around(chunk, 1).skip(1) {
            scratch.put(
                near,
                &merge.chunks.remove(&near).map_or_else(|| self.supply.original(near), Ok)?,
            );
        }
        scratch.commit();
        scratch.refit(seams, Reach::Marked);
        scratch.commit();
        for plane in seams.layers().flat_map(|(layer, _)| PlaneId::of_layer(layer)) {
            contents.set(plane, scratch.state_cells(plane, chunk));
        }
        Ok(contents)
    }

    /// Once a record is written anew, only these tell where an update has met its chunk and those round it.
    fn seam_parts(&self, seams: &Seams, own: ChunkPos) -> Vec<Part> {
        let legend = self.archive.legend();
        let near = seams.masks().filter(|&(_, chunk, _)| around(own, 1).any(|near| near == chunk));
        let parts = near.map(|(layer, chunk, cells)| {
            let (plane, patch) = (PlaneName::Tiles(layer.index()), Patch::uniform(cells, 0));
            Part { legend, role: Role::Seam, plane, chunk, patch }
        });
        parts.collect()
    }
}
