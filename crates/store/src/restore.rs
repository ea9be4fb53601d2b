//! Going back, or over, to the cells of a clone.

use crate::commit::Requests;
use crate::{ChangeKind, ChangeSet, ChunkChange, Layer, LayerId, Map, Stamp, Tileset};
use tilewright_grid::{ChunkPos, Mask};

/// Two maps that cannot stand for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is of a map with another extent, other layers or other tilesets")]
#[non_exhaustive]
pub struct OtherMap;

impl Layer {
    /// The chunks in which two layers differ, row by row. Between a layer and its clone the cost
    /// follows what was written since.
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
    /// Refuses a map whose cells this one could not hold.
    pub fn check_like(&self, other: &Map) -> Result<(), OtherMap> {
        let is_like = self.extent == other.extent
            && self.layers.iter().map(Layer::name).eq(other.layers.iter().map(Layer::name))
            && self.tilesets.iter().map(Tileset::ids).eq(other.tilesets.iter().map(Tileset::ids))
            && self.has_objects_like(other);
        if is_like { Ok(()) } else { Err(OtherMap) }
    }

    /// Takes at once the cells, objects, loaded chunks, queued edits and revision of a clone. The origin,
    /// whether the map is enabled and what tiles mean stay as they are.
    ///
    /// To a cache it is one commit that changed the cells which differ.
    pub fn restore(&mut self, clone: &Map) -> Result<&ChangeSet, OtherMap> {
        self.check_like(clone)?;
        let Requests { origin, enabled, .. } = self.requests;
        self.discard_pending();
        self.requests = clone.requests.clone();
        self.report_queued();
        (self.requests.origin, self.requests.enabled) = (origin, enabled);
        self.revision = clone.revision;
        self.restore_objects(clone);

        let (stamp, moved) = (Stamp::next(), self.loaded.differences(&clone.loaded));
        self.changes.clear();
        for (index, (layer, theirs)) in self.layers.iter_mut().zip(&clone.layers).enumerate() {
            let (id, chunks) = (LayerId::new(index, layer), layer.differences(theirs));
            for &chunk in &chunks {
                let is_edited = moved.binary_search(&chunk).is_err();
                if is_edited || self.feed.is_read() {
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
            // Whole fields, so that the two share their pages again.
            (layer.tiles, layer.free) = (theirs.tiles.clone(), theirs.free.clone());
            (layer.values, layer.paint) = (theirs.values.clone(), theirs.paint.clone());
            layer.tints = theirs.tints.clone();
            chunks.into_iter().for_each(|chunk| layer.restamp(chunk, stamp));
        }
        moved
            .iter()
            .for_each(|&chunk| self.feed.record(ChangeKind::Streamed, chunk, || Mask::FULL));
        (self.changes.loaded, self.changes.evicted) =
            moved.into_iter().partition(|&chunk| clone.is_loaded(chunk));
        self.loaded = clone.loaded.clone();
        if !self.changes.is_empty() {
            self.stamp = stamp;
        }
        Ok(&self.changes)
    }
}
