//! What only the GPU has: uploads, draw calls, the caller's targets and the device's limits.

mod stage;

use stage::{GREY, SCREEN, Stage, plain, renderer};
use tilewright::gpu::wgpu::{self, TextureFormat};
use tilewright::gpu::{Gpu, GpuBackend, GpuError, Renderer, Target};
use tilewright::grid::GridView;
use tilewright::grid::PixelRect;
use tilewright::prelude::*;
use tilewright::render::{Blend, Sampler};
use tilewright_oracles::scenes::{STANDARD, noise};
use tilewright_tests::gpu;
use tilewright_tests::maps;
use tilewright_tests::pictures::{distance, worst_distance};

/// A device with the limits of WebGL 2, and those that `change` lowers.
fn limited(change: impl FnOnce(&mut wgpu::Limits)) -> Option<(wgpu::Device, wgpu::Queue)> {
    let mut required_limits = wgpu::Limits::downlevel_webgl2_defaults();
    change(&mut required_limits);
    let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    Some(pollster::block_on(gpu::open()?.adapter.request_device(&wanted)).unwrap())
}

fn limited_backend(change: impl FnOnce(&mut wgpu::Limits)) -> Option<GpuBackend> {
    limited(change).map(|(device, queue)| GpuBackend::on_device(&device, &queue).unwrap())
}

#[test]
fn only_what_changed_is_uploaded() {
    let Some(backend) = &mut gpu::backend() else { return };
    let mut stage = Stage::cave();
    assert_eq!(stage.cost(backend), [16, 1, 1]);
    assert_eq!(stage.cost(backend), [0, 0, 1], "idle");

    let ground = stage.map.layer_id("ground").unwrap();
    stage.map.set_now(ground, CellPos::new(31, 32), Tile::from(1)).unwrap();
    assert_eq!(stage.cost(backend), [1, 0, 1], "one cell edited");

    for (x, uploads) in [(40.0, 8), (0.0, 0)] {
        stage.view = View::new(SCREEN, Vec2::new(x, 0.0), 2.0).unwrap();
        assert_eq!(stage.cost(backend), [uploads, 0, 1], "scrolled to {x}");
    }
    for _ in 0..2 {
        stage.cover(PixelSize::new(8, 8));
        assert_eq!(stage.cost(backend), [0, 1, 2], "a dynamic image rewritten");
        assert_eq!(stage.cost(backend), [0, 0, 2], "and left alone");
    }
}

#[test]
fn the_whole_standard_map_takes_one_draw_call() {
    let Some(backend) = &mut gpu::backend() else { return };
    let mut stage = Stage::new(maps::cave(STANDARD), PixelSize::new(1000, 250), 1000.0 / 4096.0);
    let [chunks, _, calls] = stage.cost(backend);
    assert!(chunks > 8000 && calls == 1, "{chunks} chunks in {calls} calls");
    assert_eq!(stage.cost(backend), [0, 0, 1]);
    assert!(stage.error_on(backend) <= 2);
}

#[test]
fn sprites_of_several_textures_share_a_draw_call() {
    let Some(backend) = &mut gpu::backend() else { return };
    let mut stage = Stage::bare(SCREEN);
    for red in 0..20 {
        let picture = Picture::filled(PixelSize::new(3, 3), Rgba::opaque(red, 0, 0)).unwrap();
        let (texture, at) = (stage.textures.insert(&red.to_string(), picture), f64::from(red));
        stage.sprites.push(Sprite::new(texture, Vec2::new(at, at), Vec2::new(9.0, 9.0)));
    }
    assert_eq!(stage.cost(backend), [0, 20, 1]);
    assert_eq!(stage.error_on(backend), 0);
}

#[test]
fn a_still_frame_allocates_nothing() {
    let Some(gpu) = gpu::open() else { return };
    let (mut renderer, mut stage) = (renderer(&gpu, plain()), Stage::cave());
    stage.cover(PixelSize::new(8, 8));
    renderer.prepare(&stage.frame()).unwrap();
    let still = allocation_counter::measure(|| renderer.prepare(&stage.frame()).unwrap());
    assert_eq!(still.count_total, 0);
}

