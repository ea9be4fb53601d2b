//! The queue of edits to a [`Map`], and the *pending view*: the map as those edits will leave it.

use crate::commit::Queue;
use crate::pending::Pending;
use crate::{ChangeKind, ChangeSet, EditError, LayerId, Lookup, Map, PlaneId, Tileset};
use tilewright_grid::{CHUNK_AREA, CellPos, ChunkPos, Field, LocalPos, Mask, Plane, Tile, Vec2};

impl Map {
    /// Queues a tile, and returns whether that changed the pending view, which [`Map::get_pending`]
    /// reads. Nothing changes outside the map or in a chunk that is not loaded. Writing the
    /// committed tile cancels a queued edit.
    ///
    /// Writing any tile removes the cell's free tiles. Writing the empty tile also clears its value
    /// and its paint.
    pub fn set(&mut self, layer: LayerId, cell: CellPos, tile: Tile) -> Result<bool, EditError> {
        self.check_layer(layer)?;
        self.check_tile(tile)?;
        let Lookup::Tile(committed) = self.get(layer, cell) else { return Ok(false) };
        let is_free =
            self.layer(layer).free_tiles(cell.chunk()).iter().any(|free| free.cell == cell);
        let changed = (is_free || tile != self.queue.tiles.get(layer, cell).unwrap_or(committed))
            && self.queue.tiles.chunk_mut(layer, cell.chunk()).write(
                cell.local(),
                tile,
                committed,
                is_free,
            );
        let changed = self.report_if_changed(layer, cell, changed);
        let is_cleared =
            tile.is_empty() && self.set_value(layer, cell, 0) | self.set_paint(layer, cell, 0);
        Ok(changed | is_cleared)
    }

    /// Like [`Map::set`], for many cells of one chunk. `tiles` covers the whole chunk, row by row.
    /// Returns the cells that changed in the pending view. If one tile is refused, none is queued.
    pub fn set_in_chunk(
        &mut self,
        layer: LayerId,
        chunk: ChunkPos,
        cells: &Mask,
        tiles: &[Tile; CHUNK_AREA],
    ) -> Result<Mask, EditError> {
        self.check_layer(layer)?;
        cells.cells().try_for_each(|cell| self.check_tile(tiles[cell.index()]))?;
        let (cells, own) = (*cells & self.known_cells(chunk), &self.layers[layer.index()]);
        if cells.is_empty() {
            return Ok(cells);
        }
        let mut free = Mask::EMPTY;
        own.free_tiles(chunk).iter().for_each(|tile| free.set(tile.cell.local(), true));
        let (committed, tile_at) = (own.tiles.plane(chunk), |cell: LocalPos| tiles[cell.index()]);
        let mut changed = self.queue.tiles.write((layer, chunk), &cells, committed, &free, tile_at);
        self.feed.record(ChangeKind::Queued(layer), chunk, || changed);
        let holds = |field: &Field<u32>, queue: &Pending<u32>| {
            field.plane(chunk).is_some() || queue.chunk(layer, chunk).is_some()
        };
        let has_values = holds(&own.values, &self.queue.values);
        let has_paint = holds(&own.paint, &self.queue.paint);
        let erased = || cells & Mask::from_fn(|cell| tile_at(cell).is_empty());
        if has_values {
            changed = changed | self.set_values_in_chunk(layer, chunk, &erased(), |_| 0);
        }
        if has_paint {
            changed = changed | self.set_paint_in_chunk(layer, chunk, &erased(), |_| 0);
        }
        Ok(changed)
    }

    /// Queues a cell's value, as [`Map::set`] does its tile.
    pub fn set_value(&mut self, layer: LayerId, cell: CellPos, value: u32) -> bool {
        let committed = self.layer(layer).values.get(cell);
        let changed = self.is_writable(layer, cell)
            && self.queue.values.write_cell(layer, cell, value, committed);
        self.report_if_changed(layer, cell, changed)
    }

    /// Queues a cell's Wang paint, as [`Map::set`] does its tile.
    pub fn set_paint(&mut self, layer: LayerId, cell: CellPos, paint: u32) -> bool {
        let committed = self.layer(layer).paint.get(cell);
        let changed = self.is_writable(layer, cell)
            && self.queue.paint.write_cell(layer, cell, paint, committed);
        self.report_if_changed(layer, cell, changed)
    }

