//! What can be seen in a map.

use crate::LiveMap;
use tilewright_grid::{CellPos, ChunkPos, Mask};
use tilewright_sight::{Sight, SightError, Walls, can_see};
use tilewright_store::Map;

/// The cells that cast a shadow block sight, and so do chunks that are not loaded.
struct MapWalls<'a>(&'a Map);

impl Walls for MapWalls<'_> {
    #[inline]
    fn walls(&self, chunk: ChunkPos) -> Mask {
        if self.0.is_loaded(chunk) { self.0.walls(chunk) } else { Mask::FULL }
    }

    #[inline]
    fn known(&self, chunk: ChunkPos) -> Mask {
        self.0.known_cells(chunk)
    }
}

impl LiveMap {
    /// Replaces `sight` with the committed cells that `eye` sees; see [`Sight::compute`].
    pub fn compute_sight(
        &self,
        eye: CellPos,
        radius: u32,
        sight: &mut Sight,
    ) -> Result<(), SightError> {
        sight.compute(self.layout(), &MapWalls(self), eye, radius)
    }

    /// Whether two cells see each other past the committed cells; see [`can_see`].
    pub fn can_see(&self, a: CellPos, b: CellPos) -> Result<bool, SightError> {
        can_see(self.layout(), &MapWalls(self), a, b)
    }
}
