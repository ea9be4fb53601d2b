use crate::LayerId;
use rustc_hash::FxHashMap;
use tilewright_grid::{CHUNK_AREA, CellPos, CellValue, ChunkPos, Field, LocalPos, Mask, Plane};

/// How many buffers are kept for the next tick. A larger commit, such as that of a whole world,
/// frees the rest.
const SPARE_BUFFERS: usize = 64;

/// The queued edits of one chunk and layer.
#[derive(Clone, Debug)]
pub(crate) struct ChunkEdits<T> {
    /// The cells whose queued value differs from the committed one, or replaces free tiles.
    pub(crate) cells: Mask,
    /// The queued values. Only those of `cells` mean anything.
    pub(crate) values: [T; CHUNK_AREA],
}

impl<T: CellValue> ChunkEdits<T> {
    /// Queues a value, and returns whether the pending view changed. The `committed` value cancels
    /// the cell's edit, unless `forced` is true.
    #[inline]
    pub(crate) fn write(&mut self, cell: LocalPos, value: T, committed: T, forced: bool) -> bool {
        let slot = &mut self.values[cell.index()];
        let before = self.cells.get(cell).then_some(*slot);
        let after = (value != committed || forced).then_some(value);
        *slot = value;
        self.cells.set(cell, after.is_some());
        before != after
    }

    pub(crate) fn apply(&self, plane: &mut Plane<T>) {
        plane.set_cells(&self.cells, |cell| self.values[cell.index()]);
        plane.compact();
    }

    /// Updates `mask`, which has the committed cells that pass `test`, to what it will be after
    /// these edits.
    pub(crate) fn correct(&self, mask: &mut Mask, test: impl Fn(T) -> bool) {
        self.cells.cells().for_each(|cell| mask.set(cell, test(self.values[cell.index()])));
    }
}

/// The tiles, values, paint or tints that wait for a commit.
#[derive(Debug, Default)]
pub(crate) struct Pending<T> {
    /// The index in `buffers` for each layer and chunk that has one.
    slots: FxHashMap<(LayerId, ChunkPos), usize>,
    /// The first `slots.len()` buffers are in use, and the others are spare.
    buffers: Vec<ChunkEdits<T>>,
    /// Working memory for [`Pending::drain`].
    order: Vec<((LayerId, ChunkPos), usize)>,
}

/// A snapshot needs no spare buffers.
impl<T: Clone> Clone for Pending<T> {
    fn clone(&self) -> Self {
        let buffers = self.buffers[..self.slots.len()].to_vec();
        Self { slots: self.slots.clone(), buffers, order: Vec::new() }
    }
}

impl<T: CellValue> Pending<T> {
    #[inline]
    pub(crate) fn chunk(&self, layer: LayerId, chunk: ChunkPos) -> Option<&ChunkEdits<T>> {
        self.slots.get(&(layer, chunk)).map(|&slot| &self.buffers[slot])
    }

    #[inline]
    pub(crate) fn get(&self, layer: LayerId, cell: CellPos) -> Option<T> {
        let edits = self.chunk(layer, cell.chunk())?;
        edits.cells.get(cell.local()).then(|| edits.values[cell.local().index()])
    }

    /// The edits of a chunk, for writing.
    #[inline]
    pub(crate) fn chunk_mut(&mut self, layer: LayerId, chunk: ChunkPos) -> &mut ChunkEdits<T> {
        let unused = self.slots.len();
        let slot = *self.slots.entry((layer, chunk)).or_insert(unused);
        if slot == self.buffers.len() {
            let values = [T::default(); CHUNK_AREA];
            self.buffers.push(ChunkEdits { cells: Mask::EMPTY, values });
        }
        &mut self.buffers[slot]
    }

    /// Queues values for `cells` over the `committed` ones, and returns the cells that this changes
    /// in the pending view. The committed value cancels a cell's edit, except in the cells `forced`.
    #[inline]
    pub(crate) fn write(
        &mut self,
        (layer, chunk): (LayerId, ChunkPos),
        cells: &Mask,
        committed: Option<&Plane<T>>,
        forced: &Mask,
        mut value_at: impl FnMut(LocalPos) -> T,
    ) -> Mask {
        if cells.is_empty() {
            return Mask::EMPTY;
        }
        let (edits, mut changed) = (self.chunk_mut(layer, chunk), Mask::EMPTY);
        for cell in cells.cells() {
            let old = committed.map_or_else(T::default, |plane| plane.get(cell));
            changed.set(cell, edits.write(cell, value_at(cell), old, forced.get(cell)));
        }
        changed
    }

    /// A chunk as the queued edits will leave it.
    pub(crate) fn plane(&self, layer: LayerId, chunk: ChunkPos, committed: &Field<T>) -> Plane<T> {
        let mut plane = committed.plane_or_empty(chunk);
        if let Some(edits) = self.chunk(layer, chunk).filter(|edits| !edits.cells.is_empty()) {
            edits.apply(&mut plane);
        }
        plane
    }

    pub(crate) fn chunks(&self, layer: LayerId) -> impl Iterator<Item = ChunkPos> {
        self.slots.iter().filter_map(move |(&(id, chunk), &slot)| {
            (id == layer && !self.buffers[slot].cells.is_empty()).then_some(chunk)
        })
    }

    /// Queues one value over the `committed` one, and returns whether the pending view changed.
    #[inline]
    pub(crate) fn write_cell(
        &mut self,
        layer: LayerId,
        cell: CellPos,
        value: T,
        committed: T,
    ) -> bool {
        value != self.get(layer, cell).unwrap_or(committed)
            && self.chunk_mut(layer, cell.chunk()).write(cell.local(), value, committed, false)
    }

    /// The cells with queued edits, by layer and chunk, in no particular order. A mask may be empty.
    pub(crate) fn edited(&self) -> impl Iterator<Item = (LayerId, ChunkPos, &Mask)> {
        self.slots.iter().map(|(&(layer, chunk), &slot)| (layer, chunk, &self.buffers[slot].cells))
    }

    /// [`Pending::edited`] for one layer, without the masks that are empty.
    pub(crate) fn edited_on(&self, layer: LayerId) -> Vec<(ChunkPos, Mask)> {
        let own = self.edited().filter(|(id, _, cells)| *id == layer && !cells.is_empty());
        own.map(|(_, chunk, cells)| (chunk, *cells)).collect()
    }

    /// The number of buffers in use.
    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.buffers[..self.slots.len()].iter().all(|edits| edits.cells.is_empty())
    }

    /// Empties the queue into `apply`, by layer and then by chunk.
    pub(crate) fn drain(&mut self, mut apply: impl FnMut(LayerId, ChunkPos, &ChunkEdits<T>)) {
        if self.slots.is_empty() {
            return;
        }
        self.order.extend(self.slots.drain());
        self.order.sort_unstable();
        for ((layer, chunk), slot) in self.order.drain(..) {
            let edits = &mut self.buffers[slot];
            if !edits.cells.is_empty() {
                apply(layer, chunk, edits);
                edits.cells = Mask::EMPTY;
            }
        }
        self.buffers.truncate(SPARE_BUFFERS);
        self.buffers.shrink_to(SPARE_BUFFERS);
        // Draining a hash table takes time in proportion to its capacity, so it must shrink after a
        // large commit.
        self.slots.shrink_to(SPARE_BUFFERS);
    }
}
