//! Solid cells that things pass all the same: triggers, and one-way tiles.

use super::collision_properties::CollisionProperties;
use super::table::{Filling, LayerBody, Table};
use crate::{LayerId, Map, Role};
use tilewright_grid::{CellPos, ChunkPos, Mask, Plane, Solidity, Tile};

impl Table {
    /// Whether any part of a solid cell has a solidity that passes `test`.
    fn has_part(
        &self,
        layer: &LayerBody,
        filling: Filling,
        test: impl Fn(Solidity) -> bool,
    ) -> bool {
        let (parts, shared) = self.parts(layer, filling);
        let passes = |notes: CollisionProperties| test(notes.or(shared).material().solidity);
        if parts.is_empty() {
            passes(CollisionProperties::default())
        } else {
            parts.iter().any(|part| passes(part.notes))
        }
    }
}

impl Map {
    /// Whether a cell is solid on any colliding layer, or has its centre in a colliding object. A
    /// trigger is not solid.
    #[inline]
    pub fn is_solid(&self, cell: CellPos) -> bool {
        let table = self.body_table();
        let in_object = || self.solid_objects()?.cut(self.layout, cell.chunk());
        table.layers.iter().any(|body| {
            let (layer, stops) = (self.layer(body.id), |solidity| solidity != Solidity::Trigger);
            layer.is_solid(cell)
                && (!table.has_open_parts || table.has_part(body, body.filling(layer, cell), stops))
        }) || in_object().is_some_and(|cut| cut.solid.get(cell.local()))
    }

    /// The committed cells of a chunk that cast a shadow: those that are solid, but for triggers and
    /// one-way tiles.
    #[inline]
    pub fn walls(&self, chunk: ChunkPos) -> Mask {
        let layers = self.layers().filter(|(_, layer)| layer.role() == Role::Colliding);
        layers.fold(self.object_walls(chunk), |all, (id, layer)| {
            let (tiles, values) =
                (|| layer.tiles.plane_or_empty(chunk), || layer.values.plane_or_empty(chunk));
            all | self.closed(id, layer.solid_cells(chunk), tiles, values)
        })
    }

    /// The cells of one layer that hold liquid back once the queued edits are made: its solid
    /// ones, but for triggers and one-way tiles.
    #[inline]
    pub fn walls_pending(&self, layer: LayerId, chunk: ChunkPos) -> Mask {
        let (tiles, values) =
            (|| self.tiles_pending(layer, chunk), || self.values_pending(layer, chunk));
        self.closed(layer, self.solid_pending(layer, chunk), tiles, values)
    }

    #[inline]
    fn closed(
        &self,
        layer: LayerId,
        solid: Mask,
        tiles: impl FnOnce() -> Plane<Tile>,
        values: impl Fn() -> Plane<u32>,
    ) -> Mask {
        let table = self.body_table();
        if !table.has_open_parts || solid.is_empty() {
            return solid;
        }
        // A layer that does not collide may still hold liquid, and then says nothing of its own.
        let silent = LayerBody::silent(layer);
        let body = table.layers.iter().find(|body| body.id == layer).unwrap_or(&silent);
        let mut last = None;
        let mut is_closed = |filling| match last {
            Some((same, is_closed)) if same == filling => is_closed,
            _ => {
                last.insert((filling, table.has_part(body, filling, |it| it == Solidity::Solid))).1
            }
        };
        let tiles = tiles();
        if body.values.is_empty() {
            return solid & tiles.select(|tile| is_closed(Filling { tile, value: 0 }));
        }
        let values = values();
        solid
            & Mask::from_fn(|cell| {
                is_closed(Filling { tile: tiles.get(cell), value: values.get(cell) })
            })
    }
}
