//! Restores a map from a clone, such as a snapshot.

use crate::commit::Queue;
use crate::{ChangeKind, ChangeSet, ChunkChange, Layer, LayerId, Map, Stamp, Tileset};
use tilewright_grid::{ChunkPos, Mask};

/// The error for a map that cannot be restored from another, because their extents, layers,
/// tilesets or objects differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is of a map with another extent, other layers or other tilesets")]
#[non_exhaustive]
pub struct OtherMap;

impl Layer {
    /// The chunks in which two layers differ, row by row. Comparing a layer with its clone takes
    /// time in proportion to what was written since the cloning.
    pub fn differences(&self, other: &Layer) -> Vec<ChunkPos> {
        let mut chunks = self.tiles.differences(&other.tiles);
        chunks.extend(self.values.differences(&other.values));
        chunks.extend(self.paint.differences(&other.paint));
        chunks.extend(self.tints.differences(&other.tints));
        chunks.extend(self.free.lists.differences(&other.free.lists));
        chunks.sort_unstable();
        chunks.dedup();
        chunks
    }
}

impl Map {
    /// Checks that [`Map::restore`] would accept `other`.
    pub fn check_restorable(&self, other: &Map) -> Result<(), OtherMap> {
        let is_like = self.extent == other.extent
            && self.layers.iter().map(Layer::name).eq(other.layers.iter().map(Layer::name))
            && self.tilesets.iter().map(Tileset::ids).eq(other.tilesets.iter().map(Tileset::ids))
            && self.has_objects_like(other);
        if is_like { Ok(()) } else { Err(OtherMap) }
    }

    /// Copies the cells, objects, loaded chunks, queued edits and revision of a clone into this
    /// map, without a commit. The origin, the tiles' descriptions and whether the map is enabled
    /// stay as they are.
    ///
    /// To a cache, this looks like one commit that changed the cells which differ.
    pub fn restore(&mut self, clone: &Map) -> Result<&ChangeSet, OtherMap> {
        self.check_restorable(clone)?;
        let Queue { origin, enabled, .. } = self.queue;
        self.discard_pending();
        self.queue = clone.queue.clone();
        self.report_queued();
        (self.queue.origin, self.queue.enabled) = (origin, enabled);
        self.revision = clone.revision;
        self.restore_objects(clone);

        let (stamp, streamed) = (Stamp::next(), self.loaded.differences(&clone.loaded));
        self.changes.clear();
        for (index, (layer, theirs)) in self.layers.iter_mut().zip(&clone.layers).enumerate() {
            let (id, chunks) = (LayerId::new(index, layer), layer.differences(theirs));
            for &chunk in &chunks {
                let is_edited = streamed.binary_search(&chunk).is_err();
                if is_edited || self.feed.has_had_reader() {
                    let planes = layer.chunk(chunk).differing_cells(&theirs.chunk(chunk));
                    self.feed.record_layer(id, chunk, planes);
                    let cells = planes.into_iter().fold(Mask::EMPTY, |all, cells| all | cells);
                    self.changes.chunks.extend(is_edited.then_some(ChunkChange {
                        layer: id,
                        chunk,
                        cells,
                    }));
                }
            }
            // Whole fields are cloned, so that the two maps share their pages again.
            (layer.tiles, layer.free) = (theirs.tiles.clone(), theirs.free.clone());
            (layer.values, layer.paint) = (theirs.values.clone(), theirs.paint.clone());
            layer.tints = theirs.tints.clone();
            chunks.into_iter().for_each(|chunk| layer.restamp(chunk, stamp));
        }
        streamed
            .iter()
            .for_each(|&chunk| self.feed.record(ChangeKind::Streamed, chunk, || Mask::FULL));
        (self.changes.loaded, self.changes.evicted) =
            streamed.into_iter().partition(|&chunk| clone.is_loaded(chunk));
        self.loaded = clone.loaded.clone();
        if !self.changes.is_empty() {
            self.stamp = stamp;
        }
        Ok(&self.changes)
    }
}
