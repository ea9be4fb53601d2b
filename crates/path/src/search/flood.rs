//! A* toward one goal, and Dijkstra's search from many, over any [`Graph`] of cells.

use super::pages::{Node, Pages, UNREACHED};
use super::{Estimate, Frontier, Path};
use crate::cost::{FLAG_BITS, STRAIGHT};
use crate::moves::DIRECTIONS;
use crate::{CellCost, Cost, NavError, NoPath};
use rustc_hash::FxHashMap;
use tilewright_grid::{CellPos, ChunkPos};

/// The low bits of a node's entry, below its cost. Bit 0 is set while the node waits in the
/// frontier, and the other bits hold the direction from which it was reached.
const FLAGS: u64 = (1 << FLAG_BITS) - 1;
const IS_QUEUED: u64 = 1;
/// The direction of a node that was reached by a hop. [`Flood::hops`] has the cell that it came
/// from.
const HOP: usize = 8;
/// The direction of a node at which the search started.
const SOURCE: usize = 9;
/// The most empty chunks that a search enters on endless open ground. They take 32 MiB.
const MAX_EMPTY_CHUNKS: u32 = 4096;

pub(crate) trait Graph: Sized {
    /// The lowest cost of any cell.
    fn cheapest(&self) -> CellCost;

    /// The graph's own number for a chunk, which [`ActiveSearch::slot`] returns for the chunk's nodes.
    fn slot(&self, chunk: ChunkPos) -> u32;

    /// Whether a chunk is as empty as the endless open ground round the map.
    fn is_endless(&self, slot: u32) -> bool;

    /// Offers the search each node that one step leads to from `node`. With `BACK`, it offers the
    /// nodes from which one step leads to `node`.
    fn expand<const BACK: bool>(
        &self,
        search: &mut ActiveSearch<'_, Self, BACK>,
        node: Node,
        cost: u64,
    );
}

/// The memory and the result of a search over a [`Graph`].
#[derive(Debug, Default)]
pub(crate) struct Flood {
    pages: Pages,
    frontier: Frontier,
    /// For each node that was reached by a link or a side-view step, the cell that it came from.
    hops: FxHashMap<Node, CellPos>,
    empty_chunks: u32,
}

/// A search in progress. With `BACK` it runs backward from its goals, and uses no estimate.
pub(crate) struct ActiveSearch<'a, G, const BACK: bool> {
    graph: &'a G,
    flood: &'a mut Flood,
    estimate: &'a Estimate,
    /// The highest cost of a node that a backward search reaches.
    limit: u64,
}

fn slot_of(graph: &impl Graph, empty_chunks: &mut u32, chunk: ChunkPos) -> u32 {
    let slot = graph.slot(chunk);
    *empty_chunks += u32::from(graph.is_endless(slot));
    slot
}

impl<G: Graph, const BACK: bool> ActiveSearch<'_, G, BACK> {
    #[inline(always)]
    pub(crate) fn cell(&self, node: Node) -> CellPos {
        self.flood.pages.cell(node)
    }

    #[inline(always)]
    pub(crate) fn slot(&self, node: Node) -> u32 {
        self.flood.pages.slot(node)
    }

    #[inline(always)]
    pub(crate) fn beside(&mut self, node: Node, direction: usize) -> Node {
        let Flood { pages, empty_chunks, .. } = self.flood;
        pages.beside(node, DIRECTIONS[direction], |chunk| slot_of(self.graph, empty_chunks, chunk))
    }

    /// The direction of the step that led to a node, or a higher number if none did.
    #[inline(always)]
    pub(crate) fn direction_to(&self, node: Node) -> usize {
        (self.flood.pages.entries[node.0 as usize] & FLAGS) as usize >> 1
    }

    fn node(&mut self, cell: CellPos) -> Node {
        let Flood { pages, empty_chunks, .. } = self.flood;
        pages.node(cell, |chunk| slot_of(self.graph, empty_chunks, chunk))
    }

    /// Whether a route to a node is the cheapest so far.
    #[inline(always)]
    pub(crate) fn is_cheaper(&self, node: Node, cost: u64) -> bool {
        cost + FLAGS < self.flood.pages.entries[node.0 as usize]
    }

    /// Records a route to a node if it is the cheapest so far, and returns whether it is.
    #[inline(always)]
    pub(crate) fn offer(&mut self, node: Node, cell: CellPos, cost: u64, direction: usize) -> bool {
        let is_cheaper = self.is_cheaper(node, cost) && (!BACK || cost <= self.limit);
        if is_cheaper {
            self.flood.pages.entries[node.0 as usize] = cost | (direction as u64) << 1 | IS_QUEUED;
            self.flood
                .frontier
                .push(if BACK { cost } else { cost + self.estimate.from(cell) }, node.0);
        }
        is_cheaper
    }

    /// [`ActiveSearch::offer`] for a cell that need not be a neighbour.
    pub(crate) fn offer_hop(&mut self, from: CellPos, to: CellPos, cost: u64) {
        let node = self.node(to);
        if self.offer(node, to, cost, HOP) {
            self.flood.hops.insert(node, from);
        }
    }

    fn start_at(&mut self, cell: CellPos) {
        let node = self.node(cell);
        self.offer(node, cell, 0, SOURCE);
    }

    /// Takes the next node that waits, with its cost. Unless `may_go_on` is true, it looks only in
    /// the frontier's current bucket.
    #[inline(always)]
    fn pop_node(&mut self, may_go_on: bool) -> Option<(Node, u64)> {
        loop {
            let node = self.flood.frontier.pop(may_go_on)?;
            let entry = &mut self.flood.pages.entries[node as usize];
            if *entry & IS_QUEUED != 0 {
                *entry -= IS_QUEUED;
                return Some((Node(node), *entry & !FLAGS));
            }
        }
    }
}

