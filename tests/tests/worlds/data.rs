//! A game's own data, and Wang paint beside a layer's values.

use tilewright::prelude::*;
use tilewright::stream::MemoryStorage;
use tilewright::world::{MapError, NewChunk, SetAsideReason, StreamOptions, World};
use tilewright_tests::terrain::{self, layer};
use tilewright_tests::worlds::{SharedStorage, blank, rect};

const CELL: CellPos = CellPos::new(3, 4);

fn small() -> LiveMap {
    blank(Extent::Bounded(CellRect::sized(40, 9)), Layout::default())
}

#[test]
fn data_of_any_plain_type_is_hashed_rolled_back_and_sent() {
    let (mut host, mut client) = (small(), small());
    let (empty, crop) = (host.state_hash(), host.define_data("crop", [1u16, 2, 3]).unwrap());
    let before = host.snapshot();
    assert_eq!(host.state_hash(), empty, "defaults are no state");

    assert_eq!(host.fill_data(crop, rect(30, 4, 99, 1), [7, 8, 9]).unwrap().len(), 10);
    assert_ne!(host.state_hash(), empty);
    client.apply_delta(&host.snapshot().delta(Some(&before)).unwrap()).unwrap();
    assert!(matches!(client.find_data::<[u16; 3]>("crop"), Err(MapError::UnknownData { .. })));
    client.define_data("crop", [1u16, 2, 3]).unwrap();
    let cells = [29, 39, 40].map(|x| client.data(crop, CellPos::new(x, 4)));
    assert_eq!(cells, [Some([1, 2, 3]), Some([7, 8, 9]), None]);

    host.restore(&before).unwrap();
    assert_eq!((host.state_hash(), host.data(crop, CellPos::new(39, 4))), (empty, Some([1, 2, 3])));
}

#[test]
fn saved_data_waits_for_its_definition_through_any_number_of_saves() {
    for is_endless in [false, true] {
        let storage = SharedStorage::default();
        let start = || {
            let mut world = World::open(small(), storage.clone()).unwrap();
            if is_endless {
                world
                    .make_endless(Box::new(|_: &mut NewChunk| Ok(())), StreamOptions::default())
                    .unwrap();
            }
            world.wait_for(rect(0, 0, 1, 1)).unwrap();
            world
        };
        let mut world = start();
        let health = world.define_data("health", 100u8).unwrap();
        world.set_data(health, CELL, 0).unwrap();
        world.save(&[]).unwrap();

        let mut world = start();
        let reasons = |world: &World| {
            world.set_aside().unwrap().into_iter().map(|it| it.reason).collect::<Vec<_>>()
        };
        assert_eq!(reasons(&world), [SetAsideReason::Data("health".into())]);
        world.reveal(CELL, 1).unwrap();
        world.save(&[]).unwrap();

        let mut world = start();
        let health = world.define_data("health", 50u8).unwrap();
        assert_eq!(
            [CELL, CELL.offset(1, 0)].map(|cell| world.data(health, cell)),
            [Some(0), Some(50)]
        );
        assert_eq!(reasons(&world), []);
    }
}

#[test]
fn a_source_writes_data_that_counts_as_no_change() {
    let mut world = World::open(small(), MemoryStorage::new()).unwrap();
    let depth = world.define_data("depth", 0i32).unwrap();
    let source = move |chunk: &mut NewChunk| {
        Ok(chunk.fill_data(depth, CellRect::WORLD, chunk.position().y)?)
    };
    world.make_endless(Box::new(source), StreamOptions::default()).unwrap();
    let untouched = world.state_hash();
    world.wait_for(rect(0, -99, 1, 1)).unwrap();
    assert_eq!(
        (world.data(depth, CellPos::new(0, -99)), world.state_hash()),
        (Some(-4), untouched)
    );
}

#[test]
fn painting_a_wang_colour_leaves_every_value_as_it_is() {
    let mut map = terrain::blank(Extent::Bounded(CellRect::sized(9, 9)), Layout::default());
    let (id, sand) = (layer(&map), map.terrains().id("sand").unwrap());
    map.fill_rect(id, CellRect::sized(9, 9), Tile::from(201)).unwrap();
    let cells = [CELL, CELL.offset(1, 0)];
    cells.into_iter().for_each(|cell| _ = map.set_value(id, cell, 77));
    map.set_terrain(id, CELL, Some(sand)).unwrap();
    map.commit();
    assert_ne!(map.get(id, cells[1]), Lookup::Tile(Tile::from(201)), "the neighbour was fitted");
    assert_eq!(
        (cells.map(|cell| map.layer(id).values().get(cell)), map.terrain(id, CELL)),
        ([77; 2], Some(sand))
    );
}
