//! The result depends only on what is painted where.

use crate::*;
use proptest::prelude::*;
use tilewright::grid::{Field, GridView, StateHasher};
use tilewright::world::{Brush, Region};
use tilewright_oracles::{autotile::sharers, seeded};
use tilewright_tests::terrain::{FIRST_BLOB, blank};

/// A map with Wang tiles that were placed by hand, some flipped, and no paint.
fn imported(layout: Layout, rect: CellRect, seed: u64) -> LiveMap {
    let mut map = blank(Extent::Bounded(rect), layout);
    for cell in rect.cells() {
        let (patch, roll) = (CellPos::new(cell.x >> 2, cell.y >> 2), noise(seed, cell));
        let (first, count) = [(201, 81), (302, 15), (401, 160)][(noise(seed, patch) % 3) as usize];
        let tile = Tile::from_bits(first + roll as u32 % count + ((roll >> 61) << 29) as u32);
        map.set(layer(&map), cell, tile).unwrap();
    }
    map.commit();
    map
}

/// Paints half of an imported map in bulk, and then singly in each order, over a first unframed_state.
fn assert_one_result(layout: Layout, seed: u64, orders: u64) {
    let (rect, start) = (crossing(6), imported(layout, crossing(6), seed));
    let layer = layer(&start);
    let mut cells: Vec<_> = rect.cells().filter(|&cell| noise(seed ^ 9, cell) & 1 == 0).collect();
    let mut bulk = start.clone();
    for terrain in start.terrains().iter().map(|(id, _)| Some(id)).chain([None]) {
        let own = cells.iter().copied().filter(|&cell| patchwork(&start, seed, cell) == terrain);
        bulk.paint(layer, &own.collect(), Brush::Terrain(terrain)).unwrap();
    }
    for order in 0..orders {
        let mut map = start.clone();
        for unframed_state in [order + 1, 0] {
            cells.sort_by_key(|&cell| noise(order + unframed_state, cell));
            for &cell in &cells {
                map.set_terrain(layer, cell, patchwork(&start, seed ^ unframed_state, cell))
                    .unwrap();
                if noise(order, cell).is_multiple_of(16) {
                    map.commit();
                }
            }
        }
        assert_eq!(states(&map, rect), states(&bulk, rect), "order {order}");
    }
    bulk.commit();
    assert!(cells.iter().all(|&cell| bulk.terrain(layer, cell) == patchwork(&start, seed, cell)));
}

