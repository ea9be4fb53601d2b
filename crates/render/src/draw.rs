//! The plain data of one draw. All positions are screen pixels, so none loses precision far from
//! the world's origin.

use crate::{Batch, Blend, Sampler, TextureId, TileQuad};
use bytemuck::{Pod, Zeroable};
use std::{cmp::Ordering, sync::Arc};
use tilewright_grid::{CHUNK_SIDE, ChunkPos, Flips, PixelRect, Rgba, Vec2};
use tilewright_store::PixelSize;

/// Decides a pixel centre that lies on the line between two texels for the second one, whatever
/// rounding the camera's position has suffered. In texels.
pub(crate) const TIE_BIAS: f64 = 1.0 / 16_384.0;

/// Shapes that share a texture, a sampler, a blend and a sort key.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Draw<'a> {
    /// The sort key: higher orders cover lower ones.
    pub order: i64,
    /// The texture.
    pub texture: TextureId,
    /// How the texture is read.
    pub sampler: Sampler,
    /// How the result combines with what is under it.
    pub blend: Blend,
    /// The shapes.
    pub geometry: Geometry<'a>,
}

/// The shapes of a [`Draw`]. Whatever they are, [`Draw::quads`] gives them as quads.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Geometry<'a> {
    /// The visible chunks of one layer and atlas, row by row, on a grid.
    Tiles(&'a TileGrid, &'a [Arc<Batch>]),
    /// Sprites, each covering those before it.
    Quads(&'a [Quad]),
}

impl<'a> Draw<'a> {
    /// Every shape as a textured quad, for an engine's own sprite batch or mesh.
    pub fn quads(&self) -> impl Iterator<Item = Quad> + use<'a> {
        let (tiles, sprites) = match self.geometry {
            Geometry::Tiles(grid, batches) => (Some((grid, batches)), &[][..]),
            Geometry::Quads(quads) => (None, quads),
        };
        let tiles = tiles.into_iter().flat_map(|(grid, batches)| {
            batches
                .iter()
                .flat_map(|batch| batch.quads().iter().map(|tile| grid.quad(batch.chunk(), tile)))
        });
        tiles.chain(sprites.iter().copied())
    }
}

/// A part of a texture on a parallelogram of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Where the source's top-left corner lands.
    pub origin: [f32; 2],
    /// From there to where its top-right corner lands.
    pub right: [f32; 2],
    /// From there to where its bottom-left corner lands.
    pub down: [f32; 2],
    /// The part of the texture, which is inside it and not empty.
    pub source: PixelRect,
    /// Multiplies every channel of every texel.
    pub tint: Rgba,
}

impl Quad {
    /// Where the source's corners land, clockwise from its top left.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        let corner =
            |s: f32, t: f32| [0, 1].map(|i| self.origin[i] + s * self.right[i] + t * self.down[i]);
        [corner(0.0, 0.0), corner(1.0, 0.0), corner(1.0, 1.0), corner(0.0, 1.0)]
    }

    /// Where the centre of pixel (`x`, `y`) falls in the source, in texels from its top left. The
    /// quad covers the pixel if that is inside the source.
    pub fn sample(&self, x: u32, y: u32) -> Vec2 {
        let [origin, right, down] =
            [self.origin, self.right, self.down].map(|[x, y]| Vec2::new(x.into(), y.into()));
        let center = Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5) - origin;
        let cross = |a: Vec2, b: Vec2| a.x * b.y - a.y * b.x;
        let texel = |part: f64, texels| part * f64::from(texels) / cross(right, down) + TIE_BIAS;
        Vec2::new(
            texel(cross(center, down), self.source.width),
            texel(cross(right, center), self.source.height),
        )
    }

    /// The texture coordinates of [`Quad::corners`], from 0 to 1 across a texture of `size`.
    pub fn uvs(&self, size: PixelSize) -> [[f32; 2]; 4] {
        let PixelRect { x, y, width, height } = self.source;
        let corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
        corners.map(|[u, v]| [u as f32 / size.width as f32, v as f32 / size.height as f32])
    }
}

/// Where a map's cells lie on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileGrid {
    /// The chunk that cells are counted from: one near the screen's top left.
    pub anchor: ChunkPos,
    /// The columns of cells.
    pub x: GridAxis,
    /// The rows of cells.
    pub y: GridAxis,
    /// The size of a tile's picture in the atlas.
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
    /// What lies under `pixel` when a cell is `texels` across. Backends that go by this agree exactly.
    #[inline]
    pub fn sample(&self, pixel: u32, texels: u32) -> GridSample {
        let cells = (f64::from(pixel) + 0.5 - self.start) / self.step;
        let texel = (cells * f64::from(texels) + TIE_BIAS).floor() as i64;
        GridSample {
            cell: texel.div_euclid(texels.into()),
            texel: texel.rem_euclid(texels.into()) as u32,
        }
    }

    /// The texel under `pixel` of a tile with a diagonal flip, which lays its other side, of
    /// `turned_texels`, along this axis. The cell is the one that [`GridAxis::sample`] gives.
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
    /// The first column and row of a chunk, counted in cells from the anchor.
    #[inline]
    pub fn first_cell(&self, chunk: ChunkPos) -> [i64; 2] {
        [chunk.x - self.anchor.x, chunk.y - self.anchor.y]
            .map(|chunks| i64::from(chunks) * CHUNK_SIDE as i64)
    }

    fn quad(&self, chunk: ChunkPos, tile: &TileQuad) -> Quad {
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
