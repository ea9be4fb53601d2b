//! Reads the values of IntGrid layers.

use super::level_layer::LevelLayer;
use super::reader::Reader;
use crate::LoadError;
use crate::LoadErrorKind::Count;
use crate::import::ImportError;
use std::collections::BTreeMap;
use tilewright_grid::{CellPos, CellRect, Field, GridView};
use tilewright_store::LayerGrid;

impl Reader<'_, '_> {
    pub(super) fn values(
        &mut self,
        level_layers: &[LevelLayer<'_>],
    ) -> Result<Field<u32>, LoadError> {
        let mut values = Field::new();
        for &level_layer in level_layers {
            self.add_values(&mut values, level_layer)
                .map_err(|error| error.at(self.path, level_layer.label()))?;
        }
        Ok(values)
    }

    /// Adds one level's values. Each cell of the map gets the value under its centre.
    fn add_values(
        &mut self,
        values: &mut Field<u32>,
        level_layer: LevelLayer<'_>,
    ) -> Result<(), ImportError> {
        let (instance, side) = (level_layer.instance, level_layer.definition.grid_size);
        let (csv, count) =
            (&instance.int_grid_csv, u64::from(instance.columns) * u64::from(instance.rows));
        if !csv.is_empty() && csv.len() as u64 != count {
            let cause = format!(
                "found {} values in intGridCsv, expected __cWid * __cHei = {count}",
                csv.len()
            );
            return Err(ImportError::new(Count, cause));
        }
        let old = instance
            .int_grid
            .iter()
            .flatten()
            .map(|old| (u64::from(old.coord_id), u32::from(old.v) + 1));
        let old: BTreeMap<_, _> = old.collect();
        if csv.is_empty() && old.is_empty() {
            return Ok(());
        }
        let grid =
            LayerGrid { origin: level_layer.origin(), side, map_side: self.cell_side as u32 };
        let own = CellRect::new(CellPos::default(), instance.columns, instance.rows);
        let rect = grid.map_cells(own.unwrap_or_default()).intersection(self.bounds);
        self.importer.spend_cells(values, rect)?;

        let mut band = Vec::new();
        for part in rect.bands() {
            values.read(part, &mut band);
            for (value, at) in band.iter_mut().zip(part.cells()) {
                let own = grid.own_cell(at);
                let index = own.y as u64 * u64::from(instance.columns) + own.x as u64;
                let stated = csv.get(index as usize).or_else(|| old.get(&index));
                *value = stated.copied().filter(|&stated| stated != 0).unwrap_or(*value);
            }
            values
                .write(GridView::new(part, &band).expect("the band has the area of its rectangle"));
        }
        Ok(())
    }
}
