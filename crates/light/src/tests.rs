//! Compares the tuned light with the plain oracle, and tests the rule itself.

use crate::{LightOptions, LightSource, Lighter, Margin, Materials, Media, Medium, Optics, Rounds};
use proptest::prelude::*;
use tilewright_grid::{CellPos, CellRect, GridView, Mask, Rgba, StateHasher, machine};
use tilewright_oracles::light::{Lamp, LightScene, Material, PlainLight, Settings};
use tilewright_oracles::{scenes::Scene, seeded};

fn rect(x: i32, y: i32, width: u32, height: u32) -> CellRect {
    CellRect::new(CellPos::new(x, y), width, height).unwrap()
}

fn options_of(settings: &Settings) -> LightOptions {
    let &Settings { sky, air_decay, solid_decay, ambient, margin, rounds } = settings;
    let rounds = rounds.map_or(Rounds::Converge, Rounds::Count);
    LightOptions { sky, air_decay, solid_decay, ambient, margin: Margin::Cells(margin), rounds }
}

fn without_margin() -> LightOptions {
    LightOptions { margin: Margin::Cells(0), ..LightOptions::default() }
}

fn plain(scene: &LightScene, settings: &Settings) -> Vec<Rgba> {
    let mut pixels = Vec::new();
    PlainLight::default().compute(scene, settings, &mut pixels);
    pixels
}

fn tuned(lighter: &mut Lighter, scene: &LightScene, options: &LightOptions) -> Vec<Rgba> {
    let tiles = scene.solid.tiles.iter().zip(&scene.ground.tiles);
    let cells: Vec<_> =
        tiles.map(|(solid, ground)| (solid.is_empty(), ground.is_empty())).collect();
    let map = GridView::new(scene.solid.rect, &cells).unwrap();
    let medium_of = |is_empty| match is_empty {
        (true, true) => Medium::Sky,
        (true, false) => Medium::Air,
        (false, _) => Medium::Solid,
    };
    let media = |chunk| Media::from_view(map, chunk, medium_of);
    let sources: Vec<_> =
        scene.lamps.iter().map(|lamp| LightSource::new(lamp.cell, lamp.color)).collect();
    let mut pixels = vec![Rgba::TRANSPARENT; 100];
    let optics: Vec<_> =
        scene.materials.iter().map(|it| Optics { glow: it.glow, decay: it.decay }).collect();
    let materials = Materials::new(&optics, |chunk, found: &mut [Mask]| {
        for (found, material) in found.iter_mut().zip(&scene.materials) {
            let cells = material.cells.iter().filter(|cell| cell.chunk() == chunk);
            cells.for_each(|cell| found.set(cell.local(), true));
        }
    });
    lighter.compute_with(scene.view, media, materials, &sources, options, &mut pixels).unwrap();
    pixels
}

/// A map with no sky in it, and one white lamp.
fn dungeon(map: CellRect, lamp: CellPos, is_solid: impl Fn(CellPos) -> bool) -> LightScene {
    LightScene {
        solid: Scene::from_fn(map, |cell| is_solid(cell).into()),
        ground: Scene::from_fn(map, |_| 1),
        lamps: vec![Lamp { cell: lamp, color: [1.0; 3] }],
        materials: Vec::new(),
        view: map,
    }
}

fn brightness() -> impl Strategy<Value = f32> {
    prop_oneof![12 => 0.0..2.0f32, 1 => Just(0.0), 1 => Just(1e-40), 1 => Just(f32::MAX)]
}

/// A block of cells near the origin.
fn material() -> impl Strategy<Value = Material> {
    let glow = prop_oneof![Just([0.0; 3]), prop::array::uniform3(brightness())];
    let share = prop_oneof![6 => 0.0..1.0f32, 1 => Just(0.0), 1 => Just(1.0)];
    let decay = prop::option::weighted(0.7, prop::array::uniform3(share));
    (-8..40, -8..30, 1..40u32, 1..30u32, glow, decay).prop_map(|(x, y, w, h, glow, decay)| {
        Material { cells: rect(x, y, w, h).cells().collect(), glow, decay }
    })
}

