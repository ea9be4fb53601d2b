use tilewright_grid::{CHUNK_SIDE, CellPos, CellRect, ChunkPos, GridView, Mask};

/// What light meets in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// Air that is lit by the sky.
    Sky,
    /// Air with a wall behind it.
    Air,
    /// A block.
    Solid,
}

/// The [`Medium`] of every cell of a chunk. The default is all [`Medium::Air`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Media {
    pub(crate) solid: Mask,
    pub(crate) sky: Mask,
}

impl Media {
    /// The chunk with these solid cells and these cells open to the sky. A cell in both is solid.
    #[inline]
    pub fn new(solid: Mask, sky: Mask) -> Media {
        Media { solid, sky: sky & !solid }
    }

    /// Reads one chunk from a map that is a plain array. Everything above the map is sky, and
    /// everything else outside it is dark air.
    #[inline]
    pub fn from_view<T: Copy>(
        map: GridView<'_, T>,
        chunk: ChunkPos,
        medium_of: impl Fn(T) -> Medium,
    ) -> Media {
        let rect = map.rect();
        let mut media = [[Medium::Air; CHUNK_SIDE]; CHUNK_SIDE];
        for (row, y) in media.iter_mut().zip(CellRect::of_chunk(chunk).rows()) {
            if y < rect.origin().y {
                row.fill(Medium::Sky);
            }
        }
        let part = rect.intersection(CellRect::of_chunk(chunk));
        for first in part.rows().map(|y| CellPos::new(part.origin().x, y)) {
            let Some(start) = rect.index_of(first) else { break };
            let values = &map.values()[start..][..part.width() as usize];
            let row = &mut media[first.local().y()][first.local().x()..];
            row.iter_mut().zip(values).for_each(|(medium, &value)| *medium = medium_of(value));
        }
        let cells_of = |medium| Mask::from_fn(|cell| media[cell.y()][cell.x()] == medium);
        Media { solid: cells_of(Medium::Solid), sky: cells_of(Medium::Sky) }
    }
}
