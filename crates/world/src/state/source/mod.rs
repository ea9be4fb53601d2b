//! Where the chunks of an endless world come from.

mod new_chunk;
mod prefabs;
mod workers;

pub use new_chunk::NewChunk;
pub use prefabs::{Prefab, Prefabs};
pub use workers::Workers;

use tilewright_grid::ChunkPos;

/// Why a source could not make a chunk.
pub type SourceError = Box<dyn std::error::Error + Send + Sync>;

/// Makes the chunks of an endless world. A closure that takes a `&mut NewChunk` is one.
///
/// What a source makes must follow from the chunk's position and the seed alone. Chunks are asked
/// for in any order, some more than once, and some only to frame the terrain of their neighbours.
pub trait ChunkSource {
    /// Fills a chunk.
    fn generate(&mut self, chunk: &mut NewChunk) -> Result<(), SourceError>;

    /// Tells the source which chunks are likely to be asked for next, soonest first. Each list
    /// replaces the one before.
    fn prepare(&mut self, _upcoming: &mut dyn Iterator<Item = NewChunk>) {}

    /// Whether [`ChunkSource::generate`] can fill this chunk without waiting for work that is being
    /// done ahead.
    fn is_ready(&mut self, _chunk: ChunkPos) -> bool {
        true
    }
}

impl<F: FnMut(&mut NewChunk) -> Result<(), SourceError>> ChunkSource for F {
    fn generate(&mut self, chunk: &mut NewChunk) -> Result<(), SourceError> {
        self(chunk)
    }
}

impl ChunkSource for Box<dyn ChunkSource + Send> {
    fn generate(&mut self, chunk: &mut NewChunk) -> Result<(), SourceError> {
        (**self).generate(chunk)
    }

    fn prepare(&mut self, upcoming: &mut dyn Iterator<Item = NewChunk>) {
        (**self).prepare(upcoming);
    }

    fn is_ready(&mut self, chunk: ChunkPos) -> bool {
        (**self).is_ready(chunk)
    }
}
