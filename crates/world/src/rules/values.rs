//! Writing a layer's values. An IntGrid may be coarser than the map's grid, and then a value fills
//! all of the map's cells in one coarse cell.

use crate::{LiveMap, MapError, Region, WriteOptions};
use tilewright_grid::{CellPos, ChunkPos, GridView, Mask};
use tilewright_store::{LayerId, PlaneId};

impl LiveMap {
    /// Queues a value for a cell, and wakes the liquid round it. On a layer with a coarser grid
    /// than the map's, the value fills the whole coarse cell. The commit then runs the rules of the
    /// auto-layers that read this layer.
    pub fn set_value(&mut self, layer: LayerId, cell: CellPos, value: u32) -> bool {
        let mut changed = false;
        for cell in self.value_cells(layer, cell).cells() {
            changed |= self.map.set_value(layer, cell, value);
            self.catch_up_near(cell);
        }
        changed
    }

    /// Queues one value for every cell of a region, as [`LiveMap::set_value`] does, and returns the
    /// cells that changed.
    pub fn fill_values(
        &mut self,
        layer: LayerId,
        cells: &Region,
        value: u32,
    ) -> Result<Region, MapError> {
        self.check_layer(layer)?;
        cells.check_size()?;
        Ok(self.write_values(layer, cells, |_| value))
    }

    /// Queues a rectangle of values, as [`LiveMap::set_value`] does, and returns the cells that
    /// changed.
    pub fn set_values(
        &mut self,
        layer: LayerId,
        values: GridView<'_, u32>,
        options: WriteOptions,
    ) -> Result<Region, MapError> {
        self.check_layer(layer)?;
        let value_at = |cell| values.get(cell).unwrap_or_default();
        let mut cells = self.region_of(values.rect())?;
        if options.skip_empty {
            let filled = |(chunk, _): (ChunkPos, _)| {
                (chunk, Mask::from_fn(|cell| value_at(chunk.cell(cell)) != 0))
            };
            cells = Region::from_masks(cells.masks().map(filled));
        }
        Ok(self.write_values(layer, &cells, value_at))
    }

    fn write_values(
        &mut self,
        layer: LayerId,
        cells: &Region,
        value_at: impl Fn(CellPos) -> u32,
    ) -> Region {
        let mut changed = Region::new();
        for (chunk, cells) in cells.masks() {
            let written = self
                .map
                .set_values_in_chunk(layer, chunk, cells, |cell| value_at(chunk.cell(cell)));
            changed.insert_mask(chunk, &written);
        }
        let spread = self.spread_values(layer, &changed);
        changed.add(&spread);
        self.catch_up();
        changed
    }

    /// Fills the rest of each coarse cell to which another kind of edit has given a value only in
    /// part.
    pub(crate) fn spread_queued_values(&mut self) {
        let coarse =
            self.map.layers().map(|(id, _)| id).filter(|&id| self.map.has_coarse_values(id));
        for layer in coarse.collect::<Vec<_>>() {
            self.spread_values(
                layer,
                &Region::from_masks(self.map.queued_cells(PlaneId::Values(layer))),
            );
        }
    }

    /// Gives each coarse cell the value of the first of `cells` in it, and returns the cells that
    /// this changes.
    fn spread_values(&mut self, layer: LayerId, cells: &Region) -> Region {
        let (mut done, mut changed) = (Region::new(), Region::new());
        if self.map.has_coarse_values(layer) {
            for cell in cells.cells() {
                if !done.contains(cell) {
                    let (whole, value) =
                        (self.value_cells(layer, cell), self.value_pending(layer, cell));
                    changed.extend(
                        whole.cells().filter(|&near| self.map.set_value(layer, near, value)),
                    );
                    done.insert_rect(whole);
                }
            }
        }
        changed
    }
}
