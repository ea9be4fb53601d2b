//! The change feed, against a copy of every cell.

use crate::{flow, pour};
use proptest::prelude::*;
use std::collections::BTreeMap;
use tilewright::prelude::*;
use tilewright::store::{ChangeKind, Cursor, PlaneId, Reread};
use tilewright::stream::{Margins, MemoryStorage, ViewerId};
use tilewright::world::{StreamOptions, World};
use tilewright_tests::terrain::{self, layer};
use tilewright_tests::worlds::rect;

fn area() -> CellRect {
    rect(26, 28, 12, 8)
}

fn read(map: &LiveMap, plane: PlaneId, cell: CellPos) -> u32 {
    match plane {
        PlaneId::Tiles(id) => map.layer(id).tiles().get(cell).bits(),
        PlaneId::Values(id) => map.layer(id).values().get(cell),
        PlaneId::Paint(id) => map.layer(id).paint().get(cell),
        PlaneId::Tints(id) => map.layer(id).tint(cell).r.into(),
        PlaneId::Liquid => map.liquid().get(cell).code().into(),
        PlaneId::Fog => map.is_revealed(cell).into(),
        PlaneId::Data(_) => map.data(map.find_data("heat").unwrap(), cell).unwrap_or(0),
    }
}

/// Keeps a copy of the cells, and reads again only those that the feed names.
#[derive(Default)]
struct Reader {
    cursor: Cursor,
    cells: BTreeMap<(PlaneId, CellPos), u32>,
    rereads: u32,
}

fn all_cells(map: &LiveMap) -> BTreeMap<(PlaneId, CellPos), u32> {
    map.planes()
        .flat_map(|plane| area().cells().map(move |cell| ((plane, cell), read(map, plane, cell))))
        .collect()
}

impl Reader {
    fn follow(&mut self, map: &LiveMap) {
        let Ok(changes) = map.changes(&mut self.cursor) else {
            (self.cells, self.rereads) = (all_cells(map), self.rereads + 1);
            return;
        };
        for change in changes {
            let ChangeKind::Cells(plane) = change.kind else { continue };
            let cells = change
                .cells
                .cells()
                .map(|cell| change.chunk.cell(cell))
                .filter(|&cell| area().contains(cell));
            self.cells.extend(cells.map(|cell| ((plane, cell), read(map, plane, cell))));
        }
    }
}

proptest! {
    #![proptest_config(tilewright_oracles::seeded(64))]

    #[test]
    fn readers_at_any_pace_learn_of_every_change(
        is_endless: bool,
        steps in prop::collection::vec((0..14, 0..96usize, any::<[bool; 2]>()), 1..60),
    ) {
        let map = terrain::blank(Extent::Bounded(area()), Layout::default());
        let mut world = World::open(map, MemoryStorage::new()).unwrap();
        let (id, heat) = (layer(&world), world.define_data("heat", 0u32).unwrap());
        if is_endless {
            let mut options = StreamOptions::default();
            options.margins = Margins::new(0, 1).unwrap();
            world.make_endless(Box::new(|_: &mut tilewright::world::NewChunk| Ok(())), options).unwrap();
            world.set_viewer(ViewerId(0), area()).unwrap();
            world.commit().unwrap();
        }
        let (mut readers, mut kept) = ([Reader::default(), Reader::default()], world.snapshot().unwrap());
        for (action, number, reads) in steps {
            let cell = area().cells().nth(number).unwrap();
            let terrain = world.terrains().iter().nth(number % 7).map(|(terrain, _)| terrain);
            match action {
                0 => _ = world.set(id, cell, Tile::from(number as u16 % 3)),
                1 => _ = world.set_value(id, cell, number as u32),
                2 => _ = world.set_terrain(id, cell, terrain),
                3 => _ = world.fill_circle(id, cell, 2, Tile::from(terrain::PLAIN)),
                4 => pour(&mut world, rect(cell.x, cell.y, 2, 1), LiquidKind::BUILT_IN[number % 2]),
                5 => _ = flow(&mut world, 2),
                6 => world.reveal(cell, 2).unwrap(),
                7 => _ = world.fill_data(heat, rect(cell.x, cell.y, 3, 2), number as u32 % 4),
                8 => kept = world.snapshot().unwrap(),
                9 if number % 2 == 0 => world.restore(&kept).unwrap(),
                9 => {
                    let whole = world.delta(None, &kept).unwrap();
                    world.apply_delta(&whole).unwrap();
                }
                10 if number % 2 == 0 => world.save(&[]).unwrap(),
                10 => _ = world.load().unwrap(),
                11 => world.set_viewer(ViewerId(0), if number % 2 == 0 { area() } else { rect(900, 0, 1, 1) }).unwrap(),
                _ => _ = world.commit().unwrap(),
            }
            for (reader, _) in readers.iter_mut().zip(reads).filter(|(_, reads)| *reads) {
                reader.follow(&world);
                prop_assert!(reader.cells == all_cells(&world) && reader.rereads == 1);
            }
        }
    }
}

#[test]
fn a_reader_is_told_why_it_must_reread_and_memory_stays_bounded() {
    let mut map = terrain::blank(Extent::Unbounded, Layout::default());
    let (mut slow, mut quick) = (map.cursor(), map.cursor());
    let mut blink = |map: &mut LiveMap, times| {
        for turn in 0..times {
            map.set_now(layer(map), CellPos::new(0, 0), Tile::from(turn as u16 % 2)).unwrap();
            assert!(map.changes(&mut quick).is_ok());
        }
    };
    blink(&mut map, 20_000);
    assert!(allocation_counter::measure(|| blink(&mut map, 100_000)).bytes_current < 100_000);
    assert_eq!(map.changes(&mut slow).err(), Some(Reread::FellBehind));
    assert_eq!(map.changes(&mut slow).unwrap().len(), 0);

    map.define_terrain(Terrain::new("new", std::array::from_fn(|_| vec![Tile::from(999)])))
        .unwrap();
    assert_eq!(map.changes(&mut slow).err(), Some(Reread::Redefined));
    assert_eq!(map.clone().changes(&mut slow).err(), Some(Reread::NewMap));
}
