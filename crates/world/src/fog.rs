//! Which cells the player has seen.

use crate::limits::MAX_REVEAL_RADIUS;
use crate::{LiveMap, MapError};
use std::iter;
use tilewright_grid::{CHUNK_SIDE, CellPos, CellRect, ChunkPos, GridView, Mask};
use tilewright_sight::Sight;
use tilewright_store::{ChangeKind, PlaneId};

impl LiveMap {
    /// Reveals the map's cells within `radius` of `center`, at once. Those are the cells with dx² +
    /// dy² ≤ radius².
    pub fn reveal(&mut self, center: CellPos, radius: u32) -> Result<(), MapError> {
        if radius > MAX_REVEAL_RADIUS {
            return Err(MapError::RevealRadius(radius));
        }
        let corner = |reach: i32| {
            CellPos::new(center.x.saturating_add(reach), center.y.saturating_add(reach))
        };
        let square = CellRect::between(corner(-(radius as i32)), corner(radius as i32 + 1));
        for chunk in square.intersection(self.map.extent().rect()).chunks() {
            self.reveal_cells(chunk, disc(center, radius, chunk));
        }
        Ok(())
    }

    /// Reveals the cells that [`LiveMap::compute_sight`] has found, at once.
    pub fn reveal_seen(&mut self, sight: &Sight) {
        sight.masks().for_each(|(chunk, cells)| self.reveal_cells(chunk, cells));
    }

    fn reveal_cells(&mut self, chunk: ChunkPos, cells: Mask) {
        let new = cells & self.map.known_cells(chunk) & !*self.revealed.occupied(chunk);
        if !new.is_empty() {
            self.revealed.edit_plane(chunk, |plane| {
                plane.set_cells(&new, |_| true);
                plane.compact();
            });
            self.map.report(ChangeKind::Cells(PlaneId::Fog), chunk, || new);
        }
    }

    /// Whether a cell has been revealed. One outside the map never is.
    #[inline]
    pub fn is_revealed(&self, cell: CellPos) -> bool {
        self.revealed.get(cell)
    }

    /// Writes the fog as text, such as `0,2,3,1,19`. The numbers are the lengths of row-major runs
    /// of cells, which are hidden and revealed in turn.
    pub fn save_revealed(&self) -> Result<String, MapError> {
        let (mut runs, mut cells) = (vec![0], Vec::new());
        for band in self.saved_rect()?.bands() {
            self.revealed.read(band, &mut cells);
            for same in cells.chunk_by(bool::eq) {
                let last_is_revealed = runs.len().is_multiple_of(2);
                match runs.last_mut() {
                    Some(last) if last_is_revealed == same[0] => *last += same.len() as u64,
                    _ => runs.push(same.len() as u64),
                }
            }
        }
        Ok(runs.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
    }

    /// Replaces the fog with text from [`LiveMap::save_revealed`].
    pub fn load_revealed(&mut self, text: &str) -> Result<(), MapError> {
        let rect = self.saved_rect()?;
        let (mut offset, mut left) = (0, rect.area());
        for run in text.split(',') {
            let length = run_length(run).ok_or(MapError::FogRun(offset))?;
            left = left.checked_sub(length).ok_or(MapError::FogTooLong(offset))?;
            offset += run.len() + 1;
        }
        if left > 0 {
            return Err(MapError::FogTooShort(left));
        }
        let runs = text.split(',').filter_map(run_length).zip([false, true].into_iter().cycle());
        let mut cells =
            runs.flat_map(|(length, revealed)| iter::repeat_n(revealed, length as usize));
        let before = std::mem::take(&mut self.revealed);
        for band in rect.bands() {
            let values: Vec<_> = cells.by_ref().take(band.area() as usize).collect();
            self.revealed.write(GridView::new(band, &values).expect("the runs cover the map"));
        }
        self.report_changes(PlaneId::Fog, &before);
        Ok(())
    }
}

/// Parses a run's length. One that overflows gives `u64::MAX`, which is longer than any map.
fn run_length(digits: &str) -> Option<u64> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u64::MAX))
}

/// Returns the cells of a disc that lie in `chunk`. The chunk must overlap the disc's bounding
/// square.
fn disc(center: CellPos, radius: u32, chunk: ChunkPos) -> Mask {
    let (x, y) = (center.x - chunk.origin().x, center.y - chunk.origin().y);
    let below = |column: i32| ((1u64 << column.clamp(0, CHUNK_SIDE as i32)) - 1) as u32;
    let row = |row: usize| {
        let half = (radius as i32)
            .pow(2)
            .checked_sub((row as i32 - y).pow(2))
            .and_then(i32::checked_isqrt);
        half.map_or(0, |half| below(x + half + 1) & !below(x - half))
    };
    Mask::from_rows(row)
}
