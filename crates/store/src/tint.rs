//! The tints of single cells.

use crate::{Layer, LayerId, Map};
use tilewright_grid::{CellPos, ChunkPos, Mask, Rgba};

/// Encodes a tint for its plane, so that white, which changes nothing, is 0. Saves depend on these
/// bits.
fn code_of(Rgba { r, g, b, a }: Rgba) -> u32 {
    !u32::from_le_bytes([r, g, b, a])
}

impl Layer {
    /// The committed tint of a cell, which multiplies the colours of its tiles. By default it is white.
    #[inline]
    pub fn tint(&self, cell: CellPos) -> Rgba {
        let [r, g, b, a] = (!self.tints.get(cell)).to_le_bytes();
        Rgba::new(r, g, b, a)
    }
}

impl Map {
    /// Queues a tint for some cells of a chunk, and returns the cells that changed in the pending
    /// view. A cell keeps its tint when its tile changes.
    pub fn set_tints_in_chunk(
        &mut self,
        layer: LayerId,
        chunk: ChunkPos,
        cells: &Mask,
        tint: Rgba,
    ) -> Mask {
        let cells = *cells & self.writable_cells(layer, chunk);
        if cells.is_empty() {
            return cells;
        }
        let committed = self.layers[layer.index()].tints.plane(chunk);
        self.queue.tints.write((layer, chunk), &cells, committed, &Mask::EMPTY, |_| code_of(tint))
    }

    /// [`Map::set_tints_in_chunk`] for one cell.
    pub fn set_tint(&mut self, layer: LayerId, cell: CellPos, tint: Rgba) -> bool {
        let committed = self.layer(layer).tints.get(cell);
        self.is_writable(layer, cell)
            && self.queue.tints.write_cell(layer, cell, code_of(tint), committed)
    }
}
