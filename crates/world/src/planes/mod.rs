//! The table of planes: all of a live map's state, as one number for each cell of each plane.
//!
//! Snapshots, deltas, the hash, streaming and saves walk this table, and do not treat any plane
//! specially. A new kind of state needs a `PlaneId`, and a case for it in this file and in
//! `name.rs`.

mod cells;
mod contents;
mod digest;
mod kinds;
mod name;
mod patch;

pub(crate) use cells::{AnyField, Code, PlaneCells};
pub(crate) use contents::ChunkContents;
pub(crate) use kinds::KindNames;
pub(crate) use name::PlaneName;
pub(crate) use patch::{Patch, state_code, state_of};

use crate::LiveMap;
use tilewright_grid::{ChunkPos, Mask, StateHasher};
use tilewright_store::{ChangeKind, EditError, LayerChunk, PlaneId};

/// The number that identifies a plane in the state hash. Saves hold hashes, so these numbers may
/// never change.
fn hash_number(plane: PlaneId) -> u64 {
    match plane {
        PlaneId::Liquid => 0,
        PlaneId::Fog => 1,
        PlaneId::Tiles(layer) => 2 * layer.index() as u64 + 2,
        PlaneId::Values(layer) => 2 * layer.index() as u64 + 3,
        PlaneId::Paint(layer) => StateHasher::of(&(layer.index(), u64::MAX)),
        PlaneId::Tints(layer) => StateHasher::of(&(layer.index(), u64::MAX - 1)),
        PlaneId::Data(data) => data.0,
    }
}

/// The cells in which two states of a plane differ, by chunk.
fn changed_cells(before: &dyn AnyField, after: &dyn AnyField) -> Vec<(ChunkPos, Mask)> {
    let in_chunk = |chunk| (chunk, before.cells(chunk).differing_cells(&after.cells(chunk)));
    before.differences(after).into_iter().map(in_chunk).collect()
}

impl LiveMap {
    /// Every plane of the map's state.
    pub fn planes(&self) -> impl Iterator<Item = PlaneId> {
        self.map.layers().flat_map(|(id, _)| PlaneId::of_layer(id)).chain(self.immediate_planes())
    }

    /// The planes that change at once, without a commit.
    fn immediate_planes(&self) -> impl Iterator<Item = PlaneId> {
        [PlaneId::Liquid, PlaneId::Fog].into_iter().chain(self.data.ids().map(PlaneId::Data))
    }

    /// The committed cells of a plane. Data that the map lacks is empty.
    pub(crate) fn field(&self, plane: PlaneId) -> &dyn AnyField {
        match plane {
            PlaneId::Tiles(layer) => self.map.layer(layer),
            PlaneId::Values(layer) => self.map.layer(layer).values(),
            PlaneId::Paint(layer) => self.map.layer(layer).paint(),
            PlaneId::Tints(layer) => self.map.layer(layer).tints(),
            PlaneId::Liquid => self.liquid.cells(),
            PlaneId::Fog => &self.revealed,
            PlaneId::Data(data) => self.data.field(data),
        }
    }

    /// Refuses contents that this chunk of the map may not have.
    pub(crate) fn check_contents(
        &self,
        chunk: ChunkPos,
        contents: &ChunkContents,
    ) -> Result<(), EditError> {
        self.map.check_chunk(chunk, &self.layer_chunks(contents))?;
        let outside = !self.map.extent().rect().mask_in(chunk);
        let is_inside =
            contents.planes().all(|(_, cells)| (*cells.occupied() & outside).is_empty());
        if is_inside { Ok(()) } else { Err(EditError::Outside(chunk)) }
    }

    fn layer_chunks(&self, contents: &ChunkContents) -> Vec<LayerChunk> {
        let layer_chunk = |(id, _)| {
            let mut layer = LayerChunk::default();
            (layer.tiles, layer.free_tiles) = contents.tiles(id);
            layer.values = contents.plane(PlaneId::Values(id));
            layer.paint = contents.plane(PlaneId::Paint(id));
            layer.tints = contents.plane(PlaneId::Tints(id));
            layer
        };
        self.map.layers().map(layer_chunk).collect()
    }

    /// Replaces a chunk with contents that have been checked. Its layers change at the next commit,
    /// and its other planes at once.
    pub(crate) fn put_chunk(&mut self, chunk: ChunkPos, contents: &ChunkContents) {
        let layers = self.layer_chunks(contents);
        self.map.load_chunk(chunk, layers).expect("contents are checked where they are made");
        self.put_immediate_planes(chunk, contents);
    }

    /// Replaces a chunk on the planes that need no commit.
    pub(crate) fn put_immediate_planes(&mut self, chunk: ChunkPos, contents: &ChunkContents) {
        self.catch_up();
        if self.map.is_watched() {
            for plane in self.immediate_planes().collect::<Vec<_>>() {
                let (old, new) =
                    (self.field(plane).cells(chunk), contents.get_or_empty(self, plane));
                self.map.report(ChangeKind::Cells(plane), chunk, || old.differing_cells(&new));
            }
        }
        self.liquid.replace_chunk(chunk, contents.plane(PlaneId::Liquid), &contents.active);
        self.revealed.set_plane(chunk, contents.plane(PlaneId::Fog));
        self.data.put_chunk(chunk, contents);
        self.watch_edits();
    }

    /// Takes the planes that need no commit from another map, which is left with the old ones.
    pub(crate) fn take_immediate_planes(&mut self, other: &mut LiveMap) {
        self.last_step = other.last_step;
        other.data.define_like(&self.data);
        if self.map.is_watched() {
            for plane in other.immediate_planes() {
                for (chunk, cells) in changed_cells(self.field(plane), other.field(plane)) {
                    self.map.report(ChangeKind::Cells(plane), chunk, || cells);
                }
            }
        }
        std::mem::swap(&mut self.liquid, &mut other.liquid);
        std::mem::swap(&mut self.revealed, &mut other.revealed);
        std::mem::swap(&mut self.data, &mut other.data);
    }

    /// Tells the change feed where a plane differs from what it was `before`.
    pub(crate) fn report_changes(&mut self, plane: PlaneId, before: &dyn AnyField) {
        if self.map.is_watched() {
            for (chunk, cells) in changed_cells(before, self.field(plane)) {
                self.map.report(ChangeKind::Cells(plane), chunk, || cells);
            }
        }
    }

    /// The committed contents of a chunk.
    pub(crate) fn contents(&self, chunk: ChunkPos) -> ChunkContents {
        let planes = self.planes().map(|plane| (plane, self.state_cells(plane, chunk)));
        ChunkContents::new(planes, self.liquid.active_cells(chunk))
    }

    /// The chunks whose committed contents differ, row by row.
    pub(crate) fn differences(&self, other: &LiveMap) -> Vec<ChunkPos> {
        let layers = self.map.layers().zip(other.map.layers());
        let mut chunks: Vec<_> =
            layers.flat_map(|((_, ours), (_, theirs))| ours.differences(theirs)).collect();
        let only_theirs = other.data.ids().filter(|&data| self.data.definition(data).is_none());
        for plane in self.immediate_planes().chain(only_theirs.map(PlaneId::Data)) {
            chunks.extend(self.field(plane).differences(other.field(plane)));
        }
        chunks.sort_unstable();
        chunks.dedup();
        chunks
    }

    /// The chunks that hold anything, in no particular order. One may come more than once.
    pub(crate) fn filled_chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.planes().flat_map(|plane| self.field(plane).chunks())
    }
}
