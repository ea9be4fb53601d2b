//! Drawing liquid into a picture.

use crate::grid::MAX_VIEW_SIDE;
use crate::limits::{MAX_PIXELS, MAX_RESOLUTION};
use crate::{Liquid, LiquidError, LiquidGrid, LiquidKind};
use tilewright_grid::{CellPos, CellRect, PixelSize, Rgba, Side};

/// How liquid is drawn. Start from the default, which draws nothing, and give kinds a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LiquidColors {
    /// The pixels along the side of a cell, from 1 to 16. The default is 8.
    pub resolution: u32,
    /// The colours, indexed by the kind's number. No kind has the number 0.
    colors: [Rgba; LiquidKind::MAX as usize + 1],
}

impl Default for LiquidColors {
    fn default() -> Self {
        Self { resolution: 8, colors: [Rgba::TRANSPARENT; _] }
    }
}

impl LiquidColors {
    /// Blue water, orange lava and golden honey. The default has no colours, and so draws nothing.
    pub fn natural() -> LiquidColors {
        let mut colors = LiquidColors::default();
        colors.set_color(LiquidKind::Water, Rgba::new(40, 110, 230, 170));
        colors.set_color(LiquidKind::Lava, Rgba::new(255, 100, 20, 240));
        colors.set_color(LiquidKind::Honey, Rgba::new(235, 175, 30, 210));
        colors
    }

    /// Gives a kind a colour. A kind without a colour is not drawn.
    pub fn set_color(&mut self, kind: LiquidKind, color: Rgba) {
        self.colors[usize::from(kind.number())] = color;
    }
}

impl LiquidGrid {
    /// Replaces the contents of `pixels` with a picture of `rect`, row by row.
    ///
    /// A cell fills from the bottom by its amount, rounded up, or to the top if there is any
    /// liquid in the cell above. The rest is transparent.
    ///
    /// # Errors
    /// If a side of `rect` is not in 1..=1024, the resolution is out of range, or a side of the
    /// picture would pass 4096 pixels.
    pub fn draw(
        &self,
        rect: CellRect,
        options: &LiquidColors,
        pixels: &mut Vec<Rgba>,
    ) -> Result<PixelSize, LiquidError> {
        let resolution = options.resolution;
        LiquidError::check_size(rect, MAX_VIEW_SIDE)?;
        if !(1..=MAX_RESOLUTION).contains(&resolution) {
            return Err(LiquidError::Resolution(resolution));
        }
        let size =
            PixelSize { width: rect.width() * resolution, height: rect.height() * resolution };
        if size.width.max(size.height) > MAX_PIXELS {
            return Err(LiquidError::TooManyPixels(size));
        }

        let (side, stride) = (resolution as usize, size.width as usize);
        pixels.clear();
        pixels.resize(stride * size.height as usize, Rgba::TRANSPARENT);
        for chunk in rect.chunks() {
            let Some(plane) = self.cells.plane(chunk) else { continue };
            let higher = self.cells.occupied(chunk.neighbor(Side::Up));
            for local in (*plane.occupied() & rect.mask_in(chunk)).cells() {
                let (cell, liquid) = (chunk.cell(local), plane.get(local));
                let wet = if local.y() == 0 { higher } else { plane.occupied() };
                let covered = wet.get(cell.neighbor(Side::Up).local());
                let depth = if covered { side } else { depth(liquid, side) };
                let color = options.colors[usize::from(liquid.code() >> 8)];

                let CellPos { x, y } = cell.offset(-rect.origin().x, -rect.origin().y);
                let (left, bottom) = (x as usize * side, (y as usize + 1) * side);
                for row in bottom - depth..bottom {
                    pixels[row * stride + left..][..side].fill(color);
                }
            }
        }
        Ok(size)
    }
}

/// The number of rows of pixels that are filled in a wet cell with no liquid above it. This is at
/// least 1.
fn depth(liquid: Liquid, side: usize) -> usize {
    (usize::from(liquid.amount()) * side).div_ceil(u8::MAX.into())
}
