use tilewright_grid::{CellPos, ChunkPos, Field, GridView, Mask};

/// What blocks sight, a chunk at a time.
pub trait Walls {
    /// The cells of a chunk that block sight.
    fn walls(&self, chunk: ChunkPos) -> Mask;

    /// The cells of a chunk that exist. Any other cell sees nothing, and is never seen.
    fn known(&self, _chunk: ChunkPos) -> Mask {
        Mask::FULL
    }
}

/// A cell that is true is a wall.
impl Walls for Field<bool> {
    #[inline]
    fn walls(&self, chunk: ChunkPos) -> Mask {
        *self.occupied(chunk)
    }
}

/// A cell that is true is a wall. Cells outside the view do not exist.
impl Walls for GridView<'_, bool> {
    fn walls(&self, chunk: ChunkPos) -> Mask {
        let known = self.known(chunk);
        Mask::from_rows(|y| {
            let (skipped, count) =
                (known.rows[y].trailing_zeros() % 32, known.rows[y].count_ones());
            let first: CellPos = chunk.origin().offset(skipped as i32, y as i32);
            let row = self
                .rect()
                .index_of(first)
                .map_or(&[][..], |start| &self.values()[start..][..count as usize]);
            row.iter().rev().fold(0, |bits, &is_wall| bits << 1 | u32::from(is_wall)) << skipped
        })
    }

    #[inline]
    fn known(&self, chunk: ChunkPos) -> Mask {
        self.rect().mask_in(chunk)
    }
}
