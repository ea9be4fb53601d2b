//! Lets A* and flow fields run on a grid, and chooses between A* and jump point search.

use super::grid::Grid;
use crate::moves::{DIRECTIONS, directions_in, onward};
use crate::search::{ActiveSearch, Graph, Node};
use crate::{Beyond, CellCost, NoPath, PathOptions, Search};
use tilewright_grid::{CellPos, ChunkPos, Mask};

impl Graph for Grid {
    fn cheapest(&self) -> CellCost {
        self.lowest_cost()
    }

    fn slot(&self, chunk: ChunkPos) -> u32 {
        self.slot_of(chunk)
    }

    fn is_endless(&self, slot: u32) -> bool {
        let cells = &self.chunk(slot).cells;
        self.beyond == Beyond::Open && cells.costs.is_none() && cells.open == Mask::FULL
    }

    #[inline(always)]
    fn expand<const BACK: bool>(
        &self,
        search: &mut ActiveSearch<'_, Self, BACK>,
        node: Node,
        cost: u64,
    ) {
        let (chunk, local, cell) = (self.chunk(search.slot(node)), node.local(), search.cell(node));
        let (own_cost, around) = (chunk.cells.cost(local), chunk.open_around(local));
        let steps = if BACK && self.can_jump {
            onward(search.direction_to(node), around)
        } else {
            self.moves.allowed(around)
        };
        let is_inner = (1..31).contains(&local.x()) && (1..31).contains(&local.y());
        if is_inner && !BACK {
            // Few of the steps find a cheaper route, and a branch on each could not be predicted.
            let costs: [u64; 8] = std::array::from_fn(|direction| {
                let entered = chunk.cells.cost(node.inner_neighbor(direction).local());
                cost + entered.times(self.moves.length(direction))
            });
            let cheaper = (0..8).fold(0, |all, direction| {
                let near = node.inner_neighbor(direction);
                all | u8::from(search.is_cheaper(near, costs[direction])) << direction
            });
            for direction in directions_in(steps & cheaper) {
                let ([dx, dy], near) = (DIRECTIONS[direction], node.inner_neighbor(direction));
                search.offer(near, cell.offset(dx, dy), costs[direction], direction);
            }
        } else {
            for direction in directions_in(steps) {
                let near = if is_inner {
                    node.inner_neighbor(direction)
                } else {
                    search.beside(node, direction)
                };
                let entered = if BACK {
                    own_cost
                } else {
                    self.chunk(search.slot(near)).cells.cost(near.local())
                };
                let [dx, dy] = DIRECTIONS[direction];
                search.offer(
                    near,
                    cell.offset(dx, dy),
                    cost + entered.times(self.moves.length(direction)),
                    direction,
                );
            }
        }
        if chunk.link_ends.get(local) {
            for (to, link) in self.links.from(cell).filter(|&(to, _)| self.cost_at(to).is_some()) {
                search.offer_hop(cell, to, cost + link.0);
            }
        }
    }
}

impl Grid {
    /// Writes the path between two cells of one region.
    pub(super) fn search(
        &self,
        from: CellPos,
        goal: CellPos,
        options: PathOptions,
        search: &mut Search,
    ) -> Result<(), NoPath> {
        let Search { flood, jumps, estimate, path } = search;
        estimate.aim(goal, self.moves, self.lowest_cost(), &self.links);
        if self.can_jump {
            let end = jumps.find(self, from, estimate, options.cell_budget());
            jumps.trace(
                end.or_else(|why| options.nearest.then(|| jumps.nearest(estimate)).ok_or(why))?,
                path,
            );
        } else {
            let end = flood.find(self, from, estimate, options.cell_budget()).map(|()| goal);
            flood.trace(
                end.or_else(|why| options.nearest.then(|| flood.nearest(estimate)).ok_or(why))?,
                path,
            );
        }
        Ok(())
    }
}
