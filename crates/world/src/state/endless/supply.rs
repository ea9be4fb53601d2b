//! The base of each chunk: what the source makes, with its terrain joined to what it makes next door.
//!
//! Joining to *generated* neighbours, and not to loaded ones, makes the base a function of its
//! position. So no arrival changes a chunk that is there, and no order of loading shows.

use crate::LiveMap;
use crate::planes::Contents;
use crate::state::{ChunkSource, NewChunk, SourceError, StateError};
use std::collections::BTreeMap;
use std::sync::Arc;
use tilewright_grid::{CellRect, ChunkPos};

#[derive(Debug)]
pub(super) struct Supply<S> {
    source: S,
    /// The map with nothing loaded.
    pub(super) blank: Arc<LiveMap>,
    seed: u64,
    fits_terrain: bool,
    /// Chunks as the source made them, in and round what is loaded, so that each is made once and
    /// not nine times. Only a map with terrain needs any twice.
    originals: BTreeMap<ChunkPos, Contents>,
}

/// A chunk, and then those within `reach` of it.
pub(super) fn around(chunk: ChunkPos, reach: i32) -> impl Iterator<Item = ChunkPos> {
    let square =
        (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| chunk.offset(dx, dy)));
    std::iter::once(chunk).chain(square.filter(move |&near| near != chunk && near.is_in_world()))
}

impl<S: ChunkSource> Supply<S> {
    pub(super) fn new(source: S, blank: LiveMap, seed: u64, fit_terrain: bool) -> Self {
        let fits_terrain = fit_terrain && blank.has_terrain();
        Supply { source, blank: blank.into(), seed, fits_terrain, originals: BTreeMap::new() }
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
    pub(super) fn original(&mut self, chunk: ChunkPos) -> Result<Contents, StateError> {
        if let Some(contents) = self.originals.get(&chunk) {
            return Ok(contents.clone());
        }
        let mut new = NewChunk::new(self.blank.clone(), self.seed, chunk);
        let refuse = |cause: SourceError| StateError::Generate { chunk, cause };
        self.source.generate(&mut new).map_err(refuse)?;
        let contents = new.finish().map_err(|error| refuse(error.into()))?;
        self.blank.check(chunk, &contents).map_err(|error| refuse(error.into()))?;
        if self.has_terrain() {
            self.originals.insert(chunk, contents.clone());
        }
        Ok(contents)
    }

    pub(super) fn base(&mut self, chunk: ChunkPos) -> Result<Contents, StateError> {
        if !self.fits_terrain {
            return self.original(chunk);
        }
        let mut scratch = LiveMap::clone(&self.blank);
        for near in around(chunk, 1) {
            scratch.put(near, &self.original(near)?);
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
        around(chunk, self.fits_terrain.into())
            .all(|near| self.originals.contains_key(&near) || self.source.is_ready(near))
    }

    /// Only a source that works ahead calls `upcoming`.
    pub(super) fn prepare(&mut self, upcoming: impl FnOnce() -> Vec<ChunkPos>) {
        let needed = std::iter::once_with(upcoming)
            .flatten()
            .flat_map(|chunk| around(chunk, self.fits_terrain.into()));
        let unmade = needed.filter(|chunk| !self.originals.contains_key(chunk));
        self.source
            .prepare(&mut unmade.map(|chunk| NewChunk::new(self.blank.clone(), self.seed, chunk)));
    }

    /// Forgets the originals that no loaded chunk needs.
    pub(super) fn tidy(&mut self, map: &LiveMap) {
        self.originals.retain(|&chunk, _| around(chunk, 1).any(|near| map.is_loaded(near)));
    }
}
