use std::sync::Arc;
use tilewright_grid::{CellPos, ChunkMap, ChunkPos, Mask, Tile};

/// A tile that a cell alone cannot describe: one of a stack, off the grid, or translucent.
///
/// A cell with free tiles holds the topmost of them, and they are drawn in its place. A write to
/// the cell removes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FreeTile {
    /// The cell that it lies on.
    pub cell: CellPos,
    /// The tile.
    pub tile: Tile,
    /// How many map pixels to the right it is drawn, compared with the same tile in the cell.
    pub dx: i16,
    /// How many map pixels down.
    pub dy: i16,
    /// The opacity.
    pub alpha: u8,
    /// Free tiles cover the layer's other tiles, and those of a lower depth.
    pub depth: u16,
    /// What is cut off its picture, as at the edge of an LDtk level.
    pub trim: Trim,
    /// For a tile that a rule has laid, its place in the order of drawing. It counts for more than
    /// the depth, so that tiles which are laid later fit in among the others.
    pub turn: Option<RuleTurn>,
}

/// How many pixels are cut off each side of a tile's picture, before it is flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Trim {
    /// The left and the top.
    pub start: [u16; 2],
    /// The right and the bottom.
    pub end: [u16; 2],
}

/// When LDtk draws a tile of an auto-layer. Earlier turns sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleTurn {
    /// The number of rules that are drawn before its own.
    pub rank: u16,
    /// The cell of its level where the rule fits.
    pub origin: CellPos,
    /// The number of tiles that the rule has laid for that cell before it.
    pub nth: u16,
    /// Whether it may overlap what the rule lays for other cells.
    pub strays: bool,
}

impl FreeTile {
    /// A whole and opaque tile that lies just on its cell, at the depth 0.
    pub fn new(cell: CellPos, tile: Tile) -> FreeTile {
        let (trim, turn) = Default::default();
        FreeTile { cell, tile, dx: 0, dy: 0, alpha: u8::MAX, depth: 0, trim, turn }
    }

    /// Whether its cell could show it just as well, if nothing else lay there.
    pub fn is_plain(&self) -> bool {
        FreeTile { turn: None, ..*self } == FreeTile::new(self.cell, self.tile)
    }

    /// The cells whose free tiles differ between two lists of one chunk.
    ///
    /// Unless the second list merely lacks all the tiles of some cells, that is every cell of either
    /// list, since the order of a list decides which of two tiles of one depth covers the other.
    pub fn differing_cells(before: &[FreeTile], after: &[FreeTile]) -> Mask {
        if before == after {
            return Mask::EMPTY;
        }
        let [had, has] = [before, after].map(|list| {
            let mut cells = Mask::EMPTY;
            list.iter().for_each(|free| cells.set(free.cell.local(), true));
            cells
        });
        let kept = before.iter().filter(|free| has.get(free.cell.local()));
        if kept.eq(after) { had & !has } else { had | has }
    }
}

/// The free tiles of a layer. No list is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct FreeTiles {
    pub(crate) lists: ChunkMap<Arc<[FreeTile]>>,
    /// The largest `dx` or `dy`, either way, that there ever was.
    pub(crate) reach: u16,
}

impl FreeTiles {
    pub(crate) fn new(mut tiles: Vec<FreeTile>) -> FreeTiles {
        tiles.sort_by_key(|free| (free.cell.chunk(), free.depth));
        let mut all = FreeTiles::default();
        for list in tiles.chunk_by(|a, b| a.cell.chunk() == b.cell.chunk()) {
            all.set(list[0].cell.chunk(), Some(list.into()));
        }
        all
    }

    #[inline]
    pub(crate) fn get(&self, chunk: ChunkPos) -> Option<&Arc<[FreeTile]>> {
        self.lists.get(chunk)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &FreeTile> {
        self.lists.iter().flat_map(|(_, list)| list.iter())
    }

    pub(crate) fn set(&mut self, chunk: ChunkPos, list: Option<Arc<[FreeTile]>>) {
        match list.filter(|list| !list.is_empty()) {
            Some(list) => {
                let shifts = list.iter().flat_map(|free| [free.dx, free.dy]);
                self.reach = shifts.map(i16::unsigned_abs).fold(self.reach, u16::max);
                self.lists.insert(chunk, list);
            }
            None => drop(self.lists.remove(chunk)),
        }
    }

    pub(crate) fn clear_cells(&mut self, chunk: ChunkPos, cells: &Mask) {
        if let Some(list) = self.get(chunk) {
            let kept = list.iter().filter(|free| !cells.get(free.cell.local())).copied().collect();
            self.set(chunk, Some(kept));
        }
    }
}
