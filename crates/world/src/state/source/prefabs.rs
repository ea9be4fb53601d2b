//! A source that lays an endless world from ready-made blocks of cells.

use super::{ChunkSource, NewChunk, SourceError};
use crate::{LiveMap, MapError};
use std::sync::Arc;
use tilewright_autotile::CellState;
use tilewright_grid::{CellPos, CellRect};
use tilewright_store::FreeTile;

/// A block of cells, with their values, paint, free tiles, liquid and data.
#[derive(Clone, Debug)]
pub struct Prefab {
    map: Arc<LiveMap>,
    rect: CellRect,
    weight: u32,
}

impl Prefab {
    /// Makes a block from the cells of `rect`, as the map's queued edits will leave them, with the
    /// weight 1. Each layer is copied to the endless world's layer of the same name.
    pub fn new(map: &LiveMap, rect: CellRect) -> Result<Prefab, MapError> {
        if rect.is_empty() || !map.extent().rect().encloses(rect) {
            return Err(MapError::PrefabRect(rect));
        }
        Ok(Prefab { map: map.committed().into_owned().into(), rect, weight: 1 })
    }

    /// Returns this block with another weight. Blocks are chosen in proportion to their weights.
    pub fn with_weight(self, weight: u32) -> Prefab {
        Prefab { weight, ..self }
    }

    /// Fills the cells `part` of the world from this block, whose top left lies at `corner`.
    fn stamp(
        &self,
        corner: CellPos,
        part: CellRect,
        chunk: &mut NewChunk,
    ) -> Result<(), SourceError> {
        let own = self.rect.origin();
        let (dx, dy) = (corner.x.wrapping_sub(own.x), corner.y.wrapping_sub(own.y));
        let origin = part.origin().offset(dx.wrapping_neg(), dy.wrapping_neg());
        let source = CellRect::new(origin, part.width(), part.height())?;
        for (id, layer) in self.map.layers() {
            // Prefer the layer at the same index if it has the same name, since names may repeat.
            let twin = chunk
                .map()
                .layers()
                .nth(id.index())
                .filter(|(_, twin)| twin.name() == layer.name());
            let id = twin.map_or_else(|| chunk.map().layer_id(layer.name()), |(id, _)| Ok(id))?;
            for cell in source.cells() {
                let state =
                    CellState { tile: layer.tiles().get(cell), paint: layer.paint().get(cell) };
                chunk.set_state(id, cell.offset(dx, dy), state);
                chunk.set_value(id, cell.offset(dx, dy), layer.values().get(cell));
            }
            let free = source.chunks().flat_map(|at| layer.free_tiles(at));
            for free in free.filter(|free| source.contains(free.cell)) {
                chunk.add_free_tile(id, FreeTile { cell: free.cell.offset(dx, dy), ..*free });
            }
        }
        for cell in source.cells() {
            let held = self.map.liquid().get(cell);
            if let Some(kind) = held.kind() {
                let same = chunk.map().liquids().kind(self.map.liquids().name(kind))?;
                chunk.set_liquid(cell.offset(dx, dy), held.map_kind(|_| same));
            } else {
                chunk.set_liquid(cell.offset(dx, dy), held);
            }
            chunk.copy_data(&self.map, cell, cell.offset(dx, dy));
        }
        Ok(())
    }
}

/// A source that lays blocks of one size side by side, from cell (0, 0). A hash of the seed and
/// each block's place chooses among them by weight, so a single one simply repeats.
#[derive(Clone, Debug)]
pub struct Prefabs {
    /// Each block, with the running total of the weights up to and including its own.
    blocks: Arc<[(u64, Prefab)]>,
}

impl Prefabs {
    /// Makes a source from blocks. They must all have one size, and at least one must have a weight
    /// above 0.
    pub fn new(blocks: impl IntoIterator<Item = Prefab>) -> Result<Prefabs, MapError> {
        let mut total = 0;
        let add = |block: Prefab| {
            total += u64::from(block.weight);
            (total, block)
        };
        let blocks: Arc<[_]> = blocks.into_iter().map(add).collect();
        let first = blocks.first().filter(|_| total > 0).ok_or(MapError::NoPrefab)?.1.rect;
        let has_other_size =
            |rect: &CellRect| (rect.width(), rect.height()) != (first.width(), first.height());
        match blocks.iter().map(|(_, block)| block.rect).find(has_other_size) {
            Some(other) => Err(MapError::PrefabSizes(first, other)),
            None => Ok(Prefabs { blocks }),
        }
    }
}

impl ChunkSource for Prefabs {
    fn generate(&mut self, chunk: &mut NewChunk) -> Result<(), SourceError> {
        let (total, last) = &self.blocks[self.blocks.len() - 1];
        let (width, height, cells) = (last.rect.width(), last.rect.height(), chunk.rect());
        // Lists the blocks that a range of cells meets along one axis: each one's index, its first
        // cell, and its end clipped to the range.
        let spans = |cells: std::ops::Range<i32>, side: u32| {
            let side = i64::from(side);
            let places =
                i64::from(cells.start).div_euclid(side)..=i64::from(cells.end - 1).div_euclid(side);
            places.map(move |at| {
                (at as i32, (at * side) as i32, ((at + 1) * side).min(cells.end.into()) as i32)
            })
        };
        for (row, top, bottom) in spans(cells.rows(), height) {
            for (column, left, right) in spans(cells.columns(), width) {
                let roll = (chunk.random(CellPos::new(column, row), 0) * *total as f64) as u64;
                let chosen = self.blocks.partition_point(|(sum, _)| *sum <= roll.min(total - 1));
                let corner = CellPos::new(left, top);
                let part =
                    CellRect::between(corner, CellPos::new(right, bottom)).intersection(cells);
                self.blocks[chosen].1.stamp(corner, part, chunk)?;
            }
        }
        Ok(())
    }
}
