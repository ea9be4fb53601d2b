//! Saving and restoring which cells are active, so that liquid resumes exactly where it stopped.

use crate::cell_set::CellSet;
use crate::schedule::Schedule;
use crate::{Liquid, LiquidGrid, simd};
use std::collections::BTreeMap;
use std::iter;
use tilewright_grid::{CHUNK_SIDE, ChunkPos, Mask, Plane};

/// Cells that may move, by chunk.
pub type ActiveCells = BTreeMap<ChunkPos, Mask>;

/// Everything that decides a grid's next steps, apart from what its cells hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Activity {
    /// The number of steps that the grid has taken.
    pub steps: u64,
    /// A hash of the kinds and reactions that the last step used, or 0 for the built-in ones. A
    /// step that finds other rules wakes all liquid.
    pub rules: u64,
    /// The cells that each step left over when it ran out of budget, oldest first.
    pub queues: Vec<ActiveCells>,
    /// The woken cells, which are served after all of the queues.
    pub woken: ActiveCells,
}

impl LiquidGrid {
    /// The number of steps that the grid has taken.
    pub fn steps(&self) -> u64 {
        self.schedule.step
    }

    /// Returns the step count and the active cells, for [`LiquidGrid::resume`].
    pub fn activity(&self) -> Activity {
        let list = |set: &CellSet| set.chunks().map(|(chunk, cells)| (chunk, *cells)).collect();
        let Schedule { step, rules, woken, queues } = &self.schedule;
        Activity {
            steps: *step,
            rules: *rules,
            queues: queues.iter().map(list).collect(),
            woken: list(woken),
        }
    }

    /// Replaces the step count and the active cells. A cell in two queues keeps its first place.
    pub fn resume(&mut self, activity: &Activity) {
        let mut schedule =
            Schedule { step: activity.steps, rules: activity.rules, ..Schedule::default() };
        let mut queued = CellSet::default();
        for cells in &activity.queues {
            let mut queue = CellSet::default();
            for (&chunk, &cells) in cells {
                queue.add(chunk, cells & !queued.cells_in(chunk));
                queued.add(chunk, cells);
            }
            schedule.queues.extend(Some(queue).filter(|queue| !queue.is_empty()));
        }
        activity.woken.iter().for_each(|(&chunk, &cells)| schedule.woken.add(chunk, cells));
        self.schedule = schedule;
    }

    /// The wet cells of a chunk that may still move.
    pub fn active_cells(&self, chunk: ChunkPos) -> Mask {
        let sets = iter::once(&self.schedule.woken).chain(&self.schedule.queues);
        sets.fold(Mask::EMPTY, |all, set| all | set.cells_in(chunk)) & *self.cells.occupied(chunk)
    }

    /// Replaces a chunk's liquid, and makes the wet cells in `active` its only active ones. Nothing
    /// else wakes.
    pub fn replace_chunk(&mut self, chunk: ChunkPos, liquid: Plane<Liquid>, active: &Mask) {
        if !chunk.is_in_world() {
            return;
        }
        let Schedule { woken, queues, .. } = &mut self.schedule;
        iter::once(&mut *woken).chain(&mut *queues).for_each(|set| set.remove(chunk, &Mask::FULL));
        queues.retain(|queue| !queue.is_empty());
        woken.add(chunk, *active & *liquid.occupied());
        self.kinds_held = self
            .kinds_held
            .with(simd::kinds_in(Some(&liquid).filter(|it| !it.occupied().is_empty())));
        self.cells.set_plane(chunk, liquid);
        self.copies.invalidate(chunk);
    }

    /// Wakes the liquid on both sides of a chunk's border. Call it when the chunk stops blocking.
    pub fn wake_border(&mut self, chunk: ChunkPos) {
        let is_edge = |y| y == 0 || y == CHUNK_SIDE - 1;
        let border = Mask::from_rows(|y| if is_edge(y) { u32::MAX } else { 1 | 1 << 31 });
        self.schedule.wake_changed(chunk, &border, &self.cells);
    }
}
