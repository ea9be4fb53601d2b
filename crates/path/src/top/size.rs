//! Walkers that cover several cells. For each position, the grid holds the worst ground among all
//! the cells that the walker would cover there.

use super::Ground;
use super::grid::Grid;
use crate::cost::STRAIGHT;
use crate::moves::Moves;
use crate::{Beyond, MAX_CHUNKS, NavError};
use tilewright_grid::{CellPos, ChunkMap, Field, Mask};

#[derive(Clone, Debug)]
pub(super) struct LargeWalker {
    /// The offsets of the cells that the walker covers, from its position.
    covered: Vec<[i32; 2]>,
    /// The cells as the user set them. A cell that equals what lies beyond the map is stored as
    /// `None`.
    cells: Field<Option<Ground>>,
    beyond: Ground,
}

impl LargeWalker {
    pub(super) fn new(size: u32, moves: Moves, beyond: Beyond) -> LargeWalker {
        let reach = size as i32 - 1;
        let square = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| [dx, dy]));
        let covered = square.filter(|&[dx, dy]| match moves {
            Moves::Six => moves.distance([dx.into(), dy.into()]) < u64::from(size) * STRAIGHT,
            _ => dx >= 0 && dy >= 0,
        });
        let beyond = if beyond == Beyond::Open { Ground::PLAIN } else { Ground::Absent };
        LargeWalker { covered: covered.collect(), cells: Field::new(), beyond }
    }

    pub(super) fn set_cells(
        &mut self,
        new: impl Iterator<Item = (CellPos, Ground)>,
        grid: &mut Grid,
    ) -> Result<(), NavError> {
        let (mut cells, mut changed, mut chunks) = (self.cells.clone(), ChunkMap::<Mask>::new(), 0);
        for (cell, ground) in new {
            let stored = Some(ground).filter(|&ground| ground != self.beyond);
            if cells.get(cell) == stored {
                continue;
            }
            cells.set(cell, stored);
            for position in self.covered.iter().map(|[dx, dy]| cell.offset(-dx, -dy)) {
                chunks += usize::from(changed.get(position.chunk()).is_none());
                changed.get_or_default(position.chunk()).set(position.local(), true);
            }
            if chunks > MAX_CHUNKS {
                return Err(NavError::TooLarge);
            }
        }
        let positions =
            changed.iter().flat_map(|(chunk, mask)| mask.cells().map(move |cell| chunk.cell(cell)));
        grid.set_cells(positions.map(|position| (position, self.ground_under(&cells, position))))?;
        self.cells = cells;
        Ok(())
    }

    fn ground_under(&self, cells: &Field<Option<Ground>>, position: CellPos) -> Ground {
        let each = self
            .covered
            .iter()
            .map(|&[dx, dy]| cells.get(position.offset(dx, dy)).unwrap_or(self.beyond));
        let worse = |a, b| match (a, b) {
            (Ground::Open(a), Ground::Open(b)) => Ground::Open(a.max(b)),
            (Ground::Blocked, _) | (_, Ground::Blocked) => Ground::Blocked,
            _ => Ground::Absent,
        };
        each.reduce(worse).unwrap_or_default()
    }
}
