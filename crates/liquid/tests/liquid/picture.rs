//! Reading and drawing rectangles.

use crate::{Tank, at};
use proptest::prelude::*;
use tilewright_grid::{CellRect, Rgba};
use tilewright_liquid::{Liquid, LiquidColors, LiquidGrid, LiquidKind};
use tilewright_oracles::liquid::{HONEY, LAVA, LiquidScene, WATER};
use tilewright_oracles::seeded;

const BLUE: Rgba = Rgba::new(0, 0, 255, 128);
const RED: Rgba = Rgba::opaque(255, 0, 0);

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn every_pixel_shows_its_cell(x in -50..9, y in -50..9, w in 1..50u32, h in 1..50u32, side in 1..=16u32) {
        let map = CellRect::new(at(-45, -45), 80, 80).unwrap();
        let grid = Tank::of(&LiquidScene::cave(map, &[WATER, LAVA, HONEY], 5)).grid;
        let mut options = LiquidColors::default();
        options.set_color(LiquidKind::Water, BLUE);
        options.set_color(LiquidKind::Lava, RED);
        options.resolution = side;
        let mut pixels = vec![Rgba::WHITE; 1000];
        let size = grid.draw(CellRect::new(at(x, y), w, h).unwrap(), &options, &mut pixels).unwrap();
        prop_assert_eq!((size.width, size.height, pixels.len() as u32), (w * side, h * side, w * h * side * side));

        for (pixel, index) in pixels.into_iter().zip(0..) {
            let (px, py) = (index % size.width, index / size.width);
            let cell = at(x + (px / side) as i32, y + (py / side) as i32);
            let rows = (f64::from(grid.get(cell).amount()) * f64::from(side) / 255.0).ceil() as u32;
            let filled = py % side >= side - rows || grid.get(cell.offset(0, -1)) != Liquid::NONE;
            let expected = match grid.get(cell).kind() {
                Some(LiquidKind::Water) if filled => BLUE,
                Some(LiquidKind::Lava) if filled => RED,
                _ => Rgba::TRANSPARENT,
            };
            prop_assert_eq!(pixel, expected);
        }
    }
}

#[test]
fn sizes_past_a_limit_are_refused_by_name() {
    let (grid, mut pixels) = (LiquidGrid::new(), vec![RED]);
    for (width, height, resolution, expected) in [
        (0, 1, 1, "`width` must be in 1..=1024, found 0"),
        (1, 1025, 1, "`height` must be in 1..=1024, found 1025"),
        (1, 1, 0, "`resolution` must be in 1..=16, found 0"),
        (1, 1, 17, "`resolution` must be in 1..=16, found 17"),
        (1, 257, 16, "the picture is 16x4112 pixels"),
    ] {
        let mut options = LiquidColors::default();
        options.resolution = resolution;
        let error = grid.draw(CellRect::sized(width, height), &options, &mut pixels).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
    assert_eq!(pixels, [RED]);
    assert!(grid.read(CellRect::sized(1025, 1), &mut Vec::new()).is_err());
}
