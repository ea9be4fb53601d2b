//! The plain data of tiles that do more than fill a rectangular cell: diamonds and hexagons, and
//! tiles that are larger, shifted, tinted, stacked or animated.

use crate::{Coverage, Quad, TextureId, TileGrid, Version};
use bytemuck::{Pod, Zeroable};
use std::{ops::Range, sync::Arc};
use tilewright_grid::{Bounds, Rgba, Vec2};

/// One way that a tile appears: with its flips, at one frame of its animation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// The picture, in map pixels from the tile's [foot](PlacedTile::foot).
    pub quad: Quad,
    /// The upright box round the quad.
    pub bounds: Bounds,
    /// Converts map pixels to texels. The first row gives the source's x, and the second its y, for
    /// a step of one map pixel in x and in y.
    pub to_texels: [[f32; 2]; 2],
    pub(crate) texture: TextureId,
    pub(crate) coverage: Coverage,
}

impl Look {
    pub(crate) fn new(quad: Quad, texture: TextureId, coverage: Coverage) -> Look {
        let [right, down] = [quad.right, quad.down].map(|edge| edge.map(f64::from));
        let area = right[0] * down[1] - right[1] * down[0];
        let axis = |normal: [f64; 2], texels: u32| {
            normal.map(|part| (part * f64::from(texels) / area) as f32)
        };
        let to_texels = [
            axis([down[1], -down[0]], quad.source.width),
            axis([-right[1], right[0]], quad.source.height),
        ];
        let corners = quad.corners().map(|[x, y]| Vec2::new(x.into(), y.into()));
        let bounds = Bounds::around(corners).unwrap_or_default();
        Look { quad, bounds, to_texels, texture, coverage }
    }

    /// Returns where a point falls in the source, in texels from its top left. The point is given
    /// in [`TileGrid::FINE`] steps from the tile's foot. Backends that sample this way show the
    /// same texels.
    #[inline]
    pub fn sample(&self, [x, y]: [i64; 2]) -> [f32; 2] {
        let from_origin =
            |fine: i64, origin: f32| (fine as f32 + 0.5) / TileGrid::FINE as f32 - origin;
        let (x, y) = (from_origin(x, self.quad.origin[0]), from_origin(y, self.quad.origin[1]));
        let [across, down] = self.to_texels;
        [x * across[0] + y * across[1], x * down[0] + y * down[1]]
    }
}

/// One tile of a [`PlacedBatch`].
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct PlacedTile {
    /// The bottom left of the bounding box of the tile's cell, in map pixels from the corner of the
    /// chunk's first cell.
    pub foot: [f32; 2],
    /// The tile's index in [`PlacedBatch::looks`]. The other frames of its animation come right
    /// after that look.
    pub look: u32,
}

/// Tiles of one chunk and layer, in drawing order. A batch never changes, not even as its tiles
/// animate.
#[derive(Clone, Debug)]
pub struct PlacedBatch {
    pub(crate) version: Version,
    pub(crate) tiles: Vec<PlacedTile>,
    pub(crate) looks: Vec<Look>,
    pub(crate) strips: Vec<Strip>,
}

impl PlacedBatch {
    /// Identifies this batch, so that a backend uploads it only once.
    #[inline]
    pub fn version(&self) -> Version {
        self.version
    }

    /// The tiles, in drawing order.
    #[inline]
    pub fn tiles(&self) -> &[PlacedTile] {
        &self.tiles
    }

    /// The looks that [`PlacedTile::look`] indexes.
    #[inline]
    pub fn looks(&self) -> &[Look] {
        &self.looks
    }
}

/// Where a tile comes in the order of drawing a layer, across all chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DrawOrder {
    pub(crate) row: i64,
    pub(crate) in_row: i64,
}

/// Consecutive tiles of one row that share a texture and an animation, and so can be drawn as one
/// [`Run`].
#[derive(Clone, Debug)]
pub(crate) struct Strip {
    /// The drawing order of the first tile.
    pub(crate) order: DrawOrder,
    pub(crate) tiles: Range<u32>,
    /// The box round the tiles, in the coordinates of [`PlacedTile::foot`].
    pub(crate) bounds: Bounds,
    /// The y by which all the tiles are sorted, in the same coordinates, if their layer is sorted
    /// by y.
    pub(crate) sort_y: Option<f64>,
    /// The id of the tile whose animation the tiles play, if any.
    pub(crate) animated: Option<u32>,
}

/// At most [`Run::MAX_TILES`] tiles of a batch, each covering those before it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// The batch that holds the tiles.
    pub batch: Arc<PlacedBatch>,
    /// The range of [`PlacedBatch::tiles`] to draw.
    pub tiles: Range<u32>,
    /// The current frame of the tiles' animation, which is added to each [`PlacedTile::look`].
    pub frame: u32,
    /// The point that each [`PlacedTile::foot`] is relative to, in map pixels from the start of the
    /// grid.
    pub corner: Vec2,
    /// Multiplies the tint of each look.
    pub tint: Rgba,
}

impl Run {
    /// The most tiles in a run.
    pub const MAX_TILES: u32 = 32;

    /// Each tile's foot, in map pixels from the start of the grid, and its look.
    #[inline]
    pub fn looks(&self) -> impl Iterator<Item = (Vec2, &Look)> {
        self.batch.tiles[self.tiles.start as usize..self.tiles.end as usize].iter().map(|tile| {
            let foot = self.corner + Vec2::new(tile.foot[0].into(), tile.foot[1].into());
            (foot, &self.batch.looks[(tile.look + self.frame) as usize])
        })
    }

    /// Returns the tiles as quads in screen pixels.
    pub(crate) fn quads<'a>(&'a self, grid: &'a TileGrid) -> impl Iterator<Item = Quad> + 'a {
        let zoom = grid.zoom();
        let scaled = move |[x, y]: [f64; 2]| [x * zoom.x, y * zoom.y];
        self.looks().map(move |(foot, Look { quad, .. })| {
            let [x, y] =
                scaled([foot.x + f64::from(quad.origin[0]), foot.y + f64::from(quad.origin[1])]);
            let edge = |edge: [f32; 2]| scaled(edge.map(f64::from)).map(|part| part as f32);
            Quad {
                origin: [(grid.x.start + x) as f32, (grid.y.start + y) as f32],
                right: edge(quad.right),
                down: edge(quad.down),
                source: quad.source,
                tint: quad.tint.times(self.tint),
            }
        })
    }
}
