//! The Rust fragments of the manual, each in the setting that it takes for granted. A test holds
//! the pages to this file; their whole programs run as doctests.

use std::error::Error;
use std::num::NonZeroUsize;
use std::sync::mpsc;
use tilewright::gpu::{Gpu, Renderer, Target, wgpu};
use tilewright::grid::Material;
use tilewright::prelude::*;
use tilewright::rapier::MapColliders;
use tilewright::rapier::rapier2d::prelude::{
    ChannelEventCollector, ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector,
};
use tilewright::store::Object;
use tilewright::stream::{SqliteStorage, ViewerId};
use tilewright::world::{Region, StreamOptions, Workers, World, WriteOptions};
use tilewright_tests::gpu::{self, Screen};
use tilewright_tests::pictures::worst_distance;
use tilewright_tests::{manual, worlds};

type Outcome = Result<(), Box<dyn Error>>;

fn farm(textures: &mut Textures) -> LiveMap {
    tilewright::open("../fixtures/farm/maps/farm.tilemap.json", textures).unwrap()
}

/// The farm with nothing solid but a floor of `tile` on row 10.
fn floor(tile: u16) -> LiveMap {
    let mut map = farm(&mut Textures::new());
    let solid = worlds::solid(&map);
    map.fill_rect(solid, CellRect::WORLD, Tile::EMPTY).unwrap();
    map.fill_rect(solid, worlds::rect(0, 10, 40, 1), Tile::from(tile)).unwrap();
    map.commit();
    map
}

#[test]
fn every_fragment_is_in_this_file() {
    let squeeze = |text: &str| text.split_whitespace().collect::<String>();
    let this_file = squeeze(include_str!("manual.rs"));
    let blocks = manual::blocks().into_iter().filter(|block| block.language.starts_with("rust"));
    let (programs, fragments): (Vec<_>, Vec<_>) =
        blocks.partition(|block| block.text.contains("fn main("));
    assert!(fragments.len() > 5);
    for block in fragments {
        assert!(this_file.contains(&squeeze(&block.text)), "{}:\n{}", block.page, block.text);
    }
    for block in programs {
        assert!(
            include_str!("../src/lib.rs").contains(&block.page),
            "{} is no doctest",
            block.page
        );
    }
}

#[test]
#[rustfmt::skip]
fn shapes_and_materials() -> Outcome {
    let mut map = floor(3);
    let slope = [(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)].map(|(x, y)| Vec2::new(x, y));
    map.set_tile_shapes(Tile::from(3), vec![Object::polygon(slope)])?; // or Object::rectangle, Object::ellipse
    let mut ice = Material::default();
    ice.friction = Some(0.02);
    map.set_tile_material(Tile::from(5), ice)?;
    let down = Ray::new(Vec2::new(2.25, 0.0), Vec2::new(0.0, 1.0), 20.0).unwrap();
    assert_eq!(map.cast_ray(&down).map(|hit| hit.point.y), Some(10.75));
    assert_eq!(map.tile_material(Tile::from(5)).friction, Some(0.02));
    Ok(())
}

#[test]
#[rustfmt::skip]
fn the_mover() -> Outcome {
    let (map, mut velocity, dt) = (floor(1), Vec2::new(0.0, 20.0), 0.5);
    let mut bounds = Bounds::from_min_size(Vec2::new(3.0, 5.0), Vec2::new(1.0, 2.0)); // keep it from tick to tick
    let mut mover = Mover::default();
    mover.step_height = 0.25;
    let moved = map.move_box(&mover, bounds, velocity * dt)?;
    bounds = moved.bounds;
    if moved.ground.is_some() {
        velocity.y = 0.0;
    }
    assert!((bounds.max.y - 10.0).abs() < 0.01 && velocity.y == 0.0);
    Ok(())
}

