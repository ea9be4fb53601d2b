//! Water drains from a tank onto lava, on a map that is a plain `Vec<u8>`.

use std::error::Error;
use tilewright_grid::{CellPos, CellRect, ChunkPos, Mask};
use tilewright_liquid::{Liquid, LiquidGrid, LiquidKind, StepOptions};

const MAP: [&str; 8] = [
    "..#~~~~~~~~#............",
    "..#~~~~~~~~#............",
    "..#~~~~~~~~#............",
    "..#######.##............",
    "........................",
    "......######............",
    "................#.......",
    "............#^^^#.......",
];

fn main() -> Result<(), Box<dyn Error>> {
    let rect = CellRect::sized(MAP[0].len() as u16, MAP.len() as u16);
    let mut map: Vec<u8> = MAP.concat().into_bytes();

    let mut grid = LiquidGrid::new();
    for (cell, symbol) in rect.cells().zip(&mut map) {
        let kind = match symbol {
            b'~' => LiquidKind::Water,
            b'^' => LiquidKind::Lava,
            _ => continue,
        };
        grid.set(cell, Liquid::full(kind));
        *symbol = b'.';
    }
    print(rect, &map, &grid);

    let mut options = StepOptions::default();
    options.level = true;
    for step in 1.. {
        let blocks = |cell| rect.index_of(cell).is_none_or(|index| map[index] != b'.');
        let blockers = |chunk: ChunkPos| Mask::from_fn(|local| blocks(chunk.cell(local)));
        let report = grid.step(blockers, &options)?;
        for &cell in &report.hardened {
            map[rect.index_of(cell).ok_or("lava outside the map")?] = b'O';
            grid.wake_around(cell);
        }
        if report.active == 0 {
            println!(
                "at rest after {step} steps, with {} units of water",
                grid.total(LiquidKind::Water)
            );
            break;
        }
    }
    print(rect, &map, &grid);
    Ok(())
}

fn print(rect: CellRect, map: &[u8], grid: &LiquidGrid) {
    for (row, y) in map.chunks(rect.width() as usize).zip(0..) {
        let symbols = row.iter().zip(0..).map(|(&terrain, x)| {
            let liquid = grid.get(CellPos::new(x, y));
            match liquid.kind() {
                Some(_) if liquid.amount() < 64 => '_',
                Some(LiquidKind::Lava) => '^',
                Some(_) => '~',
                None => terrain.into(),
            }
        });
        println!("{}", symbols.collect::<String>());
    }
}
