//! Tells which solid cells really block things. Triggers never do, and one-way tiles are not walls.

use super::properties::CollisionProperties;
use super::table::{CellContents, CollisionTable, LayerCollision};
use crate::{LayerId, Map, Role};
use tilewright_grid::{CellPos, ChunkPos, Mask, Plane, Solidity, Tile};

impl CollisionTable {
    /// Whether any part of a solid cell has a solidity that passes `test`.
    fn has_part(
        &self,
        layer: &LayerCollision,
        contents: CellContents,
        test: impl Fn(Solidity) -> bool,
    ) -> bool {
        let (parts, shared) = self.parts(layer, contents);
        let passes =
            |properties: CollisionProperties| test(properties.or(shared).material().solidity);
        if parts.is_empty() {
            passes(CollisionProperties::default())
        } else {
            parts.iter().any(|part| passes(part.properties))
        }
    }
}

impl Map {
    /// Whether a cell is solid on any colliding layer, or has its centre in a colliding object. A
    /// trigger is not solid.
    #[inline]
    pub fn is_solid(&self, cell: CellPos) -> bool {
        let table = self.collision_table();
        let in_object = || self.solid_objects()?.clipped(self.layout, cell.chunk());
        table.layers.iter().any(|collision| {
            let (layer, stops) =
                (self.layer(collision.id), |solidity| solidity != Solidity::Trigger);
            layer.is_solid(cell)
                && (!table.has_passable_parts
                    || table.has_part(collision, collision.contents(layer, cell), stops))
        }) || in_object().is_some_and(|objects| objects.solid.get(cell.local()))
    }

    /// The committed cells of a chunk that cast a shadow: the solid ones, except for triggers and
    /// one-way tiles.
    #[inline]
    pub fn walls(&self, chunk: ChunkPos) -> Mask {
        let layers = self.layers().filter(|(_, layer)| layer.role() == Role::Colliding);
        layers.fold(self.object_walls(chunk), |all, (id, layer)| {
            let (tiles, values) =
                (|| layer.tiles.plane_or_empty(chunk), || layer.values.plane_or_empty(chunk));
            all | self.walls_among(id, layer.solid_cells(chunk), tiles, values)
        })
    }

    /// The cells of one layer that will hold liquid back once the queued edits are made: the solid
    /// ones, except for triggers and one-way tiles.
    #[inline]
    pub fn walls_pending(&self, layer: LayerId, chunk: ChunkPos) -> Mask {
        let (tiles, values) =
            (|| self.tiles_pending(layer, chunk), || self.values_pending(layer, chunk));
        self.walls_among(layer, self.solid_pending(layer, chunk), tiles, values)
    }

    /// The cells among `solid` that have a part which is neither a trigger nor one-way.
    #[inline]
    fn walls_among(
        &self,
        layer: LayerId,
        solid: Mask,
        tiles: impl FnOnce() -> Plane<Tile>,
        values: impl Fn() -> Plane<u32>,
    ) -> Mask {
        let table = self.collision_table();
        if !table.has_passable_parts || solid.is_empty() {
            return solid;
        }
        // A layer that does not collide may still hold liquid back. Then only the properties of its
        // tiles count.
        let fallback = LayerCollision::without_properties(layer);
        let collision =
            table.layers.iter().find(|collision| collision.id == layer).unwrap_or(&fallback);
        let mut last = None;
        let mut is_wall = |contents| match last {
            Some((same, is_wall)) if same == contents => is_wall,
            _ => {
                last.insert((
                    contents,
                    table.has_part(collision, contents, |it| it == Solidity::Solid),
                ))
                .1
            }
        };
        let tiles = tiles();
        if collision.values.is_empty() {
            return solid & tiles.select(|tile| is_wall(CellContents { tile, value: 0 }));
        }
        let values = values();
        solid
            & Mask::from_fn(|cell| {
                is_wall(CellContents { tile: tiles.get(cell), value: values.get(cell) })
            })
    }
}
