//! Commits the queued edits, and loads and evicts chunks.

use crate::pending::{ChunkEdits, Pending};
use crate::{
    ChangeKind, ChangeSet, ChunkChange, EditError, Extent, FreeTile, LayerChunk, LayerId, Map,
    PlaneId, Stamp,
};
use std::collections::BTreeMap;
use tilewright_grid::{ChunkPos, Field, Mask, Tile, Vec2};

/// Everything that waits for the next commit.
#[derive(Clone, Debug)]
pub(crate) struct Queue {
    pub(crate) tiles: Pending<Tile>,
    pub(crate) values: Pending<u32>,
    pub(crate) paint: Pending<u32>,
    pub(crate) tints: Pending<u32>,
    /// For each chunk that waits, the contents to load on each layer, or `None` to evict it.
    residency: BTreeMap<ChunkPos, Option<Vec<LayerChunk>>>,
    pub(crate) origin: Vec2,
    pub(crate) enabled: bool,
}

impl Default for Queue {
    fn default() -> Self {
        let (tiles, values, paint, tints, residency) = Default::default();
        Self { tiles, values, paint, tints, residency, origin: Vec2::ZERO, enabled: true }
    }
}

/// New contents for one chunk of a layer, which follow from the last commit; see [`Map::amend`].
#[derive(Clone, Debug)]
pub struct Amendment {
    /// The layer.
    pub layer: LayerId,
    /// The chunk.
    pub chunk: ChunkPos,
    /// The cells whose tiles or free tiles change.
    pub cells: Mask,
    /// The new contents. They must be valid for [`Map::load_chunk`], and must leave the tints as
    /// they are.
    pub contents: LayerChunk,
}

/// Sorts the changes by layer and chunk, and merges those that share both.
fn merge(changes: &mut Vec<ChunkChange>) {
    changes.sort_unstable_by_key(ChunkChange::place);
    changes.dedup_by(|next, kept| {
        let is_same_place = next.place() == kept.place();
        if is_same_place {
            kept.cells = kept.cells | next.cells;
        }
        is_same_place
    });
}

impl Map {
    /// Replaces a chunk at the next commit, and drops the edits that are queued for it. `planes`
    /// has the new contents of each layer. In a streamed map the chunk counts as loaded from then
    /// on.
    pub fn load_chunk(
        &mut self,
        chunk: ChunkPos,
        planes: Vec<LayerChunk>,
    ) -> Result<(), EditError> {
        self.check_chunk(chunk, &planes)?;
        self.queue.residency.insert(chunk, Some(planes));
        Ok(())
    }

    /// Checks the contents of a chunk as [`Map::load_chunk`] does, without queueing them.
    pub fn check_chunk(&self, chunk: ChunkPos, planes: &[LayerChunk]) -> Result<(), EditError> {
        if planes.len() != self.layers.len() {
            return Err(EditError::PlaneCount { expected: self.layers.len(), found: planes.len() });
        }
        let inside = Some(chunk)
            .filter(|chunk| chunk.is_in_world())
            .map(|chunk| self.extent.rect().mask_in(chunk))
            .filter(|inside| !inside.is_empty())
            .ok_or(EditError::Outside(chunk))?;
        for layer in planes {
            let mut free = layer.free_tiles.as_deref().unwrap_or_default().iter();
            let held = *layer.tiles.occupied() | *layer.values.occupied() | *layer.paint.occupied();
            let strays = (held | *layer.tints.occupied()) & !inside;
            let is_inside =
                |free: &FreeTile| free.cell.chunk() == chunk && inside.get(free.cell.local());
            if !strays.is_empty() || !free.clone().all(is_inside) {
                return Err(EditError::Outside(chunk));
            }
            self.check_plane(&layer.tiles)?;
            free.try_for_each(|free| self.check_tile(free.tile))?;
        }
        Ok(())
    }

    /// Whether a cell edit is queued, or a chunk waits to be loaded or evicted.
    pub fn has_pending(&self) -> bool {
        let Queue { tiles, values, paint, tints, residency, .. } = &self.queue;
        !(tiles.is_empty()
            && [values, paint, tints].into_iter().all(Pending::is_empty)
            && residency.is_empty())
    }

    /// About how many bytes the queued cell edits take.
    #[inline]
    pub fn pending_bytes(&self) -> usize {
        let Queue { tiles, values, paint, tints, .. } = &self.queue;
        (tiles.len() + values.len() + paint.len() + tints.len()) * size_of::<ChunkEdits<Tile>>()
    }

    /// Drops a chunk of a streamed map at the next commit, queued edits included.
    pub fn evict_chunk(&mut self, chunk: ChunkPos) -> Result<(), EditError> {
        self.check_streamed(chunk)?;
        self.queue.residency.insert(chunk, None);
        Ok(())
    }

