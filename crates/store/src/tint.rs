//! The tints of single cells.

use crate::{Layer, LayerId, Map};
use tilewright_grid::{CellPos, ChunkPos, Mask, Rgba};

/// A tint as its plane holds it, where white, which changes nothing, is 0. Saves depend on these bits.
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
    /// Queues a tint for some cells of a chunk, and returns those whose tint that changes in the
    /// pending view. A cell keeps its tint whatever tile it gets.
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
        self.requests
            .tints
            .write((layer, chunk), &cells, committed, &Mask::EMPTY, |_| code_of(tint))
    }

    /// [`Map::set_tints_in_chunk`] for one cell.
    pub fn set_tint(&mut self, layer: LayerId, cell: CellPos, tint: Rgba) -> bool {
        let committed = self.layer(layer).tints.get(cell);
        self.is_writable(layer, cell)
            && self.requests.tints.write_cell(layer, cell, code_of(tint), committed)
    }
}
