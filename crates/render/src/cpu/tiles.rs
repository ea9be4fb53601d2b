//! Paints tiles that fill their cells.

use super::rows::{Area, Band, copy_tile, put_row};
use crate::{Batch, Draw, Geometry, GridAxis, Picture, TileGrid, TileQuad};
use std::{array, sync::Arc};
use tilewright_grid::{CHUNK_SIDE, ChunkPos, Flips, Mask, Rgba};

/// What lies under each pixel along one axis of the screen.
#[derive(Clone, Debug, Default)]
struct Samples {
    cells: Vec<i64>,
    texels: Vec<u32>,
    /// The texel under each pixel for a tile with a diagonal flip, which swaps the tile's axes.
    turned_texels: Vec<u32>,
}

impl Samples {
    fn fill(&mut self, axis: &GridAxis, pixels: u32, texels: u32, turned_texels: u32) {
        self.cells.clear();
        self.texels.clear();
        self.turned_texels.clear();
        for pixel in 0..pixels {
            let sample = axis.sample(pixel, texels);
            self.cells.push(sample.cell);
            self.texels.push(sample.texel);
            let is_square = texels == turned_texels;
            self.turned_texels.push(if is_square {
                sample.texel
            } else {
                axis.turned_texel(pixel, texels, turned_texels)
            });
        }
    }

    /// Returns the first pixel of each of the 32 cells from `first` on, and then the end of the
    /// last cell.
    fn cell_edges(&self, first: i64) -> [usize; CHUNK_SIDE + 1] {
        let mut pixel = self.cells.partition_point(|&cell| cell < first);
        array::from_fn(|line| {
            pixel +=
                self.cells[pixel..].iter().take_while(|&&cell| cell < first + line as i64).count();
            pixel
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct TilePainter {
    /// The grid that `x` and `y` were computed for. The layers of a map usually share it.
    grid: Option<TileGrid>,
    x: Samples,
    y: Samples,
    texels: Vec<Rgba>,
}

impl TilePainter {
    /// Paints the batches of one draw. `above` holds the later draws, and tiles that they hide are
    /// skipped.
    pub(super) fn paint<'a>(
        &mut self,
        target: &mut Band<'_>,
        atlas: &Picture,
        grid: &TileGrid,
        batches: &[Arc<Batch>],
        above: impl Iterator<Item = Draw<'a>> + Clone,
    ) {
        let (screen, tile) = (target.screen, grid.tile_size);
        let sampled = [self.x.cells.len(), self.y.cells.len()].map(|pixels| pixels as u32);
        if self.grid.replace(*grid) != Some(*grid) || sampled != [screen.width, screen.height] {
            self.x.fill(&grid.x, screen.width, tile.width, tile.height);
            self.y.fill(&grid.y, screen.height, tile.height, tile.width);
        }
        let is_unscaled = |axis: GridAxis, texels: u32| axis.step == f64::from(texels);
        let unscaled = is_unscaled(grid.x, tile.width) && is_unscaled(grid.y, tile.height);

        for batch in batches {
            let [columns, rows] = grid.first_cell(batch.chunk());
            let (columns, rows) = (self.x.cell_edges(columns), self.y.cell_edges(rows));
            let hidden = hidden_cells(grid, batch.chunk(), above.clone());
            for y in 0..CHUNK_SIDE {
                let rows = target.clip(rows[y]..rows[y + 1]);
                for quad in if rows.is_empty() { &[] } else { batch.row(y) } {
                    let x = usize::from(quad.x);
                    let area = Area { columns: columns[x]..columns[x + 1], rows: rows.clone() };
                    if area.columns.is_empty() || hidden.rows[y] >> x & 1 != 0 {
                        continue;
                    }
                    let (u, v) =
                        (self.x.texels[area.columns.start], self.y.texels[area.rows.start]);
                    let fits = u + area.columns.len() as u32 <= tile.width
                        && v + area.rows.len() as u32 <= tile.height;
                    if unscaled && fits && quad.flips == Flips::NONE {
                        let first =
                            (u32::from(quad.v) + v) * atlas.size().width + u32::from(quad.u) + u;
                        copy_tile(target, area, atlas, first as usize, quad.coverage);
                    } else {
                        self.sample_tile(target, area, atlas, grid, quad);
                    }
                }
            }
        }
    }

    /// Paints a tile that is scaled or flipped.
    fn sample_tile(
        &mut self,
        target: &mut Band<'_>,
        area: Area,
        atlas: &Picture,
        grid: &TileGrid,
        quad: &TileQuad,
    ) {
        let (tile, pitch) = (grid.tile_size, atlas.size().width as isize);
        let (mut across, mut down) = (
            AtlasStride { texels: tile.width, step: 1 },
            AtlasStride { texels: tile.height, step: pitch },
        );
        let (mut columns, mut rows) = (&self.x.texels, &self.y.texels);
        if quad.flips.contains(Flips::DIAGONAL) {
            (across, down) = (down, across);
            (columns, rows) = (&self.x.turned_texels, &self.y.turned_texels);
        }
        let mut first = quad.v as isize * pitch + quad.u as isize;
        for (stride, flip) in [(&mut across, Flips::HORIZONTAL), (&mut down, Flips::VERTICAL)] {
            if quad.flips.contains(flip) {
                first += (stride.texels as isize - 1) * stride.step;
                stride.step = -stride.step;
            }
        }
        let columns = &columns[area.columns.clone()];
        let mut gathered_row = None;
        for y in area.rows {
            if gathered_row.replace(rows[y]) != Some(rows[y]) {
                let start = first + rows[y] as isize * down.step;
                self.texels.clear();
                self.texels.extend(
                    columns
                        .iter()
                        .map(|&u| atlas.pixels()[(start + u as isize * across.step) as usize]),
                );
            }
            put_row(&mut target.rows_from(y)[area.columns.clone()], &self.texels, quad.coverage);
        }
    }
}

/// How to step through a tile's texels in the atlas along one axis of the screen.
struct AtlasStride {
    texels: u32,
    step: isize,
}

/// The cells of a chunk that opaque tiles on the same grid will cover.
fn hidden_cells<'a>(
    grid: &TileGrid,
    chunk: ChunkPos,
    above: impl Iterator<Item = Draw<'a>>,
) -> Mask {
    /// How many later draws are checked, which bounds the cost in a frame of very many draws.
    const LOOK_AHEAD: usize = 8;
    let covers = above.take(LOOK_AHEAD).filter_map(|draw| match draw.geometry {
        Geometry::Tiles(other, batches) if other == grid => batches
            .binary_search_by_key(&chunk, |batch| batch.chunk())
            .ok()
            .map(|at| batches[at].opaque),
        _ => None,
    });
    covers.fold(Mask::EMPTY, |all, mask| all | mask)
}