#[test]
fn stale_chunks_and_textures_are_freed() {
    let Some(gpu) = gpu::open() else { return };
    let (mut renderer, mut stage) = (renderer(&gpu, plain()), Stage::cave());
    let mut memory_after = |stage: &mut Stage| {
        renderer.prepare(&stage.frame()).unwrap();
        gpu.queue.submit([]);
        renderer.memory_bytes()
    };
    let at_rest = memory_after(&mut stage);
    stage.cover(PixelSize::new(4000, 2000));
    assert!(memory_after(&mut stage) > at_rest);
    stage.cover(PixelSize::new(1, 1));
    assert_eq!(memory_after(&mut stage), at_rest);

    // Twice as many chunks as that memory holds.
    for _ in 0..at_rest / 4096 / 8 {
        stage.drawer = MapDrawer::new();
        assert_eq!(memory_after(&mut stage), at_rest);
    }
}

#[test]
fn chunks_stay_on_the_gpu_while_its_memory_grows_and_shrinks() {
    let Some(backend) = &mut gpu::backend() else { return };
    let mut stage = Stage::cave();
    let first = stage.on(backend);
    for size in [PixelSize::new(4000, 4000), PixelSize::new(1, 1)] {
        stage.cover(size);
        assert_eq!(stage.cost(backend), [0, 1, 2]);
        stage.sprites.clear();
        assert_eq!(worst_distance(&stage.on(backend), &first), 0, "after {size}");
    }
}

#[test]
fn extreme_scales_draw_as_on_the_cpu() {
    let Some(backend) = &mut gpu::backend() else { return };
    let mut stage = Stage::cave();
    stage.cover(PixelSize::new(9, 7));
    stage.sprites[0].order = -1;
    for scale in [1e-300, 1e-9, 0.02, 1e4, 1e9, 1e300] {
        stage.view = View::centered(SCREEN, Vec2::new(32.0, 32.0), scale).unwrap();
        assert!(stage.error_on(backend) <= 2, "scale {scale}");
    }
}

#[test]
fn sprites_match_the_cpu_with_every_sampler_and_blend() {
    let Some(gpu) = gpu::open() else { return };
    let mut backend = GpuBackend::on_device(&gpu.device, &gpu.queue).unwrap();
    for sampler in [Sampler::Nearest, Sampler::Linear] {
        for blend in [Blend::Alpha, Blend::Multiply] {
            let mut stage = Stage::cave();
            let texture = stage.noise(PixelSize::new(9, 7), 0, sampler, blend);
            for (x, degrees) in [(-9.3, 0.0), (60.1, 33.0), (110.7, 200.0)] {
                let mut sprite = Sprite::new(texture, Vec2::new(x, 20.2), Vec2::new(31.0, -27.0));
                sprite.source = Some(PixelRect { x: 2, y: 1, width: 5, height: 4 });
                (sprite.degrees, sprite.tint) = (degrees, Rgba::new(250, 200, 90, 230));
                stage.sprites.push(sprite);
            }
            assert!(stage.error_on(&mut backend) <= 2, "{sampler:?} {blend:?}");
            let in_bytes = stage.in_pass(&gpu, plain(), Renderer::draw);
            assert!(worst_distance(&in_bytes, &stage.on(&mut CpuBackend::new())) <= 2);
        }
    }
}

#[test]
fn a_lit_frame_matches_the_cpu() {
    let Some(backend) = &mut gpu::backend() else { return };
    let mut stage =
        Stage::new(maps::cave(CellRect::sized(128, 72)), PixelSize::new(1920, 1080), 16.0);
    let light = stage.noise(PixelSize::new(128, 72), 255, Sampler::Linear, Blend::Multiply);
    stage.sprites.push(Sprite::new(light, Vec2::new(-1.3, -0.7), Vec2::new(128.0, 72.0)));
    assert!(stage.error_on(backend) <= 2);
}

#[test]
fn an_srgb_target_blends_in_linear_light() {
    let Some(gpu) = gpu::open() else { return };
    let mut stage = Stage::bare(SCREEN);
    for (name, color) in [("black", Rgba::opaque(0, 0, 0)), ("veil", Rgba::new(255, 255, 255, 128))]
    {
        let texture = stage.textures.insert(name, Picture::filled(SCREEN, color).unwrap());
        stage.sprites.push(Sprite::new(texture, Vec2::ZERO, Vec2::new(1.0, 1.0)));
    }
    for (format, grey) in [(TextureFormat::Rgba8Unorm, 128), (TextureFormat::Rgba8UnormSrgb, 188)] {
        let pixel = stage.in_pass(&gpu, Target::new(format), Renderer::draw).pixels()[0];
        assert!(distance(pixel, Rgba::opaque(grey, grey, grey)) <= 1, "{format:?}: {pixel:?}");
    }
}

