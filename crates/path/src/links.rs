//! Links, which join two cells that need not be neighbours, as ladders and portals do.

use crate::{Cost, NavError};
use std::collections::BTreeMap;
use tilewright_grid::{CellPos, CellRect, ChunkMap, ChunkPos, Mask};

/// Every cell sorts between these two.
const ALL_CELLS: [CellPos; 2] =
    [CellPos::new(i32::MIN, i32::MIN), CellPos::new(i32::MAX, i32::MAX)];

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    /// The cost of each link, listed once in each direction.
    costs: BTreeMap<[CellPos; 2], Cost>,
    /// The cells at which any link ends.
    ends: ChunkMap<Mask>,
}

impl Links {
    pub(crate) fn check(ends: [CellPos; 2]) -> Result<(), NavError> {
        match ends.into_iter().find(|&end| !CellRect::WORLD.contains(end)) {
            Some(far) => Err(NavError::Far(far)),
            None if ends[0] == ends[1] => Err(NavError::Loop(ends[0])),
            None => Ok(()),
        }
    }

    /// Adds, replaces or removes a link, and returns whether it was there.
    pub(crate) fn set(&mut self, [a, b]: [CellPos; 2], cost: Option<Cost>) -> bool {
        let was_there = self.cost(a, b).is_some();
        for [from, to] in [[a, b], [b, a]] {
            match cost {
                Some(cost) => self.costs.insert([from, to], cost),
                None => self.costs.remove(&[from, to]),
            };
            let mut ends = self.ends_in(from.chunk());
            ends.set(from.local(), self.from(from).next().is_some());
            if ends.is_empty() {
                self.ends.remove(from.chunk());
            } else {
                self.ends.insert(from.chunk(), ends);
            }
        }
        was_there
    }

    pub(crate) fn cost(&self, from: CellPos, to: CellPos) -> Option<Cost> {
        self.costs.get(&[from, to]).copied()
    }

    /// The other end and the cost of each link at a cell.
    pub(crate) fn from(&self, cell: CellPos) -> impl Iterator<Item = (CellPos, Cost)> {
        let own = self.costs.range([cell, ALL_CELLS[0]]..=[cell, ALL_CELLS[1]]);
        own.map(|(&[_, to], &cost)| (to, cost))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = ([CellPos; 2], Cost)> {
        self.costs.iter().map(|(&ends, &cost)| (ends, cost))
    }

    pub(crate) fn ends_in(&self, chunk: ChunkPos) -> Mask {
        self.ends.get(chunk).copied().unwrap_or_default()
    }
}
