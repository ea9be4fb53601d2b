//! What holds on every kind of grid.

use proptest::prelude::*;
use tilewright_grid::*;
use tilewright_oracles::{grids, seeded};

fn any_layout() -> impl Strategy<Value = Layout> {
    (4..40u32, 4..40u32, 0..10usize)
        .prop_map(|(width, height, kind)| grids::layouts(PixelSize::new(width, height))[kind])
}

fn any_cell() -> impl Strategy<Value = CellPos> {
    let line = || prop_oneof![-40..40, -(1 << 30)..1 << 30];
    (line(), line()).prop_map(|(x, y)| CellPos::new(x, y))
}

fn cell_box(layout: Layout, cell: CellPos) -> Bounds {
    Bounds::from_min_size(layout.corner(cell), layout.cell_box())
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_cell_is_found_under_its_centre(layout in any_layout(), cell in any_cell()) {
        prop_assert_eq!(layout.cell_at(layout.center(cell)), Some(cell));
        prop_assert_eq!(layout.from_axes(layout.to_axes(cell)), cell);
    }

    #[test]
    fn each_edge_is_an_edge_of_the_neighbour_across_it(layout in any_layout(), cell in any_cell()) {
        let corners = |cell| layout.outline().map(|at| layout.corner(cell) + at).collect::<Vec<_>>();
        let (own, sides) = (corners(cell), layout.outline().len());
        for (edge, neighbor) in layout.neighbors(cell).enumerate() {
            let back = layout.neighbors(neighbor).position(|other| other == cell).unwrap();
            let (theirs, [from, to]) = (corners(neighbor), [own[edge], own[(edge + 1) % sides]]);
            prop_assert!((from - theirs[(back + 1) % sides]).length() + (to - theirs[back]).length() < 1e-4);
            let (along, inward) = (to - from, layout.center(cell) - from);
            prop_assert!(along.x * inward.y > along.y * inward.x, "the outline runs clockwise");
        }
    }

    #[test]
    fn bounds_are_those_of_all_cells(layout in any_layout(), x in -9..9, y in -9..9, width in 1..7u32, height in 1..7u32) {
        let rect = CellRect::new(CellPos::new(x, y), width, height).unwrap();
        let plain = rect.cells().map(|cell| cell_box(layout, cell)).reduce(Bounds::union).unwrap();
        let bounds = layout.bounds(rect);
        prop_assert!((bounds.min - plain.min).length() + (bounds.max - plain.max).length() < 1e-9);
    }

    #[test]
    fn a_view_has_every_cell_that_shows_in_it(layout in any_layout(), corner in (-2.0..2.0, -2.0..2.0), size in (0.0..2.0, 0.0..2.0)) {
        let scaled = |(x, y): (f64, f64)| Vec2::new(x, y * layout.cell_box().y);
        let view = Bounds::from_min_size(scaled(corner), scaled(size));
        let (found, all) = (layout.cells_in(view), CellRect::new(CellPos::new(-16, -16), 32, 32).unwrap());
        let shown: Vec<_> = all.cells().filter(|&cell| cell_box(layout, cell).overlaps(view)).collect();
        prop_assert!(shown.iter().all(|&cell| found.contains(cell)) && !shown.is_empty());
        prop_assert!(found.area() <= 64);
    }
}

#[test]
fn impossible_cells_are_refused() {
    let hexagons = |side| Orientation::Hexagonal { stagger: Stagger::default(), side };
    assert!(Layout::new(hexagons(8), PixelSize::new(2, 8)).is_ok());
    assert_eq!(Layout::new(hexagons(9), PixelSize::new(20, 8)), Err(GridError::HexSide(9)));
    assert!(Layout::new(hexagons(0), PixelSize::new(1, 8)).is_err());
    assert!(Layout::new(Orientation::Orthogonal, PixelSize::new(0, 8)).is_err());
}
