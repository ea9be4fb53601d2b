use crate::Turn;
use tilewright_grid::{CellPos, CellRect, Layout, Tile};
use tilewright_store::Map;

/// A rectangle of tiles from an atlas, which is painted as one. It may be mirrored or turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileStamp {
    /// The tile at the top left. All the others have its flips.
    corner: Tile,
    /// What the id grows by from one cell to the next on its right.
    step_right: i32,
    /// What the id grows by from one cell to the next below it.
    step_down: i32,
    /// The stamp's cells, from (0, 0).
    cells: CellRect,
}

/// A stamp of one tile.
impl From<Tile> for TileStamp {
    fn from(corner: Tile) -> TileStamp {
        TileStamp { corner, step_right: 0, step_down: 0, cells: CellRect::sized(1, 1) }
    }
}

impl TileStamp {
    /// Makes a stamp of the rectangle that has two tiles in opposite corners. Returns `None` unless
    /// one atlas of `map` has all of that rectangle.
    pub fn between(map: &Map, one: Tile, other: Tile) -> Option<TileStamp> {
        let (set, first) = map.tileset_of(one)?;
        let last = other.id().checked_sub(set.ids().start).filter(|&index| set.has(index))?;
        let columns = set.atlas()?.columns();
        let cell = |index: u32| {
            CellRect::of_cell(CellPos::new((index % columns) as i32, (index / columns) as i32))
        };
        let block = cell(first).union(cell(last));
        let index = |x: i32, y: i32| y as u32 * columns + x as u32;
        let corner = Tile::new(set.ids().start + index(block.origin().x, block.origin().y))?;
        let cells = CellRect::new(CellPos::default(), block.width(), block.height()).ok()?;
        let is_whole = set.has(index(block.columns().end - 1, block.rows().end - 1));
        is_whole.then_some(TileStamp { corner, step_right: 1, step_down: columns as i32, cells })
    }

    /// The stamp's cells, from (0, 0).
    pub fn cells(self) -> CellRect {
        self.cells
    }

    /// The tile in one of the stamp's cells. Beyond those, the stamp repeats.
    pub fn tile_at(self, cell: CellPos) -> Tile {
        let x = cell.x.rem_euclid(self.cells.width() as i32);
        let y = cell.y.rem_euclid(self.cells.height() as i32);
        let id = self.corner.id().wrapping_add_signed(x * self.step_right + y * self.step_down);
        Tile::from_bits(id).with_flips(self.corner.flips())
    }

    /// This stamp mirrored or turned as a whole, for a map with this layout.
    #[must_use]
    pub fn turned(self, layout: Layout, turn: Turn) -> TileStamp {
        let (width, height) = (self.cells.width() as i32, self.cells.height() as i32);
        let end =
            if turn.rotates() { CellPos::new(height, width) } else { CellPos::new(width, height) };
        let cells = CellRect::between(CellPos::default(), end);
        let source = |x, y| self.tile_at(turn.reversed().place(cells, CellPos::new(x, y)));
        let step = |x, y| source(x, y).id() as i32 - source(0, 0).id() as i32;
        TileStamp {
            corner: turn.tile(layout, source(0, 0)),
            step_right: step(1, 0),
            step_down: step(0, 1),
            cells,
        }
    }
}