fn scene() -> impl Strategy<Value = LightScene> {
    let width = prop_oneof![1 => Just(1u32), 4 => 1..70u32, 1 => 250..300u32];
    let height = prop_oneof![1 => Just(1u32), 4 => 1..50u32];
    let color = prop::array::uniform3(prop_oneof![9 => brightness(), 1 => Just(-1.0)]);
    let lamps = prop::collection::vec((-8..75, -8..55, color), 0..12);
    let materials = prop_oneof![Just(Vec::new()), prop::collection::vec(material(), 1..5)];
    (-70..20, -50..30, width, height, lamps, materials, any::<u32>()).prop_map(
        |(x, y, w, h, lamps, materials, seed)| {
            let mut scene =
                LightScene::cave(rect(-60, -40, 300, 90), rect(x, y, w, h), 3, seed.into());
            let lamp = |(dx, dy, color)| Lamp { cell: CellPos::new(x + dx, y + dy), color };
            scene.lamps.extend(lamps.into_iter().map(lamp));
            scene.materials = materials;
            scene
                .materials
                .iter_mut()
                .flat_map(|it| &mut it.cells)
                .for_each(|cell| *cell = cell.offset(x, y));
            scene
        },
    )
}

fn settings() -> impl Strategy<Value = Settings> {
    let decay = || prop_oneof![8 => 0.3..1.0f32, 1 => Just(0.0), 1 => Just(1e-38), 2 => Just(1.0)];
    let ambient = prop_oneof![4 => Just(0.0), 2 => 0.0..0.01f32, 1 => 0.0..=1.0f32];
    let margin = prop_oneof![Just(0), 0..12u32];
    (brightness(), decay(), decay(), ambient, margin, prop::option::weighted(0.7, 1..4u32))
        .prop_map(|(sky, air_decay, solid_decay, ambient, margin, rounds)| Settings {
            sky,
            air_decay,
            solid_decay,
            ambient,
            margin,
            rounds,
        })
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn every_instruction_set_gives_the_plain_bytes(
        cases in prop::array::uniform2((scene(), settings())),
    ) {
        // One lighter computes both cases, so that anything the first leaves behind would show in
        // the second.
        let mut lighter = Lighter::new();
        for (scene, settings) in cases {
            let expected = plain(&scene, &settings);
            machine::on_every_level(|level| {
                let pixels = tuned(&mut lighter, &scene, &options_of(&settings));
                assert!(pixels == expected, "{level:?}");
            });
        }
    }
}

#[test]
fn results_match_the_checked_in_hashes() {
    let scene = LightScene::cave(rect(-100, -50, 400, 200), rect(-37, -55, 301, 144), 40, 7);
    let default = without_margin();
    let thorough =
        LightOptions { ambient: 0.02, margin: Margin::Auto, rounds: Rounds::Converge, ..default };
    machine::on_every_level(|level| {
        let mut lighter = Lighter::new();
        let hashes = [default, thorough].map(|o| StateHasher::of(&tuned(&mut lighter, &scene, &o)));
        assert_eq!(hashes, [0x7018D248A7D7F996, 0xE83DE85635F76831], "{level:?}");
    });
}

#[test]
fn the_first_rock_under_the_sky_is_bright_and_deeper_rock_fades() {
    let sky_and_rock = |_| Media::new(rect(0, 1, 1, 3).mask_in(Default::default()), Mask::FULL);
    let mut pixels = Vec::new();
    let options = without_margin();
    Lighter::new().compute(rect(0, 0, 1, 4), sky_and_rock, &[], &options, &mut pixels).unwrap();
    assert_eq!(pixels, [255, 232, 130, 73].map(|grey| Rgba::opaque(grey, grey, grey)));
}

#[test]
fn by_default_a_lamp_off_screen_shines_in_as_on_the_whole_map() {
    let mut scene = dungeon(rect(-120, -120, 260, 260), CellPos::new(0, 0), |cell| cell.y == 7);
    // The last two are as far away as light of that brightness can be seen.
    for (distance, brightness) in [(1, 1.0), (66, 1.0), (114, 100.0)] {
        scene.lamps = vec![Lamp { cell: CellPos::new(-distance, 3), color: [brightness; 3] }];
        scene.view = rect(0, 0, 20, 12);
        let whole_map = plain(&scene, &Settings { margin: 120, ..Settings::default() });
        assert_eq!(tuned(&mut Lighter::new(), &scene, &LightOptions::default()), whole_map);
        assert_ne!(tuned(&mut Lighter::new(), &scene, &without_margin()), whole_map);
    }
}