    /// Applies everything that is queued. The time depends on the number of edits, and not on the
    /// size of the map.
    pub fn commit(&mut self) -> &ChangeSet {
        let (loaded, queue) = (&self.loaded, &mut self.queue);
        queue.residency.retain(|&chunk, planes| planes.is_some() || loaded.get(chunk).is_some());
        let origin_changed = queue.origin != self.origin;
        let enabled_changed = queue.enabled != self.enabled;
        let (origin, enabled) = (queue.origin, queue.enabled);
        self.record_move(origin - self.origin);
        if !self.has_pending() && !origin_changed && !enabled_changed {
            self.discard_pending();
            self.changes.clear();
            return &self.changes;
        }
        (self.origin, self.changes.origin_changed) = (origin, origin_changed);
        (self.enabled, self.changes.enabled_changed) = (enabled, enabled_changed);
        self.stamp = Stamp::next();
        let replaces =
            |(&chunk, planes): (_, &Option<_>)| planes.is_some() && self.is_loaded(chunk);
        let is_replaced = self.queue.residency.iter().any(replaces);
        self.commit_cells();
        self.commit_residency();
        self.changes.is_revision = is_replaced || !self.changes.chunks.is_empty();
        self.revision += u64::from(self.changes.is_revision);
        &self.changes
    }

    /// Adds more changes to the commit that was just made. Call it before anything else reads the
    /// map.
    #[doc(hidden)]
    pub fn amend(&mut self, amendments: Vec<Amendment>) {
        let was_revised = self.changes.is_revision || !self.changes.chunks.is_empty();
        for Amendment { layer, chunk, cells, contents } in amendments {
            let own = &mut self.layers[layer.index()];
            let differing = |old: &Field<u32>, new| old.plane_or_empty(chunk).differing_cells(new);
            let [values, paint] =
                [differing(&own.values, &contents.values), differing(&own.paint, &contents.paint)];
            own.replace_chunk(chunk, contents, self.stamp);
            self.feed.record_layer(layer, chunk, [cells, values, paint, Mask::EMPTY]);
            let cells = cells | values | paint;
            if !cells.is_empty() && self.changes.loaded.binary_search(&chunk).is_err() {
                self.changes.chunks.push(ChunkChange { layer, chunk, cells });
            }
        }
        merge(&mut self.changes.chunks);
        self.revision += u64::from(!was_revised && !self.changes.chunks.is_empty());
    }

    /// Records how far this commit moves the map. A teleport, or a first move of more than a cell,
    /// only puts the map in its place, and is recorded as no move.
    fn record_move(&mut self, by: Vec2) {
        if self.last_move.is_some() || by != Vec2::ZERO {
            let is_placed = self.layout.is_teleport(by)
                || self.last_move.is_none() && by.length() > self.layout.cell_size();
            self.last_move = Some(if is_placed { Vec2::ZERO } else { by });
        }
    }

    /// What the last commit changed.
    pub fn last_commit(&self) -> &ChangeSet {
        &self.changes
    }

    fn commit_cells(&mut self) {
        let Queue { tiles, values, paint, tints, residency, .. } = &mut self.queue;
        let (changes, feed) = (&mut self.changes.chunks, &mut self.feed);
        changes.clear();
        let mut record = |plane: fn(LayerId) -> PlaneId, layer, chunk, cells: Mask| {
            feed.record(ChangeKind::Cells(plane(layer)), chunk, || cells);
            changes.push(ChunkChange { layer, chunk, cells });
        };
        tiles.drain(|id, chunk, edits| {
            if !residency.contains_key(&chunk) {
                let layer = &mut self.layers[id.index()];
                layer.tiles.edit_plane(chunk, |plane| edits.apply(plane));
                layer.free.clear_cells(chunk, &edits.cells);
                record(PlaneId::Tiles, id, chunk, edits.cells);
            }
        });
        values.drain(|id, chunk, edits| {
            if !residency.contains_key(&chunk) {
                self.layers[id.index()].values.edit_plane(chunk, |plane| edits.apply(plane));
                record(PlaneId::Values, id, chunk, edits.cells);
            }
        });
        paint.drain(|id, chunk, edits| {
            if !residency.contains_key(&chunk) {
                self.layers[id.index()].paint.edit_plane(chunk, |plane| edits.apply(plane));
                record(PlaneId::Paint, id, chunk, edits.cells);
            }
        });
        tints.drain(|id, chunk, edits| {
            if !residency.contains_key(&chunk) {
                self.layers[id.index()].tints.edit_plane(chunk, |plane| edits.apply(plane));
                record(PlaneId::Tints, id, chunk, edits.cells);
            }
        });
        merge(changes);
        for change in changes.iter() {
            self.layers[change.layer.index()].restamp(change.chunk, self.stamp);
        }
    }

    fn commit_residency(&mut self) {
        self.changes.loaded.clear();
        self.changes.evicted.clear();
        for (chunk, planes) in std::mem::take(&mut self.queue.residency) {
            if planes.is_some() != self.is_loaded(chunk) {
                self.feed.record(ChangeKind::Streamed, chunk, || Mask::FULL);
            }
            if planes.is_some() {
                if self.extent == Extent::Streamed {
                    self.loaded.insert(chunk, ());
                }
                self.changes.loaded.push(chunk);
            } else {
                self.loaded.remove(chunk);
                self.changes.evicted.push(chunk);
            }
            let mut planes = planes.into_iter().flatten();
            for (index, layer) in self.layers.iter_mut().enumerate() {
                let contents = planes.next().unwrap_or_default();
                if self.feed.has_had_reader() {
                    let cells = layer.chunk(chunk).differing_cells(&contents);
                    self.feed.record_layer(LayerId::new(index, layer), chunk, cells);
                }
                layer.replace_chunk(chunk, contents, self.stamp);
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