#[test]
fn a_hundred_shuffled_orders_give_the_bulk_result() {
    assert_one_result(Layout::default(), 1, 100);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_order_gives_the_bulk_result_on_any_grid(grid in 0..6usize, seed: u64) {
        assert_one_result(layouts()[grid], seed, 2);
    }

    #[test]
    fn a_bulk_edit_reframes_what_single_edits_do_and_reports_it(grid in 0..6usize, seed: u64) {
        let (rect, mut start) = (crossing(9), blank(Extent::Bounded(crossing(9)), layouts()[grid]));
        let layer = layer(&start);
        for cell in rect.cells() {
            let id = [1, 49, 101, 210, 305, 0][noise(seed, cell) as usize % 6];
            start.set(layer, cell, Tile::from(id)).unwrap();
        }
        let cells: Region = crossing(11).cells().filter(|&cell| noise(!seed, cell).is_multiple_of(14)).collect();
        let terrain = patchwork(&start, seed, CellPos::default());
        let (mut bulk, mut singly) = (start.clone(), start.clone());
        let changed = bulk.paint(layer, &cells, Brush::Terrain(terrain)).unwrap();
        cells.cells().for_each(|cell| _ = singly.set_terrain(layer, cell, terrain).unwrap());
        prop_assert_eq!(states(&bulk, rect), states(&singly, rect));

        let pairs = states(&start, rect).into_iter().zip(states(&bulk, rect));
        let differing = rect.cells().zip(pairs).filter(|(_, (old, new))| old != new);
        prop_assert_eq!(&changed, &differing.map(|(cell, _)| cell).collect());
        let undo = start.copy(layer, &changed).unwrap();
        bulk.paste(layer, undo.origin(), &undo, Default::default()).unwrap();
        prop_assert_eq!(states(&bulk, rect), states(&start, rect));
    }

    #[test]
    fn a_blob_shows_the_parts_that_only_its_own_cells_share(grid in 0..6usize, seed: u64) {
        let (layout, rect) = (layouts()[grid], crossing(5));
        let mut map = blank(Extent::Bounded(rect), layout);
        let is_blob = |cell| !rect.contains(cell) || !noise(seed, cell).is_multiple_of(4);
        let name = |cell| if is_blob(cell) { "blob" } else { "t0" };
        let terrains: Vec<_> = rect.cells().map(|cell| map.terrains().id(name(cell)).ok()).collect();
        paint_all(&mut map, rect, &terrains);
        for (cell, state) in rect.cells().zip(states(&map, rect)).filter(|&(cell, _)| is_blob(cell)) {
            let joined = sharers(layout, cell).map(|cells| cells.into_iter().all(is_blob));
            let mask: u8 = (0..8).map(|part| u8::from(joined[part]) << part).sum();
            prop_assert_eq!(Terrain::BLOB_MASKS[state.tile.id() as usize - usize::from(FIRST_BLOB)], mask);
        }
        if grid < 2 {
            let raw: Vec<_> = rect.cells().map(|cell| Tile::from(if is_blob(cell) { FIRST_BLOB } else { 1 })).collect();
            let mut framed = Field::from(GridView::new(rect, &raw).unwrap());
            map.terrains().frame(rect, &mut framed);
            map.commit();
            prop_assert!(&framed == map.layer(layer(&map)).tiles());
        }
    }
}

#[test]
fn chunks_painted_apart_on_threads_give_the_tiles_of_one_pass() {
    for (seed, &layout) in (0..).zip(&layouts()[..6]) {
        let generate = &|rect: CellRect| {
            let mut map = blank(Extent::Bounded(rect), layout);
            let terrains: Vec<_> = rect.cells().map(|cell| patchwork(&map, seed, cell)).collect();
            paint_all(&mut map, rect, &terrains);
            map.commit();
            map
        };
        let (world, mut map) = (crossing(32), blank(Extent::Streamed, layout));
        let (layer, mut chunks) = (layer(&map), world.chunks().collect::<Vec<_>>());
        chunks.sort_by_key(|chunk| noise(seed, chunk.origin()));
        std::thread::scope(|scope| {
            let spawn = |&chunk| scope.spawn(move || generate(CellRect::of_chunk(chunk)));
            let workers: Vec<_> = chunks.iter().map(spawn).collect();
            for (&chunk, worker) in chunks.iter().zip(workers) {
                let contents = worker.join().unwrap().layer(layer).chunk(chunk);
                let mut store = Map::clone(&map);
                store.load_chunk(chunk, vec![contents]).unwrap();
                store.commit();
                map = LiveMap::new(store, map.terrains().clone()).unwrap();
                map.reframe_border(layer, chunk).unwrap();
            }
        });
        assert!(states(&map, world) == states(&generate(world), world), "{layout:?}");
        assert!(map.reframe(layer, crossing(99)).unwrap().is_empty());
    }
}

#[test]
fn the_choice_of_blob_and_wang_tiles_is_frozen() {
    let mut map = imported(Layout::default(), crossing(20), 3);
    let terrains: Vec<_> = crossing(15).cells().map(|cell| patchwork(&map, 3, cell)).collect();
    paint_all(&mut map, crossing(15), &terrains);
    map.commit();
    assert_eq!(StateHasher::of(&Map::clone(&map)), 13_237_515_992_599_472_795);
}
