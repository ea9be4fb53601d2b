//! Remembers which batches and textures the heap holds.

use crate::heap::{Block, Heap};
use crate::{GpuError, runs};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};
use tilewright_grid::{CHUNK_AREA, CHUNK_SIDE, Flips};
use tilewright_render::{Batch, PlacedBatch, TextureId, Textures, TileQuad, Version};

/// The batches or textures that have been copied to the heap, by version. Each is kept with a
/// `Source`, which tells whether it can still be drawn.
#[derive(Debug)]
pub(crate) struct Uploads<Source> {
    held: FxHashMap<Version, (Source, Block)>,
    count: u64,
}

impl<Source> Uploads<Source> {
    pub(crate) fn new() -> Self {
        Uploads { held: FxHashMap::default(), count: 0 }
    }

    /// How many uploads there have been.
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn free_all(&mut self, heap: &mut Heap) {
        self.free_if(heap, |_, _| true);
    }

    fn free_if(&mut self, heap: &mut Heap, is_stale: impl Fn(Version, &Source) -> bool) {
        let stale = self.held.extract_if(|&version, (source, _)| is_stale(version, source));
        stale.for_each(|(_, (_, block))| heap.free(&block));
    }

    fn address_or(
        &mut self,
        version: Version,
        upload: impl FnOnce() -> Result<(Source, Block), GpuError>,
    ) -> Result<u32, GpuError> {
        let (_, block) = match self.held.entry(version) {
            Entry::Occupied(held) => held.into_mut(),
            Entry::Vacant(place) => {
                let held = place.insert(upload()?);
                self.count += 1;
                held
            }
        };
        Ok(block.address())
    }
}

impl Uploads<Weak<Batch>> {
    /// Returns the heap address of a batch's cells, row by row, and uploads them if they are new.
    pub(crate) fn address(&mut self, heap: &mut Heap, batch: &Arc<Batch>) -> Result<u32, GpuError> {
        self.address_or(batch.version(), || {
            let mut cells = [0; CHUNK_AREA];
            for tile in batch.quads() {
                cells[usize::from(tile.y) * CHUNK_SIDE + usize::from(tile.x)] = cell_word(tile);
            }
            Ok((Arc::downgrade(batch), heap.store(&cells)?))
        })
    }
}

impl Uploads<Weak<PlacedBatch>> {
    /// Returns the heap address of a batch's tiles, which its looks follow, and uploads them if
    /// they are new.
    pub(crate) fn address(
        &mut self,
        heap: &mut Heap,
        batch: &Arc<PlacedBatch>,
    ) -> Result<u32, GpuError> {
        self.address_or(batch.version(), || {
            Ok((Arc::downgrade(batch), heap.store(&runs::words(batch))?))
        })
    }
}

impl<AnyBatch> Uploads<Weak<AnyBatch>> {
    /// Frees the batches that have been dropped. A batch stays for as long as its drawer caches it,
    /// so scrolling back uploads nothing.
    pub(crate) fn free_stale(&mut self, heap: &mut Heap) {
        self.free_if(heap, |_, batch| batch.strong_count() == 0);
    }
}

impl Uploads<TextureId> {
    /// Returns the heap address of a texture's texels, row by row, and uploads them if they are
    /// new.
    pub(crate) fn address(
        &mut self,
        heap: &mut Heap,
        textures: &Textures,
        id: TextureId,
    ) -> Result<u32, GpuError> {
        let texels = bytemuck::cast_slice(textures[id].picture().pixels());
        self.address_or(textures[id].version(), || Ok((id, heap.store(texels)?)))
    }

    pub(crate) fn free_stale(&mut self, heap: &mut Heap, textures: &Textures) {
        self.free_if(heap, |version, &id| {
            textures.get(id).is_none_or(|now| now.version() != version)
        });
    }
}

/// Encodes a tile for the shader. Bits 0 to 13 and 14 to 27 hold its position in the atlas, and
/// bits 28 to 30 its flips. Bit 31 is always set, since 0 means an empty cell.
fn cell_word(tile: &TileQuad) -> u32 {
    const _: () = assert!(tilewright_store::Atlas::MAX_SIDE <= 1 << 14);
    let flip = |flip, bit: u32| u32::from(tile.flips.contains(flip)) << bit;
    let flips = flip(Flips::HORIZONTAL, 28) | flip(Flips::VERTICAL, 29) | flip(Flips::DIAGONAL, 30);
    u32::from(tile.u) | u32::from(tile.v) << 14 | flips | 1 << 31
}
