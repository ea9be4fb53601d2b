//! Jump point search (Harabor and Grastien), for eight directions over cells of one cost.
//!
//! It takes only the [`onward`] steps, which turn just past corners. So a straight run is one look
//! at a chunk's `stops`, and only its end is queued.

use super::grid::Grid;
use crate::cost::{DIAGONAL, STRAIGHT};
use crate::moves::{DIRECTIONS, Moves, directions_in, index_around, offset_between, onward};
use crate::search::{Estimate, Frontier, Graph};
use crate::{Beyond, Cost, NoPath, Path};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use tilewright_grid::CellPos;

const NO_DIRECTION: u8 = crate::moves::NO_DIRECTION as u8;
/// The most jump points that a search finds in empty chunks, on endless open ground.
const MAX_EMPTY_POINTS: u32 = 1 << 17;

#[derive(Clone, Copy, Debug)]
struct JumpPoint {
    cell: CellPos,
    cost: u64,
    /// The index of the point before this one. The start is its own parent.
    parent: u32,
    /// The direction of the last step.
    direction: u8,
    is_queued: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Jumps {
    points: Vec<JumpPoint>,
    indices: FxHashMap<CellPos, u32>,
    frontier: Frontier,
}

/// Finds the jumps from one point after another.
struct Expansion<'a> {
    jumps: &'a mut Jumps,
    grid: &'a Grid,
    estimate: &'a Estimate,
    parent: u32,
    /// The costs of a straight and of a diagonal step.
    step_costs: [u64; 2],
    /// This is 1 on endless open ground, and otherwise 0. As a bit of `stops`, it makes jumps also
    /// end in the first cell of each chunk.
    border_stop: u32,
}

/// How far a jump has come.
#[derive(Clone, Copy)]
struct JumpState {
    cell: CellPos,
    slot: u32,
    cost: u64,
}

impl Jumps {
    /// Searches until it has the cheapest path to the estimate's goal, and returns the index of the
    /// goal's point.
    pub(super) fn find(
        &mut self,
        grid: &Grid,
        from: CellPos,
        estimate: &Estimate,
        mut budget: u64,
    ) -> Result<u32, NoPath> {
        self.indices.clear();
        self.points.clear();
        let step_costs = [STRAIGHT, DIAGONAL].map(|length| grid.lowest_cost().times(length));
        self.frontier.start(estimate.from(from), step_costs[0] / 2);
        let border_stop = (grid.beyond == Beyond::Open).into();
        let mut expansion =
            Expansion { jumps: self, grid, estimate, parent: 0, step_costs, border_stop };
        expansion.offer(from, 0, NO_DIRECTION);
        let (mut goal, mut best, mut empty_points) = (None, u64::MAX, 0);
        while let Some(index) = expansion.jumps.frontier.pop(goal.is_none()) {
            let points = &mut expansion.jumps.points;
            let point = points[index as usize];
            points[index as usize].is_queued = false;
            if !point.is_queued || goal.is_some() && point.cost + estimate.from(point.cell) >= best
            {
                continue;
            }
            budget = budget
                .checked_sub(point.steps_from(&points[point.parent as usize]))
                .ok_or(NoPath::Budget)?;
            if point.cell == estimate.goal {
                (goal, best) = (Some(index), point.cost);
                continue;
            }
            let (slot, before) = (grid.slot_of(point.cell.chunk()), points.len());
            expansion.parent = index;
            expansion.expand(point, slot);
            if border_stop == 1 && grid.is_endless(slot) {
                empty_points += (expansion.jumps.points.len() - before) as u32;
                if empty_points > MAX_EMPTY_POINTS {
                    return Err(NoPath::Budget);
                }
            }
        }
        goal.ok_or(NoPath::Unreachable)
    }

    /// The point that has been reached and is nearest to the goal.
    pub(super) fn nearest(&self, estimate: &Estimate) -> u32 {
        let nearest = self
            .points
            .iter()
            .zip(0..)
            .min_by_key(|(point, _)| estimate.nearness(point.cell, point.cost));
        nearest.map_or(0, |(_, index)| index)
    }

    /// Writes every cell of the path to a point.
    pub(super) fn trace(&self, end: u32, path: &mut Path) {
        let mut point = &self.points[end as usize];
        path.cost = Cost(point.cost);
        path.cells.clear();
        while !std::ptr::eq(point, &self.points[0]) {
            let (parent, cell) = (&self.points[point.parent as usize], point.cell);
            if point.direction == NO_DIRECTION {
                path.cells.push(cell);
            } else {
                let (dx, dy) = (cell.x - parent.cell.x, cell.y - parent.cell.y);
                let after = |steps: i32| {
                    parent.cell.offset(dx.clamp(-steps, steps), dy.clamp(-steps, steps))
                };
                path.cells.extend((1..dx.abs().max(dy.abs()) + 1).rev().map(after));
            }
            point = parent;
        }
        path.cells.push(point.cell);
        path.cells.reverse();
    }
}

