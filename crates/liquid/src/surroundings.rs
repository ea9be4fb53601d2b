//! How a step asks its caller about the terrain.

use tilewright_grid::{ChunkPos, Mask};

/// The terrain round the liquid.
pub trait Surroundings {
    /// Returns the cells of a chunk that liquid cannot enter, which should include those outside
    /// the map. A step may ask for one chunk several times, and asks for none while the liquid
    /// rests.
    fn blockers(&mut self, chunk: ChunkPos) -> Mask;

    /// Returns the cells of a chunk that hold the [`Substance::Solid`](crate::Substance::Solid)
    /// with this number.
    fn solid_cells(&mut self, _solid: u32, _chunk: ChunkPos) -> Mask {
        Mask::EMPTY
    }

    /// A step calls this with the cells whose liquid it has written. It may report a chunk more
    /// than once, and may include a cell that ends the step as it began.
    fn written(&mut self, _chunk: ChunkPos, _cells: &Mask) {}
}

/// Wraps a closure as surroundings that block liquid and do nothing else.
pub(crate) struct Blockers<F>(pub(crate) F);

impl<F: FnMut(ChunkPos) -> Mask> Surroundings for Blockers<F> {
    fn blockers(&mut self, chunk: ChunkPos) -> Mask {
        self.0(chunk)
    }
}

/// Wraps other surroundings, and blocks every cell outside the world.
pub(crate) struct InWorld<'a, S>(pub(crate) &'a mut S);

impl<S: Surroundings> Surroundings for InWorld<'_, S> {
    fn blockers(&mut self, chunk: ChunkPos) -> Mask {
        if chunk.is_in_world() { self.0.blockers(chunk) } else { Mask::FULL }
    }

    fn solid_cells(&mut self, solid: u32, chunk: ChunkPos) -> Mask {
        self.0.solid_cells(solid, chunk)
    }

    fn written(&mut self, chunk: ChunkPos, cells: &Mask) {
        self.0.written(chunk, cells);
    }
}
