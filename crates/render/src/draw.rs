//! The plain data of one draw. All positions are screen pixels, so none loses precision far from
//! the world's origin.

use crate::{Batch, Blend, Run, Sampler, TextureId, TileGrid};
use bytemuck::{Pod, Zeroable};
use std::sync::Arc;
use tilewright_grid::{PixelRect, PixelSize, Rgba, Vec2};

/// A small offset in texels. It makes a pixel centre that lies exactly between two texels show the
/// second one, despite rounding errors in the camera's position.
pub(crate) const TIE_BIAS: f64 = 1.0 / 16_384.0;

/// Shapes that share a texture, a sampler, a blend and a sort key.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Draw<'a> {
    /// The sort key: higher orders cover lower ones.
    pub order: i64,
    /// If its order is sorted by y: the row of the screen on which its shapes stand.
    pub foot: Option<f64>,
    /// The texture that the shapes show.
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
    /// Visible tiles of one layer that need not fill their cells, in the order in which they are
    /// drawn.
    Placed(&'a TileGrid, &'a [Run]),
    /// Sprites, each covering those before it.
    Quads(&'a [Quad]),
}

impl<'a> Draw<'a> {
    /// Returns every shape as a textured quad, for an engine's own sprite batch or mesh.
    pub fn quads(&self) -> impl Iterator<Item = Quad> + use<'a> {
        let (tiles, placed, sprites) = match self.geometry {
            Geometry::Tiles(grid, batches) => (Some((grid, batches)), None, &[][..]),
            Geometry::Placed(grid, runs) => (None, Some((grid, runs)), &[][..]),
            Geometry::Quads(quads) => (None, None, quads),
        };
        let placed =
            placed.into_iter().flat_map(|(grid, runs)| runs.iter().flat_map(|run| run.quads(grid)));
        let tiles = tiles.into_iter().flat_map(|(grid, batches)| {
            batches
                .iter()
                .flat_map(|batch| batch.quads().iter().map(|tile| grid.quad(batch.chunk(), tile)))
        });
        tiles.chain(placed).chain(sprites.iter().copied())
    }
}

/// A part of a texture on a parallelogram of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Where the source's top-left corner lands.
    pub origin: [f32; 2],
    /// The vector from `origin` to where the source's top-right corner lands.
    pub right: [f32; 2],
    /// The vector from `origin` to where the source's bottom-left corner lands.
    pub down: [f32; 2],
    /// The part of the texture to show. It lies inside the texture and is not empty.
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
        let texel = |part: f64, texels| part * f64::from(texels) / right.cross(down) + TIE_BIAS;
        Vec2::new(
            texel(center.cross(down), self.source.width),
            texel(right.cross(center), self.source.height),
        )
    }

    /// The texture coordinates of [`Quad::corners`], from 0 to 1 across a texture of `size`.
    pub fn uvs(&self, size: PixelSize) -> [[f32; 2]; 4] {
        let PixelRect { x, y, width, height } = self.source;
        let corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
        corners.map(|[u, v]| [u as f32 / size.width as f32, v as f32 / size.height as f32])
    }
}
