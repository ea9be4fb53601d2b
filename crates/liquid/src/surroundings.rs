//! How a step asks its caller about the terrain.

use tilewright_grid::{ChunkPos, Mask};

/// The terrain round the liquid.
pub trait Surroundings {
    /// The cells of a chunk that liquid cannot enter, which should include those outside the map. It
    /// may be asked for a chunk again, and is not asked at all while the liquid rests.
    fn blockers(&mut self, chunk: ChunkPos) -> Mask;

    /// The cells of a chunk that hold a [`Substance::Solid`](crate::Substance::Solid) of a reaction.
    fn solid_cells(&mut self, _solid: u32, _chunk: ChunkPos) -> Mask {
        Mask::EMPTY
    }

    /// Is told of the cells whose liquid a step has replaced. A chunk may come more than once, and so
    /// may a cell that ends as it began.
    fn written(&mut self, _chunk: ChunkPos, _cells: &Mask) {}
}

/// Terrain that only blocks.
pub(crate) struct Blockers<F>(pub(crate) F);

impl<F: FnMut(ChunkPos) -> Mask> Surroundings for Blockers<F> {
    fn blockers(&mut self, chunk: ChunkPos) -> Mask {
        self.0(chunk)
    }
}

/// Some terrain, with all blocked that is outside the world.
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