#[test]
fn faint_pixels_keep_their_colour_on_a_transparent_background() {
    let Some(backend) = &mut gpu::backend() else { return };
    let mut stage = Stage::bare(SCREEN);
    let texture = stage.noise(SCREEN, 0, Sampler::Nearest, Blend::Alpha);
    stage.sprites.push(Sprite::new(texture, Vec2::ZERO, Vec2::new(256.0, 128.0)));
    for background in [Rgba::TRANSPARENT, Rgba::new(9, 80, 200, 0), Rgba::new(9, 80, 200, 3)] {
        stage.background = background;
        assert!(stage.error_on(backend) <= 1, "{background:?}");
    }
}

#[test]
fn opaque_pixels_are_exact_on_every_kind_of_target() {
    let Some(gpu) = gpu::open() else { return };
    let mut stage = Stage::new(maps::cave(CellRect::sized(50, 50)), SCREEN, 3.3);
    let mut atlas = maps::atlas_picture(stage.map.tilesets()[0].atlas().unwrap(), 1);
    atlas.pixels_mut().iter_mut().for_each(|texel| texel.a = if texel.a < 128 { 0 } else { 255 });
    let texture = stage.textures.insert("tiles.png", atlas);
    stage.sprites.push(Sprite::new(texture, Vec2::new(40.0, 10.0), Vec2::new(20.0, 20.0)));
    let expected = stage.on(&mut CpuBackend::new());
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        for (samples, depth) in [(1, None), (4, Some(TextureFormat::Depth24PlusStencil8))] {
            let mut target = Target::new(format);
            (target.sample_count, target.depth_format) = (samples, depth);
            let drawn = stage.in_pass(&gpu, target, Renderer::draw);
            assert_eq!(worst_distance(&drawn, &expected), 0, "{target:?}");
        }
    }
}

#[test]
fn a_range_of_orders_draws_only_its_layers() {
    let Some(gpu) = gpu::open() else { return };
    let mut stage = Stage::cave();
    let whole = stage.in_pass(&gpu, plain(), Renderer::draw);
    let in_turn = stage.in_pass(&gpu, plain(), |renderer, pass| {
        renderer.draw_orders(pass, ..-100);
        renderer.draw_orders(pass, -100..0);
        renderer.draw_orders(pass, 0..);
        assert_eq!(renderer.counters().draw_calls, 2);
    });
    assert_eq!(worst_distance(&in_turn, &whole), 0);

    let backdrop = stage.in_pass(&gpu, plain(), |renderer, pass| renderer.draw_orders(pass, ..0));
    let solid = stage.map.layer_id("solid").unwrap();
    for cell in stage.map.extent().rect().cells() {
        stage.map.set(solid, cell, Tile::EMPTY).unwrap();
    }
    stage.map.commit();
    assert_eq!(worst_distance(&backdrop, &stage.on(&mut CpuBackend::new())), 0);
}

#[test]
fn a_frame_follows_the_viewport() {
    let Some(gpu) = gpu::open() else { return };
    let mut stage = Stage::new(maps::cave(CellRect::sized(64, 64)), PixelSize::new(99, 70), 2.5);
    let expected = stage.on(&mut CpuBackend::new());
    let drawn = stage.in_pass(&gpu, plain(), |renderer, pass| {
        pass.set_viewport(120.0, 33.0, 99.0, 70.0, 0.0, 1.0);
        renderer.draw(pass);
    });
    for (x, y) in CellRect::sized(256, 128).cells().map(|at| (at.x as u32, at.y as u32)) {
        let expected = expected.get(x.wrapping_sub(120), y.wrapping_sub(33)).unwrap_or(GREY);
        assert!(distance(drawn.get(x, y).unwrap(), expected) <= 2, "{x}, {y}");
    }
}

