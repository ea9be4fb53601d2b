//! Stores a search's entry for each cell, in one page for each chunk that the search has entered.

use crate::moves::{DIRECTIONS, index_around};
use rustc_hash::FxHashMap;
use tilewright_grid::{CHUNK_AREA, CellPos, ChunkPos, LocalPos};

/// The entry of a cell that the search has not reached.
pub(super) const UNREACHED: u64 = u64::MAX;
const NO_PAGE: u32 = u32::MAX;

/// A cell in [`Pages`]: its page times 1024, plus its index in the chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node(pub(crate) u32);

impl Node {
    #[inline]
    fn new(page: u32, cell: LocalPos) -> Node {
        Node(page * CHUNK_AREA as u32 + cell.index() as u32)
    }

    #[inline]
    fn page(self) -> usize {
        self.0 as usize / CHUNK_AREA
    }

    /// The neighbour of a cell that is not at the border of its chunk.
    #[inline(always)]
    pub(crate) fn inner_neighbor(self, direction: usize) -> Node {
        Node(self.0.wrapping_add_signed(32 * DIRECTIONS[direction][1] + DIRECTIONS[direction][0]))
    }

    #[inline]
    pub(crate) fn local(self) -> LocalPos {
        LocalPos::new(self.0 as usize, self.0 as usize / 32)
    }
}

#[derive(Debug)]
struct Page {
    chunk: ChunkPos,
    /// The graph's own number for the chunk.
    slot: u32,
    /// The pages of the 3x3 chunks round this one, or [`NO_PAGE`] for those that were not needed
    /// yet.
    around: [u32; 9],
}

#[derive(Debug, Default)]
pub(super) struct Pages {
    pages: Vec<Page>,
    by_chunk: FxHashMap<ChunkPos, u32>,
    pub(super) entries: Vec<u64>,
}

impl Pages {
    pub(super) fn clear(&mut self) {
        self.pages.clear();
        self.by_chunk.clear();
        self.entries.clear();
    }

    #[inline]
    pub(super) fn cell(&self, node: Node) -> CellPos {
        self.pages[node.page()].chunk.cell(node.local())
    }

    #[inline]
    pub(super) fn slot(&self, node: Node) -> u32 {
        self.pages[node.page()].slot
    }

    #[inline]
    pub(super) fn find(&self, cell: CellPos) -> Option<Node> {
        self.by_chunk.get(&cell.chunk()).map(|&page| Node::new(page, cell.local()))
    }

    /// The node of a cell. `slot_of` is asked if its chunk is new.
    pub(super) fn node(&mut self, cell: CellPos, slot_of: impl FnOnce(ChunkPos) -> u32) -> Node {
        let page = self.by_chunk.entry(cell.chunk()).or_insert_with(|| {
            let chunk = cell.chunk();
            self.pages.push(Page { chunk, slot: slot_of(chunk), around: [NO_PAGE; 9] });
            self.entries.resize(self.pages.len() * CHUNK_AREA, UNREACHED);
            self.pages.len() as u32 - 1
        });
        Node::new(*page, cell.local())
    }

    /// [`Pages::node`] for a neighbour of a node.
    #[inline(always)]
    pub(super) fn beside(
        &mut self,
        node: Node,
        [dx, dy]: [i32; 2],
        slot_of: impl FnOnce(ChunkPos) -> u32,
    ) -> Node {
        let near = CellPos::new(node.local().x() as i32 + dx, node.local().y() as i32 + dy);
        let index = index_around(near.chunk().x, near.chunk().y);
        if self.pages[node.page()].around[index] == NO_PAGE {
            let found = self.node(self.cell(node).offset(dx, dy), slot_of);
            self.pages[node.page()].around[index] = found.page() as u32;
        }
        Node::new(self.pages[node.page()].around[index], near.local())
    }
}
