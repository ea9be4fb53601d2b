//! Memory, and the work of a frame, as counts.

use allocation_counter::measure;
use tilewright::prelude::*;
use tilewright::rapier::{MapColliders, rapier2d::prelude::PhysicsWorld};
use tilewright::render::{Blend, Sampler};
use tilewright_oracles::{native::File, scenes::Scene};
use tilewright_tests::{loader, maps};

const RECT: CellRect = CellRect::sized(1024, 512);

/// The bytes that a map with this scene on both layers holds on to, for each layer.
fn bytes_a_layer(scene: &Scene) -> f64 {
    let mut map = None;
    measure(|| map = Some(maps::two_layers(scene, scene, Layout::default()))).bytes_current as f64
        / 2.0
}

#[test]
fn a_dense_cell_takes_at_most_4_3_bytes_and_a_uniform_chunk_64() {
    assert!((4.0..=4.3).contains(&(bytes_a_layer(&Scene::backdrop(RECT, 1)) / RECT.area() as f64)));
    assert!(bytes_a_layer(&Scene::from_fn(RECT, |_| 7)) / RECT.chunks().count() as f64 <= 64.0);
}

#[test]
fn a_load_peaks_below_the_file_and_twice_the_map() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut document) = (folder.path().join("cave.tilemap.json"), None);
    let text =
        serde_json::to_vec(&File::of_scenes(&Scene::backdrop(RECT, 1), &Scene::cave(RECT, 1)))
            .unwrap();
    std::fs::write(&path, &text).unwrap();
    let images = |_: &str| Ok(PixelSize::new(128, 128));
    let load =
        || tilewright::format::from_bytes(&path, &std::fs::read(&path).unwrap(), &images).unwrap();
    // The counter sees only its own thread.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let used = one_thread.install(|| measure(|| document = Some(load())));
    assert!(used.bytes_max < text.len() as u64 + 2 * used.bytes_current as u64);
}

#[test]
fn a_file_that_claims_a_huge_size_is_refused_before_anything_is_allocated_for_it() {
    let tiny = Scene::from_fn(CellRect::sized(1, 1), |_| 1);
    for (width, height) in [(4096, 4096), (4096, 1024), (u32::MAX, 1)] {
        let text =
            serde_json::to_vec(&File { width, height, ..File::of_scenes(&tiny, &tiny) }).unwrap();
        assert!(
            measure(|| assert!(loader::load(&text, PixelSize::new(128, 128)).is_err())).bytes_max
                < 8192
        );
    }
}

#[test]
fn a_second_instance_copies_no_cells() {
    let (map, mut instance) = (LiveMap::from(maps::cave(RECT)), None);
    assert!(measure(|| instance = Some(map.clone())).bytes_total < 2048);
}

#[test]
fn an_idle_frame_allocates_and_rebuilds_nothing_and_an_edit_rebuilds_one_chunk() {
    let mut map = LiveMap::from(maps::cave(CellRect::sized(128, 96)));
    let (mut textures, solid) = (maps::textures(&map), map.layer_id("solid").unwrap());
    let (mut world, mut colliders) = (PhysicsWorld::default(), MapColliders::default());
    let (mut drawer, mut list, mut backend) =
        (MapDrawer::new(), DrawList::new(), CpuBackend::new());
    let view = View::new(PixelSize::new(320, 200), Vec2::new(-0.3, 0.7), 4.0).unwrap();
    let (shown, lighting) = (CellRect::sized(80, 50), Lighting::default());
    map.set_liquid(CellPos::new(5, 5), Liquid::full(LiquidKind::Water));
    while map.step_liquid(&LiquidStep::default()).unwrap().active > 0 {}

    let mut frame = |map: &mut LiveMap| {
        map.step_liquid(&LiquidStep::default()).unwrap();
        map.reveal(CellPos::new(30, 30), 20).unwrap();
        map.commit();
        colliders.sync(map, &mut world);
        colliders.contacts(&[], &world.colliders, &world.narrow_phase);
        let light = textures.update("dynamic:light", Sampler::Linear, Blend::Multiply, |pixels| {
            map.compute_light(shown, &lighting, pixels)
        });
        let minimap = textures.update("dynamic:map", Sampler::Nearest, Blend::Alpha, |pixels| {
            map.compute_map(shown, &MapColors::default(), pixels)
        });
        list.clear();
        drawer.draw(map, &textures, &view, &mut list).unwrap();
        for image in [light.unwrap(), minimap.unwrap()] {
            list.sprite(&Sprite::new(image, Vec2::ZERO, Vec2::new(80.0, 50.0)), &textures, &view);
        }
        backend.render(&list.frame(&textures, view.size(), Rgba::WHITE)).unwrap();
        (drawer.batches_built(), colliders.shapes_built())
    };
    let (batches, shapes) = [(); 3].map(|()| frame(&mut map))[2];
    assert_eq!(measure(|| assert_eq!(frame(&mut map), (batches, shapes))).count_total, 0);

    let cell = CellPos::new(40, 40);
    map.set(solid, cell, Tile::from(u16::from(!map.is_solid(cell)))).unwrap();
    assert_eq!(frame(&mut map), (batches + 1, shapes + 1));
}
