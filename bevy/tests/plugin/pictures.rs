//! Bevy's pictures, on whatever Vulkan there is, against those of the CPU backend.

use crate::apps::*;
use bevy::camera::{RenderTarget, visibility::RenderLayers};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::{log::LogPlugin, window::ExitCondition, winit::WinitPlugin};
use bevy_tilewright::prelude::*;
use bevy_tilewright::tilewright::prelude::{
    Backend, Blend, CpuBackend, DrawList, LightSource, MapDrawer, Picture, PixelSize, Sampler,
    Textures, View,
};
use bevy_tilewright::tilewright::{self, grid, render};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

const SIZE: PixelSize = PixelSize::new(320, 240);
const SKY: Rgba = Rgba::opaque(20, 40, 60);

struct Studio {
    app: App,
    folder: PathBuf,
}

/// A camera, with the image that it draws to.
#[derive(Clone)]
struct Eye {
    camera: Entity,
    image: Handle<Image>,
}

impl Studio {
    fn new(folder: &Path) -> Studio {
        let mut app = App::new();
        let plugins = DefaultPlugins
            .set(assets_in(folder, false))
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>()
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>();
        app.add_plugins((plugins, TilewrightPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.finish();
        app.cleanup();
        Studio { app, folder: folder.into() }
    }

    /// Looks at a point in the map's pixels. It blends sRGB values as they are, as Tiled and the CPU backend do.
    fn eye(&mut self, center: Vec2, zoom: f32) -> Eye {
        let image =
            Image::new_target_texture(SIZE.width, SIZE.height, TextureFormat::Rgba8UnormSrgb, None);
        let image = self.app.world_mut().add_asset(image);
        let camera =
            Camera { clear_color: Color::srgb_u8(SKY.r, SKY.g, SKY.b).into(), ..default() };
        let place = Transform::from_xyz(center.x, -center.y, 0.0)
            .with_scale(Vec2::splat(1.0 / zoom).extend(1.0));
        let parts = (
            Camera2d,
            camera,
            RenderTarget::from(image.clone()),
            CompositingSpace::Srgb,
            Msaa::Off,
            place,
        );
        Eye { camera: self.app.world_mut().spawn(parts).id(), image }
    }

    /// The picture of the very next frame.
    fn shoot(&mut self, eye: &Eye) -> Picture {
        let (sender, receiver) = mpsc::channel();
        let keep =
            move |shot: On<ScreenshotCaptured>| _ = sender.send(shot.image.data.clone().unwrap());
        self.app.world_mut().spawn(Screenshot::image(eye.image.clone())).observe(keep);
        let mut bytes = None;
        update_until(&mut self.app, |_| {
            bytes = receiver.try_recv().ok();
            bytes.is_some()
        });
        Picture::new(
            SIZE,
            bytes.unwrap().chunks(4).map(|it| Rgba::opaque(it[0], it[1], it[2])).collect(),
        )
        .unwrap()
    }

    /// Loads a map, and lets the shaders load.
    fn load(&mut self, path: &str, more: impl Bundle) -> (Entity, Textures) {
        let (map, mut textures) = (load(&mut self.app, path, more), Textures::new());
        let folder = self.folder.clone();
        let options = tilewright::format::LoadOptions::from_files(move |path: &str| {
            std::fs::read(folder.join(path))
        });
        tilewright::open_with(path, &options, &mut textures).unwrap();
        (0..8).for_each(|_| self.app.update());
        (map, textures)
    }

    /// What the CPU backend draws of the same view. `more` adds sprites.
    fn expected(
        &self,
        map: Entity,
        textures: &mut Textures,
        eye: &Eye,
        more: impl FnOnce(&mut Textures, &View) -> Vec<render::Sprite>,
    ) -> Picture {
        let (world, mut drawer, mut list) = (self.app.world(), MapDrawer::new(), DrawList::new());
        let (map, place) =
            (world.get::<Tilemap>(map).unwrap(), world.get::<Transform>(eye.camera).unwrap());
        let zoom = 1.0 / f64::from(place.scale.x);
        let center = grid::Vec2::new(place.translation.x.into(), (-place.translation.y).into());
        let view =
            View::of_map_pixels(map, center - grid::Vec2::from(SIZE) / (2.0 * zoom), SIZE, zoom)
                .unwrap();
        drawer.options.time = world.resource::<Time>().elapsed();
        drawer.draw(map, textures, &view, &mut list).unwrap();
        more(textures, &view).iter().for_each(|sprite| list.sprite(sprite, textures, &view));
        CpuBackend::new().render(&list.frame(textures, SIZE, SKY)).unwrap().clone()
    }

    #[track_caller]
    fn assert_agrees(&mut self, name: &str, map: Entity, textures: &mut Textures, eye: &Eye) {
        let shown = self.shoot(eye);
        assert_alike(name, &shown, &self.expected(map, textures, eye, |_, _| Vec::new()));
    }
}

/// Blending may round otherwise. A texel whose edge is at a pixel's centre may too, so one pixel in 500 may differ.
#[track_caller]
fn assert_alike(name: &str, shown: &Picture, expected: &Picture) {
    let differs = |(a, b): &(&Rgba, &Rgba)| {
        a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)) > 3
    };
    let wrong = shown.pixels().iter().zip(expected.pixels()).filter(differs).count();
    let stem = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name.replace('/', "-"));
    tilewright::save_png(shown, stem.with_extension("shown.png")).unwrap();
    tilewright::save_png(expected, stem.with_extension("expected.png")).unwrap();
    assert!(wrong * 500 <= shown.pixels().len(), "{wrong} pixels differ; see {}", stem.display());
    assert!(
        expected.pixels().iter().filter(|&&pixel| pixel != SKY).count() > 2000,
        "{name} shows next to nothing"
    );
}