    /// Like [`Map::set_value`], for many cells of one chunk. Returns the cells that changed in the
    /// pending view.
    pub fn set_values_in_chunk(
        &mut self,
        layer: LayerId,
        chunk: ChunkPos,
        cells: &Mask,
        value_at: impl FnMut(LocalPos) -> u32,
    ) -> Mask {
        let cells = *cells & self.writable_cells(layer, chunk);
        if cells.is_empty() {
            return cells;
        }
        let committed = self.layers[layer.index()].values.plane(chunk);
        let changed =
            self.queue.values.write((layer, chunk), &cells, committed, &Mask::EMPTY, value_at);
        self.feed.record(ChangeKind::Queued(layer), chunk, || changed);
        changed
    }

    /// Like [`Map::set_paint`], for many cells of one chunk. Returns the cells that changed in the
    /// pending view.
    pub fn set_paint_in_chunk(
        &mut self,
        layer: LayerId,
        chunk: ChunkPos,
        cells: &Mask,
        paint_at: impl FnMut(LocalPos) -> u32,
    ) -> Mask {
        let cells = *cells & self.writable_cells(layer, chunk);
        if cells.is_empty() {
            return cells;
        }
        let committed = self.layers[layer.index()].paint.plane(chunk);
        let changed =
            self.queue.paint.write((layer, chunk), &cells, committed, &Mask::EMPTY, paint_at);
        self.feed.record(ChangeKind::Queued(layer), chunk, || changed);
        changed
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
        self.queue.tiles.get(layer, cell).map_or_else(|| self.get(layer, cell), Lookup::Tile)
    }

    /// A cell's value as the queued edits will leave it.
    #[inline]
    pub fn value_pending(&self, layer: LayerId, cell: CellPos) -> u32 {
        self.queue.values.get(layer, cell).unwrap_or_else(|| self.layer(layer).values.get(cell))
    }

    /// A cell's Wang paint as the queued edits will leave it.
    #[inline]
    pub fn paint_pending(&self, layer: LayerId, cell: CellPos) -> u32 {
        self.queue.paint.get(layer, cell).unwrap_or_else(|| self.layer(layer).paint.get(cell))
    }

    /// A chunk's Wang paint as the queued edits will leave it.
    pub fn paint_plane_pending(&self, layer: LayerId, chunk: ChunkPos) -> Plane<u32> {
        self.queue.paint.plane(layer, chunk, &self.layer(layer).paint)
    }

    /// A chunk's tiles as the queued edits will leave them.
    pub fn tiles_pending(&self, layer: LayerId, chunk: ChunkPos) -> Plane<Tile> {
        self.queue.tiles.plane(layer, chunk, &self.layer(layer).tiles)
    }

    /// A chunk's values as the queued edits will leave them.
    pub fn values_pending(&self, layer: LayerId, chunk: ChunkPos) -> Plane<u32> {
        self.queue.values.plane(layer, chunk, &self.layer(layer).values)
    }

    /// The cells of a chunk that will hold a tile after the queued edits.
    pub fn occupied_pending(&self, layer: LayerId, chunk: ChunkPos) -> Mask {
        let mut occupied = *self.layer(layer).tiles.occupied(chunk);
        if let Some(edits) = self.queue.tiles.chunk(layer, chunk) {
            edits.correct(&mut occupied, |tile| !tile.is_empty());
        }
        occupied
    }

    /// [`crate::Layer::solid_cells`] after the queued edits.
    pub(crate) fn solid_pending(&self, layer: LayerId, chunk: ChunkPos) -> Mask {
        let (mut solid, test) = (self.layer(layer).solid_cells(chunk), &self.layer(layer).solids);
        if !test.reads_values() {
            if let Some(edits) = self.queue.tiles.chunk(layer, chunk) {
                edits.correct(&mut solid, |tile| test.is_solid_tile(tile));
            }
        } else if let Some(edits) = self.queue.values.chunk(layer, chunk) {
            edits.correct(&mut solid, |value| test.is_solid_value(value));
        }
        solid
    }

