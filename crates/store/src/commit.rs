//! The commit, and the chunks that come and go with it.

use crate::pending::Pending;
use crate::{ChangeSet, ChunkChange, EditError, Extent, LayerChunk, Map, Stamp};
use std::collections::BTreeMap;
use tilewright_grid::{ChunkPos, Tile, Vec2};

/// Everything that waits for the next commit.
#[derive(Clone, Debug)]
pub(crate) struct Requests {
    pub(crate) tiles: Pending<Tile>,
    pub(crate) values: Pending<u32>,
    /// A chunk's layers to load, or `None` to evict it.
    residency: BTreeMap<ChunkPos, Option<Vec<LayerChunk>>>,
    pub(crate) origin: Vec2,
    pub(crate) enabled: bool,
}

impl Default for Requests {
    fn default() -> Self {
        let (tiles, values, residency) = Default::default();
        Self { tiles, values, residency, origin: Vec2::ZERO, enabled: true }
    }
}

impl Map {
    /// Brings a chunk into a streamed map at the next commit, with the contents of each layer.
    /// It replaces what the chunk held, queued edits included.
    pub fn load_chunk(
        &mut self,
        chunk: ChunkPos,
        planes: Vec<LayerChunk>,
    ) -> Result<(), EditError> {
        self.check_streamed(chunk)?;
        if planes.len() != self.layers.len() {
            return Err(EditError::PlaneCount { expected: self.layers.len(), found: planes.len() });
        }
        planes.iter().try_for_each(|layer| self.check_plane(&layer.tiles))?;
        self.requests.residency.insert(chunk, Some(planes));
        Ok(())
    }

    /// Drops a chunk of a streamed map at the next commit, queued edits included.
    pub fn evict_chunk(&mut self, chunk: ChunkPos) -> Result<(), EditError> {
        self.check_streamed(chunk)?;
        self.requests.residency.insert(chunk, None);
        Ok(())
    }

    /// Applies everything that waits, at a cost that follows the edits and not the map.
    pub fn commit(&mut self) -> &ChangeSet {
        let (loaded, requests) = (&self.loaded, &mut self.requests);
        requests.residency.retain(|&chunk, planes| planes.is_some() || loaded.get(chunk).is_some());
        let origin_changed = requests.origin != self.origin;
        let enabled_changed = requests.enabled != self.enabled;
        if requests.tiles.is_empty()
            && requests.values.is_empty()
            && requests.residency.is_empty()
            && !origin_changed
            && !enabled_changed
        {
            // The last real change set stays, for the caches that have not seen it yet.
            self.discard_pending();
            return ChangeSet::NONE;
        }
        (self.origin, self.changes.origin_changed) = (requests.origin, origin_changed);
        (self.enabled, self.changes.enabled_changed) = (requests.enabled, enabled_changed);
        self.previous_stamp = std::mem::replace(&mut self.stamp, Stamp::next());
        self.commit_cells();
        self.commit_residency();
        &self.changes
    }

    fn commit_cells(&mut self) {
        let Requests { tiles, values, residency, .. } = &mut self.requests;
        let changes = &mut self.changes.chunks;
        changes.clear();
        tiles.drain(|id, chunk, edits| {
            if !residency.contains_key(&chunk) {
                let layer = &mut self.layers[id.0];
                layer.tiles.edit_plane(chunk, |plane| edits.apply(plane));
                layer.free.clear_cells(chunk, &edits.cells);
                changes.push(ChunkChange { layer: id, chunk, cells: edits.cells });
            }
        });
        let with_tiles = changes.len();
        values.drain(|id, chunk, edits| {
            if !residency.contains_key(&chunk) {
                self.layers[id.0].values.edit_plane(chunk, |plane| edits.apply(plane));
                match changes[..with_tiles].binary_search_by_key(&(id, chunk), ChunkChange::place) {
                    Ok(at) => changes[at].cells = changes[at].cells | edits.cells,
                    Err(_) => changes.push(ChunkChange { layer: id, chunk, cells: edits.cells }),
                }
            }
        });
        changes.sort_unstable_by_key(ChunkChange::place);
        for change in changes.iter() {
            self.layers[change.layer.0].restamp(change.chunk, self.stamp);
        }
        self.revision += u64::from(!changes.is_empty());
    }

    fn commit_residency(&mut self) {
        self.changes.loaded.clear();
        self.changes.evicted.clear();
        for (chunk, planes) in std::mem::take(&mut self.requests.residency) {
            if planes.is_some() {
                self.loaded.insert(chunk, ());
                self.changes.loaded.push(chunk);
            } else {
                self.loaded.remove(chunk);
                self.changes.evicted.push(chunk);
            }
            let mut planes = planes.into_iter().flatten();
            for layer in &mut self.layers {
                layer.replace_chunk(chunk, planes.next().unwrap_or_default(), self.stamp);
            }
        }
    }

    fn check_streamed(&self, chunk: ChunkPos) -> Result<(), EditError> {
        if self.extent == Extent::Streamed && chunk.is_in_world() {
            Ok(())
        } else {
            Err(EditError::NotStreamed(chunk))
        }
    }
}
