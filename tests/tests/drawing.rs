//! Pixel read-back tests. Each body takes a backend, and runs on every one.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use tilewright::format::Folder;
use tilewright::grid::GridView;
use tilewright::grid::PixelRect;
use tilewright::prelude::*;
use tilewright::render::{Blend, RenderError, Sampler};
use tilewright_oracles::scenes::{Scene, noise};
use tilewright_oracles::{seeded, shared_folder};
use tilewright_tests::pictures::distance;
use tilewright_tests::{maps, reference_painter};

const SCREEN: PixelSize = PixelSize::new(96, 64);
const GREY: Rgba = Rgba::opaque(100, 100, 100);

macro_rules! on_every_backend {
    ($($body:ident),* $(,)?) => {
        mod cpu {$(
            #[test]
            fn $body() {
                super::$body(&mut super::CpuBackend::new());
            }
        )*}
        #[cfg(feature = "gpu")]
        mod gpu {$(
            #[test]
            fn $body() {
                if let Some(mut backend) = tilewright_tests::gpu::backend() {
                    super::$body(&mut backend);
                }
            }
        )*}
    };
}

trait Tested: Backend {
    /// How far a channel may be off where a pixel is blended or filtered. All others are exact.
    const SLACK: u8;
}

impl Tested for CpuBackend {
    const SLACK: u8 = 0;
}

#[cfg(feature = "gpu")]
impl Tested for tilewright::gpu::GpuBackend {
    const SLACK: u8 = 2;
}

on_every_backend!(
    any_view_shows_the_texel_under_each_pixel,
    a_zoom_sweep_shows_no_gap_and_no_neighbouring_tile,
    a_billion_cells_out_looks_like_the_origin,
    edits_and_restored_snapshots_draw_like_a_fresh_cache,
    equal_orders_keep_the_order_of_submission,
    sprites_turn_mirror_and_tint,
    a_wide_sprite_blends_pixel_by_pixel,
    a_smooth_multiply_image_shades_what_is_under_it,
    the_sample_maps_match_tiled,
);

fn draw(
    backend: &mut impl Backend,
    drawer: &mut MapDrawer,
    map: &Map,
    textures: &Textures,
    view: &View,
) -> Picture {
    let mut list = DrawList::new();
    drawer.draw(map, textures, view, &mut list).unwrap();
    backend.render(&list.frame(textures, view.size(), GREY)).unwrap().clone()
}

fn draw_sprites(
    backend: &mut impl Backend,
    sprites: &[Sprite],
    textures: &Textures,
    size: PixelSize,
) -> Picture {
    let (view, mut list) = (View::new(size, Vec2::ZERO, 1.0).unwrap(), DrawList::new());
    sprites.iter().for_each(|sprite| list.sprite(sprite, textures, &view));
    backend.render(&list.frame(textures, size, GREY)).unwrap().clone()
}

/// Three layers from two atlases with every flip, the same wherever `corner` is.
fn patchwork(corner: CellPos, tile_size: PixelSize, cell_size: f64, seed: u64) -> Map {
    let rect = CellRect::new(corner, 80, 70).unwrap();
    let mut builder = Map::builder(Extent::Unbounded)
        .layout(Layout::orthogonal(cell_size).unwrap())
        .tileset(maps::atlas(tile_size))
        .tileset_at(100, Atlas::new("second.png", 3, 2, PixelSize::new(5, 7)).unwrap());
    for (name, order) in [("a", 5), ("b", -5), ("c", 5)] {
        let tile = |cell| {
            let [kind, id, flips, ..] =
                noise(seed ^ u64::from(name.as_bytes()[0]), cell).to_le_bytes().map(u32::from);
            let id = [0, 0, 1 + id % 64, 1 + id % 64, 100 + id % 6][kind as usize % 5];
            Tile::from_bits(id | if flips < 128 { flips << 29 } else { 0 })
        };
        let tiles: Vec<_> = CellRect::sized(80, 70).cells().map(tile).collect();
        builder = builder.layer(
            Layer::new(name)
                .with_sorting_order(order)
                .with_tiles(GridView::new(rect, &tiles).unwrap()),
        );
    }
    builder.build().unwrap()
}

fn differing(a: &Picture, b: &Picture) -> usize {
    assert_eq!(a.size(), b.size());
    a.pixels().iter().zip(b.pixels()).filter(|(a, b)| a != b).count()
}

