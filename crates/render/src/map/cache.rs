//! Caches the batches of the chunks that were recently in view.

use super::catalog::{Catalog, Pictures, fills_cell};
use super::placing::Placer;
use crate::{Batch, PlacedBatch};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use tilewright_grid::{ChunkPos, Mask, Plane, Tile};
use tilewright_store::{Layer, LayerId, Map, Stamp, Tileset};

/// How many chunks are kept beyond twice the visible number, so that scrolling back rebuilds
/// nothing.
const SPARE_CHUNKS: usize = 1024;

/// How a layer is drawn in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// No tile reaches into another cell, so tiles that are not animated or tinted can be batched
    /// by atlas and chunk.
    Grid,
    /// Every tile goes into a [`PlacedBatch`], in drawing order.
    Placed,
}

/// The tiles of one chunk and layer, in one [`Mode`].
#[derive(Clone, Debug, Default)]
pub(super) struct Batches {
    /// The batches of tiles that fill their cells, each with the index of its tileset.
    pub(super) on_grid: Vec<(usize, Arc<Batch>)>,
    pub(super) placed: Option<Arc<PlacedBatch>>,
}

/// Identifies the tiles of one layer in one chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ChunkKey {
    pub(super) layer: LayerId,
    pub(super) chunk: ChunkPos,
    /// The only level whose tiles are included, if parallax moves each level of the layer
    /// separately.
    pub(super) level: Option<u32>,
}

#[derive(Clone, Debug)]
struct Cached {
    stamp: Stamp,
    last_drawn: u64,
    /// Whether all tiles fill their cells, so that the chunk can be drawn in [`Mode::Grid`].
    fills: bool,
    /// The batches for each [`Mode`], built when they are first needed.
    batches: [Option<Batches>; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cache {
    chunks: FxHashMap<ChunkKey, Cached>,
    placer: Placer,
    frames: u64,
    in_view: usize,
    pub(super) built: u64,
}

impl Cache {
    pub(super) fn clear(&mut self) {
        self.chunks.clear();
    }

    /// Marks a chunk as in view, and returns the fastest mode that can draw it. Returns `None` if
    /// it has no tiles.
    pub(super) fn touch(
        &mut self,
        (map, catalog): (&Map, &Catalog),
        key: ChunkKey,
    ) -> Option<Mode> {
        let ChunkKey { layer: id, chunk, .. } = key;
        let (stamp, plane) = (map.layer(id).stamp(chunk)?, map.layer(id).tiles().plane(chunk)?);
        let fresh = || {
            let sticks_out = |tile: Tile| {
                map.tileset_of(tile).is_some_and(|(set, _)| !fills_cell(map, set, tile.flips()))
            };
            let fills = catalog.all_fill
                || map.layout().require_orthogonal().is_ok() && plane.select(sticks_out).is_empty();
            Cached { stamp, last_drawn: 0, fills, batches: [None, None] }
        };
        let cached = self.chunks.entry(key).or_insert_with(fresh);
        if cached.stamp != stamp {
            *cached = fresh();
        }
        cached.last_drawn = self.frames;
        self.in_view += 1;
        Some(if cached.fills { Mode::Grid } else { Mode::Placed })
    }

    /// Returns the batches of a chunk that was touched in this frame, and builds them if necessary.
    pub(super) fn batches(
        &mut self,
        (map, catalog): (&Map, &Catalog),
        key: ChunkKey,
        mode: Mode,
    ) -> Option<&Batches> {
        let (chunk, layer) = (key.chunk, map.layer(key.layer));
        let slot = &mut self.chunks.get_mut(&key)?.batches[mode as usize];
        if slot.is_none() {
            let plane = layer.tiles().plane(chunk)?;
            let part = layer
                .info()
                .ldtk
                .as_ref()
                .zip(key.level)
                .map(|(it, level)| &it.parts[level as usize]);
            let within = part.map_or(Mask::FULL, |part| part.cells().mask_in(chunk));
            let (mut cells, mut batches) = (plain_cells(layer, chunk) & within, Batches::default());
            if mode == Mode::Grid {
                let moving = match catalog.animations.is_empty() {
                    true => Mask::EMPTY,
                    false => plane.select(|tile| catalog.animations.contains_key(&tile.id())),
                };
                let placed = moving | *layer.tints().occupied(chunk);
                batches.on_grid = on_grid((map, catalog), chunk, plane, &(cells & !placed));
                cells = cells & placed;
            }
            if !cells.is_empty() || !layer.free_tiles(chunk).is_empty() {
                batches.placed =
                    Some(self.placer.build((map, catalog), layer, chunk, [&cells, &within]).into());
            }
            self.built += batches.on_grid.len() as u64 + u64::from(batches.placed.is_some());
            *slot = Some(batches);
        }
        slot.as_ref()
    }

    pub(super) fn end_frame(&mut self, map: &Map) {
        if map.extent() == tilewright_store::Extent::Streamed {
            self.chunks.retain(|key, _| map.is_loaded(key.chunk));
        }
        if self.chunks.len() > 2 * self.in_view + SPARE_CHUNKS {
            self.chunks.retain(|_, cached| cached.last_drawn == self.frames);
        }
        (self.frames, self.in_view) = (self.frames + 1, 0);
    }
}

/// The occupied cells of a chunk that hold no free tiles.
fn plain_cells(layer: &Layer, chunk: ChunkPos) -> Mask {
    let mut cells = *layer.tiles().occupied(chunk);
    layer.free_tiles(chunk).iter().for_each(|free| cells.set(free.cell.local(), false));
    cells
}

fn on_grid(
    (map, catalog): (&Map, &Catalog),
    chunk: ChunkPos,
    plane: &Plane<Tile>,
    cells: &Mask,
) -> Vec<(usize, Arc<Batch>)> {
    let batch = |(index, (set, pictures)): (usize, (&Tileset, &Pictures))| {
        let (Some(atlas), Pictures::Atlas { coverage, .. }) = (set.atlas(), pictures) else {
            return None;
        };
        let ids = set.ids();
        let cells = match map.tilesets() {
            [_] => *cells,
            _ => *cells & plane.select(|tile| ids.contains(&tile.id())),
        };
        let build = || Batch::build(chunk, (plane, &cells), (atlas, ids.start), coverage);
        (!cells.is_empty()).then(|| (index, Arc::new(build())))
    };
    map.tilesets().iter().zip(&catalog.pictures).enumerate().filter_map(batch).collect()
}
