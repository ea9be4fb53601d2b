//! The batches of the chunks that were in view lately.

use super::catalog::{Catalog, Pictures, fills_cell};
use super::placing::Placer;
use crate::{Batch, PlacedBatch};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use tilewright_grid::{ChunkPos, Mask, Plane, Tile};
use tilewright_store::{Layer, LayerId, Map, Stamp, Tileset};

/// Chunks kept beyond twice the visible ones, so that scrolling back rebuilds nothing.
const SPARE_CHUNKS: usize = 1024;

/// How a layer is drawn in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// No cell's tile covers another's, so those that keep still can go by atlas and chunk.
    Grid,
    /// Every tile is placed, in its turn.
    Placed,
}

/// The tiles of one chunk and layer, in one [`Mode`].
#[derive(Clone, Debug, Default)]
pub(super) struct Batches {
    /// With the place of their tileset.
    pub(super) on_grid: Vec<(usize, Arc<Batch>)>,
    pub(super) placed: Option<Arc<PlacedBatch>>,
}

/// The tiles of one layer in one chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Patch {
    pub(super) layer: LayerId,
    pub(super) chunk: ChunkPos,
    /// The level that it is cut to, if each level of the layer is drawn at a place of its own.
    pub(super) level: Option<u32>,
}

#[derive(Clone, Debug)]
struct Cached {
    stamp: Stamp,
    last_drawn: u64,
    /// Whether it can be drawn in [`Mode::Grid`].
    fills: bool,
    /// By mode, once it was needed.
    batches: [Option<Batches>; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cache {
    chunks: FxHashMap<Patch, Cached>,
    placer: Placer,
    frames: u64,
    in_view: usize,
    pub(super) built: u64,
}

impl Cache {
    pub(super) fn clear(&mut self) {
        self.chunks.clear();
    }

    /// Notes that a chunk is in view, and says how it can be drawn. `None` if it has no tiles.
    pub(super) fn touch(&mut self, (map, catalog): (&Map, &Catalog), patch: Patch) -> Option<Mode> {
        let Patch { layer: id, chunk, .. } = patch;
        let (stamp, plane) = (map.layer(id).stamp(chunk)?, map.layer(id).tiles().plane(chunk)?);
        let fresh = || {
            let sticks_out = |tile: Tile| {
                map.tileset_of(tile).is_some_and(|(set, _)| !fills_cell(map, set, tile.flips()))
            };
            let fills = catalog.all_fill
                || map.layout().require_orthogonal().is_ok() && plane.select(sticks_out).is_empty();
            Cached { stamp, last_drawn: 0, fills, batches: [None, None] }
        };
        let cached = self.chunks.entry(patch).or_insert_with(fresh);
        if cached.stamp != stamp {
            *cached = fresh();
        }
        cached.last_drawn = self.frames;
        self.in_view += 1;
        Some(if cached.fills { Mode::Grid } else { Mode::Placed })
    }

    /// The batches of a chunk that was touched in this frame.
    pub(super) fn batches(
        &mut self,
        (map, catalog): (&Map, &Catalog),
        patch: Patch,
        mode: Mode,
    ) -> Option<&Batches> {
        let (chunk, layer) = (patch.chunk, map.layer(patch.layer));
        let slot = &mut self.chunks.get_mut(&patch)?.batches[mode as usize];
        if slot.is_none() {
            let plane = layer.tiles().plane(chunk)?;
            let part = layer
                .info()
                .ldtk
                .as_ref()
                .zip(patch.level)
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
            self.chunks.retain(|patch, _| map.is_loaded(patch.chunk));
        }
        if self.chunks.len() > 2 * self.in_view + SPARE_CHUNKS {
            self.chunks.retain(|_, cached| cached.last_drawn == self.frames);
        }
        (self.frames, self.in_view) = (self.frames + 1, 0);
    }
}

/// The cells that show their own tile, and no free ones.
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
    let batch = |(place, (set, pictures)): (usize, (&Tileset, &Pictures))| {
        let (Some(atlas), Pictures::Atlas { coverage, .. }) = (set.atlas(), pictures) else {
            return None;
        };
        let ids = set.ids();
        let cells = match map.tilesets() {
            [_] => *cells,
            _ => *cells & plane.select(|tile| ids.contains(&tile.id())),
        };
        let build = || Batch::build(chunk, (plane, &cells), (atlas, ids.start), coverage);
        (!cells.is_empty()).then(|| (place, Arc::new(build())))
    };
    map.tilesets().iter().zip(&catalog.pictures).enumerate().filter_map(batch).collect()
}
