//! All that a live map has in one chunk, and its share of the state hash.

use crate::LiveMap;
use std::hash::{Hash, Hasher};
use tilewright_grid::{CellValue, ChunkPos, Field, Mask, Plane, StateHasher, Tile};
use tilewright_liquid::Liquid;
use tilewright_store::{EditError, FreeTile, Layer, LayerChunk, Map};

/// The contents of a chunk. A clone copies no cells.
#[derive(Clone, Debug)]
pub(super) struct Contents {
    pub(super) layers: Vec<LayerChunk>,
    pub(super) liquid: Plane<Liquid>,
    pub(super) revealed: Plane<bool>,
    /// The liquid that may move.
    pub(super) active: Mask,
}

/// Contents, with the digest of what the chunk held before anything changed it.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) contents: Contents,
    pub(super) pristine: u64,
}

impl Contents {
    pub(super) fn empty(map: &Map) -> Contents {
        let (liquid, revealed, active) = Default::default();
        Contents {
            layers: vec![LayerChunk::default(); map.layers().len()],
            liquid,
            revealed,
            active,
        }
    }

    /// The chunk's term in [`LiveMap::digest`]. It is 0 for an empty chunk.
    pub(super) fn digest(&self, chunk: ChunkPos) -> u64 {
        let layers = self.layers.iter().zip(0..).flat_map(|(layer, index)| {
            let free = layer.free_tiles.as_deref().unwrap_or_default();
            [
                tiles_term(chunk, index, &layer.tiles, free),
                term(chunk, values_part(index), &layer.values),
            ]
        });
        sum(layers.chain([term(chunk, LIQUID, &self.liquid), term(chunk, FOG, &self.revealed)]))
    }

    /// Refuses contents that this chunk of the map may not have.
    pub(super) fn check(&self, map: &Map, chunk: ChunkPos) -> Result<(), EditError> {
        map.check_chunk(chunk, &self.layers)?;
        let held = *self.liquid.occupied() | *self.revealed.occupied();
        let strays = held & !map.extent().rect().mask_in(chunk);
        if strays.is_empty() { Ok(()) } else { Err(EditError::Outside(chunk)) }
    }
}

impl Entry {
    /// What the chunk adds to the digest of an endless world: 0 if it is as it was generated.
    pub(super) fn change(&self, chunk: ChunkPos) -> u64 {
        self.contents.digest(chunk).wrapping_sub(self.pristine)
    }
}

impl LiveMap {
    /// The committed contents of a chunk.
    pub(super) fn contents(&self, chunk: ChunkPos) -> Contents {
        Contents {
            layers: self.map.layers().map(|(_, layer)| layer.chunk(chunk)).collect(),
            liquid: self.liquid.cells().plane(chunk).cloned().unwrap_or_default(),
            revealed: self.revealed.plane(chunk).cloned().unwrap_or_default(),
            active: self.liquid.active_cells(chunk),
        }
    }

    /// Replaces a chunk with checked contents: its liquid and fog at once, its cells at the commit.
    pub(super) fn put(&mut self, chunk: ChunkPos, contents: Contents) {
        self.map
            .load_chunk(chunk, contents.layers)
            .expect("contents are checked where they are made");
        self.liquid.replace_chunk(chunk, contents.liquid, &contents.active);
        self.revealed.set_plane(chunk, contents.revealed);
    }

    /// The chunks whose committed contents differ, row by row.
    pub(super) fn differences(&self, other: &LiveMap) -> Vec<ChunkPos> {
        let mut chunks = self.liquid.cells().differences(other.liquid.cells());
        chunks.extend(self.revealed.differences(&other.revealed));
        for ((_, ours), (_, theirs)) in self.map.layers().zip(other.map.layers()) {
            chunks.extend(ours.differences(theirs));
        }
        chunks.sort_unstable();
        chunks.dedup();
        chunks
    }

    /// The chunks that hold anything, in no particular order. One may come twice.
    pub(super) fn filled_chunks(&self) -> impl Iterator<Item = ChunkPos> {
        let wet = self.liquid.cells().planes().map(|(chunk, _)| chunk);
        let revealed = self.revealed.planes().map(|(chunk, _)| chunk);
        self.map.layers().flat_map(|(_, layer)| layer.chunks()).chain(wet).chain(revealed)
    }

    /// The sum of the digests of all committed chunks. In an endless world, that of their changes.
    pub(super) fn digest(&self) -> u64 {
        let of_layer = |((_, layer), index): ((_, &Layer), u64)| {
            let tiles = layer.tiles().planes();
            let tiles = tiles
                .map(|(chunk, tiles)| tiles_term(chunk, index, tiles, layer.free_tiles(chunk)));
            sum(tiles.chain([terms(values_part(index), layer.values())]))
        };
        let balance = self.ledger.as_ref().map_or(0, |ledger| ledger.balance);
        let rest = [terms(LIQUID, self.liquid.cells()), terms(FOG, &self.revealed), balance];
        sum(self.map.layers().zip(0..).map(of_layer).chain(rest))
    }
}

// Saves hold digests, so nothing below may ever change.
const LIQUID: u64 = 0;
const FOG: u64 = 1;

fn values_part(layer: u64) -> u64 {
    2 * layer + 3
}

fn sum(terms: impl Iterator<Item = u64>) -> u64 {
    terms.fold(0, u64::wrapping_add)
}

fn term<T: CellValue + Hash>(chunk: ChunkPos, part: u64, plane: &Plane<T>) -> u64 {
    let hash = || StateHasher::of(&(chunk.x, chunk.y, part, plane.digest()));
    if plane.occupied().is_empty() { 0 } else { hash() }
}

fn terms<T: CellValue + Hash>(part: u64, field: &Field<T>) -> u64 {
    sum(field.planes().map(|(chunk, plane)| term(chunk, part, plane)))
}

fn tiles_term(chunk: ChunkPos, layer: u64, tiles: &Plane<Tile>, free: &[FreeTile]) -> u64 {
    let plain = term(chunk, 2 * layer + 2, tiles);
    if plain == 0 || free.is_empty() {
        return plain;
    }
    let mut hasher = StateHasher::default();
    plain.hash(&mut hasher);
    for &FreeTile { cell, tile, dx, dy, alpha, depth } in free {
        (cell.x, cell.y, tile.bits(), dx, dy, alpha, depth).hash(&mut hasher);
    }
    hasher.finish()
}
