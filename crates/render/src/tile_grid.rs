use crate::draw::TIE_BIAS;
use crate::{Quad, TileQuad};
use std::cmp::Ordering;
use tilewright_grid::{CHUNK_SIDE, ChunkPos, Flips, PixelRect, PixelSize, Rgba, Vec2};

/// Where a map's cells lie on the screen. On a grid that is not orthogonal, the axes measure in the
/// bounding boxes of cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileGrid {
    /// The chunk that cells are counted from: one near the screen's top left.
    pub anchor: ChunkPos,
    /// The columns of cells.
    pub x: GridAxis,
    /// The rows of cells.
    pub y: GridAxis,
    /// The size of a cell in texels: the size of a tile's picture, or for placed tiles the cell's
    /// size in map pixels.
    pub tile_size: PixelSize,
}

/// One axis of a [`TileGrid`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridAxis {
    /// Where the anchor's first cell starts, in pixels.
    pub start: f64,
    /// Pixels from one cell to the next.
    pub step: f64,
}

/// What lies under the centre of a pixel, along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridSample {
    /// The cell, counted from the anchor.
    pub cell: i64,
    /// The texel of that cell's picture.
    pub texel: u32,
}

impl GridAxis {
    /// Returns the cell and the texel under `pixel`, when a cell is `texels` across. Backends that
    /// sample this way agree exactly.
    #[inline]
    pub fn sample(&self, pixel: u32, texels: u32) -> GridSample {
        let texel = self.texels_to(pixel, texels).floor() as i64;
        GridSample {
            cell: texel.div_euclid(texels.into()),
            texel: texel.rem_euclid(texels.into()) as u32,
        }
    }

    /// Returns the distance of `pixel` from the start in fine steps. A cell is `texels` across, and
    /// a texel is [`TileGrid::FINE`] steps.
    #[inline]
    pub fn fine_sample(&self, pixel: u32, texels: u32) -> i64 {
        (self.texels_to(pixel, texels) * TileGrid::FINE as f64).floor() as i64
    }

    #[inline]
    fn texels_to(&self, pixel: u32, texels: u32) -> f64 {
        (f64::from(pixel) + 0.5 - self.start) / self.step * f64::from(texels) + TIE_BIAS
    }

    /// Returns the texel under `pixel` for a tile with a diagonal flip. The flip lays the tile's
    /// other side, which is `turned_texels` long, along this axis. The cell is the one that
    /// [`GridAxis::sample`] gives.
    #[inline]
    pub fn turned_texel(&self, pixel: u32, texels: u32, turned_texels: u32) -> u32 {
        let turned = self.sample(pixel, turned_texels);
        // The two samples can disagree about the cell, in a tie on its very edge.
        match turned.cell.cmp(&self.sample(pixel, texels).cell) {
            Ordering::Less => 0,
            Ordering::Equal => turned.texel,
            Ordering::Greater => turned_texels - 1,
        }
    }
}

impl TileGrid {
    /// The number of fine steps in a map pixel. Placed tiles are sampled at whole fine steps, so
    /// that no gaps open between them.
    pub const FINE: i64 = 256;

    /// The size of a texel in screen pixels.
    #[inline]
    pub fn zoom(&self) -> Vec2 {
        let texels = Vec2::from(self.tile_size);
        Vec2::new(self.x.step / texels.x, self.y.step / texels.y)
    }

    /// The first column and row of a chunk, counted in cells from the anchor.
    #[inline]
    pub fn first_cell(&self, chunk: ChunkPos) -> [i64; 2] {
        [chunk.x - self.anchor.x, chunk.y - self.anchor.y]
            .map(|chunks| i64::from(chunks) * CHUNK_SIDE as i64)
    }

    pub(crate) fn quad(&self, chunk: ChunkPos, tile: &TileQuad) -> Quad {
        // Both edges come from the cell lines, so neighbours share them exactly and leave no gap.
        let edges = |axis: GridAxis, cell: i64, flip| {
            let [near, far] =
                [cell, cell + 1].map(|line| (axis.start + line as f64 * axis.step) as f32);
            if tile.flips.contains(flip) { (far, near - far) } else { (near, far - near) }
        };
        let [column, row] = self.first_cell(chunk);
        let (x, width) = edges(self.x, column + i64::from(tile.x), Flips::HORIZONTAL);
        let (y, height) = edges(self.y, row + i64::from(tile.y), Flips::VERTICAL);
        let (level, upright) = ([width, 0.0], [0.0, height]);
        let (right, down) =
            if tile.flips.contains(Flips::DIAGONAL) { (upright, level) } else { (level, upright) };
        let PixelSize { width, height } = self.tile_size;
        let source = PixelRect { x: tile.u.into(), y: tile.v.into(), width, height };
        Quad { origin: [x, y], right, down, source, tint: Rgba::WHITE }
    }
}
