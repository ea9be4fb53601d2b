//! Saved text.

use crate::{Tank, at, water};
use proptest::prelude::*;
use tilewright_grid::{CellRect, StateHasher};
use tilewright_liquid::{LiquidError, LiquidGrid};
use tilewright_oracles::liquid::{HONEY, LAVA, LiquidScene, WATER};
use tilewright_oracles::seeded;

#[test]
fn runs_are_as_long_as_they_can_be() {
    let tank = Tank::drawn(&["..W", "WL.", "..H"]);
    assert_eq!(tank.grid.save(tank.rect).unwrap(), "2:0,2:511,1:767,3:0,1:1023");
    assert_eq!(LiquidGrid::new().save(CellRect::sized(70, 100)).unwrap(), "7000:0");
}

#[test]
fn bad_text_names_the_position_changes_nothing_and_allocates_nothing() {
    let mut tank = Tank::drawn(&["W..", "..L"]);
    let before = tank.cells();
    for (text, expected) in [
        ("", LiquidError::Run { offset: 0 }),
        ("6:0,", LiquidError::Run { offset: 4 }),
        ("3:0,0:0,3:0", LiquidError::Run { offset: 4 }),
        ("3:0,+3:0", LiquidError::Run { offset: 4 }),
        ("3:0,é:0", LiquidError::Run { offset: 4 }),
        ("3:511,3:", LiquidError::Code { kinds: 3, offset: 8 }),
        ("6:256", LiquidError::Code { kinds: 3, offset: 2 }),
        ("6:255", LiquidError::Code { kinds: 3, offset: 2 }),
        ("6:1025", LiquidError::Code { kinds: 3, offset: 2 }),
        ("6:66047", LiquidError::Code { kinds: 3, offset: 2 }),
        ("6:0:0", LiquidError::Code { kinds: 3, offset: 2 }),
        ("5:511", LiquidError::TooShort { covered: 5, area: 6 }),
        ("6:0,1:0", LiquidError::TooLong { offset: 4, area: 6 }),
        ("1:0,99999999999999999999999:511", LiquidError::TooLong { offset: 4, area: 6 }),
    ] {
        let allocations = allocation_counter::measure(|| {
            assert_eq!(tank.grid.load(tank.rect, text), Err(expected), "{text}");
        });
        assert_eq!((allocations.count_total, &tank.cells()), (0, &before));
    }
}

#[test]
fn rectangles_that_are_no_map_are_refused() {
    let mut grid = LiquidGrid::new();
    let error = grid.save(CellRect::WORLD).unwrap_err();
    assert_eq!(error.to_string(), "`width` must be in 1..=65536, found 2147483648");
    assert!(matches!(grid.load(CellRect::sized(1, 0), ""), Err(LiquidError::Size { .. })));
    let far = CellRect::new(at(1 << 30, 0), 1, 1).unwrap();
    assert_eq!(grid.load(far, "1:511"), Err(LiquidError::OutsideWorld));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn saving_and_loading_gives_the_same_cells(x in -70..9, y in -70..9, w in 1..80u32, h in 1..80u32) {
        let rect = CellRect::new(at(x, y), w, h).unwrap();
        let tank = Tank::of(&LiquidScene::cave(rect, &[WATER, LAVA, HONEY], 3));
        let mut loaded = LiquidGrid::new();
        loaded.set(at(500, 500), water(1));
        loaded.load(rect, &tank.grid.save(rect).unwrap()).unwrap();
        prop_assert_eq!(StateHasher::of(&loaded), StateHasher::of(&tank.grid));
    }
}
