use std::num::NonZeroU8;
use tilewright_grid::{CellPos, CellRect};
use tilewright_store::{LayerId, Map};
use tilewright_world::{Brush, MapError, Region};

/// A square brush on one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pen {
    /// The layer that the pen paints on.
    pub layer: LayerId,
    /// What the pen puts in each cell.
    pub brush: Brush,
    /// The length of the pen's side, in cells.
    pub size: NonZeroU8,
}

impl Pen {
    /// Creates a pen that covers one cell.
    pub fn new(layer: LayerId, brush: impl Into<Brush>) -> Pen {
        Pen { layer, brush: brush.into(), size: NonZeroU8::MIN }
    }

    /// This pen with another size.
    #[must_use]
    pub fn with_size(self, size: NonZeroU8) -> Pen {
        Pen { size, ..self }
    }

    /// The cells that the pen covers when it is centred on `cell`. With an even size, it reaches
    /// one cell further to the right and down.
    pub fn cells_at(self, cell: CellPos) -> CellRect {
        let size = i32::from(self.size.get());
        let corner = |by: i32| CellPos::new(cell.x.saturating_add(by), cell.y.saturating_add(by));
        CellRect::between(corner(-((size - 1) / 2)), corner(size / 2 + 1))
    }

    /// The cells of `map` that the pen covers as it moves in a line from one cell to another.
    pub(crate) fn sweep(self, map: &Map, from: CellPos, to: CellPos) -> Result<Region, MapError> {
        let mut swept = Region::new();
        for cell in Region::line(map.layout(), from, to)?.cells() {
            let square = self.cells_at(cell).intersection(map.extent().rect());
            square.chunks().for_each(|chunk| swept.insert_mask(chunk, &square.mask_in(chunk)));
        }
        Ok(swept)
    }
}
