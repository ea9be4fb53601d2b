//! A running world takes a newer version of its map's file.

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use tilewright::grid::Material;
use tilewright::prelude::*;
use tilewright::stream::{SqliteStorage, ViewerId};
use tilewright::world::{NewChunk, StreamOptions, World};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const DUG: CellPos = CellPos::new(3, 3);
const BUILT: CellPos = CellPos::new(40, 5);

/// A map with these layers, whose atlas has 8 rows. `solid` is full of the tile in its first row and column.
fn file(layers: &[&str], columns: u32) -> Outcome<LiveMap> {
    let atlas = Atlas::new("tiles.png", columns, 8, PixelSize::new(8, 8))?;
    let builder = Map::builder(Extent::Bounded(CellRect::sized(64, 8))).tileset(atlas);
    let layer = |name: &&str| Layer::new(name).with_role(Role::from_name(name));
    let mut map =
        LiveMap::from(layers.iter().map(layer).fold(builder, |all, it| all.layer(it)).build()?);
    map.fill_rect(map.layer_id("solid")?, CellRect::sized(64, 8), Tile::from(1))?;
    map.commit();
    Ok(map)
}

fn id_at(map: &Map, layer: &str, cell: CellPos) -> Option<u32> {
    map.get(map.layer_id(layer).unwrap(), cell).tile().map(Tile::id)
}

#[test]
fn saved_and_unsaved_changes_stay_and_the_save_is_untouched() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("a.world");
    let mut world = World::open(file(&["solid"], 4)?, SqliteStorage::open(&path)?)?;
    let solid = world.layer_id("solid")?;
    world.set(solid, DUG, Tile::EMPTY)?;
    world.save(b"first")?;
    let saved = std::fs::read(&path)?;
    world.set(solid, BUILT, Tile::from(5))?; // the first of the second row

    let mut newer = file(&["ground", "solid"], 5)?;
    newer.set_now(newer.layer_id("solid")?, CellPos::new(4, 3), Tile::from(2))?;
    world.reload(newer.clone())?;
    let cells =
        |map: &Map| [DUG, BUILT, CellPos::new(4, 3)].map(|cell| id_at(map, "solid", cell).unwrap());
    assert_eq!(cells(&world), [0, 6, 2]);
    assert!(std::fs::read(&path)? == saved && world.saved_data()?.as_deref() == Some(b"first"));

    let merged = world.snapshot()?;
    assert!(world.load()?);
    assert_eq!(cells(&world), [0, 1, 2]);
    world.restore(&merged)?;
    world.save(b"second")?;
    drop(world);
    let resumed = World::open(newer, SqliteStorage::open(&path)?)?;
    assert_eq!(cells(&resumed), [0, 6, 2]);
    Ok(())
}

#[test]
fn changes_on_a_layer_that_is_gone_for_a_while_come_back() -> Outcome {
    let mut world =
        World::open(file(&["solid", "roof"], 4)?, tilewright::stream::MemoryStorage::new())?;
    let roof = world.layer_id("roof")?;
    world.set(roof, BUILT, Tile::from(3))?;
    world.reload(file(&["solid"], 4)?)?;
    world.reload(file(&["solid"], 4)?)?;
    world.reload(file(&["roof", "solid"], 4)?)?;
    assert_eq!(id_at(&world, "roof", BUILT), Some(3));
    assert!(!world.load()?);
    Ok(())
}