#[test]
fn every_format_looks_as_on_the_cpu() {
    let mut studio = Studio::new(&repository(""));
    for (path, center, zoom) in [
        ("fixtures/farm/maps/farm.tilemap.json", vec2(480.0, 200.0), 1.0),
        ("fixtures/farm/maps/farm.tilemap.json", vec2(500.3, 100.6), 2.37),
        ("fixtures/imported/maps/yard.tmx", vec2(40.0, 20.0), 2.0),
        ("fixtures/imported/maps/world.ldtk", vec2(60.0, 30.0), 2.0),
        ("fixtures/quarry/maps/quarry.ldtk", vec2(400.0, 200.0), 1.0),
        ("crates/cli/demos/town/maps/town.tmx", vec2(400.0, 200.0), 1.0),
    ] {
        let eye = studio.eye(center, zoom);
        let (map, mut textures) = studio.load(path, ());
        studio.assert_agrees(&format!("{zoom:.0}-{path}"), map, &mut textures, &eye);
        studio.app.world_mut().despawn(map);
        studio.app.world_mut().despawn(eye.camera);
    }
}

/// A map of 70x70 cells on some grid. Its tiles overlap, one of them is animated, and its upper layer has parallax.
fn write_map(folder: &Path, name: &str, grid: &str) {
    let cells = |tile: fn(u32) -> u32| {
        (0..4900).map(|at| tile(at).to_string()).collect::<Vec<_>>().join(",")
    };
    let (lower, upper) = (
        cells(|at| 1 + at * 7 % 23),
        cells(|at| if at % 9 == 0 { 0x8000_0000 + 30 + at % 4 } else { 0 }),
    );
    let map = format!(
        r#"<map {grid} width="70" height="70"><tileset firstgid="1" name="farm" tilewidth="16" tileheight="16"><image source="farm.png"/>
        <tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="40" duration="100"/></animation></tile></tileset>
        <layer id="1" name="lower" width="70" height="70"><data encoding="csv">{lower}</data></layer>
        <layer id="2" name="upper" width="70" height="70" parallaxx="0.5" opacity="0.8"><data encoding="csv">{upper}</data></layer></map>"#
    );
    std::fs::copy(repository("fixtures/farm/images/tiles/farm.png"), folder.join("farm.png"))
        .unwrap();
    std::fs::write(folder.join(name), map).unwrap();
}

