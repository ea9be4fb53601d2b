//! Going back, or over, to the cells of a clone.

use crate::commit::Requests;
use crate::{ChangeSet, ChunkChange, Layer, LayerId, Map, Stamp, Tileset};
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
        chunks.extend(self.free.lists.differences(&other.free.lists));
        chunks.sort_unstable();
        chunks.dedup();
        chunks
    }

    /// Not empty for any chunk of [`Layer::differences`].
    fn differing_cells(&self, other: &Layer, chunk: ChunkPos) -> Mask {
        let (ours, theirs) = (self.chunk(chunk), other.chunk(chunk));
        let mut cells = Mask::from_fn(|cell| {
            ours.tiles.get(cell) != theirs.tiles.get(cell)
                || ours.values.get(cell) != theirs.values.get(cell)
        });
        if ours.free_tiles != theirs.free_tiles {
            let free = self.free_tiles(chunk).iter().chain(other.free_tiles(chunk));
            free.for_each(|free| cells.set(free.cell.local(), true));
        }
        cells
    }
}

impl Map {
    /// Refuses a map whose cells this one could not hold.
    #[doc(hidden)]
    pub fn check_like(&self, other: &Map) -> Result<(), OtherMap> {
        let is_like = self.extent == other.extent
            && self.layers.iter().map(Layer::name).eq(other.layers.iter().map(Layer::name))
            && self.tilesets.iter().map(Tileset::ids).eq(other.tilesets.iter().map(Tileset::ids));
        if is_like { Ok(()) } else { Err(OtherMap) }
    }

    /// Takes at once the cells, loaded chunks, queued edits and revision of a clone. The origin,
    /// whether the map is enabled and what tiles mean stay as they are.
    ///
    /// To a cache it is one commit that changed the cells which differ.
    pub fn restore(&mut self, clone: &Map) -> Result<&ChangeSet, OtherMap> {
        self.check_like(clone)?;
        let Requests { origin, enabled, .. } = self.requests;
        self.requests = clone.requests.clone();
        (self.requests.origin, self.requests.enabled) = (origin, enabled);
        self.revision = clone.revision;

        let (stamp, moved) = (Stamp::next(), self.loaded.differences(&clone.loaded));
        let mut changes = ChangeSet::default();
        for (index, (layer, theirs)) in self.layers.iter_mut().zip(&clone.layers).enumerate() {
            let chunks = layer.differences(theirs);
            let edited = chunks.iter().filter(|chunk| moved.binary_search(chunk).is_err());
            changes.chunks.extend(edited.map(|&chunk| ChunkChange {
                layer: LayerId(index),
                chunk,
                cells: layer.differing_cells(theirs, chunk),
            }));
            // Whole fields, so that the two share their pages again.
            (layer.tiles, layer.values) = (theirs.tiles.clone(), theirs.values.clone());
            layer.free = theirs.free.clone();
            chunks.into_iter().for_each(|chunk| layer.restamp(chunk, stamp));
        }
        (changes.loaded, changes.evicted) =
            moved.into_iter().partition(|&chunk| clone.is_loaded(chunk));
        self.loaded = clone.loaded.clone();
        if changes.is_empty() {
            return Ok(ChangeSet::NONE);
        }
        self.previous_stamp = std::mem::replace(&mut self.stamp, stamp);
        self.changes = changes;
        Ok(&self.changes)
    }
}
