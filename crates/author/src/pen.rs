use crate::Ink;
use std::num::NonZeroU8;
use tilewright_grid::{CellPos, CellRect};
use tilewright_store::{LayerId, Map};
use tilewright_world::{LiveMap, MapError, Region};

/// A square brush or a stamp, on one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pen {
    /// The layer that the pen paints on.
    pub layer: LayerId,
    /// What the pen puts in each cell.
    pub ink: Ink,
    /// The length of the pen's side, in cells. A stamp has its own size instead.
    pub size: NonZeroU8,
}

impl Pen {
    /// Creates a pen that covers one cell, or one stamp.
    pub fn new(layer: LayerId, ink: impl Into<Ink>) -> Pen {
        Pen { layer, ink: ink.into(), size: NonZeroU8::MIN }
    }

    /// This pen with another size.
    #[must_use]
    pub fn with_size(self, size: NonZeroU8) -> Pen {
        Pen { size, ..self }
    }

    /// The cells that the pen covers when it is centred on `cell`. With an even size, it reaches
    /// one cell further to the right and down.
    pub fn cells_at(self, cell: CellPos) -> CellRect {
        let [width, height] = match self.ink {
            Ink::Stamp(stamp) => [stamp.cells().width() as i32, stamp.cells().height() as i32],
            _ => [self.size.get().into(); 2],
        };
        let corner =
            |dx: i32, dy: i32| CellPos::new(cell.x.saturating_add(dx), cell.y.saturating_add(dy));
        CellRect::between(
            corner(-((width - 1) / 2), -((height - 1) / 2)),
            corner(width / 2 + 1, height / 2 + 1),
        )
    }

    /// Queues the pen's ink in a rectangle, and returns every cell that it changed. Pass it to
    /// [`Author::edit`](crate::Author::edit) to make it an undo step.
    pub fn fill_rect(self, map: &mut LiveMap, rect: CellRect) -> Result<Region, MapError> {
        let cells = Region::rect(rect.intersection(map.extent().rect()))?;
        self.ink.apply(map, self.layer, &cells, rect.origin())
    }

    /// Like [`Pen::fill_rect`], for the cells that are like `start` and joined to it. `limit` is as
    /// in [`LiveMap::flood_region`]. A Wang colour stays within those cells.
    pub fn flood(
        self,
        map: &mut LiveMap,
        start: CellPos,
        limit: Option<u32>,
    ) -> Result<Region, MapError> {
        let cells = self.ink.flooded(map, self.layer, start, limit)?;
        match self.ink {
            Ink::Brush(brush) => map.paint(self.layer, &cells, brush),
            ink => ink.apply(map, self.layer, &cells, start),
        }
    }

    /// Queues the ink along a line of a stroke that began at `start`.
    pub(crate) fn draw_line(
        self,
        map: &mut LiveMap,
        start: CellPos,
        from: CellPos,
        to: CellPos,
    ) -> Result<Region, MapError> {
        let swept = self.sweep(map, start, &Region::line(map.layout(), from, to)?);
        self.ink.apply(map, self.layer, &swept, self.cells_at(start).origin())
    }

    /// The cells of `map` that the pen covers as it moves along a line.
    fn sweep(self, map: &Map, start: CellPos, line: &Region) -> Region {
        let mut swept = Region::new();
        for cell in line.cells() {
            let covered = self.cells_in_stroke(start, cell).intersection(map.extent().rect());
            covered.chunks().for_each(|chunk| swept.insert_mask(chunk, &covered.mask_in(chunk)));
        }
        swept
    }

    /// Like [`Pen::cells_at`], but a stamp moves by its own size, so that a stroke lays whole
    /// stamps side by side.
    fn cells_in_stroke(self, start: CellPos, cell: CellPos) -> CellRect {
        if !matches!(self.ink, Ink::Stamp(_)) {
            return self.cells_at(cell);
        }
        let first = self.cells_at(start);
        let snap = |at: i32, start: i32, corner: i32, side: u32| {
            let side = side.max(1) as i32;
            start.saturating_add(at.saturating_sub(corner).div_euclid(side).saturating_mul(side))
        };
        self.cells_at(CellPos::new(
            snap(cell.x, start.x, first.origin().x, first.width()),
            snap(cell.y, start.y, first.origin().y, first.height()),
        ))
    }
}
