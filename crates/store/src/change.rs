use crate::LayerId;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};
use tilewright_grid::{ChunkPos, Mask};

/// Identifies one state of a map or of a chunk. No stamp is issued twice in a process, so a cache
/// that finds the stamp it remembers is up to date, whichever clone or snapshot it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp(NonZeroU64);

impl Stamp {
    pub(crate) fn next() -> Stamp {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Stamp(NonZeroU64::MIN.saturating_add(ISSUED.fetch_add(1, Ordering::Relaxed)))
    }
}

/// The cells of one chunk and layer that a commit changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChunkChange {
    /// The layer.
    pub layer: LayerId,
    /// The chunk.
    pub chunk: ChunkPos,
    /// The cells whose tile, value, tint, Wang paint or free tiles changed. The mask is never
    /// empty.
    pub cells: Mask,
}

impl ChunkChange {
    pub(crate) fn place(&self) -> (LayerId, ChunkPos) {
        (self.layer, self.chunk)
    }
}

/// What one commit changed, and nothing else.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChangeSet {
    pub(crate) chunks: Vec<ChunkChange>,
    pub(crate) loaded: Vec<ChunkPos>,
    pub(crate) evicted: Vec<ChunkPos>,
    pub(crate) origin_changed: bool,
    pub(crate) enabled_changed: bool,
    /// Whether this commit has raised the map's revision.
    pub(crate) is_revision: bool,
}

impl ChangeSet {
    /// Empties the set, and keeps its memory for the next commit.
    pub(crate) fn clear(&mut self) {
        self.chunks.clear();
        self.loaded.clear();
        self.evicted.clear();
        (self.origin_changed, self.enabled_changed) = (false, false);
        self.is_revision = false;
    }

    /// The edited cells, by layer and then by chunk.
    pub fn chunks(&self) -> &[ChunkChange] {
        &self.chunks
    }

    /// The chunks that were loaded, or replaced whole.
    pub fn loaded(&self) -> &[ChunkPos] {
        &self.loaded
    }

    /// The chunks that were evicted.
    pub fn evicted(&self) -> &[ChunkPos] {
        &self.evicted
    }

    /// Whether the map moved.
    pub fn origin_changed(&self) -> bool {
        self.origin_changed
    }

    /// Whether the map was switched on or off.
    pub fn enabled_changed(&self) -> bool {
        self.enabled_changed
    }

    /// Whether the commit changed nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
