//! Each chunk's share of the state hash. That hash is built on a sum with one *term* for each plane
//! of each chunk. `docs/saves.md` defines it, and it may never change.

use super::kinds::liquid_term;
use super::{ChunkContents, PlaneCells, hash_number};
use crate::LiveMap;
use std::hash::{Hash, Hasher};
use tilewright_grid::{ChunkPos, Plane, StateHasher};
use tilewright_liquid::Liquids;
use tilewright_store::{FreeTile, PlaneId};

impl ChunkContents {
    /// The chunk's share of [`LiveMap::digest`], which is 0 for an empty chunk. `liquids` must be
    /// the table of the chunk's map.
    pub(crate) fn digest(&self, chunk: ChunkPos, liquids: &Liquids) -> u64 {
        let term = |(plane, cells)| term(plane, chunk, cells, liquids, |values| self.plane(values));
        self.planes().map(term).fold(0, u64::wrapping_add)
    }
}

impl LiveMap {
    /// The sum of the digests of all committed chunks that are in memory.
    pub(crate) fn digest(&self) -> u64 {
        let terms = self.planes().flat_map(|plane| {
            self.field(plane).chunks().into_iter().map(move |chunk| {
                term(plane, chunk, &self.state_cells(plane, chunk), self.liquids(), |values| {
                    self.state_cells(values, chunk).plane()
                })
            })
        });
        terms.fold(0, u64::wrapping_add)
    }
}

/// The term for one plane of one chunk. The term of paint also depends on its layer's values, which
/// `values_of` gives for the same chunk.
fn term(
    plane: PlaneId,
    chunk: ChunkPos,
    cells: &PlaneCells,
    liquids: &Liquids,
    values_of: impl FnOnce(PlaneId) -> Plane<u32>,
) -> u64 {
    match plane {
        PlaneId::Paint(layer) => {
            paint_term(layer, chunk, cells.plane(), values_of(PlaneId::Values(layer)))
        }
        PlaneId::Liquid => liquid_term(hash_number(plane), chunk, cells.plane(), liquids),
        _ => cells.term(hash_number(plane), chunk),
    }
}

impl PlaneCells {
    /// The term for these cells, in the plane that has `plane_number` in the hash.
    pub(crate) fn term(&self, plane_number: u64, chunk: ChunkPos) -> u64 {
        if self.occupied().is_empty() {
            return 0;
        }
        let plain = StateHasher::of(&(chunk.x, chunk.y, plane_number, self.digest()));
        if self.free_tiles().is_empty() {
            return plain;
        }
        let mut hasher = StateHasher::default();
        plain.hash(&mut hasher);
        for &FreeTile { cell, tile, dx, dy, alpha, depth, .. } in self.free_tiles() {
            (cell.x, cell.y, tile.bits(), dx, dy, alpha, depth).hash(&mut hasher);
        }
        hasher.finish()
    }
}

/// The term for a layer's paint. In a cell without a value, paint is hashed as the cell's value,
/// because that is where saves of version 1 hold it. So this subtracts the term of the values
/// alone, and adds that of values and paint together.
fn paint_term(
    layer: tilewright_store::LayerId,
    chunk: ChunkPos,
    paint: Plane<u32>,
    values: Plane<u32>,
) -> u64 {
    let as_plane = |plane, numbers| PlaneCells::U32(numbers).term(hash_number(plane), chunk);
    if values.occupied().is_empty() {
        return as_plane(PlaneId::Values(layer), paint);
    }
    let (mut together, mut under_values) = (paint.clone(), paint);
    together.set_cells(values.occupied(), |cell| values.get(cell));
    under_values.set_cells(&!*values.occupied(), |_| 0);
    as_plane(PlaneId::Values(layer), together)
        .wrapping_sub(as_plane(PlaneId::Values(layer), values))
        .wrapping_add(as_plane(PlaneId::Paint(layer), under_values))
}