#[test]
fn pictures_and_atlases_may_be_larger_than_the_devices_textures() {
    let Some(backend) = &mut limited_backend(|_| {}) else { return };
    let atlas = Atlas::new("wide.png", 1024, 18, PixelSize::new(16, 16)).unwrap();
    let (rect, last) = (CellRect::sized(300, 140), atlas.tile_count() as u64);
    let tile = |cell| Tile::from_bits(1 + (noise(1, cell) % last) as u32);
    let tiles: Vec<_> = rect.cells().map(tile).collect();
    let layer = Layer::new("all").with_tiles(GridView::new(rect, &tiles).unwrap());
    let map = Map::builder(Extent::Bounded(rect)).tileset(atlas).layer(layer).build().unwrap();
    let mut stage = Stage::new(map, PixelSize::new(4200, 2100), 15.0);
    let texture = stage.noise(PixelSize::new(9, 7), 255, Sampler::Nearest, Blend::Alpha);
    stage.sprites.push(Sprite::new(texture, Vec2::new(132.0, 132.0), Vec2::new(9.0, 7.0)));
    assert!(stage.error_on(backend) <= 1);
}

#[test]
fn a_frame_that_does_not_fit_is_an_error_and_the_next_one_draws() {
    let small = |limits: &mut wgpu::Limits| {
        (limits.max_texture_array_layers, limits.max_buffer_size) = (2, 1 << 18);
    };
    let Some(backend) = &mut limited_backend(small) else { return };
    let mut stage = Stage::bare(SCREEN);
    let mut is_out_of_room = |stage: &mut Stage| {
        matches!(backend.render(&stage.frame()), Err(GpuError::OutOfRoom { .. }))
    };
    stage.cover(PixelSize::new(4096, 1025));
    assert!(is_out_of_room(&mut stage), "texels");
    stage.cover(PixelSize::new(3072, 1024));
    stage.sprites = vec![stage.sprites[0]; 4000];
    assert!(is_out_of_room(&mut stage), "sprites");

    // This one fits only once the texture that is no longer shown has made way.
    let other = stage.noise(PixelSize::new(3072, 1024), 255, Sampler::Nearest, Blend::Multiply);
    stage.sprites = vec![Sprite::new(other, Vec2::ZERO, Vec2::new(3072.0, 1024.0))];
    assert!(stage.error_on(backend) <= 1);
}

#[test]
fn what_a_device_cannot_do_is_an_error() {
    let Some((device, queue)) = limited(|_| {}) else { return };
    let (mut odd_samples, mut color_as_depth) = (plain(), plain());
    odd_samples.sample_count = 3;
    color_as_depth.depth_format = Some(TextureFormat::Rgba8Unorm);
    let formats = [TextureFormat::R32Uint, TextureFormat::Depth32Float].map(Target::new);
    for target in formats.into_iter().chain([odd_samples, color_as_depth]) {
        let refused = Renderer::new(&device, &queue, target);
        assert!(matches!(refused, Err(GpuError::Refused(_))), "{target:?}");
    }

    let mut renderer = Renderer::new(&device, &queue, plain()).unwrap();
    let error = renderer.prepare(&Stage::bare(PixelSize::new(2049, 1)).frame()).unwrap_err();
    assert!(error.to_string().contains("2049x1") && error.to_string().contains("2048"), "{error}");

    let atlas = Atlas::new("long.png", 1, 1, PixelSize::new(8193, 1)).unwrap();
    let (rect, tiles) = (CellRect::sized(1, 1), [Tile::from(1)]);
    let layer = Layer::new("one").with_tiles(GridView::new(rect, &tiles).unwrap());
    let map = Map::builder(Extent::Bounded(rect)).tileset(atlas).layer(layer).build().unwrap();
    let refused = renderer.prepare(&Stage::new(map, SCREEN, 8.0).frame());
    assert!(matches!(refused, Err(GpuError::TileTooLarge(_))));

    let (mut backend, mut stage) = (GpuBackend::on_device(&device, &queue).unwrap(), Stage::cave());
    stage.frame();
    let minimised = stage.list.frame(&stage.textures, PixelSize::new(0, 0), GREY);
    assert!(renderer.prepare(&minimised).is_ok());
    assert!(matches!(backend.render(&minimised), Err(GpuError::Size(_))));

    stage.on(&mut backend);
    device.destroy();
    for _ in 0..2 {
        let lost = backend.render(&stage.frame());
        assert!(matches!(lost, Err(GpuError::DeviceLost)), "{lost:?}");
    }
}

#[test]
fn no_adapter_is_an_error() {
    let mut settings = wgpu::InstanceDescriptor::new_without_display_handle();
    settings.backends = wgpu::Backends::empty();
    let missing = Gpu::open(&wgpu::Instance::new(settings), None);
    assert!(matches!(missing, Err(GpuError::NoAdapter(_))));
}
