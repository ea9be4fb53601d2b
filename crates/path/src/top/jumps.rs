//! Jump point search (Harabor and Grastien), for eight ways over cells of one cost.
//!
//! It takes only the [`onward`] steps, which turn just past corners. So a straight run is one look
//! at a chunk's `stops`, and only its end is queued.

use super::grid::Grid;
use crate::cost::{DIAGONAL, STRAIGHT};
use crate::moves::{Moves, WAYS, offset_between, onward, place_around, ways_in};
use crate::search::{Estimate, Frontier, Graph};
use crate::{Beyond, Cost, NoPath, Path};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use tilewright_grid::CellPos;

const ANY_WAY: u8 = crate::moves::ANY_WAY as u8;
/// The most points in empty chunks, where open ground has no end.
const MAX_EMPTY_POINTS: u32 = 1 << 17;

#[derive(Clone, Copy, Debug)]
struct Point {
    cell: CellPos,
    cost: u64,
    /// The place of the point before it. The start has its own.
    parent: u32,
    /// The direction of the last step.
    way: u8,
    waits: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Jumps {
    points: Vec<Point>,
    places: FxHashMap<CellPos, u32>,
    frontier: Frontier,
}

/// The jumps from one point.
struct Expansion<'a> {
    jumps: &'a mut Jumps,
    grid: &'a Grid,
    estimate: &'a Estimate,
    parent: u32,
    /// The costs of a straight and of a diagonal step.
    step_costs: [u64; 2],
    /// 1 where open ground has no end. Jumps then also stop in the first cell of each chunk.
    border_stop: u32,
}

/// Where a jump is.
#[derive(Clone, Copy)]
struct Place {
    cell: CellPos,
    slot: u32,
    cost: u64,
}

impl Jumps {
    /// Searches until it has the cheapest path to the estimate's goal, and returns that point.
    pub(super) fn find(
        &mut self,
        grid: &Grid,
        from: CellPos,
        estimate: &Estimate,
        mut budget: u64,
    ) -> Result<u32, NoPath> {
        self.places.clear();
        self.points.clear();
        let step_costs = [STRAIGHT, DIAGONAL].map(|length| grid.lowest_cost().times(length));
        self.frontier.start(estimate.from(from), step_costs[0] / 2);
        let border_stop = (grid.beyond == Beyond::Open).into();
        let mut expansion =
            Expansion { jumps: self, grid, estimate, parent: 0, step_costs, border_stop };
        expansion.offer(from, 0, ANY_WAY);
        let (mut goal, mut best, mut empty_points) = (None, u64::MAX, 0);
        while let Some(place) = expansion.jumps.frontier.pop(goal.is_none()) {
            let points = &mut expansion.jumps.points;
            let point = points[place as usize];
            points[place as usize].waits = false;
            if !point.waits || goal.is_some() && point.cost + estimate.from(point.cell) >= best {
                continue;
            }
            budget = budget
                .checked_sub(point.steps_from(&points[point.parent as usize]))
                .ok_or(NoPath::Budget)?;
            if point.cell == estimate.goal {
                (goal, best) = (Some(place), point.cost);
                continue;
            }
            let (slot, before) = (grid.slot_of(point.cell.chunk()), points.len());
            expansion.parent = place;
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
        nearest.map_or(0, |(_, place)| place)
    }

    /// Writes every cell of the path to a point.
    pub(super) fn trace(&self, end: u32, path: &mut Path) {
        let mut point = &self.points[end as usize];
        path.cost = Cost(point.cost);
        path.cells.clear();
        while !std::ptr::eq(point, &self.points[0]) {
            let (parent, cell) = (&self.points[point.parent as usize], point.cell);
            if point.way == ANY_WAY {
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

impl Point {
    fn steps_from(&self, parent: &Point) -> u64 {
        let [dx, dy] = offset_between(parent.cell, self.cell).map(i64::unsigned_abs);
        if self.way == ANY_WAY { dx.max(dy).min(1) } else { dx.max(dy) }
    }
}

impl Expansion<'_> {
    fn offer(&mut self, cell: CellPos, cost: u64, way: u8) {
        let Jumps { points, places, frontier } = self.jumps;
        let point = Point { cell, cost, parent: self.parent, way, waits: true };
        let place = match places.entry(cell) {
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
        frontier.push(cost + self.estimate.from(cell), place);
    }

    fn expand(&mut self, Point { cell, cost, way, .. }: Point, slot: u32) {
        let (chunk, place) = (self.grid.chunk(slot), Place { cell, slot, cost });
        for way in ways_in(onward(way.into(), chunk.open_around(cell.local()))) {
            match way {
                0 => self.straight::<0>(place),
                1 => self.straight::<1>(place),
                2 => self.straight::<2>(place),
                3 => self.straight::<3>(place),
                4 => self.diagonal::<0, 1>(place),
                5 => self.diagonal::<1, 2>(place),
                6 => self.diagonal::<2, 3>(place),
                _ => self.diagonal::<3, 0>(place),
            }
        }
        if chunk.link_ends.get(cell.local()) {
            let grid = self.grid;
            for (to, link) in grid.links.from(cell).filter(|&(to, _)| grid.cost_at(to).is_some()) {
                self.offer(to, cost + link.0, ANY_WAY);
            }
        }
    }

    #[inline(always)]
    fn straight<const WAY: usize>(&mut self, Place { cell, slot, cost }: Place) {
        let ([dx, dy], local) = (WAYS[WAY], cell.local());
        let (line, along) = if dy == 0 { (local.y(), local.x()) } else { (local.x(), local.y()) };
        let start = if WAY < 2 { along } else { 31 - along } as u32;
        let (mut chunk, mut passed) = (self.grid.chunk(slot), 0);
        let mut stops = chunk.stops[WAY].rows[line] & (u32::MAX - 1) << start;
        while stops == 0 {
            chunk = self.grid.chunk(chunk.around[place_around(dx, dy)]);
            stops = chunk.stops[WAY].rows[line] | self.border_stop;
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
        } else if !chunk.is_open_along(WAY, line, stops.trailing_zeros()) {
            return;
        }
        let end = cell.offset(dx * steps as i32, dy * steps as i32);
        self.offer(end, cost + u64::from(steps) * self.step_costs[0], WAY as u8);
    }

    /// Goes between two straight ways, of which the second is the next clockwise. Its first step is known to be allowed.
    #[inline(always)]
    fn diagonal<const FIRST: usize, const SECOND: usize>(&mut self, mut place: Place) {
        let [dx, dy] = WAYS[4 + FIRST];
        loop {
            let (slot, local) = self.grid.beside(place.slot, place.cell.local(), [dx, dy]);
            let is_new_chunk = place.cell.chunk() != place.cell.offset(dx, dy).chunk();
            place = Place {
                cell: place.cell.offset(dx, dy),
                slot,
                cost: place.cost + self.step_costs[1],
            };
            let chunk = self.grid.chunk(slot);
            if place.cell == self.estimate.goal
                || chunk.link_ends.get(local)
                || self.border_stop == 1 && is_new_chunk
            {
                return self.offer(place.cell, place.cost, 4 + FIRST as u8);
            }
            self.straight::<FIRST>(place);
            self.straight::<SECOND>(place);
            if Moves::Eight.allowed(chunk.open_around(local)) & 16 << FIRST == 0 {
                return;
            }
        }
    }
}
