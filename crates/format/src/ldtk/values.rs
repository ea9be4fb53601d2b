//! IntGrid values.

use super::{Piece, Reader, blame};
use crate::LoadError;
use crate::LoadErrorKind::Count;
use crate::import::Refusal;
use std::collections::BTreeMap;
use tilewright_grid::{CellPos, CellRect, Field, GridView};

impl Reader<'_> {
    pub(super) fn values(&mut self, pieces: &[Piece<'_>]) -> Result<Field<u32>, LoadError> {
        let mut values = Field::new();
        for &piece in pieces {
            self.add_values(&mut values, piece)
                .map_err(|refusal| blame(self.path, piece.label(), refusal))?;
        }
        Ok(values)
    }

    /// Each cell of the map gets the value under its centre.
    fn add_values(&mut self, values: &mut Field<u32>, piece: Piece<'_>) -> Result<(), Refusal> {
        let (instance, grid) = (piece.instance, i64::from(piece.definition.grid_size));
        let (csv, count) =
            (&instance.int_grid_csv, u64::from(instance.columns) * u64::from(instance.rows));
        if !csv.is_empty() && csv.len() as u64 != count {
            let cause = format!(
                "found {} values in intGridCsv, expected __cWid * __cHei = {count}",
                csv.len()
            );
            return Err(Refusal::new(Count, cause));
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
        let ([left, top], cell) = (piece.origin(), self.cell);
        let first_with_centre_past =
            |pixel: i64| (pixel + (cell - 1) / 2).div_euclid(cell).clamp(0, i32::MAX.into()) as i32;
        let corner = |columns: u32, rows: u32| {
            CellPos::new(
                first_with_centre_past(left + i64::from(columns) * grid),
                first_with_centre_past(top + i64::from(rows) * grid),
            )
        };
        let rect = CellRect::between(corner(0, 0), corner(instance.columns, instance.rows))
            .intersection(self.bounds);
        self.importer.spend_cells(values, rect)?;

        let line =
            |index: i32, start: i64| ((i64::from(index) * cell + cell / 2 - start) / grid) as u64;
        let mut band = Vec::new();
        for part in rect.bands() {
            values.read(part, &mut band);
            for (value, at) in band.iter_mut().zip(part.cells()) {
                let index = line(at.y, top) * u64::from(instance.columns) + line(at.x, left);
                let stated = csv.get(index as usize).or_else(|| old.get(&index));
                *value = stated.copied().filter(|&stated| stated != 0).unwrap_or(*value);
            }
            values
                .write(GridView::new(part, &band).expect("the band has the area of its rectangle"));
        }
        Ok(())
    }
}
