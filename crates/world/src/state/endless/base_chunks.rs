//! The *base* of each chunk, which is what the source makes, with its terrain framed against what
//! the source makes next door.
//!
//! Framing against *generated* neighbours, and not against loaded ones, makes the base a function
//! of its position. So loading a chunk changes no chunk that is already loaded, and the order of
//! loading never shows.

use crate::LiveMap;
use crate::planes::ChunkContents;
use crate::state::{ChunkSource, NewChunk, SourceError, StateError};
use std::collections::BTreeMap;
use std::sync::Arc;
use tilewright_grid::{CellRect, ChunkPos};

/// Makes base chunks from a source.
#[derive(Debug)]
pub(super) struct BaseChunks<S> {
    source: S,
    /// The map with nothing loaded.
    pub(super) blank: Arc<LiveMap>,
    seed: u64,
    frames_terrain: bool,
    /// A cache of chunks as the source made them, in and round the loaded ones, so that each is
    /// made once and not nine times. Only a map with terrain needs a chunk more than once, so only
    /// such a map fills it.
    originals: BTreeMap<ChunkPos, ChunkContents>,
}

/// Returns `chunk`, and then the other chunks of the world that are within `reach` of it.
pub(super) fn around(chunk: ChunkPos, reach: i32) -> impl Iterator<Item = ChunkPos> {
    let square =
        (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| chunk.offset(dx, dy)));
    std::iter::once(chunk).chain(square.filter(move |&near| near != chunk && near.is_in_world()))
}

impl<S: ChunkSource> BaseChunks<S> {
    pub(super) fn new(source: S, blank: LiveMap, seed: u64, frame_terrain: bool) -> Self {
        let frames_terrain = frame_terrain && blank.has_terrain();
        BaseChunks { source, blank: blank.into(), seed, frames_terrain, originals: BTreeMap::new() }
    }

    /// Makes chunks for another version of the map from now on, and returns the old one.
    pub(super) fn replace_blank(
        &mut self,
        blank: Arc<LiveMap>,
        frame_terrain: bool,
    ) -> Arc<LiveMap> {
        self.originals.clear();
        self.frames_terrain = frame_terrain && blank.has_terrain();
        std::mem::replace(&mut self.blank, blank)
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed
    }

    pub(super) fn set_seed(&mut self, seed: u64) {
        if std::mem::replace(&mut self.seed, seed) != seed {
            self.originals.clear();
        }
    }

    pub(super) fn has_terrain(&self) -> bool {
        self.blank.has_terrain()
    }

    /// A chunk as the source makes it.
    pub(super) fn original(&mut self, chunk: ChunkPos) -> Result<ChunkContents, StateError> {
        if let Some(contents) = self.originals.get(&chunk) {
            return Ok(contents.clone());
        }
        let mut new = NewChunk::new(self.blank.clone(), self.seed, chunk);
        let refuse = |cause: SourceError| StateError::Generate { chunk, cause };
        self.source.generate(&mut new).map_err(refuse)?;
        let contents = new.finish().map_err(|error| refuse(error.into()))?;
        self.blank.check_contents(chunk, &contents).map_err(|error| refuse(error.into()))?;
        if self.has_terrain() {
            self.originals.insert(chunk, contents.clone());
        }
        Ok(contents)
    }

    pub(super) fn base(&mut self, chunk: ChunkPos) -> Result<ChunkContents, StateError> {
        if !self.frames_terrain {
            return self.original(chunk);
        }
        let mut scratch = LiveMap::clone(&self.blank);
        for near in around(chunk, 1) {
            scratch.put_chunk(near, &self.original(near)?);
        }
        scratch.commit();
        for (layer, _) in self.blank.layers() {
            scratch
                .reframe(layer, CellRect::of_chunk(chunk))
                .expect("the grid was checked, and a chunk is small");
        }
        let mut base = self.original(chunk)?;
        scratch.commit();
        for plane in scratch.planes().filter(|plane| plane.layer().is_some()) {
            base.set(plane, scratch.state_cells(plane, chunk));
        }
        Ok(base)
    }

    pub(super) fn is_ready(&mut self, chunk: ChunkPos) -> bool {
        around(chunk, self.frames_terrain.into())
            .all(|near| self.originals.contains_key(&near) || self.source.is_ready(near))
    }

    /// Tells the source which chunks will be needed soon. `upcoming` is called only if the source
    /// works ahead.
    pub(super) fn prepare(&mut self, upcoming: impl FnOnce() -> Vec<ChunkPos>) {
        let needed = std::iter::once_with(upcoming)
            .flatten()
            .flat_map(|chunk| around(chunk, self.frames_terrain.into()));
        let unmade = needed.filter(|chunk| !self.originals.contains_key(chunk));
        self.source
            .prepare(&mut unmade.map(|chunk| NewChunk::new(self.blank.clone(), self.seed, chunk)));
    }

    /// Forgets the originals that no loaded chunk needs.
    pub(super) fn drop_unneeded(&mut self, map: &LiveMap) {
        self.originals.retain(|&chunk, _| around(chunk, 1).any(|near| map.is_loaded(near)));
    }
}