/// How many pixels are not the reference painter's, with `slack` where a translucent texel shows.
fn wrong_pixels(drawn: &Picture, map: &Map, textures: &Textures, view: &View, slack: u8) -> usize {
    let mut translucence = textures.clone();
    for name in map.tilesets().iter().map(|tileset| tileset.atlas().unwrap().image().name()) {
        let mut picture = textures[textures.id(name).unwrap()].picture().clone();
        for texel in picture.pixels_mut().iter_mut().filter(|texel| texel.a != 0) {
            *texel = if texel.a == 255 { GREY } else { Rgba::WHITE };
        }
        translucence.insert(name, picture);
    }
    let [expected, blended] = [textures, &translucence]
        .map(|textures| reference_painter::paint(map, textures, view, GREY));
    assert_eq!(drawn.size(), expected.size());
    let allowed = blended.pixels().iter().map(|&pixel| if pixel == GREY { 0 } else { slack });
    let errors = drawn.pixels().iter().zip(expected.pixels()).map(|(&a, &b)| distance(a, b));
    errors.zip(allowed).filter(|(error, allowed)| error > allowed).count()
}

fn any_view_shows_the_texel_under_each_pixel<B: Tested>(backend: &mut B) {
    let backend = std::cell::RefCell::new(backend);
    // Positions and scales in these steps put no pixel centre near a texel's edge.
    let scales = prop::sample::select(vec![0.5, 1.0, 3.0, 5.0, 8.0, 16.0, 21.0, 32.0, 50.0]);
    let tiles = prop::sample::select(vec![(8, 8), (16, 16), (32, 32), (5, 5), (16, 8)]);
    let cases = (
        any::<u64>(),
        tiles,
        scales,
        -3000..3000i32,
        -3000..3000i32,
        prop::sample::select(vec![1.0, 0.16]),
    );
    let result = TestRunner::new(seeded(96)).run(
        &cases,
        |(seed, (width, height), scale, x, y, cell_size)| {
            let mut map =
                patchwork(CellPos::new(-40, -35), PixelSize::new(width, height), cell_size, seed);
            map.set_origin(Vec2::new(2.0, -1.0) * cell_size).unwrap();
            map.commit();
            let center = (Vec2::new(x.into(), y.into()) / 64.0 + Vec2::new(2e-5, 2e-5)) * cell_size;
            let (view, textures) =
                (View::centered(SCREEN, center, scale / cell_size).unwrap(), maps::textures(&map));
            let drawn = draw(*backend.borrow_mut(), &mut MapDrawer::new(), &map, &textures, &view);
            prop_assert_eq!(wrong_pixels(&drawn, &map, &textures, &view, B::SLACK), 0);
            Ok(())
        },
    );
    result.unwrap();
}

fn a_zoom_sweep_shows_no_gap_and_no_neighbouring_tile(backend: &mut impl Backend) {
    let scene =
        Scene::from_fn(CellRect::between(CellPos::new(-70, -70), CellPos::new(70, 70)), |_| 10);
    let map = maps::two_layers(&Scene::from_fn(scene.rect, |_| 0), &scene, Layout::default());
    let (green, red) = (Rgba::opaque(0, 255, 0), Rgba::opaque(255, 0, 0));
    let pixels = CellRect::sized(128, 128)
        .cells()
        .map(|at| if (at.x / 16, at.y / 16) == (1, 1) { green } else { red });
    let (mut textures, mut drawer) = (Textures::new(), MapDrawer::new());
    textures.insert("tiles.png", Picture::new(PixelSize::new(128, 128), pixels.collect()).unwrap());
    for step in (0..300).map(f64::from) {
        let view = View::centered(SCREEN, Vec2::new(step / 128.0, -step / 97.0), 1.0 + step / 6.0)
            .unwrap();
        let drawn = draw(backend, &mut drawer, &map, &textures, &view);
        assert!(drawn.pixels().iter().all(|&pixel| pixel == green), "step {step}");
    }
}

fn a_billion_cells_out_looks_like_the_origin(backend: &mut impl Backend) {
    for scale in [8.0, 16.0, 23.7] {
        let [near, far, negative] = [0, 1_000_000_000, -1_000_000_000].map(|at| {
            let map = patchwork(CellPos::new(at, at), PixelSize::new(16, 16), 1.0, 3);
            let view = View::centered(
                SCREEN,
                Vec2::new(f64::from(at) + 31.3, f64::from(at) + 32.0),
                scale,
            )
            .unwrap();
            draw(backend, &mut MapDrawer::new(), &map, &maps::textures(&map), &view)
        });
        assert!(near.pixels().iter().any(|&pixel| pixel != GREY));
        assert_eq!((differing(&near, &far), differing(&near, &negative)), (0, 0), "scale {scale}");
    }
}

