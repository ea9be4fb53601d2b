//! Converting between a chunk's stored record and its contents.
//!
//! A chunk's contents follow from the source and from the records in and round it, and never from
//! what is loaded. So even after an update, loading a chunk changes no chunk that is already
//! loaded.

use super::Streamer;
use super::base_chunks::around;
use super::stream_state::{AssembledChunk, Baseline, LoadedChunk};
use crate::LiveMap;
use crate::paint::LayerRegions;
use crate::planes::{ChunkContents, Patch, PlaneName};
use crate::state::archive::{RecordView, StoredRecord};
use crate::state::format::Version;
use crate::state::record::{ChangedChunk, Part, PartRole, Record};
use crate::state::update::Merge;
use crate::state::{ChunkSource, StateError};
use tilewright_autotile::Reach;
use tilewright_grid::{ChunkPos, Mask};
use tilewright_store::PlaneId;

impl<S: ChunkSource> Streamer<S> {
    /// Makes a chunk from its base and its record. `map` changes only by reserving the data and
    /// kinds of liquid that it does not know.
    pub(super) fn assemble(
        &mut self,
        map: &mut LiveMap,
        view: RecordView<'_>,
        chunk: ChunkPos,
    ) -> Result<AssembledChunk, StateError> {
        let mut stored = self.archive.read(map, view, chunk)?;
        let (base, mut merge) = (self.base_chunks.base(chunk)?, Merge::default());
        merge.chunks.insert(chunk, base.clone());
        let (mut kept_parts, mut is_outdated) = (Vec::new(), false);
        if let Some(StoredRecord { record, is_translated, .. }) = &mut stored {
            is_outdated = *is_translated || record.base != base.digest(chunk, map.liquids());
            // If the record is up to date, the seams in its own chunk have been framed already.
            // They are kept, and apply again only after another update.
            kept_parts.extend(record.parts.extract_if(.., |part| {
                !is_outdated && part.role == PartRole::Seam && part.chunk == chunk
            }));
            self.add_record(map, &mut merge, chunk, chunk, &record.parts)?;
        }
        let only = |is_own: bool| {
            move |_, at| if (at == chunk) == is_own { Mask::FULL } else { Mask::EMPTY }
        };
        let from_own_record = merge.seams(map);
        is_outdated |= !from_own_record.select(only(true)).is_empty();
        // A record that is up to date already includes the effect of its neighbours' records.
        if self.may_have_seams && (stored.is_none() || is_outdated) {
            self.add_neighbors(map, &mut merge, view, chunk)?;
        }
        let seams = merge.seams(map).select(only(true));
        let mut contents = self.frame_merged_chunk(merge, chunk, &seams)?;
        kept_parts.extend(
            [&seams, &from_own_record.select(only(false))]
                .into_iter()
                .flat_map(|seams| self.seam_parts(seams, chunk)),
        );

        let (digest, is_merged) =
            (contents.digest(chunk, map.liquids()), is_outdated || !seams.is_empty());
        let mut baseline = Baseline { base, unchanged_digest: digest, is_merged, kept_parts };
        let (mut stored_digest, mut stored_active) = (Some(digest), None);
        if let Some(StoredRecord { record, set_aside, version, .. }) = stored {
            contents.active = if is_outdated { Mask::FULL } else { record.active };
            baseline.unchanged_digest = digest.wrapping_sub(record.digest_change);
            baseline.kept_parts.extend(set_aside);
            (stored_digest, stored_active) =
                (stored_digest.filter(|_| version != Version::One), Some(record.active));
        }
        Ok(AssembledChunk {
            contents,
            loaded_chunk: LoadedChunk { baseline: baseline.into(), stored_digest, stored_active },
        })
    }

    /// Makes the record for a chunk with these contents, or returns `None` if it needs no record.
    pub(super) fn record(
        &mut self,
        map: &LiveMap,
        chunk: ChunkPos,
        contents: &ChunkContents,
        loaded_chunk: &LoadedChunk,
    ) -> Result<Option<Record>, StateError> {
        let Baseline { base, kept_parts, .. } = &*loaded_chunk.baseline;
        let changed = ChangedChunk { map, chunk, base, contents, legend: self.archive.legend() };
        let mut parts = match self.base_chunks.has_terrain() {
            true => changed.parts(|near| self.base_chunks.original(near))?,
            false => changed.edits(),
        };
        parts.extend(kept_parts.iter().cloned());
        let (digest_change, active) =
            (loaded_chunk.digest_change(map, chunk, contents), contents.active);
        Ok((digest_change != 0 || !parts.is_empty()).then(|| Record {
            base: base.digest(chunk, map.liquids()),
            digest_change,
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
            let matters = self.base_chunks.has_terrain() && around(chunk, 1).any(|near| near == at);
            matters.then(|| self.base_chunks.original(at)).transpose()
        };
        merge.add(map, parts, original, |cause| self.archive.refuse(owner, cause))
    }

    fn add_neighbors(
        &mut self,
        map: &mut LiveMap,
        merge: &mut Merge,
        view: RecordView<'_>,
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

    /// Takes a chunk out of a merge, and frames the terrain at its seams.
    fn frame_merged_chunk(
        &mut self,
        mut merge: Merge,
        chunk: ChunkPos,
        seams: &LayerRegions,
    ) -> Result<ChunkContents, StateError> {
        let mut contents = merge.chunks.remove(&chunk).expect("the merge started with it");
        if seams.is_empty() || !self.base_chunks.has_terrain() {
            return Ok(contents);
        }
        let mut scratch = LiveMap::clone(&self.base_chunks.blank);
        scratch.put_chunk(chunk, &contents);
        for near in around(chunk, 1).skip(1) {
            scratch.put_chunk(
                near,
                &merge.chunks.remove(&near).map_or_else(|| self.base_chunks.original(near), Ok)?,
            );
        }
        scratch.commit();
        scratch.frame_seams(seams, Reach::Marked);
        scratch.commit();
        for plane in seams.layers().flat_map(|(layer, _)| PlaneId::of_layer(layer)) {
            contents.set(plane, scratch.state_cells(plane, chunk));
        }
        Ok(contents)
    }

    /// Turns the seams in and round a chunk into parts for its record. Once the record has been
    /// rewritten, only these parts show where an update met the player's changes.
    fn seam_parts(&self, seams: &LayerRegions, own: ChunkPos) -> Vec<Part> {
        let legend = self.archive.legend();
        let near = seams.masks().filter(|&(_, chunk, _)| around(own, 1).any(|near| near == chunk));
        let parts = near.map(|(layer, chunk, cells)| {
            let (plane, patch) = (PlaneName::Tiles(layer.index()), Patch::uniform(cells, 0));
            Part { legend, role: PartRole::Seam, plane, chunk, patch }
        });
        parts.collect()
    }
}