#[test]
fn every_grid_has_animation_and_parallax_for_each_of_two_cameras() {
    let folder = tempfile::tempdir().unwrap();
    let mut studio = Studio::new(folder.path());
    let eyes = [studio.eye(vec2(500.0, 250.0), 1.0), studio.eye(vec2(440.0, 200.0), 2.0)];
    for (name, grid) in [
        ("square.tmx", r#"orientation="orthogonal" tilewidth="16" tileheight="16""#),
        ("isometric.tmx", r#"orientation="isometric" tilewidth="16" tileheight="8""#),
        (
            "staggered.tmx",
            r#"orientation="staggered" staggeraxis="y" staggerindex="odd" tilewidth="16" tileheight="8""#,
        ),
        (
            "hexagonal.tmx",
            r#"orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="6" tilewidth="14" tileheight="12""#,
        ),
        ("oblique.tmx", r#"orientation="oblique" skewx="4" tilewidth="16" tileheight="12""#),
    ] {
        write_map(folder.path(), name, grid);
        let (map, mut textures) = studio.load(name, ());
        let before = studio.shoot(&eyes[0]);
        studio
            .app
            .world_mut()
            .resource_mut::<Time<Virtual>>()
            .advance_by(Duration::from_millis(100));
        for (eye, place) in eyes.iter().zip(0..) {
            studio.assert_agrees(&format!("{place}-{name}"), map, &mut textures, eye);
        }
        assert!(studio.shoot(&eyes[0]) != before, "{name} is not animated");
        studio.app.world_mut().get_mut::<Transform>(eyes[0].camera).unwrap().translation.x += 6.0;
        studio.assert_agrees(&format!("moved-{name}"), map, &mut textures, &eyes[0]);
        studio.app.world_mut().despawn(map);
    }
}

#[test]
fn an_edit_shows_in_its_frame_and_visibility_and_render_layers_count() {
    let mut studio = Studio::new(&repository("fixtures"));
    let eye = studio.eye(vec2(480.0, 200.0), 1.0);
    let (map, mut textures) = studio.load("farm/maps/farm.tilemap.json", ());
    let meshes = |studio: &mut Studio| -> Vec<_> {
        studio
            .app
            .world_mut()
            .query::<&Mesh2d>()
            .iter(studio.app.world())
            .map(|it| it.id())
            .collect()
    };
    let (before, solid) =
        (meshes(&mut studio), tilemap(&mut studio.app, map).layer_id("solid").unwrap());
    tilemap(&mut studio.app, map).fill_rect(solid, rect(22, 8, 8, 8), Tile::from(2)).unwrap();
    studio.assert_agrees("edited", map, &mut textures, &eye);
    assert_eq!(meshes(&mut studio).iter().filter(|mesh| !before.contains(mesh)).count(), 1);

    let is_blank = |studio: &mut Studio| {
        let picture = studio.shoot(&eye);
        picture.pixels().iter().all(|pixel| *pixel == picture.pixels()[0])
    };
    studio.app.world_mut().entity_mut(map).insert(Visibility::Hidden);
    assert!(is_blank(&mut studio));
    studio.app.world_mut().entity_mut(map).insert((Visibility::Inherited, RenderLayers::layer(3)));
    assert!(is_blank(&mut studio));
    studio.app.world_mut().entity_mut(eye.camera).insert(RenderLayers::layer(3));
    studio.assert_agrees("layered", map, &mut textures, &eye);

    let expected = studio.shoot(&eye);
    let turned = Transform::from_xyz(900.0, 70.0, 5.0)
        .with_rotation(Quat::from_rotation_z(0.7))
        .with_scale(Vec3::splat(3.0));
    let camera = turned * *studio.app.world().get::<Transform>(eye.camera).unwrap();
    studio.app.world_mut().entity_mut(map).insert(turned);
    studio.app.world_mut().entity_mut(eye.camera).insert((camera, Msaa::Sample4));
    assert_alike("turned", &studio.shoot(&eye), &expected);
}

#[test]
fn light_and_liquid_look_as_on_the_cpu() {
    let mut studio = Studio::new(&repository("fixtures"));
    let (eye, liquid) = (studio.eye(vec2(320.0, 200.0), 1.0), TilemapLiquid::default());
    let (map, mut textures) =
        studio.load("farm/maps/farm.tilemap.json", (TilemapLight::default(), liquid.clone()));
    let (torch, color) = (CellPos::new(19, 12), [1.2, 0.9, 0.6]);
    studio
        .app
        .world_mut()
        .spawn((Lamp { color }, Transform::from_xyz(19.5 * 16.0, -12.5 * 16.0, 0.0)));
    studio.app.update();
    rect(17, 10, 5, 2).cells().for_each(|cell| {
        tilemap(&mut studio.app, map).set_liquid(cell, Liquid::new(LiquidKind::Water, 200))
    });

    let shown = studio.shoot(&eye);
    let live = studio.app.world().get::<Tilemap>(map).unwrap();
    let expected = studio.expected(map, &mut textures, &eye, |textures, _| {
        let (cells, mut lighting) = (rect(0, 0, 40, 24), TilemapLight::default().lighting);
        lighting.sources.push(LightSource::new(torch, color));
        let water = textures.update("water", Sampler::Nearest, Blend::Alpha, |out| {
            live.compute_liquid(cells, &liquid.colors, out)
        });
        let light = textures.update("light", Sampler::Linear, Blend::Multiply, |out| {
            live.compute_light(cells, &lighting, out)
        });
        let over_map = |texture| {
            let mut sprite =
                render::Sprite::new(texture, grid::Vec2::ZERO, live.bounds_of(cells).size());
            sprite.order = 1000;
            sprite
        };
        vec![over_map(water.unwrap()), over_map(light.unwrap())]
    });
    assert_alike("light", &shown, &expected);
}

#[test]
fn a_sprite_passes_behind_and_in_front_of_tiles_that_are_sorted_by_y() {
    let mut studio = Studio::new(&repository("fixtures"));
    let eye = studio.eye(vec2(328.0, 56.0), 4.0);
    let (map, mut textures) = studio.load("farm/maps/farm.tilemap.json", ());
    let mut live = tilemap(&mut studio.app, map);
    let solid = live.layer_id("solid").unwrap();
    live.set(solid, CellPos::new(20, 3), Tile::from(2)).unwrap();
    let order = live.sort_by_y(&[solid.into()]).unwrap();
    let red = Sprite::from_color(Color::srgb(1.0, 0.0, 0.0), vec2(8.0, 24.0));
    let walker = studio.app.world_mut().spawn((red, YSort { map, order, foot: 12.0 })).id();

    for (foot, is_in_front) in [(62.0, false), (66.0, true), (63.0, false)] {
        studio.app.world_mut().entity_mut(walker).insert(Transform::from_xyz(
            328.0,
            12.0 - foot,
            0.0,
        ));
        let shown = studio.shoot(&eye);
        // That pixel is on the stem of the tile's sprout.
        assert_eq!(shown.get(158, 136) == Some(Rgba::opaque(255, 0, 0)), is_in_front);
        let expected = studio.expected(map, &mut textures, &eye, |_, _| {
            let (corner, size) =
                (grid::Vec2::new(324.0, f64::from(foot) - 24.0), grid::Vec2::new(8.0, 24.0));
            let mut sprite =
                render::Sprite::new(render::TextureId::WHITE, corner / 16.0, size / 16.0);
            (sprite.order, sprite.tint) = (order.into(), Rgba::opaque(255, 0, 0));
            vec![sprite]
        });
        assert_alike("sorted", &shown, &expected);
    }
}