fn edits_and_restored_snapshots_draw_like_a_fresh_cache<B: Tested>(backend: &mut B) {
    let mut map = patchwork(CellPos::new(-40, -35), PixelSize::new(4, 4), 1.0, 9);
    let (mut textures, mut drawer, mut snapshot) =
        (maps::textures(&map), MapDrawer::new(), map.clone());
    let layers: Vec<_> = map.layers().map(|(id, _)| id).collect();
    for step in 0..120 {
        let [action, x, y, id, ..] = noise(5, CellPos::new(step, 0)).to_le_bytes();
        let cell = CellPos::new(i32::from(x % 12) - 6, i32::from(y % 8) - 4);
        match action % 12 {
            0 => snapshot = map.clone(),
            1 => map = snapshot.clone(),
            2 => drop(textures.insert(
                "tiles.png",
                maps::atlas_picture(map.tilesets()[0].atlas().unwrap(), id.into()),
            )),
            _ => drop(
                map.set_now(layers[usize::from(action) % 3], cell, Tile::from(u16::from(id % 65)))
                    .unwrap(),
            ),
        }
        // Every third state goes unseen, and the view wanders.
        if step % 3 != 0 {
            let view = View::centered(SCREEN, Vec2::new(f64::from(x % 8), 0.0), 4.0).unwrap();
            let drawn = draw(backend, &mut drawer, &map, &textures, &view);
            assert_eq!(
                differing(&drawn, &draw(backend, &mut MapDrawer::new(), &map, &textures, &view)),
                0
            );
            assert_eq!(wrong_pixels(&drawn, &map, &textures, &view, B::SLACK), 0, "step {step}");
        }
    }
    map.set_enabled(false);
    map.commit();
    let drawn = draw(
        backend,
        &mut drawer,
        &map,
        &textures,
        &View::centered(SCREEN, Vec2::ZERO, 4.0).unwrap(),
    );
    assert!(drawn.pixels().iter().all(|&pixel| pixel == GREY));
}

fn equal_orders_keep_the_order_of_submission(backend: &mut impl Backend) {
    let rect = CellRect::sized(2, 1);
    let map = maps::two_layers(
        &Scene::from_fn(rect, |_| 49),
        &Scene::from_fn(rect, |at| at.x as u16),
        Layout::default(),
    );
    let (mut textures, view) = (maps::textures(&map), View::of_map(&map).unwrap());
    let white =
        textures.insert("white", Picture::filled(PixelSize::new(1, 1), Rgba::WHITE).unwrap());
    // Whether a sprite shows over the ground on the left, and over the solid tile on the right.
    for (order, before_map, shows) in [
        (-100, true, [false, false]),
        (-100, false, [true, false]),
        (0, true, [true, false]),
        (0, false, [true, true]),
        (1, true, [true, true]),
    ] {
        let mut sprite = Sprite::new(white, Vec2::ZERO, Vec2::new(2.0, 1.0));
        sprite.order = order;
        let mut list = DrawList::new();
        for is_sprites_turn in [before_map, !before_map] {
            match is_sprites_turn {
                true => list.sprite(&sprite, &textures, &view),
                false => MapDrawer::new().draw(&map, &textures, &view, &mut list).unwrap(),
            }
        }
        let drawn = backend.render(&list.frame(&textures, view.size(), GREY)).unwrap();
        assert_eq!([8, 24].map(|x| drawn.get(x, 8) == Some(Rgba::WHITE)), shows, "order {order}");
    }
}

fn sprites_turn_mirror_and_tint<B: Tested>(backend: &mut B) {
    let [a, b, c, d] = [10, 70, 130, 250].map(|red| Rgba::opaque(red, 0, 255));
    let mut textures = Textures::new();
    let texture =
        textures.insert("abcd", Picture::new(PixelSize::new(2, 2), vec![a, b, c, d]).unwrap());
    let mut check = |change: &dyn Fn(&mut Sprite), expected: [Rgba; 4]| {
        let mut sprite = Sprite::new(texture, Vec2::new(4.0, 4.0), Vec2::new(6.0, 6.0));
        sprite.pivot = Vec2::new(0.5, 0.5);
        change(&mut sprite);
        let drawn = draw_sprites(backend, &[sprite], &textures, PixelSize::new(8, 8));
        for at in CellRect::sized(8, 8).cells() {
            let inside = (1..7).contains(&at.x) && (1..7).contains(&at.y);
            let expected = if inside { expected[(at.y / 4 * 2 + at.x / 4) as usize] } else { GREY };
            let slack = if inside && sprite.tint.a < 255 { B::SLACK } else { 0 };
            let pixel = drawn.get(at.x as u32, at.y as u32).unwrap();
            assert!(distance(pixel, expected) <= slack, "{pixel:?} at {at} of {sprite:?}");
        }
    };
    check(&|_| {}, [a, b, c, d]);
    check(&|sprite| sprite.degrees = 90.0, [c, a, d, b]);
    check(&|sprite| sprite.size.x = -6.0, [b, a, d, c]);
    check(
        &|sprite| sprite.source = Some(PixelRect { x: 1, y: 0, width: 9, height: 2 }),
        [b, b, d, d],
    );
    check(&|sprite| sprite.tint = Rgba::new(0, 255, 255, 51), [Rgba::opaque(80, 80, 131); 4]);
    check(&|sprite| sprite.position.x = f64::NAN, [GREY; 4]);
}

