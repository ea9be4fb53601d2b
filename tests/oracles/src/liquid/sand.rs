//! Sand, grain by grain.

use crate::scenes::noise;
use tilewright_grid::{CellPos, CellRect};

/// What a cell of [`PlainSand`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    /// Nothing.
    Air,
    /// Something that stays.
    Wall,
    /// Something that only falls.
    Block,
    /// Something that falls and slides.
    Sand,
}

/// A bounded map of grains.
#[derive(Clone, Debug)]
pub struct PlainSand {
    /// Its cells. Everything outside is a wall.
    pub rect: CellRect,
    /// Row by row.
    pub cells: Vec<Grain>,
}

impl PlainSand {
    /// The steps that the `sand` benchmark runs.
    pub const RAIN_STEPS: u64 = 300;

    /// The `sand` benchmark: 200,000 grains, scattered over the top 400 rows of a pit with some ledges.
    pub fn rain() -> PlainSand {
        let rect = CellRect::sized(1000, 700);
        let grain = |cell: CellPos| match cell.y {
            ..400 if noise(1, cell).is_multiple_of(2) => Grain::Sand,
            550 if cell.x % 100 < 30 => Grain::Wall,
            _ => Grain::Air,
        };
        PlainSand { rect, cells: rect.cells().map(grain).collect() }
    }

    /// Takes the step with this number, and returns how many grains have moved.
    pub fn step(&mut self, step: u64) -> u64 {
        let (width, mut moved, mut stuck) = (self.rect.width() as usize, 0, Vec::new());
        for row in (0..self.rect.height() as usize - 1).rev() {
            let (here, below) = self.cells[row * width..][..2 * width].split_at_mut(width);
            stuck.clear();
            for x in 0..width {
                match (here[x], below[x]) {
                    (Grain::Sand | Grain::Block, Grain::Air) => {
                        (below[x], here[x], moved) = (here[x], Grain::Air, moved + 1)
                    }
                    (Grain::Sand, _) => stuck.push(x),
                    _ => {}
                }
            }
            let first =
                if (step ^ (self.rect.origin().y + row as i32) as u64) & 1 == 0 { -1 } else { 1 };
            for way in [first, -first] {
                for (&x, to) in stuck.iter().map(|x| (x, x.wrapping_add_signed(way))) {
                    if to < width
                        && below[to] == Grain::Air
                        && here[to] == Grain::Air
                        && here[x] == Grain::Sand
                    {
                        (below[to], here[x], moved) = (Grain::Sand, Grain::Air, moved + 1);
                    }
                }
            }
        }
        moved
    }
}
