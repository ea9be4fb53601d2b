//! The map as a small picture.

use crate::limits::{MAX_PICTURE_SIDE, MAX_PICTURE_STEP};
use crate::{LiveMap, MapError};
use tilewright_autotile::{CellState, TerrainId};
use tilewright_grid::{CHUNK_SIDE, CellPos, CellRect, LocalPos, Mask, PixelSize, Rgba};
use tilewright_store::Role;

/// How a map picture looks. Start from the default, set fields and give terrains a colour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapColors {
    /// The cells along the side of a pixel, from 1, the default, to 64.
    pub step: u32,
    /// The colour of empty cells above `cave_y`. It is transparent by default.
    pub sky: Rgba,
    /// The colour of empty cells from `cave_y` down. It is transparent by default.
    pub cave: Rgba,
    /// The first row of the cave, 0 by default.
    pub cave_y: i32,
    /// The colour of cells that have not been revealed. By default they are drawn like the others.
    pub fog: Option<Rgba>,
    terrains: Vec<Option<Rgba>>,
}

impl Default for MapColors {
    fn default() -> Self {
        Self {
            step: 1,
            sky: Rgba::TRANSPARENT,
            cave: Rgba::TRANSPARENT,
            cave_y: 0,
            fog: None,
            terrains: Vec::new(),
        }
    }
}

impl MapColors {
    /// Gives a terrain a colour. A terrain without a colour counts as empty.
    pub fn set_color(&mut self, terrain: TerrainId, color: Rgba) {
        self.terrains.resize(self.terrains.len().max(terrain.index() + 1), None);
        self.terrains[terrain.index()] = Some(color);
    }
}

impl LiveMap {
    /// Replaces the contents of `pixels` with a picture of `rect`, and returns its size.
    ///
    /// Each pixel stands for a square of committed cells, and shows the top-left one. It takes the
    /// colour of the first terrain there that has one, looking at the colliding layers, then the
    /// backdrops, then the others.
    pub fn compute_map(
        &self,
        rect: CellRect,
        colors: &MapColors,
        pixels: &mut Vec<Rgba>,
    ) -> Result<PixelSize, MapError> {
        let step = Some(colors.step)
            .filter(|step| (1..=MAX_PICTURE_STEP).contains(step))
            .ok_or(MapError::PictureStep(colors.step))?;
        let size = PixelSize::new(rect.width().div_ceil(step), rect.height().div_ceil(step));
        if size.area() == 0 || size.width.max(size.height) > MAX_PICTURE_SIDE {
            return Err(MapError::PictureSize(size));
        }
        pixels.resize(size.area() as usize, Rgba::TRANSPARENT);
        for rows in Run::along(rect.origin().y, size.height, step) {
            for columns in Run::along(rect.origin().x, size.width, step) {
                let corner =
                    &mut pixels[rows.first_pixel * size.width as usize + columns.first_pixel..];
                self.paint_block(
                    &Block { columns, rows, step: step as usize, pitch: size.width as usize },
                    colors,
                    corner,
                );
            }
        }
        Ok(size)
    }

    /// Paints the pixels of one chunk. It goes from the front layer to the back, so that a pixel
    /// which has its colour need not look at the layers behind.
    fn paint_block(&self, block: &Block, colors: &MapColors, pixels: &mut [Rgba]) {
        let first = CellPos::new(block.columns.first_cell, block.rows.first_cell);
        let (chunk, left, top) = (first.chunk(), first.local().x(), first.local().y());
        let (mut sampled, mut pixel_of) = (0u32, [0; CHUNK_SIDE]);
        for pixel in 0..block.columns.pixels {
            sampled |= 1 << (left + pixel * block.step);
            pixel_of[left + pixel * block.step] = pixel;
        }
        let mut unpainted = Mask::EMPTY;
        let lines = || (top..).step_by(block.step).take(block.rows.pixels);
        let revealed =
            if colors.fog.is_some() { self.revealed.occupied(chunk) } else { &Mask::FULL };
        for (row, y) in pixels.chunks_mut(block.pitch).zip(lines()) {
            let empty = if chunk.origin().y + (y as i32) < colors.cave_y {
                colors.sky
            } else {
                colors.cave
            };
            let (row, fog) = (&mut row[..block.columns.pixels], colors.fog.unwrap_or(empty));
            unpainted.rows[y] = sampled & revealed.rows[y];
            row.fill(if unpainted.rows[y] == 0 { fog } else { empty });
            if unpainted.rows[y] != 0 {
                Mask::columns(sampled & !revealed.rows[y]).for_each(|x| row[pixel_of[x]] = fog);
            }
        }
        if colors.terrains.is_empty() {
            return;
        }
        for role in [Role::Colliding, Role::Backdrop, Role::Decoration] {
            let layers = self.map.layers().filter(|(_, layer)| layer.role() == role);
            for (_, layer) in layers {
                let Some(plane) = layer.tiles().plane(chunk) else { continue };
                let paint = layer.paint().plane(chunk);
                for (row, y) in pixels.chunks_mut(block.pitch).zip(lines()) {
                    for x in Mask::columns(unpainted.rows[y] & plane.occupied().rows[y]) {
                        let cell = LocalPos::new(x, y);
                        let paint = paint.map_or(0, |paint| paint.get(cell));
                        let terrain =
                            self.terrains.terrain_in(CellState { tile: plane.get(cell), paint });
                        if let Some(&Some(color)) =
                            terrain.and_then(|id| colors.terrains.get(id.index()))
                        {
                            row[pixel_of[x]] = color;
                            unpainted.rows[y] &= !(1 << x);
                        }
                    }
                }
            }
        }
    }
}

/// The pixels along one axis whose cells lie in one chunk.
#[derive(Clone, Copy)]
struct Run {
    first_cell: i32,
    first_pixel: usize,
    pixels: usize,
}

impl Run {
    fn along(origin: i32, pixels: u32, step: u32) -> impl Iterator<Item = Run> {
        let starting_at = move |first_pixel: usize| {
            let left = (pixels as usize).checked_sub(first_pixel).filter(|&left| left > 0)?;
            let first_cell = origin + first_pixel as i32 * step as i32;
            let in_chunk = CHUNK_SIDE - first_cell.rem_euclid(CHUNK_SIDE as i32) as usize;
            Some(Run {
                first_cell,
                first_pixel,
                pixels: in_chunk.div_ceil(step as usize).min(left),
            })
        };
        std::iter::successors(starting_at(0), move |run| starting_at(run.first_pixel + run.pixels))
    }
}

/// The pixels of one chunk.
struct Block {
    columns: Run,
    rows: Run,
    step: usize,
    /// The pixels in a row of the whole picture.
    pitch: usize,
}