impl Flood {
    pub(crate) fn clear(&mut self) {
        self.pages.clear();
        self.hops.clear();
        self.empty_chunks = 0;
    }

    /// Searches until it has the cheapest path to the estimate's goal.
    pub(crate) fn find(
        &mut self,
        graph: &impl Graph,
        from: CellPos,
        estimate: &Estimate,
        mut budget: u64,
    ) -> Result<(), NoPath> {
        self.clear();
        self.frontier.start(estimate.from(from), graph.cheapest().times(STRAIGHT) / 4);
        let mut search = ActiveSearch::<_, false> { graph, flood: self, estimate, limit: u64::MAX };
        search.start_at(from);
        let (goal, mut best) = (search.node(estimate.goal), UNREACHED);
        while let Some((node, cost)) = search.pop_node(best == UNREACHED) {
            if node == goal {
                best = cost;
            } else if best == UNREACHED || cost + estimate.from(search.cell(node)) < best {
                if budget == 0 || search.flood.empty_chunks > MAX_EMPTY_CHUNKS {
                    return Err(NoPath::Budget);
                }
                budget -= 1;
                graph.expand(&mut search, node, cost);
            }
        }
        if best == UNREACHED { Err(NoPath::Unreachable) } else { Ok(()) }
    }

    /// Finds for each cell the cheapest path to any of the goals, if that costs no more than `limit`.
    pub(crate) fn fill(
        &mut self,
        graph: &impl Graph,
        goals: impl Iterator<Item = CellPos>,
        limit: Option<Cost>,
    ) -> Result<(), NavError> {
        self.clear();
        self.frontier.start(0, graph.cheapest().times(STRAIGHT));
        let (estimate, limit) = (&Estimate::default(), limit.map_or(u64::MAX, |limit| limit.0));
        let mut search = ActiveSearch::<_, true> { graph, flood: self, estimate, limit };
        for goal in goals {
            if search.flood.empty_chunks <= MAX_EMPTY_CHUNKS {
                search.start_at(goal);
            }
        }
        while let Some((node, cost)) = search.pop_node(true) {
            if search.flood.empty_chunks > MAX_EMPTY_CHUNKS {
                self.clear();
                return Err(NavError::EndlessField);
            }
            graph.expand(&mut search, node, cost);
        }
        Ok(())
    }

    #[inline]
    fn reached(&self, cell: CellPos) -> Option<(Node, u64)> {
        let node = self.pages.find(cell)?;
        Some((node, self.pages.entries[node.0 as usize])).filter(|&(_, entry)| entry != UNREACHED)
    }

    #[inline]
    pub(crate) fn cost(&self, cell: CellPos) -> Option<Cost> {
        self.reached(cell).map(|(_, entry)| Cost(entry & !FLAGS))
    }

    /// The cell from which the search came to this one.
    #[inline]
    pub(crate) fn parent(&self, cell: CellPos) -> Option<CellPos> {
        let (node, entry) = self.reached(cell)?;
        match (entry & FLAGS) as usize >> 1 {
            HOP => self.hops.get(&node).copied(),
            direction => DIRECTIONS.get(direction).map(|[dx, dy]| cell.offset(-dx, -dy)),
        }
    }

    /// Each cell that has been reached, with its cost.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (CellPos, u64)> {
        let reached = self.pages.entries.iter().zip(0..).filter(|&(&entry, _)| entry != UNREACHED);
        reached.map(|(entry, node)| (self.pages.cell(Node(node)), entry & !FLAGS))
    }

    /// The cell that has been reached and is nearest to the goal.
    pub(crate) fn nearest(&self, estimate: &Estimate) -> CellPos {
        let nearest = self.cells().min_by_key(|&(cell, cost)| estimate.nearness(cell, cost));
        nearest.expect("a search has reached its start").0
    }

    /// Writes the path to a cell that has been reached.
    pub(crate) fn trace(&self, end: CellPos, path: &mut Path) {
        path.cells.clear();
        path.cells.extend(std::iter::successors(Some(end), |&cell| self.parent(cell)));
        path.cells.reverse();
        path.cost = self.cost(end).unwrap_or_default();
    }
}
