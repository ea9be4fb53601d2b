//! The memory that steps reuse.

use crate::cell_set::Batch;
use crate::flow;
use tilewright_grid::ChunkPos;

/// Working memory for a step. A clone starts empty, so a snapshot does not copy it.
#[derive(Debug, Default)]
pub(crate) struct Buffers {
    pub(crate) batches: Vec<Batch>,
    pub(crate) neighborhoods: Vec<flow::Neighborhood>,
    /// The chunks that were active in this step, and may hold liquid that reacts.
    pub(crate) reacting_chunks: Vec<ChunkPos>,
}

impl Clone for Buffers {
    fn clone(&self) -> Self {
        Self::default()
    }
}
