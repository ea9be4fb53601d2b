//! Pristine chunks: what the source makes, with its terrain joined to what it makes next door.
//!
//! Joining to *generated* neighbours, and not to loaded ones, makes a pristine chunk a function of
//! its position. So no arrival changes a chunk that is there, and no order of loading shows.

use crate::LiveMap;
use crate::state::chunk::Contents;
use crate::state::{ChunkSource, NewChunk, SourceError, StateError};
use std::collections::BTreeMap;
use std::sync::Arc;
use tilewright_grid::{CellRect, ChunkPos};

#[derive(Debug)]
pub(super) struct Supply<S> {
    source: S,
    /// The map with nothing loaded.
    pub(super) blank: Arc<LiveMap>,
    pub(super) seed: u64,
    pub(super) fits_terrain: bool,
    /// Chunks as the source made them, near the frontier, so that each is made once and not nine times.
    raw: BTreeMap<ChunkPos, Contents>,
}

/// A chunk, and those within `reach` of it.
fn around(chunk: ChunkPos, reach: i32) -> impl Iterator<Item = ChunkPos> {
    let square =
        (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| chunk.offset(dx, dy)));
    std::iter::once(chunk).chain(square.filter(move |&near| near != chunk && near.is_in_world()))
}

impl<S: ChunkSource> Supply<S> {
    pub(super) fn new(source: S, blank: LiveMap, seed: u64, fit_terrain: bool) -> Self {
        let has_terrain =
            blank.terrains().iter().len() > 0 && blank.layout().require_four_sides().is_ok();
        Supply {
            source,
            blank: blank.into(),
            seed,
            fits_terrain: fit_terrain && has_terrain,
            raw: BTreeMap::new(),
        }
    }

    pub(super) fn pristine(&mut self, chunk: ChunkPos) -> Result<Contents, StateError> {
        if !self.fits_terrain {
            return self.generate(chunk);
        }
        let mut scratch = LiveMap::clone(&self.blank);
        for near in around(chunk, 1) {
            if !self.raw.contains_key(&near) {
                let contents = self.generate(near)?;
                self.raw.insert(near, contents);
            }
            scratch.put(near, self.raw[&near].clone());
        }
        scratch.commit();
        for (layer, _) in self.blank.layers() {
            scratch
                .reframe(layer, CellRect::of_chunk(chunk))
                .expect("the grid was checked, and a chunk is small");
        }
        scratch.commit();
        Ok(scratch.contents(chunk))
    }

    pub(super) fn is_ready(&mut self, chunk: ChunkPos) -> bool {
        around(chunk, self.fits_terrain.into())
            .all(|near| self.raw.contains_key(&near) || self.source.is_ready(near))
    }

    /// Only a source that works ahead calls `upcoming`.
    pub(super) fn prepare(&mut self, upcoming: impl FnOnce() -> Vec<ChunkPos>) {
        let needed = std::iter::once_with(upcoming)
            .flatten()
            .flat_map(|chunk| around(chunk, self.fits_terrain.into()));
        let unmade = needed.filter(|chunk| !self.raw.contains_key(chunk));
        self.source
            .prepare(&mut unmade.map(|chunk| NewChunk::new(self.blank.clone(), self.seed, chunk)));
    }

    /// Forgets the raw chunks that are not at the frontier.
    pub(super) fn tidy(&mut self, map: &LiveMap) {
        let is_mixed =
            |chunk| around(chunk, 1).any(|near| map.is_loaded(near) != map.is_loaded(chunk));
        self.raw.retain(|&chunk, _| is_mixed(chunk));
    }

    fn generate(&mut self, chunk: ChunkPos) -> Result<Contents, StateError> {
        let mut new = NewChunk::new(self.blank.clone(), self.seed, chunk);
        let refuse = |cause: SourceError| StateError::Generate { chunk, cause };
        self.source.generate(&mut new).map_err(refuse)?;
        let contents = new.finish();
        contents.check(&self.blank, chunk).map_err(|error| refuse(error.into()))?;
        Ok(contents)
    }
}