#[test]
#[rustfmt::skip]
fn rapier() {
    let mut map = floor(1);
    let mut world = PhysicsWorld { gravity: Vector::new(0.0, 9.8), ..Default::default() };
    let body = RigidBodyBuilder::dynamic().translation(Vector::new(5.0, 5.0));
    let (ball, _) = world.insert(body, ColliderBuilder::ball(0.5));
    let (mut colliders, (sender, receiver)) = (MapColliders::default(), mpsc::channel());
    let collector = ChannelEventCollector::new(sender, mpsc::channel().0, mpsc::channel().0);
    for _tick in 0..120 {
        map.commit();
        colliders.sync(&map, &mut world);
        world.step_with_events(&colliders, &collector); // the colliders are the hooks for one-way tiles
        let events: Vec<_> = receiver.try_iter().collect();
        for contact in colliders.contacts(&events, &world.colliders, &world.narrow_phase) {
            println!("{:?} at {}", contact.phase, contact.touch.cell);
        }
    }
    assert!((world.bodies[ball].translation().y - 9.5).abs() < 0.05);
}

#[test]
#[rustfmt::skip]
fn terrain() -> Outcome {
    let mut map = farm(&mut Textures::new());
    let (ground, water) = (map.layer_id("ground")?, map.terrains().id("water")?);
    map.fill_circle(ground, CellPos::new(20, 15), 6, water)?;
    map.set_terrain(ground, CellPos::new(27, 15), Some(water))?;
    map.commit();
    assert_eq!(map.terrain(ground, CellPos::new(27, 15)), Some(water));
    Ok(())
}

#[test]
#[rustfmt::skip]
fn undo() -> Outcome {
    let mut map = farm(&mut Textures::new());
    let (layer, brush) = (map.layer_id("ground")?, map.terrains().id("water")?);
    let cells = Region::rect(worlds::rect(3, 3, 9, 9))?;
    let before = map.clone();
    let changed = map.paint(layer, &cells, brush)?;
    let undo = before.copy(layer, &changed)?;
    // Later:
    map.paste(layer, undo.origin(), &undo, WriteOptions::default())?;
    assert!(!changed.is_empty() && map.state_hash() == before.state_hash());
    Ok(())
}

#[test]
#[rustfmt::skip]
fn an_endless_world() -> Outcome {
    let (folder, my_generator, threads) = (tempfile::tempdir()?, worlds::cave, NonZeroUsize::MIN);
    let (path, map) = (folder.path().join("a.world"), worlds::blank(Extent::Unbounded, Layout::default()));
    let (mut colliders, mut physics) = (MapColliders::default(), PhysicsWorld::default());
    let journey = (0..40).map(|x| Bounds::from_min_size(Vec2::new(x.into(), 0.0), Vec2::new(40.0, 24.0)));
    let mut world = World::open(map, SqliteStorage::open(path)?)?; // a bounded map resumes its save here
    let source = Workers::new(my_generator, threads)?; // or the function itself, or `Prefabs`
    world.make_endless(Box::new(source), StreamOptions::default())?; // and an endless one here
    for camera in journey {
        world.set_viewer(ViewerId(0), world.cells_in(camera))?;
        world.commit()?;
        colliders.sync(&world, &mut physics);
    }
    world.save(b"the game's own data")?;
    assert!(world.is_loaded(ChunkPos::new(2, 0)) && colliders.colliders().count() > 0);
    Ok(())
}

#[test]
#[rustfmt::skip]
fn in_a_render_pass() -> Outcome {
    let Some(gpu) = gpu::open() else { return Ok(()) };
    let (Gpu { device, queue, .. }, format) = (gpu.clone(), wgpu::TextureFormat::Rgba8Unorm);
    let (mut textures, mut drawer, mut list) = (Textures::new(), MapDrawer::new(), DrawList::new());
    let (map, sky) = (farm(&mut textures), Rgba::WHITE);
    let view = View::of_map(&map)?;
    let screen = Screen::new(&gpu, Target::new(format), view.size());
    let draw_my_sprites = |_: &mut wgpu::RenderPass<'_>| {};
    let mut renderer = Renderer::new(&device, &queue, Target::new(format))?;

    // Each frame:
    list.clear();
    drawer.draw(&map, &textures, &view, &mut list)?;
    renderer.prepare(&list.frame(&textures, view.size(), sky))?;

    let pass = screen.record(renderer.target().clear_color(sky), |pass| {
        renderer.draw_orders(pass, ..0);
        draw_my_sprites(pass);
        renderer.draw_orders(pass, 0..);
    });
    assert!(worst_distance(&screen.show(pass), &tilewright::picture(&map, &textures)?) <= 2);
    Ok(())
}

