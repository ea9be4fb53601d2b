//! The memory that steps reuse.

use crate::cell_set::Batch;
use crate::flow;
use tilewright_grid::ChunkPos;

/// Working memory, which a snapshot does not copy.
#[derive(Debug, Default)]
pub(crate) struct Buffers {
    pub(crate) batches: Vec<Batch>,
    pub(crate) reaches: Vec<flow::Reach>,
    /// The chunks that were active in this step, and may hold liquid that reacts.
    pub(crate) stirred: Vec<ChunkPos>,
}

impl Clone for Buffers {
    fn clone(&self) -> Self {
        Self::default()
    }
}
