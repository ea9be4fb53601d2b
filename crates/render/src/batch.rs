use crate::{Picture, Version};
use bytemuck::{Pod, Zeroable};
use tilewright_grid::{CHUNK_SIDE, ChunkPos, Flips, Mask, PixelRect, Plane, Rgba, Tile};
use tilewright_store::Atlas;

/// Which alpha values a tile's picture has, so that a backend can skip blending where none is
/// needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Coverage(u8);

impl Coverage {
    /// Every pixel is opaque.
    pub const OPAQUE: Coverage = Coverage(0);
    /// Every pixel is opaque or fully transparent.
    pub const CUTOUT: Coverage = Coverage(1);
    /// Some pixels are translucent.
    pub const TRANSLUCENT: Coverage = Coverage(2);

    /// Works out the coverage of a part of a picture.
    pub(crate) fn of(picture: &Picture, part: PixelRect) -> Coverage {
        let rows = (part.y..part.y + part.height)
            .map(|y| &picture.row(y)[part.x as usize..][..part.width as usize]);
        let rank = |alpha| u8::from(alpha != 255) + u8::from(alpha != 255 && alpha != 0);
        let worst = |row: &[Rgba]| row.iter().fold(0, |worst, pixel| worst.max(rank(pixel.a)));
        Coverage(rows.map(worst).max().unwrap_or(0))
    }
}

/// One tile of a [`Batch`], in eight bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct TileQuad {
    /// The left of the tile's picture in the atlas, in texels.
    pub u: u16,
    /// The top of the tile's picture in the atlas, in texels.
    pub v: u16,
    /// The cell's column in its chunk.
    pub x: u8,
    /// The cell's row in its chunk.
    pub y: u8,
    /// How the picture is mirrored.
    pub flips: Flips,
    /// Which alpha values the picture has.
    pub coverage: Coverage,
}

/// The tiles of one chunk, layer and atlas that exactly fill their rectangular cells. A batch never
/// changes: an edit makes a new one.
#[derive(Clone, Debug)]
pub struct Batch {
    version: Version,
    chunk: ChunkPos,
    quads: Vec<TileQuad>,
    /// Where each row starts in `quads`, and where the last one ends.
    row_starts: [u16; CHUNK_SIDE + 1],
    /// The cells whose tile hides all that is under it.
    pub(crate) opaque: Mask,
}

impl Batch {
    /// Builds a batch from those of `cells` whose tile is in the atlas. `coverage` has an entry for
    /// each tile of the atlas, whose ids start at `first_id`.
    pub(crate) fn build(
        chunk: ChunkPos,
        (plane, cells): (&Plane<Tile>, &Mask),
        (atlas, first_id): (&Atlas, u32),
        coverage: &[Coverage],
    ) -> Batch {
        let mut quads = Vec::with_capacity(cells.count() as usize);
        let (mut row_starts, mut opaque) = ([0; CHUNK_SIDE + 1], Mask::EMPTY);
        for y in 0..CHUNK_SIDE {
            let row = plane.row(y);
            for x in Mask::columns(cells.rows[y]) {
                let (tile, index) = (row[x], row[x].id().wrapping_sub(first_id));
                let Some((&coverage, source)) = coverage.get(index as usize).zip(atlas.rect(index))
                else {
                    continue;
                };
                let (u, v) = (source.x as u16, source.y as u16);
                quads.push(TileQuad {
                    u,
                    v,
                    x: x as u8,
                    y: y as u8,
                    flips: tile.flips(),
                    coverage,
                });
                opaque.rows[y] |= u32::from(coverage == Coverage::OPAQUE) << x;
            }
            row_starts[y + 1] = quads.len() as u16;
        }
        Batch { version: Version::next(), chunk, quads, row_starts, opaque }
    }

    /// Identifies this batch, so that a backend uploads it only once.
    #[inline]
    pub fn version(&self) -> Version {
        self.version
    }

    /// The chunk that the tiles are in.
    #[inline]
    pub fn chunk(&self) -> ChunkPos {
        self.chunk
    }

    /// The tiles, row by row.
    #[inline]
    pub fn quads(&self) -> &[TileQuad] {
        &self.quads
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[TileQuad] {
        &self.quads[self.row_starts[y].into()..self.row_starts[y + 1].into()]
    }
}