#[test]
fn what_the_game_has_defined_stays_and_a_file_that_it_does_not_fit_changes_nothing() -> Outcome {
    let mut world =
        World::open(file(&["solid", "roof"], 4)?, tilewright::stream::MemoryStorage::new())?;
    let (solid, roof, health) =
        (world.layer_id("solid")?, world.layer_id("roof")?, world.define_data("health", 9u8)?);
    let sand = world.define_terrain(Terrain::new(
        "sand",
        std::array::from_fn(|at| vec![Tile::from(at as u16 + 17)]),
    ))?;
    let oil = world.define_liquid("oil", LiquidProperties::default())?;
    let mut ice = Material::default();
    ice.friction = Some(0.01);
    world.set_tile_material(Tile::from(1), ice)?;
    world.set_visible(roof, false);
    world.set_falling(solid, sand, Some(Fall::Straight))?;
    world.set_data(health, DUG, 4)?;
    world.fill_rect(solid, CellRect::sized(1, 8), Tile::EMPTY)?;
    world.set_terrain(solid, CellPos::new(0, 0), Some(sand))?;
    world.set_liquid(CellPos::new(0, 7), Liquid::full(oil));
    world.set_origin(Vec2::new(5.0, 0.0))?;
    world.commit()?;

    let hash = world.state_hash();
    assert!(world.reload(file(&["solid"], 2)?).is_err());
    assert_eq!(world.state_hash(), hash);
    for _ in 0..2 {
        world.reload(file(&["roof", "solid"], 4)?)?;
    }
    world.step_liquid(&LiquidStep::default())?;
    world.commit()?;
    assert_eq!(world.terrain(world.layer_id("solid")?, CellPos::new(0, 1)), Some(sand));
    assert_eq!((world.data(health, DUG), world.liquid().total(oil)), (Some(4), 255));
    assert_eq!((world.tile_material(Tile::from(1)).friction, world.origin().x), (Some(0.01), 5.0));
    assert!(!world.layer(world.layer_id("roof")?).info().visible);
    Ok(())
}

#[test]
fn an_endless_world_keeps_its_changes_in_loaded_and_evicted_chunks() -> Outcome {
    let folder = tempfile::tempdir()?;
    let open = |columns| -> Outcome<World> {
        let mut world = World::open(
            file(&["solid"], columns)?,
            SqliteStorage::open(folder.path().join("a.world"))?,
        )?;
        world.make_endless(Box::new(|_: &mut NewChunk| Ok(())), StreamOptions::default())?;
        Ok(world)
    };
    let visit = |world: &mut World, cell| -> Outcome<Option<u32>> {
        world.set_viewer(ViewerId(0), CellRect::of_cell(cell))?;
        world.commit()?;
        world.wait_for(CellRect::of_cell(cell))?;
        Ok(id_at(world, "solid", cell))
    };
    let (mut world, far) = (open(4)?, CellPos::new(9000, 0));
    let solid = world.layer_id("solid")?;
    for cell in [BUILT, far] {
        visit(&mut world, cell)?;
        world.set(solid, cell, Tile::from(5))?;
    }
    (0..3).try_for_each(|_| world.commit().map(drop))?;
    world.reload(file(&["solid"], 5)?)?;
    assert_eq!([id_at(&world, "solid", far), id_at(&world, "solid", BUILT)], [Some(6), None]);
    assert!(world.saved_data()?.is_none());
    assert_eq!(visit(&mut world, BUILT)?, Some(6));
    world.save(b"")?;
    drop(world);
    assert_eq!(visit(&mut open(5)?, far)?, Some(6));
    Ok(())
}

#[test]
fn an_endless_world_still_saves_after_its_generator_has_panicked_in_a_reload() -> Outcome {
    let folder = tempfile::tempdir()?;
    let open = || -> Outcome<World> {
        let storage = SqliteStorage::open(folder.path().join("a.world"))?;
        let mut world = World::open(file(&["solid"], 4)?, storage)?;
        let source = |chunk: &mut NewChunk| {
            assert!(chunk.map().layer_id("roof").is_err(), "the generator has a fault");
            Ok(())
        };
        world.make_endless(Box::new(source), StreamOptions::default())?;
        world.wait_for(CellRect::of_cell(BUILT))?;
        Ok(world)
    };
    let mut world = open()?;
    let solid = world.layer_id("solid")?;
    world.set(solid, BUILT, Tile::from(5))?;
    let newer = file(&["roof", "solid"], 5)?;
    assert!(catch_unwind(AssertUnwindSafe(|| world.reload(newer))).is_err());
    world.save(b"")?;
    drop(world);
    let reopened = open()?;
    assert_eq!(id_at(&reopened, "solid", BUILT), Some(5));
    Ok(())
}
