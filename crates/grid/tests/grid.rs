//! The chunked types against plain collections.

use proptest::prelude::*;
use std::collections::BTreeMap;
use tilewright_grid::*;
use tilewright_oracles::{scenes::noise, seeded};

fn rect() -> impl Strategy<Value = CellRect> {
    (-70..40, -70..40, 0..70u32, 0..70u32)
        .prop_map(|(x, y, w, h)| CellRect::new(CellPos::new(x, y), w, h).unwrap())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_field_equals_a_plain_map(
        block in rect(),
        window in rect(),
        writes in prop::collection::vec((-40..40, -40..40, 0..3u8), 0..200),
    ) {
        let (mut field, mut plain) = (Field::new(), BTreeMap::new());
        for (x, y, value) in writes {
            field.set(CellPos::new(x, y), value);
            plain.insert(CellPos::new(x, y), value);
        }
        let (snapshot, count) = (field.clone(), field.count());
        let values: Vec<u8> = block.cells().map(|cell| (noise(1, cell) % 3) as u8).collect();
        field.write(GridView::new(block, &values).unwrap());
        plain.extend(block.cells().zip(values));

        let mut read = Vec::new();
        field.read(window, &mut read);
        prop_assert!(window.cells().map(|cell| plain.get(&cell).copied().unwrap_or(0)).eq(read));
        prop_assert_eq!(field.count(), plain.values().filter(|&&value| value != 0).count() as u64);
        prop_assert_eq!(snapshot.count(), count);

        let mut reversed = Field::new();
        plain.iter().rev().for_each(|(&cell, &value)| reversed.set(cell, value));
        prop_assert_eq!(StateHasher::of(&reversed), StateHasher::of(&field));
        prop_assert!(reversed == field);
    }

    #[test]
    fn a_rectangle_is_its_chunk_masks(rect in rect()) {
        let in_chunk = |chunk: ChunkPos| rect.mask_in(chunk).cells().map(move |at| chunk.cell(at));
        let mut cells: Vec<_> = rect.chunks().flat_map(in_chunk).collect();
        cells.sort();
        prop_assert!(rect.cells().eq(cells));
    }

    #[test]
    fn masks_agree_with_single_bits(seed: u64) {
        let on = |cell| noise(seed, cell).is_multiple_of(2);
        let mask_of = |chunk: ChunkPos| Mask::from_fn(|at| on(chunk.cell(at)));
        let chunk = ChunkPos::new(-1, 0);
        let halo = Halo::gather(chunk, mask_of);
        for side in Side::ALL {
            prop_assert_eq!(halo.beside(side), Mask::from_fn(|at| on(chunk.cell(at).neighbor(side))));
        }
        for (x, y) in [(-1, -1), (32, -1), (-1, 32), (32, 32), (5, 9)] {
            prop_assert_eq!(halo.get(x, y), on(chunk.origin().offset(x, y)));
        }
        let mask = halo.center();
        prop_assert_eq!(mask.transposed(), Mask::from_fn(|at| mask.get(LocalPos::new(at.y(), at.x()))));
    }
}

#[test]
fn an_emptied_chunk_is_freed() {
    let mut field = Field::new();
    field.set(CellPos::new(1_000_000_000, -40_000), 7u16);
    field.set(CellPos::new(1_000_000_000, -40_000), 0);
    assert_eq!(field.planes().count(), 0);
}

#[test]
fn coordinates_that_do_not_fit_are_refused() {
    assert!(CellRect::new(CellPos::new(i32::MAX, 0), 1, 1).is_err());
    for x in [3e9, -3e9, f64::NAN, f64::INFINITY] {
        assert_eq!(Layout::default().cell_at(Vec2::new(x, 0.0)), None);
    }
    for size in [0.0, -1.0, 1e-50, 1e39, f64::NAN] {
        assert!(Layout::orthogonal(size).is_err());
    }
}

#[test]
fn flips_keep_the_id_and_never_fill_an_empty_cell() {
    let flipped = Tile::from(7).with_flips(Flips::HORIZONTAL | Flips::DIAGONAL);
    assert_eq!((flipped.id(), flipped.bits()), (7, 0xA000_0007));
    assert!(Tile::EMPTY.with_flips(Flips::VERTICAL).is_empty());
}