#[test]
#[rustfmt::skip]
fn digging() -> Outcome {
    let mut map = farm(&mut Textures::new());
    let (solid, wall) = (map.layer_id("solid")?, map.terrains().id("wall")?);
    let cell = map.cell_at(Vec2::new(20.5, 3.5)).ok_or("that is far outside the world")?;
    let terrain = if map.is_solid(cell) { None } else { Some(wall) };
    map.set_terrain(solid, cell, terrain)?;
    map.commit();
    assert_eq!(map.terrain(solid, CellPos::new(20, 3)), Some(wall));
    Ok(())
}

#[test]
#[rustfmt::skip]
fn liquids() -> Outcome {
    let mut map = farm(&mut Textures::new());
    let mut properties = LiquidProperties::default();
    properties.density = 0.8;
    let oil = map.define_liquid("oil", properties)?;
    map.set_liquid(CellPos::new(4, 2), Liquid::full(oil));
    map.set_liquid(CellPos::new(5, 2), Liquid::full(map.liquids().kind("water")?));
    let step = map.step_liquid(&LiquidStep::default())?; // once a tick
    assert!(step.active > 0 && map.liquid().total(oil) == 255);
    Ok(())
}

#[test]
#[rustfmt::skip]
fn paths() -> Outcome {
    let map = farm(&mut Textures::new());
    use tilewright::{path::Search, world::MapNavigator};

    let (mut navigator, mut search) = (MapNavigator::top_down(&map, Default::default(), Vec::new())?, Search::new());
    let found = navigator.follow(&map)?.find_path(CellPos::new(20, 3), CellPos::new(19, 12), Default::default(), &mut search);
    match found {
        Ok(path) => println!("{:?}", path.cells()),
        Err(reason) => println!("no path: {reason}"),
    }
    assert_eq!(found?.cells().last(), Some(&CellPos::new(19, 12)));
    Ok(())
}

#[test]
#[rustfmt::skip]
fn rules() -> Outcome {
    let mut map = tilewright::open("../fixtures/quarry/maps/quarry.ldtk", &mut Textures::new())?;
    assert!(map.layer(map.layer_id("Solid")?).values().get(CellPos::new(12, 9)) != 0);
    let solid = map.layer_id("Solid")?;
    map.set_value(solid, CellPos::new(12, 9), 0);
    map.commit(); // the rules run here
    assert!(map.last_commit().chunks().iter().any(|change| change.cells.count() > 1));
    Ok(())
}

#[test]
#[rustfmt::skip]
fn grids() -> Outcome {
    let map = farm(&mut Textures::new());
    let cell = map.cell_at(Vec2::new(20.5, 12.5)).ok_or("that is far outside the world")?;
    let neighbors: Vec<CellPos> = map.layout().neighbors(cell).collect();
    assert!(neighbors.len() == 4 && neighbors.contains(&CellPos::new(20, 11)));
    Ok(())
}

#[test]
#[rustfmt::skip]
fn saving() -> Outcome {
    let map = farm(&mut Textures::new());
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("farm.save");
    use tilewright::{stream::SqliteStorage, world::World};

    let mut world = World::open(map, SqliteStorage::open(path)?)?; // needs the feature `sqlite`
    world.save(b"any bytes of your own")?;
    assert_eq!(world.saved_data()?.as_deref(), Some(&b"any bytes of your own"[..]));
    Ok(())
}

#[test]
#[rustfmt::skip]
fn loading_from_memory() -> Outcome {
    let fetch = |path: &str| std::fs::read(format!("../fixtures/imported/{path}"));
    let mut textures = Textures::new();
    use tilewright::format::{FetchedFiles, LoadOptions, Missing};

    let mut files = FetchedFiles::new();
    loop {
        let missing = files.missing("maps/yard.tmx")?; // a file that has arrived may name more
        if missing.is_empty() {
            break;
        }
        for item in missing {
            match item {
                Missing::File(path) => files.add_file(path.clone(), fetch(&path)),
                Missing::Folder(path) => files.add_folder(path, Vec::new()), // or its names, if you can list it
            }
        }
    }
    let map = tilewright::open_with("maps/yard.tmx", &LoadOptions::from_files(files), &mut textures)?;
    assert_eq!(map.state_hash(), tilewright::open("../fixtures/imported/maps/yard.tmx", &mut textures)?.state_hash());
    Ok(())
}
