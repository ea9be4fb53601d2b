//! The map as a small picture.

use crate::LiveMap;
use tilewright_autotile::TerrainId;
use tilewright_grid::{CHUNK_SIDE, CellPos, CellRect, LocalPos, Rgba};
use tilewright_store::{PixelSize, Role};

const MAX_STEP: u32 = 64;
const MAX_SIDE: u32 = 4096;

/// How a map picture looks. Start from the default, set fields and give terrains a colour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapColors {
    /// The cells along the side of a pixel, from 1, the default, to 64.
    pub step: u32,
    /// Empty cells above `cave_y`. Transparent by default.
    pub sky: Rgba,
    /// Empty cells from `cave_y` down. Transparent by default.
    pub cave: Rgba,
    /// The first row of the cave, 0 by default.
    pub cave_y: i32,
    /// Cells that were never revealed. By default they show like the others.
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
    /// Gives a terrain a colour. One without counts as empty.
    pub fn set_terrain(&mut self, terrain: TerrainId, color: Rgba) {
        self.terrains.resize(self.terrains.len().max(terrain.index() + 1), None);
        self.terrains[terrain.index()] = Some(color);
    }
}

/// Why a map picture could not be drawn. Nothing was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapPictureError {
    /// The step is out of range.
    #[error("`step` must be in 1..={MAX_STEP}, found {0}")]
    Step(u32),
    /// The picture would have this size.
    #[error(
        "this `width`, `height` and `step` give {0} pixels, but a side must be in 1..={MAX_SIDE}"
    )]
    Size(PixelSize),
}

impl LiveMap {
    /// Replaces the contents of `pixels` with a picture of `rect`, and returns its size.
    ///
    /// A pixel shows the top-left committed cell of its block: the first terrain with a colour on
    /// the colliding layers, then the backdrops, then the others.
    pub fn compute_map(
        &self,
        rect: CellRect,
        colors: &MapColors,
        pixels: &mut Vec<Rgba>,
    ) -> Result<PixelSize, MapPictureError> {
        let step = Some(colors.step)
            .filter(|step| (1..=MAX_STEP).contains(step))
            .ok_or(MapPictureError::Step(colors.step))?;
        let size = PixelSize::new(rect.width().div_ceil(step), rect.height().div_ceil(step));
        if size.area() == 0 || size.width.max(size.height) > MAX_SIDE {
            return Err(MapPictureError::Size(size));
        }
        pixels.resize(size.area() as usize, Rgba::TRANSPARENT);
        for (mut row, y) in
            pixels.chunks_mut(size.width as usize).zip(rect.rows().step_by(step as usize))
        {
            let mut first = CellPos::new(rect.origin().x, y);
            while !row.is_empty() {
                let in_chunk =
                    (CHUNK_SIDE - first.local().x()).div_ceil(step as usize).min(row.len());
                let (run, rest) = row.split_at_mut(in_chunk);
                self.paint_run(first, colors, run);
                (row, first) = (rest, first.offset(in_chunk as i32 * step as i32, 0));
            }
        }
        Ok(size)
    }

    /// Paints the pixels of one row that lie in one chunk, from the front layer to the back, each once.
    fn paint_run(&self, first: CellPos, colors: &MapColors, run: &mut [Rgba]) {
        let (chunk, local, step) = (first.chunk(), first.local(), colors.step as usize);
        let mut unpainted =
            (0..run.len()).fold(0u32, |bits, pixel| bits | 1 << (local.x() + pixel * step));
        run.fill(if first.y < colors.cave_y { colors.sky } else { colors.cave });
        let mut paint = |cells: u32, color_at: &dyn Fn(usize) -> Option<Rgba>| {
            let mut left = cells & unpainted;
            while left != 0 {
                let x = left.trailing_zeros() as usize;
                left &= left - 1;
                if let Some(color) = color_at(x) {
                    run[(x - local.x()) / step] = color;
                    unpainted &= !(1 << x);
                }
            }
        };
        if colors.fog.is_some() {
            paint(!self.revealed.occupied(chunk).rows[local.y()], &|_| colors.fog);
        }
        for role in [Role::Colliding, Role::Backdrop, Role::Decoration] {
            let layers = self.map.layers().filter(|(_, layer)| layer.role() == role);
            for plane in layers.filter_map(|(_, layer)| layer.tiles().plane(chunk)) {
                paint(plane.occupied().rows[local.y()], &|x| {
                    *colors.terrains.get(
                        self.terrains.terrain_of(plane.get(LocalPos::new(x, local.y())))?.index(),
                    )?
                });
            }
        }
    }
}
