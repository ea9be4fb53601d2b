use crate::{Picture, Version};
use bytemuck::{Pod, Zeroable};
use tilewright_grid::{CHUNK_SIDE, ChunkPos, Flips, Mask, Plane, Tile};
use tilewright_store::{Atlas, Tileset};

/// Which alpha values a tile's picture has, so that a backend can spare itself the blending.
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

    /// The coverage of each tile of an atlas.
    pub(crate) fn of_tiles(atlas: &Atlas, picture: &Picture) -> Vec<Coverage> {
        let tile = atlas.tile_size();
        let mut tiles = vec![Coverage::OPAQUE; atlas.tile_count() as usize];
        for y in 0..picture.size().height {
            let in_row = &mut tiles[(y / tile.height * atlas.columns()) as usize..];
            for (coverage, pixels) in
                in_row.iter_mut().zip(picture.row(y).chunks(tile.width as usize))
            {
                let rank = |alpha| u8::from(alpha != 255) + u8::from(alpha != 255 && alpha != 0);
                coverage.0 =
                    pixels.iter().fold(coverage.0, |worst, pixel| worst.max(rank(pixel.a)));
            }
        }
        tiles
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

/// The tiles of one chunk, layer and atlas. It never changes: an edit makes a new batch.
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
    pub(crate) fn build(
        chunk: ChunkPos,
        plane: &Plane<Tile>,
        tileset: &Tileset,
        coverage: &[Coverage],
    ) -> Batch {
        let (atlas, first_id) = (tileset.atlas().unwrap(), tileset.ids().start);
        let (columns, size) = (atlas.columns(), atlas.tile_size());
        let mut quads = Vec::with_capacity(plane.occupied().count() as usize);
        let (mut row_starts, mut opaque) = ([0; CHUNK_SIDE + 1], Mask::EMPTY);
        for y in 0..CHUNK_SIDE {
            for (x, tile) in plane.row(y).into_iter().enumerate() {
                // Empty cells and the tiles of other atlases fall outside the table.
                let index = tile.id().wrapping_sub(first_id);
                let Some(&coverage) = coverage.get(index as usize) else { continue };
                let (u, v) =
                    ((index % columns * size.width) as u16, (index / columns * size.height) as u16);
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

    /// Names this batch, so that a backend uploads it once.
    #[inline]
    pub fn version(&self) -> Version {
        self.version
    }

    /// The chunk.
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