fn a_wide_sprite_blends_pixel_by_pixel<B: Tested>(backend: &mut B) {
    // Runs that are clear, opaque and mixed, which the CPU backend treats differently.
    let texel = |x: i32| {
        let [r, g, b, a, ..] = noise(4, CellPos::new(x, 0)).to_le_bytes();
        Rgba::new(r, g, b, [0, 255, a][x as usize / 130])
    };
    let (size, mut textures) = (PixelSize::new(390, 1), Textures::new());
    let texture =
        textures.insert("strip", Picture::new(size, (0..390).map(texel).collect()).unwrap());
    let drawn = draw_sprites(
        backend,
        &[Sprite::new(texture, Vec2::ZERO, Vec2::new(390.0, 1.0))],
        &textures,
        size,
    );
    for (&pixel, x) in drawn.pixels().iter().zip(0..) {
        assert!(distance(pixel, reference_painter::over(GREY, texel(x))) <= B::SLACK, "pixel {x}");
    }
}

fn a_smooth_multiply_image_shades_what_is_under_it(backend: &mut impl Backend) {
    let mut textures = Textures::new();
    for (sampler, expected) in [
        (Sampler::Linear, [0, 0, 13, 38, 63, 88, 100, 100]),
        (Sampler::Nearest, [0, 0, 0, 0, 100, 100, 100, 100]),
    ] {
        let fill = |pixels: &mut Vec<Rgba>| {
            *pixels = vec![Rgba::opaque(0, 255, 255), Rgba::WHITE];
            Ok::<_, RenderError>(PixelSize::new(2, 1))
        };
        let light = textures.update("dynamic:light", sampler, Blend::Multiply, fill).unwrap();
        let drawn = draw_sprites(
            backend,
            &[Sprite::new(light, Vec2::ZERO, Vec2::new(8.0, 1.0))],
            &textures,
            PixelSize::new(8, 1),
        );
        for (pixel, red) in drawn.pixels().iter().zip(expected) {
            assert!(
                pixel.r.abs_diff(red) <= 1 && (pixel.g, pixel.a) == (100, 255),
                "{:?}",
                drawn.pixels()
            );
        }
    }
}

fn the_sample_maps_match_tiled(backend: &mut impl Backend) {
    let Some(shared) = shared_folder() else { return };
    for name in ["island", "outside"] {
        let mut textures = Textures::new();
        let map = tilewright::open(
            shared.join(format!("samples/maps/{name}.tilemap.json")),
            &mut textures,
        )
        .unwrap();
        let expected = tilewright::load_picture(
            &Folder::new(shared.join("samples/expected")),
            &format!("{name}.png"),
        )
        .unwrap();
        for zoom in [1, 2, 3] {
            let size = PixelSize::new(expected.size().width * zoom, expected.size().height * zoom);
            let (view, mut list) = (
                View::of_map_pixels(&map, Vec2::ZERO, size, zoom.into()).unwrap(),
                DrawList::new(),
            );
            MapDrawer::new().draw(&map, &textures, &view, &mut list).unwrap();
            let drawn = backend.render(&list.frame(&textures, size, Rgba::TRANSPARENT)).unwrap();
            let matches = |at: &CellPos| {
                drawn.get(at.x as u32, at.y as u32)
                    == expected.get(at.x as u32 / zoom, at.y as u32 / zoom)
            };
            let wrong = CellRect::sized(size.width as u16, size.height as u16)
                .cells()
                .filter(|at| !matches(at));
            assert_eq!(wrong.count(), 0, "{name} at zoom {zoom}");
        }
    }
}

#[test]
fn a_fitting_view_has_the_whole_map_in_its_middle() {
    let rect = CellRect::new(CellPos::new(-3, 5), 4, 8).unwrap();
    let scene = Scene::checkerboard(rect);
    let mut map = maps::two_layers(&scene, &scene, Layout::orthogonal(0.5).unwrap());
    map.set_origin(Vec2::new(10.0, 20.0)).unwrap();
    map.commit();
    let view = View::fitting(SCREEN, &map).unwrap();
    let corners = [Vec2::new(8.5, 22.5), Vec2::new(10.5, 26.5)].map(|at| view.to_screen(at));
    assert_eq!(corners, [Vec2::new(32.0, 0.0), Vec2::new(64.0, 64.0)]);
}