    /// The chunks of a layer that have queued edits, in no particular order. One may come twice.
    pub fn pending_chunks(&self, layer: LayerId) -> impl Iterator<Item = ChunkPos> {
        let numbers = self.queue.values.chunks(layer).chain(self.queue.paint.chunks(layer));
        self.queue.tiles.chunks(layer).chain(numbers).chain(self.queue.tints.chunks(layer))
    }

    /// The cells of a layer's plane that have queued edits, by chunk and in no particular order.
    pub fn queued_cells(&self, plane: PlaneId) -> Vec<(ChunkPos, Mask)> {
        let Queue { tiles, values, paint, tints, .. } = &self.queue;
        match plane {
            PlaneId::Tiles(layer) => tiles.edited_on(layer),
            PlaneId::Values(layer) => values.edited_on(layer),
            PlaneId::Paint(layer) => paint.edited_on(layer),
            PlaneId::Tints(layer) => tints.edited_on(layer),
            PlaneId::Liquid | PlaneId::Fog | PlaneId::Data(_) => Vec::new(),
        }
    }

    /// Forgets the queued cell edits.
    pub fn discard_pending(&mut self) {
        self.report_queued();
        self.queue.tiles.drain(|_, _, _| {});
        self.queue.values.drain(|_, _, _| {});
        self.queue.paint.drain(|_, _, _| {});
        self.queue.tints.drain(|_, _, _| {});
    }

    /// Reports every cell with a queued tile, value or paint to the change feed.
    pub(crate) fn report_queued(&mut self) {
        let numbers = self.queue.values.edited().chain(self.queue.paint.edited());
        for (layer, chunk, cells) in self.queue.tiles.edited().chain(numbers) {
            self.feed.record(ChangeKind::Queued(layer), chunk, || *cells);
        }
    }

    /// Reports a cell to the change feed if `has_changed` is true, and returns `has_changed`.
    #[inline]
    fn report_if_changed(&mut self, layer: LayerId, cell: CellPos, has_changed: bool) -> bool {
        if has_changed {
            self.feed
                .record(ChangeKind::Queued(layer), cell.chunk(), || Mask::of_cell(cell.local()));
        }
        has_changed
    }

    /// Moves the map at the next commit.
    pub fn set_origin(&mut self, origin: Vec2) -> Result<(), EditError> {
        if !self.fits_at(origin) {
            return Err(EditError::Origin(origin));
        }
        self.queue.origin = origin;
        Ok(())
    }

    /// Switches drawing and collision on or off at the next commit.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.queue.enabled = enabled;
    }

    /// What [`Map::is_enabled`] will be after the next commit.
    pub fn is_enabled_pending(&self) -> bool {
        self.queue.enabled
    }

    /// Refuses a tile that no cell of this map may hold.
    #[inline]
    pub fn check_tile(&self, tile: Tile) -> Result<(), EditError> {
        if tile.is_empty() || self.tileset_of(tile).is_some() {
            Ok(())
        } else {
            Err(self.unknown_tile(tile))
        }
    }

    #[cold]
    pub(crate) fn unknown_tile(&self, tile: Tile) -> EditError {
        let allowed = self.tilesets.iter().map(Tileset::ids).collect();
        EditError::UnknownTile { id: tile.id(), allowed }
    }

    pub(crate) fn check_plane(&self, plane: &Plane<Tile>) -> Result<(), EditError> {
        let Some(tiles) = plane.dense() else { return self.check_tile(plane.row(0)[0]) };
        // Most maps number their tiles from 1 without a gap, and then one vector pass decides.
        let gap = self
            .tilesets
            .iter()
            .filter(|set| set.atlas().is_some())
            .fold(1, |next, set| if set.first_id == next { set.ids().end } else { next });
        if tiles.iter().fold(true, |all, tile| all & (tile.id() < gap)) {
            return Ok(());
        }
        tiles.iter().try_for_each(|&tile| self.check_tile(tile))
    }

    /// Whether the whole map stays in the range of `f32` when its origin is at this position.
    pub(crate) fn fits_at(&self, origin: Vec2) -> bool {
        let rect = self.extent.rect();
        let (first, end) = (rect.origin(), CellPos::new(rect.columns().end, rect.rows().end));
        [CellPos::default(), first, end, CellPos::new(first.x, end.y), CellPos::new(end.x, first.y)]
            .into_iter()
            .all(|cell| (origin + self.layout.corner(cell)).fits_f32())
    }
}