impl JumpPoint {
    fn steps_from(&self, parent: &JumpPoint) -> u64 {
        let [dx, dy] = offset_between(parent.cell, self.cell).map(i64::unsigned_abs);
        if self.direction == NO_DIRECTION { dx.max(dy).min(1) } else { dx.max(dy) }
    }
}

impl Expansion<'_> {
    fn offer(&mut self, cell: CellPos, cost: u64, direction: u8) {
        let Jumps { points, indices, frontier } = self.jumps;
        let point = JumpPoint { cell, cost, parent: self.parent, direction, is_queued: true };
        let index = match indices.entry(cell) {
            Entry::Occupied(known) if points[*known.get() as usize].cost <= cost => return,
            Entry::Occupied(known) => {
                points[*known.get() as usize] = point;
                *known.get()
            }
            Entry::Vacant(new) => {
                points.push(point);
                *new.insert(points.len() as u32 - 1)
            }
        };
        frontier.push(cost + self.estimate.from(cell), index);
    }

    fn expand(&mut self, JumpPoint { cell, cost, direction, .. }: JumpPoint, slot: u32) {
        let (chunk, state) = (self.grid.chunk(slot), JumpState { cell, slot, cost });
        for direction in directions_in(onward(direction.into(), chunk.open_around(cell.local()))) {
            match direction {
                0 => self.straight::<0>(state),
                1 => self.straight::<1>(state),
                2 => self.straight::<2>(state),
                3 => self.straight::<3>(state),
                4 => self.diagonal::<0, 1>(state),
                5 => self.diagonal::<1, 2>(state),
                6 => self.diagonal::<2, 3>(state),
                _ => self.diagonal::<3, 0>(state),
            }
        }
        if chunk.link_ends.get(cell.local()) {
            let grid = self.grid;
            for (to, link) in grid.links.from(cell).filter(|&(to, _)| grid.cost_at(to).is_some()) {
                self.offer(to, cost + link.0, NO_DIRECTION);
            }
        }
    }

    #[inline(always)]
    fn straight<const DIRECTION: usize>(&mut self, JumpState { cell, slot, cost }: JumpState) {
        let ([dx, dy], local) = (DIRECTIONS[DIRECTION], cell.local());
        let (line, along) = if dy == 0 { (local.y(), local.x()) } else { (local.x(), local.y()) };
        let start = if DIRECTION < 2 { along } else { 31 - along } as u32;
        let (mut chunk, mut passed) = (self.grid.chunk(slot), 0);
        let mut stops = chunk.stops[DIRECTION].rows[line] & (u32::MAX - 1) << start;
        while stops == 0 {
            chunk = self.grid.chunk(chunk.around[index_around(dx, dy)]);
            stops = chunk.stops[DIRECTION].rows[line] | self.border_stop;
            passed += 32;
        }
        let mut steps = passed + stops.trailing_zeros() - start;
        let goal = self.estimate.goal;
        let [aside, ahead] = if dy == 0 {
            [goal.y ^ cell.y, goal.x.wrapping_sub(cell.x).wrapping_mul(dx)]
        } else {
            [goal.x ^ cell.x, goal.y.wrapping_sub(cell.y).wrapping_mul(dy)]
        };
        if aside == 0 && (ahead as u32).wrapping_sub(1) < steps {
            steps = ahead as u32;
        } else if !chunk.is_open_along(DIRECTION, line, stops.trailing_zeros()) {
            return;
        }
        let end = cell.offset(dx * steps as i32, dy * steps as i32);
        self.offer(end, cost + u64::from(steps) * self.step_costs[0], DIRECTION as u8);
    }

    /// Jumps along the diagonal between two straight directions, of which `SECOND` is the next
    /// clockwise from `FIRST`. The first step must be known to be allowed.
    #[inline(always)]
    fn diagonal<const FIRST: usize, const SECOND: usize>(&mut self, mut state: JumpState) {
        let [dx, dy] = DIRECTIONS[4 + FIRST];
        loop {
            let (slot, local) = self.grid.beside(state.slot, state.cell.local(), [dx, dy]);
            let is_new_chunk = state.cell.chunk() != state.cell.offset(dx, dy).chunk();
            state = JumpState {
                cell: state.cell.offset(dx, dy),
                slot,
                cost: state.cost + self.step_costs[1],
            };
            let chunk = self.grid.chunk(slot);
            if state.cell == self.estimate.goal
                || chunk.link_ends.get(local)
                || self.border_stop == 1 && is_new_chunk
            {
                return self.offer(state.cell, state.cost, 4 + FIRST as u8);
            }
            self.straight::<FIRST>(state);
            self.straight::<SECOND>(state);
            if Moves::Eight.allowed(chunk.open_around(local)) & 16 << FIRST == 0 {
                return;
            }
        }
    }
}
