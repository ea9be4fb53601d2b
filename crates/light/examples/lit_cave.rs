//! Lights a map that is a plain `Vec<u8>`, and prints it in a true-colour terminal.

use std::error::Error;
use tilewright_grid::{CellPos, CellRect, GridView, Rgba};
use tilewright_light::{LightOptions, LightSource, Lighter, Media, Medium, Rounds};

/// A space is open sky, `.` is air with a wall behind it, and `#` is rock.
const MAP: [&str; 10] = [
    "                                ",
    "      ####            ##        ",
    "###########  ###################",
    "###########..###################",
    "########......##########......##",
    "###..............#####.........#",
    "##.......####.............##...#",
    "##.....#########......######...#",
    "####..##################......##",
    "################################",
];

fn main() -> Result<(), Box<dyn Error>> {
    let rect = CellRect::sized(MAP[0].len() as u16, MAP.len() as u16);
    let cells: Vec<u8> = MAP.concat().into_bytes();
    let map = GridView::new(rect, &cells)?;
    let medium_of = |symbol| match symbol {
        b' ' => Medium::Sky,
        b'#' => Medium::Solid,
        _ => Medium::Air,
    };

    let torch = LightSource::new(CellPos::new(3, 7), [1.2, 0.8, 0.3]);
    let crystal = LightSource::new(CellPos::new(29, 7), [0.2, 0.6, 1.2]);
    let mut dusk = LightOptions::default();
    dusk.sky = 0.4;
    dusk.rounds = Rounds::Converge;

    let media = |chunk| Media::from_view(map, chunk, medium_of);
    let mut pixels = Vec::new();
    Lighter::new().compute(rect, media, &[torch, crystal], &dusk, &mut pixels)?;

    for (row, symbols) in pixels.chunks(rect.width() as usize).zip(MAP) {
        for (Rgba { r, g, b, .. }, symbol) in row.iter().zip(symbols.chars()) {
            print!("\x1b[30;48;2;{r};{g};{b}m{symbol}{symbol}");
        }
        println!("\x1b[0m");
    }
    Ok(())
}
