//! Which cells are active, and whose turn it is.

use crate::cell_set::{Batch, CellSet};
use crate::workspace::WorkingCopies;
use crate::{Liquid, LiquidKind, Liquids, simd};
use std::mem;
use tilewright_grid::{CHUNK_SIDE, CellPos, ChunkPos, Field, Mask, Side};

/// The active cells, and the order in which they are served.
///
/// When a step runs out of budget, the cells that it left form a queue. Queues are served oldest
/// first and never grow, and a cell keeps its place until its kind is due. So no cell starves, and
/// slow liquid holds up no fast liquid.
#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    /// The steps taken, including the one under way.
    pub(crate) step: u64,
    /// The [`Liquids::fingerprint`] of the last step. Sleeping liquid has come to rest under those
    /// rules.
    pub(crate) rules: u64,
    /// The cells that were wet when they were woken. They are served after every queue.
    pub(crate) woken: CellSet,
    /// The cells that earlier steps had no budget for, oldest first. No queue is empty, and no cell
    /// is in two.
    pub(crate) queues: Vec<CellSet>,
}

impl Schedule {
    pub(crate) fn count_step(&mut self) {
        self.step = self.step.wrapping_add(1);
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.woken.is_empty() && self.queues.is_empty()
    }

    /// Forgets every active cell and wakes all that are wet.
    pub(crate) fn restart(&mut self, liquid: &Field<Liquid>) {
        *self = Schedule { step: self.step, rules: self.rules, ..Schedule::default() };
        liquid.planes().for_each(|(chunk, plane)| self.woken.add(chunk, *plane.occupied()));
    }

    pub(crate) fn wake(&mut self, cell: CellPos, liquid: &Field<Liquid>) {
        let (chunk, x, y) = (cell.chunk(), cell.local().x(), cell.local().y());
        self.woken.add_row(chunk, y, 1 << x & liquid.occupied(chunk).rows[y]);
    }

    /// Wakes the cells that changed and their four neighbours.
    pub(crate) fn wake_changed(&mut self, chunk: ChunkPos, changed: &Mask, liquid: &Field<Liquid>) {
        const LAST: usize = CHUNK_SIDE - 1;
        let rows = &changed.rows;
        let mut padded = [0; CHUNK_SIDE + 2];
        padded[1..=CHUNK_SIDE].copy_from_slice(rows);
        let near = |y: usize| padded[y] | rows[y] << 1 | rows[y] | rows[y] >> 1 | padded[y + 2];
        self.woken.add(chunk, Mask::from_rows(near) & *liquid.occupied(chunk));

        for (side, from, to) in [(Side::Up, 0, LAST), (Side::Down, LAST, 0)] {
            if rows[from] != 0 {
                let next = chunk.neighbor(side);
                self.woken.add_row(next, to, rows[from] & liquid.occupied(next).rows[to]);
            }
        }
        let columns = rows.iter().fold(0, |all, row| all | row);
        for (side, from, to) in [(Side::Left, 0, LAST), (Side::Right, LAST, 0)] {
            if columns >> from & 1 != 0 {
                let next = chunk.neighbor(side);
                let border = Mask::from_rows(|y| (rows[y] >> from & 1) << to);
                self.woken.add(next, border & *liquid.occupied(next));
            }
        }
    }

    /// Takes out the cells to serve in this step, at most `budget`, as batches in order.
    ///
    /// They can be chosen before anything moves, because flow empties no cell but the one served.
    pub(crate) fn take_batches<'b>(
        &mut self,
        (liquid, copies, liquids): (&Field<Liquid>, &WorkingCopies, &Liquids),
        mut budget: u32,
        batches: &'b mut Vec<Batch>,
    ) -> &'b [Batch] {
        self.prune(liquid);
        let step = self.step;
        let is_water_due = liquids.is_due(LiquidKind::Water, step);
        let due = |chunk| {
            let plane =
                (!is_water_due || copies.may_hold_non_water(chunk)).then(|| liquid.plane(chunk))?;
            let idle = simd::kinds_in(plane).kinds().filter(|&kind| !liquids.is_due(kind, step));
            Some(idle.fold(Mask::FULL, |due, kind| due & !simd::cells_of(plane, kind)))
        };
        batches.resize_with(self.queues.len() + 1, Batch::default);
        let mut taken = 0;
        let mut take_all_due = |set: &mut CellSet| {
            let batch = &mut batches[taken];
            taken += 1;
            batch.refill(set, due);
            let wanted = batch.len();
            let fits = wanted <= u64::from(budget);
            if !fits {
                batch.truncate(budget);
            }
            budget = if fits { budget - wanted as u32 } else { 0 };
            batch.chunks().iter().for_each(|part| set.remove(part.chunk, &part.cells));
            fits
        };
        if self.queues.iter_mut().all(&mut take_all_due) && !take_all_due(&mut self.woken) {
            self.queues.push(mem::take(&mut self.woken));
        }
        &batches[..taken]
    }

    /// Drops the active cells that are dry now. A cell that is both woken and queued stays only in
    /// its queue.
    pub(crate) fn prune(&mut self, liquid: &Field<Liquid>) {
        let wet = |chunk| liquid.occupied(chunk);
        self.woken.retain(wet);
        self.queues.retain_mut(|queue| {
            queue.retain(wet);
            queue.chunks().for_each(|(chunk, cells)| self.woken.remove(chunk, cells));
            !queue.is_empty()
        });
    }

    /// The number of active cells. It is exact only after [`prune`](Self::prune).
    pub(crate) fn len(&self) -> u64 {
        self.woken.len() + self.queues.iter().map(CellSet::len).sum::<u64>()
    }
}