#[test]
fn converge_lights_a_maze_with_tens_of_thousands_of_bends() {
    // Rising staircases, where a round of sweeps gains two cells, joined at alternate ends.
    let side = 600;
    let is_tunnel = |CellPos { x, y }| {
        let (stair, across) = ((x + y) / 4, (x + y) % 4);
        let end = if stair % 2 == 0 { x == 0 || y == side - 1 } else { y == 0 || x == side - 1 };
        across < 2 || end
    };
    let scene = dungeon(rect(0, 0, 600, 600), CellPos::new(0, 0), |cell| !is_tunnel(cell));
    let mut options = LightOptions { air_decay: 1.0, solid_decay: 0.0, ..LightOptions::default() };
    let dark_cells = |options: &LightOptions| {
        let cells = scene.view.cells().zip(tuned(&mut Lighter::new(), &scene, options));
        cells.filter(|&(cell, pixel)| is_tunnel(cell) && pixel != Rgba::WHITE).count()
    };
    assert!(dark_cells(&options) > 100_000);
    options.rounds = Rounds::Converge;
    assert_eq!(dark_cells(&options), 0);
}

#[test]
fn light_that_never_fades_gets_the_widest_margin() {
    let mut scene = dungeon(rect(-300, -300, 600, 600), CellPos::new(-256, 0), |_| false);
    scene.view = rect(0, 0, 1, 1);
    let options = LightOptions { air_decay: 1.0, margin: Margin::Auto, ..LightOptions::default() };
    assert_eq!(tuned(&mut Lighter::new(), &scene, &options), [Rgba::WHITE]);
}

#[test]
fn a_second_frame_allocates_nothing() {
    let (mut lighter, mut pixels) = (Lighter::new(), Vec::new());
    let media = |_| Media::new(Mask::from_fn(|cell| (cell.x() + cell.y()) % 4 < 2), Mask::EMPTY);
    let sources = [LightSource::new(CellPos::new(9, 30), [9.0; 3])];
    let options =
        LightOptions { margin: Margin::Auto, rounds: Rounds::Converge, ..LightOptions::default() };
    let mut frame = || {
        let view = rect(0, 0, 100, 60);
        let draw = || lighter.compute(view, media, &sources, &options, &mut pixels).unwrap();
        allocation_counter::measure(draw).count_total
    };
    assert!(frame() > 0);
    assert_eq!(frame(), 0);
}

#[test]
fn bad_input_is_refused_by_name_and_writes_nothing() {
    let refused = |name: &str, view, color, options| {
        let (mut pixels, sources) =
            (vec![Rgba::WHITE], [LightSource::new(CellPos::new(0, 0), color)]);
        let result =
            Lighter::new().compute(view, |_| Media::default(), &sources, &options, &mut pixels);
        let message = result.unwrap_err().to_string();
        assert!(message.contains(&format!("`{name}`")), "{message}");
        assert_eq!(pixels, [Rgba::WHITE]);
    };
    let (view, white, good) = (rect(0, 0, 4, 4), [1.0; 3], LightOptions::default());
    for side in [0, 1025] {
        refused("width", rect(0, 0, side, 1), white, good);
        refused("height", rect(0, 0, 1, side), white, good);
    }
    for bad in [-0.1, f32::NAN, f32::INFINITY] {
        refused("sky", view, white, LightOptions { sky: bad, ..good });
    }
    for bad in [-0.1, 1.1, f32::NAN] {
        refused("air_decay", view, white, LightOptions { air_decay: bad, ..good });
        refused("solid_decay", view, white, LightOptions { solid_decay: bad, ..good });
        refused("ambient", view, white, LightOptions { ambient: bad, ..good });
    }
    for bad in [0, 65] {
        refused("rounds", view, white, LightOptions { rounds: Rounds::Count(bad), ..good });
    }
    for bad in [f32::NAN, f32::NEG_INFINITY] {
        refused("sources", view, [0.0, bad, 0.0], good);
    }
    refused("margin", view, white, LightOptions { margin: Margin::Cells(257), ..good });
    for view in [rect(i32::MIN, 0, 1, 1), rect(0, i32::MAX - 1, 1, 1)] {
        refused("margin", view, white, LightOptions { margin: Margin::Cells(1), ..good });
    }
}

#[test]
fn rectangles_at_the_ends_of_the_coordinates_are_lit_like_any_other() {
    let options = LightOptions { rounds: Rounds::Converge, ..LightOptions::default() };
    let [low, middle, high] = [i32::MIN, 0, i32::MAX - 9].map(|start| {
        let (view, mut pixels) = (rect(start, start, 9, 9), Vec::new());
        let sources = [LightSource::new(view.origin(), [1.0; 3])];
        Lighter::new()
            .compute(view, |_| Media::default(), &sources, &options, &mut pixels)
            .unwrap();
        pixels
    });
    assert!(low == middle && high == middle);
}
