use std::sync::Arc;
use tilewright_grid::{CellPos, ChunkMap, ChunkPos, Mask, Tile};

/// A tile that a cell alone cannot describe: one of a stack, off the grid, or translucent.
///
/// A cell with free tiles holds the topmost of them as its own tile, but the free tiles are drawn
/// instead. Writing to the cell removes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FreeTile {
    /// The cell that it lies on.
    pub cell: CellPos,
    /// The tile.
    pub tile: Tile,
    /// How many map pixels further right the tile is drawn than an ordinary tile in its cell.
    pub dx: i16,
    /// How many map pixels further down the tile is drawn.
    pub dy: i16,
    /// The opacity.
    pub alpha: u8,
    /// The tile's place in a stack. A free tile covers the layer's ordinary tiles, and free tiles
    /// of a lower depth.
    pub depth: u16,
    /// What is cut off its picture, as at the edge of an LDtk level.
    pub trim: Trim,
    /// For a tile that an auto-layer rule has laid, its place in the drawing order. This takes
    /// precedence over `depth`, so that tiles which are laid later sort correctly among the others.
    pub turn: Option<RuleOrder>,
}

/// How many pixels are cut off each side of a tile's picture, before it is flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Trim {
    /// The left and the top.
    pub start: [u16; 2],
    /// The right and the bottom.
    pub end: [u16; 2],
}

/// The place of an auto-layer's tile in LDtk's drawing order. Tiles that are drawn earlier sort
/// first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleOrder {
    /// The number of rules that are drawn before the tile's own rule.
    pub rank: u16,
    /// The cell of the level at which the rule matched.
    pub origin: CellPos,
    /// The number of tiles that the rule laid for that cell before this one.
    pub nth: u16,
    /// Whether the tile may overlap those that the same rule lays for other cells.
    pub strays: bool,
}

impl FreeTile {
    /// An untrimmed, opaque tile that lies exactly on its cell, at depth 0.
    pub fn new(cell: CellPos, tile: Tile) -> FreeTile {
        let (trim, turn) = Default::default();
        FreeTile { cell, tile, dx: 0, dy: 0, alpha: u8::MAX, depth: 0, trim, turn }
    }

    /// Whether an ordinary tile would look the same, if nothing else lay in the cell.
    pub fn is_plain(&self) -> bool {
        FreeTile { turn: None, ..*self } == FreeTile::new(self.cell, self.tile)
    }

    /// The cells whose free tiles differ between two lists of one chunk.
    ///
    /// If `after` is just `before` without all the tiles of some cells, the result is those cells.
    /// Otherwise it is every cell of either list, because the order of a list decides which of two
    /// tiles at one depth covers the other.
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
    /// The largest absolute `dx` or `dy` that any tile of the layer has ever had.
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
