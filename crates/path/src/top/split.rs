//! Finds out whether an edit has split a region.
//!
//! A search starts from each part beside the cut, and the searches take turns. Searches that meet
//! are merged. A search that runs out of parts has found a new region. The work ends when a single
//! search is left, so its time depends on the pieces that are cut off, or on the detour round the
//! cut, and not on the whole region.

use super::grid::Grid;
use super::regions::{PartId, RegionId};
use crate::Beyond;
use crate::moves::{DIRECTIONS, directions_in};
use rustc_hash::FxHashMap;
use std::mem;
use tilewright_grid::{CellPos, Mask};

#[derive(Clone, Debug, Default)]
pub(super) struct Splitter {
    starts: Vec<(RegionId, PartId)>,
    /// The parts that have been found, in order, each with the search that found it.
    found: Vec<(PartId, usize)>,
    finder_of: FxHashMap<PartId, usize>,
    searches: Vec<PartSearch>,
    /// How many of those still have parts to visit.
    running: usize,
}

#[derive(Clone, Debug)]
struct PartSearch {
    /// The search that this one has been merged into, or itself.
    leader: usize,
    /// How many of its parts have not been visited.
    waiting: u32,
    new_region: Option<RegionId>,
}

impl Splitter {
    fn leader(&mut self, mut search: usize) -> usize {
        while self.searches[search].leader != search {
            self.searches[search].leader = self.searches[self.searches[search].leader].leader;
            search = self.searches[search].leader;
        }
        search
    }

    /// Merges the search `other` into `own`, which must be its own leader.
    fn merge(&mut self, own: usize, other: usize) {
        let other = self.leader(other);
        if other != own {
            self.searches[other].leader = own;
            self.searches[own].waiting += self.searches[other].waiting;
            self.running -= 1;
        }
    }

    fn reach(&mut self, part: PartId, search: usize) {
        if let Some(&other) = self.finder_of.get(&part) {
            self.merge(search, other);
        } else {
            self.finder_of.insert(part, search);
            self.found.push((part, search));
            self.searches[search].waiting += 1;
        }
    }

    /// Searches from `starts`, which are different parts of one region, and gives each piece that
    /// is cut off a new region.
    fn run(&mut self, grid: &mut Grid, starts: &[(RegionId, PartId)]) {
        self.found.clear();
        self.searches.clear();
        self.finder_of.clear();
        self.finder_of.shrink_to(64);
        self.running = starts.len();
        for (search, &(_, part)) in starts.iter().enumerate() {
            self.searches.push(PartSearch { leader: search, waiting: 0, new_region: None });
            self.reach(part, search);
        }
        let (mut visited, mut endless) = (0, None);
        while self.running > 1 {
            let (part, finder) = self.found[visited];
            let search = self.leader(finder);
            visited += 1;
            if grid.beyond == Beyond::Open && grid.part(part).is_exposed {
                // This part keeps waiting, so a search that has come to open ground never runs out.
                self.merge(search, *endless.get_or_insert(search));
                continue;
            }
            grid.visit_joined(part, |near| self.reach(near, search));
            self.searches[search].waiting -= 1;
            if self.searches[search].waiting == 0 && self.running > 1 {
                self.searches[search].new_region = Some(grid.regions.create());
                self.running -= 1;
            }
        }
        for index in 0..visited {
            let (part, finder) = self.found[index];
            let search = self.leader(finder);
            self.searches[search]
                .new_region
                .into_iter()
                .for_each(|region| grid.move_part(part, region));
        }
    }
}

impl Grid {
    /// Splits any region that has been cut in two by closing these cells of a chunk.
    pub(super) fn split_round(&mut self, slot: u32, closed: &Mask) {
        let (mut starts, chunk) = (mem::take(&mut self.splitter.starts), self.chunk(slot));
        for cell in closed.cells() {
            let beside = directions_in(self.moves.edges()).filter_map(|direction| {
                let (near, cell) = self.beside(slot, cell, DIRECTIONS[direction]);
                self.part_in(near, cell)
            });
            starts.extend(beside.map(|part| (self.part(part).region, part)));
            if chunk.link_ends.get(cell) {
                let linked = self
                    .links
                    .from(chunk.position.cell(cell))
                    .filter_map(|(to, _)| self.part_at(to));
                starts.extend(linked.map(|part| (self.part(part).region, part)));
            }
        }
        self.split(starts);
    }

    /// Splits the region that a removed link held together, if nothing else does.
    pub(super) fn split_between(&mut self, ends: [CellPos; 2]) {
        let parts = ends.into_iter().filter_map(|end| self.part_at(end));
        self.split(parts.map(|part| (self.part(part).region, part)).collect());
    }

    fn split(&mut self, mut starts: Vec<(RegionId, PartId)>) {
        starts.sort_unstable();
        starts.dedup();
        for of_one_region in starts.chunk_by(|a, b| a.0 == b.0).filter(|starts| starts.len() > 1) {
            let mut splitter = mem::take(&mut self.splitter);
            splitter.run(self, of_one_region);
            self.splitter = splitter;
        }
        starts.clear();
        self.splitter.starts = starts;
    }
}
