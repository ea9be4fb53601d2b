//! Solid cells that things pass all the same: triggers, and one-way tiles.

use super::notes::Notes;
use super::table::Table;
use crate::{LayerId, Map, Role};
use tilewright_grid::{CellPos, ChunkPos, Mask, Plane, Solidity, Tile};

impl Table {
    /// Whether any part of a tile on a layer has a solidity that passes `test`.
    fn has_part(&self, layer: LayerId, tile: Tile, test: impl Fn(Solidity) -> bool) -> bool {
        let of_layer = self
            .layers
            .iter()
            .find(|body| body.id == layer)
            .map_or(Notes::default(), |body| body.notes);
        let Some(body) = self.body(tile) else { return test(of_layer.material().solidity) };
        let passes = |notes: Notes| test(notes.or(body.notes).or(of_layer).material().solidity);
        match body.parts(tile) {
            [] => passes(Notes::default()),
            parts => parts.iter().any(|part| passes(part.notes)),
        }
    }
}

impl Map {
    /// Whether a cell is solid on any colliding layer. A trigger is not.
    #[inline]
    pub fn is_solid(&self, cell: CellPos) -> bool {
        let table = self.body_table();
        table.layers.iter().any(|body| {
            let (layer, stops) = (self.layer(body.id), |solidity| solidity != Solidity::Trigger);
            layer.is_solid(cell)
                && (!table.has_open_parts || table.has_part(body.id, layer.tiles.get(cell), stops))
        })
    }

    /// The committed cells of a chunk that cast a shadow: those that are solid on any colliding
    /// layer, but for triggers and one-way tiles.
    #[inline]
    pub fn walls(&self, chunk: ChunkPos) -> Mask {
        let layers = self.layers().filter(|(_, layer)| layer.role() == Role::Colliding);
        layers.fold(Mask::EMPTY, |all, (id, layer)| {
            all | self.closed(id, layer.solid_cells(chunk), || layer.tiles.plane_or_empty(chunk))
        })
    }

    /// The cells of one layer that hold liquid back once the queued edits are made: its solid
    /// ones, but for triggers and one-way tiles.
    #[inline]
    pub fn walls_pending(&self, layer: LayerId, chunk: ChunkPos) -> Mask {
        self.closed(layer, self.solid_pending(layer, chunk), || self.tiles_pending(layer, chunk))
    }

    #[inline]
    fn closed(&self, layer: LayerId, solid: Mask, tiles: impl FnOnce() -> Plane<Tile>) -> Mask {
        let table = self.body_table();
        if !table.has_open_parts || solid.is_empty() {
            return solid;
        }
        let mut last = None;
        solid
            & tiles().select(|tile| match last {
                Some((same, is_closed)) if same == tile => is_closed,
                _ => {
                    last.insert((
                        tile,
                        table.has_part(layer, tile, |solidity| solidity == Solidity::Solid),
                    ))
                    .1
                }
            })
    }
}
