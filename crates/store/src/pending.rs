use crate::LayerId;
use rustc_hash::FxHashMap;
use tilewright_grid::{CHUNK_AREA, CellPos, ChunkPos, Mask, Tile};

/// Buffers kept for the next tick. A commit of a whole world gives the rest back.
const SPARE_BUFFERS: usize = 64;

/// The queued edits of one chunk and layer.
#[derive(Clone, Debug)]
pub(crate) struct ChunkEdits {
    /// The cells whose queued tile differs from the committed one.
    pub(crate) cells: Mask,
    /// Meaningful only under `cells`.
    pub(crate) tiles: [Tile; CHUNK_AREA],
}

/// Edits that wait for a commit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pending {
    slots: FxHashMap<(LayerId, ChunkPos), usize>,
    /// The first `slots.len()` are in use.
    buffers: Vec<ChunkEdits>,
    order: Vec<((LayerId, ChunkPos), usize)>,
}

impl Pending {
    #[inline]
    pub(crate) fn chunk(&self, layer: LayerId, chunk: ChunkPos) -> Option<&ChunkEdits> {
        self.slots.get(&(layer, chunk)).map(|&slot| &self.buffers[slot])
    }

    #[inline]
    pub(crate) fn get(&self, layer: LayerId, cell: CellPos) -> Option<Tile> {
        let edits = self.chunk(layer, cell.chunk())?;
        edits.cells.get(cell.local()).then(|| edits.tiles[cell.local().index()])
    }

    /// Queues `tile`, or cancels the cell's edit if `tile` is what is committed.
    pub(crate) fn set(&mut self, layer: LayerId, cell: CellPos, tile: Tile, committed: Tile) {
        let unused = self.slots.len();
        let slot = *self.slots.entry((layer, cell.chunk())).or_insert(unused);
        if slot == self.buffers.len() {
            self.buffers.push(ChunkEdits { cells: Mask::EMPTY, tiles: [Tile::EMPTY; CHUNK_AREA] });
        }
        let edits = &mut self.buffers[slot];
        edits.cells.set(cell.local(), tile != committed);
        edits.tiles[cell.local().index()] = tile;
    }

    pub(crate) fn chunks(&self, layer: LayerId) -> impl Iterator<Item = ChunkPos> {
        self.slots.iter().filter_map(move |(&(id, chunk), &slot)| {
            (id == layer && !self.buffers[slot].cells.is_empty()).then_some(chunk)
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.buffers[..self.slots.len()].iter().all(|edits| edits.cells.is_empty())
    }

    /// Empties the queue into `apply`, by layer and then by chunk.
    pub(crate) fn drain(&mut self, mut apply: impl FnMut(LayerId, ChunkPos, &ChunkEdits)) {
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
        // Draining a table costs its capacity, which must not stay that of the largest commit.
        self.slots.shrink_to(SPARE_BUFFERS);
    }
}
