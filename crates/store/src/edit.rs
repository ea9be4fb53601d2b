//! The writing half of [`Map`]: requests, and the commit that applies them.

use crate::pending::Pending;
use crate::{ChangeSet, ChunkChange, Extent, LayerId, Lookup, Map, Stamp, Tileset};
use std::collections::BTreeMap;
use tilewright_grid::{CellPos, ChunkPos, Mask, Plane, Tile, Vec2};

/// Why an edit was refused. The queue is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// No tileset has the id.
    #[error("tile id {id} is in no tileset; allowed are 0{}", list_ranges(allowed))]
    #[non_exhaustive]
    UnknownTile {
        /// The id that was given.
        id: u32,
        /// The ids of each tileset.
        allowed: Vec<std::ops::Range<u32>>,
    },
    /// The chunk cannot be loaded or evicted.
    #[error("chunk {0} is not part of a streamed map")]
    NotStreamed(ChunkPos),
    /// A chunk came with the wrong number of planes.
    #[error("a chunk needs a plane for each of the {expected} layers, found {found}")]
    #[non_exhaustive]
    PlaneCount {
        /// The number of layers.
        expected: usize,
        /// The number of planes.
        found: usize,
    },
}

fn list_ranges(ranges: &[std::ops::Range<u32>]) -> String {
    ranges.iter().map(|ids| format!(" and {} to {}", ids.start, ids.end - 1)).collect()
}

/// An origin that would put a part of the map where physics and drawing cannot follow.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("at origin ({:?}, {:?}) the map does not fit the range of 32-bit floats", .0.x, .0.y)]
pub struct OriginError(Vec2);

/// Everything that waits for the next commit.
#[derive(Clone, Debug)]
pub(crate) struct Requests {
    cells: Pending,
    /// A chunk's planes to load, or `None` to evict it.
    residency: BTreeMap<ChunkPos, Option<Vec<Plane<Tile>>>>,
    origin: Vec2,
    enabled: bool,
}

impl Default for Requests {
    fn default() -> Self {
        Self {
            cells: Pending::default(),
            residency: BTreeMap::new(),
            origin: Vec2::ZERO,
            enabled: true,
        }
    }
}

impl Map {
    /// Queues a tile, and returns whether that changed the pending view. Nothing changes outside
    /// the map or in a chunk that is not loaded. Writing the committed tile cancels an edit.
    pub fn set(&mut self, layer: LayerId, cell: CellPos, tile: Tile) -> Result<bool, EditError> {
        self.check_tile(tile)?;
        let Lookup::Tile(committed) = self.get(layer, cell) else { return Ok(false) };
        let changes = tile != self.requests.cells.get(layer, cell).unwrap_or(committed);
        if changes {
            self.requests.cells.set(layer, cell, tile, committed);
        }
        Ok(changes)
    }

    /// Queues a tile and commits, with whatever else was waiting.
    pub fn set_now(
        &mut self,
        layer: LayerId,
        cell: CellPos,
        tile: Tile,
    ) -> Result<&ChangeSet, EditError> {
        self.set(layer, cell, tile)?;
        Ok(self.commit())
    }

    /// A cell as the queued edits will leave it.
    #[inline]
    pub fn get_pending(&self, layer: LayerId, cell: CellPos) -> Lookup {
        self.requests.cells.get(layer, cell).map_or_else(|| self.get(layer, cell), Lookup::Tile)
    }

    /// The cells of a chunk that will hold a tile after the queued edits.
    pub fn occupied_pending(&self, layer: LayerId, chunk: ChunkPos) -> Mask {
        let mut occupied = *self.layer(layer).tiles.occupied(chunk);
        if let Some(edits) = self.requests.cells.chunk(layer, chunk) {
            for cell in edits.cells.cells() {
                occupied.set(cell, !edits.tiles[cell.index()].is_empty());
            }
        }
        occupied
    }

    /// The chunks of a layer that have queued edits, in no particular order.
    pub fn pending_chunks(&self, layer: LayerId) -> impl Iterator<Item = ChunkPos> {
        self.requests.cells.chunks(layer)
    }

    /// Forgets the queued cell edits.
    pub fn discard_pending(&mut self) {
        self.requests.cells.drain(|_, _, _| {});
    }

    /// Moves the map at the next commit.
    pub fn set_origin(&mut self, origin: Vec2) -> Result<(), OriginError> {
        if !self.fits_at(origin) {
            return Err(OriginError(origin));
        }
        self.requests.origin = origin;
        Ok(())
    }

    /// Switches drawing and collision on or off at the next commit.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.requests.enabled = enabled;
    }

    /// What [`Map::is_enabled`] will be after the next commit.
    pub fn requested_enabled(&self) -> bool {
        self.requests.enabled
    }

    /// Brings a chunk into a streamed map at the next commit, with one plane for each layer.
    /// It replaces what the chunk held, queued edits included.
    pub fn load_chunk(
        &mut self,
        chunk: ChunkPos,
        planes: Vec<Plane<Tile>>,
    ) -> Result<(), EditError> {
        self.check_streamed(chunk)?;
        if planes.len() != self.layers.len() {
            return Err(EditError::PlaneCount { expected: self.layers.len(), found: planes.len() });
        }
        planes.iter().try_for_each(|plane| self.check_plane(plane))?;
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
        if requests.cells.is_empty()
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
        self.changes.chunks.clear();
        self.requests.cells.drain(|id, chunk, edits| {
            if self.requests.residency.contains_key(&chunk) {
                return;
            }
            let layer = &mut self.layers[id.0];
            layer.tiles.edit_plane(chunk, |plane| {
                plane.set_cells(&edits.cells, |cell| edits.tiles[cell.index()]);
                plane.compact();
            });
            layer.restamp(chunk, self.stamp);
            self.changes.chunks.push(ChunkChange { layer: id, chunk, cells: edits.cells });
        });
        self.revision += u64::from(!self.changes.chunks.is_empty());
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
                layer.tiles.set_plane(chunk, planes.next().unwrap_or_default());
                layer.restamp(chunk, self.stamp);
            }
        }
    }

    /// Refuses a tile that no cell of this map may hold.
    #[inline]
    pub fn check_tile(&self, tile: Tile) -> Result<(), EditError> {
        if self.has_tile(tile) {
            return Ok(());
        }
        Err(EditError::UnknownTile {
            id: tile.id(),
            allowed: self.tilesets.iter().map(Tileset::ids).collect(),
        })
    }

    pub(crate) fn check_plane(&self, plane: &Plane<Tile>) -> Result<(), EditError> {
        let Some(tiles) = plane.dense() else { return self.check_tile(plane.row(0)[0]) };
        // Most maps number their tiles from 1 without a gap, and then one vector pass decides.
        let gap = self
            .tilesets
            .iter()
            .fold(1, |next, set| if set.first_id == next { set.ids().end } else { next });
        if tiles.iter().fold(true, |all, tile| all & (tile.id() < gap)) {
            return Ok(());
        }
        tiles.iter().try_for_each(|&tile| self.check_tile(tile))
    }

    fn check_streamed(&self, chunk: ChunkPos) -> Result<(), EditError> {
        if self.extent == Extent::Streamed && chunk.is_in_world() {
            Ok(())
        } else {
            Err(EditError::NotStreamed(chunk))
        }
    }

    pub(crate) fn fits_at(&self, origin: Vec2) -> bool {
        let rect = self.extent.rect();
        let corners =
            [CellPos::default(), rect.origin(), CellPos::new(rect.columns().end, rect.rows().end)];
        corners.into_iter().all(|cell| (origin + self.layout.corner(cell)).fits_f32())
    }
}
