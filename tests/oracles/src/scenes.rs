//! Seeded worlds as flat arrays.

use tilewright_grid::{CellPos, CellRect, GridView, StateHasher, Tile};

/// The size of the standard map of the benchmarks.
pub const STANDARD: CellRect = CellRect::sized(4096, 1024);

/// A random-looking number that depends only on the seed and the cell.
pub fn noise(seed: u64, cell: CellPos) -> u64 {
    StateHasher::of(&(seed, cell, seed))
}

/// Whether a cell is rock in an endless cave that is half solid.
pub fn is_rock(seed: u64, cell: CellPos) -> bool {
    // Value noise in integers, so that the cave is the same on every machine.
    let octave = |period: i32| {
        let corner = CellPos::new(cell.x.div_euclid(period), cell.y.div_euclid(period));
        let at =
            |dx, dy| (noise(seed.wrapping_add(period as u64), corner.offset(dx, dy)) % 256) as i32;
        let lerp = |a: i32, b: i32, t: i32| a * (period - t) + b * t;
        let (tx, ty) = (cell.x.rem_euclid(period), cell.y.rem_euclid(period));
        lerp(lerp(at(0, 0), at(1, 0), tx), lerp(at(0, 1), at(1, 1), tx), ty) / (period * period)
    };
    3 * octave(16) + octave(4) >= 508
}

/// One layer of tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// The cells covered.
    pub rect: CellRect,
    /// The tiles, row by row.
    pub tiles: Vec<Tile>,
}

impl Scene {
    /// The scene whose tile ids `id_at` gives.
    pub fn from_fn(rect: CellRect, mut id_at: impl FnMut(CellPos) -> u16) -> Scene {
        Scene { rect, tiles: rect.cells().map(|cell| id_at(cell).into()).collect() }
    }

    /// The rock of a cave, with ids from 1 to 48.
    pub fn cave(rect: CellRect, seed: u64) -> Scene {
        Self::from_fn(rect, |cell| {
            if is_rock(seed, cell) { 1 + (noise(seed, cell) % 48) as u16 } else { 0 }
        })
    }

    /// The wall behind a cave: every cell filled, with ids from 49 to 52.
    pub fn backdrop(rect: CellRect, seed: u64) -> Scene {
        Self::from_fn(rect, |cell| 49 + (noise(!seed, cell) % 4) as u16)
    }

    /// Tile 1 in every other cell.
    pub fn checkerboard(rect: CellRect) -> Scene {
        Self::from_fn(rect, |cell| ((cell.x ^ cell.y) & 1) as u16)
    }

    /// The tiles as a borrowed grid.
    pub fn view(&self) -> GridView<'_, Tile> {
        GridView::new(self.rect, &self.tiles).expect("a scene has a tile for each cell")
    }

    /// Whether a cell is inside and holds a tile.
    #[inline]
    pub fn is_solid(&self, cell: CellPos) -> bool {
        self.rect.index_of(cell).is_some_and(|index| !self.tiles[index].is_empty())
    }
}
