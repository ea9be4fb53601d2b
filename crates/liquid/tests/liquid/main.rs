//! The liquid crate as its users see it.

mod kinds;
mod oracle;
mod picture;
mod rule;
mod sand;
mod text;

use tilewright_grid::{CellPos, CellRect, ChunkPos, Field, Mask};
use tilewright_liquid::{Liquid, LiquidGrid, LiquidKind, StepOptions, StepReport, Surroundings};
use tilewright_oracles::liquid::LiquidScene;

/// A bounded map with its liquid.
#[derive(Clone)]
struct Tank {
    rect: CellRect,
    solid: Field<bool>,
    grid: LiquidGrid,
    options: StepOptions,
}

/// The terrain of a tank. Every block is the solid of any reaction.
struct Blocks<'a>(CellRect, &'a Field<bool>);

impl Surroundings for Blocks<'_> {
    fn blockers(&mut self, chunk: ChunkPos) -> Mask {
        *self.1.occupied(chunk) | !self.0.mask_in(chunk)
    }

    fn solid_cells(&mut self, _: u32, chunk: ChunkPos) -> Mask {
        *self.1.occupied(chunk)
    }
}

impl Tank {
    fn empty(rect: CellRect) -> Tank {
        Tank { rect, solid: Field::new(), grid: LiquidGrid::new(), options: StepOptions::default() }
    }

    /// `#` is a block, and `W`, `L` and `H` are full cells.
    fn drawn(rows: &[&str]) -> Tank {
        let mut tank = Tank::empty(CellRect::sized(rows[0].len() as u16, rows.len() as u16));
        for (cell, symbol) in tank.rect.cells().zip(rows.concat().chars()) {
            match symbol {
                '#' => tank.solid.set(cell, true),
                'W' => tank.grid.set(cell, Liquid::full(LiquidKind::Water)),
                'L' => tank.grid.set(cell, Liquid::full(LiquidKind::Lava)),
                'H' => tank.grid.set(cell, Liquid::full(LiquidKind::Honey)),
                _ => {}
            }
        }
        tank
    }

    fn of(scene: &LiquidScene) -> Tank {
        let mut tank = Tank::empty(scene.solid.rect);
        for (cell, &code) in tank.rect.cells().zip(&scene.codes) {
            tank.solid.set(cell, scene.solid.is_solid(cell));
            tank.grid.set(cell, Liquid::from_code(code).unwrap());
        }
        tank
    }

    fn set_solid(&mut self, cell: CellPos, solid: bool) {
        self.solid.set(cell, solid);
        self.grid.wake_around(cell);
    }

    fn step(&mut self) -> StepReport {
        self.grid.step_in(&mut Blocks(self.rect, &self.solid), &self.options).unwrap()
    }

    fn settle(&mut self) {
        assert!((0..50_000).any(|_| self.step().active == 0), "the liquid never came to rest");
    }

    fn cells(&self) -> Vec<Liquid> {
        let mut cells = Vec::new();
        self.grid.read(self.rect, &mut cells).unwrap();
        cells
    }

    fn amounts(&self) -> Vec<u8> {
        self.cells().into_iter().map(Liquid::amount).collect()
    }
}

fn at(x: i32, y: i32) -> CellPos {
    CellPos::new(x, y)
}

fn water(amount: u8) -> Liquid {
    Liquid::new(LiquidKind::Water, amount)
}
