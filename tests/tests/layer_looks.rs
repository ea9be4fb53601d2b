//! Blend modes, tints, sorting by y and oblique maps, on both backends.

use tilewright::prelude::*;
use tilewright_tests::gpu;
use tilewright_tests::imported::Memory;
use tilewright_tests::pictures::{distance, worst_distance};

const SIZE: PixelSize = PixelSize::new(64, 64);
const UNDER: Rgba = Rgba::opaque(200, 100, 50);
const OVER: Rgba = Rgba::opaque(100, 200, 50);

/// A map of 4x4 cells of 16 pixels. Its tile 1 has the colour [`UNDER`], and its tile 2 [`OVER`].
struct Scene {
    map: LiveMap,
    textures: Textures,
    sprites: Vec<Sprite>,
}

fn layer(attributes: &str, tile: u32, cells: &[usize]) -> String {
    let ids: Vec<_> =
        (0..16).map(|cell| if cells.contains(&cell) { tile } else { 0 }.to_string()).collect();
    format!(
        r#"<layer {attributes} width="4" height="4"><data encoding="csv">{}</data></layer>"#,
        ids.join(",")
    )
}

impl Scene {
    fn new(grid: &str, tileset: &str, layers: &[String]) -> Scene {
        let text = format!(
            r#"<map {grid} width="4" height="4" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" {tileset}<image source="set.png"/></tileset>{}</map>"#,
            layers.concat()
        );
        let document = Memory::default().with("a.tmx", text).load("a.tmx").unwrap();
        let texels =
            CellRect::sized(256, 80).cells().map(|at| if at.x < 16 { UNDER } else { OVER });
        let mut textures = Textures::new();
        textures
            .insert("set.png", Picture::new(PixelSize::new(256, 80), texels.collect()).unwrap());
        Scene {
            map: LiveMap::new(document.map, document.terrains).unwrap(),
            textures,
            sprites: Vec::new(),
        }
    }

    fn flat(layers: &[String]) -> Scene {
        Scene::new(r#"orientation="orthogonal""#, ">", layers)
    }

    fn on(&self, backend: &mut impl Backend, background: Rgba) -> Picture {
        let (mut list, view) = (DrawList::default(), View::new(SIZE, Vec2::ZERO, 16.0).unwrap());
        MapDrawer::default().draw(&self.map, &self.textures, &view, &mut list).unwrap();
        self.sprites.iter().for_each(|sprite| list.sprite(sprite, &self.textures, &view));
        backend.render(&list.frame(&self.textures, SIZE, background)).unwrap().clone()
    }

    /// A pixel of the CPU's picture, once the GPU has drawn the same.
    fn pixels<const N: usize>(
        &self,
        gpu: &mut Option<impl Backend>,
        places: [[usize; 2]; N],
    ) -> [Rgba; N] {
        let pictures = [Rgba::default(), Rgba::opaque(30, 60, 90)].map(|background| {
            let picture = self.on(&mut CpuBackend::new(), background);
            let error =
                gpu.as_mut().map_or(0, |gpu| worst_distance(&self.on(gpu, background), &picture));
            assert!(error <= 2, "the backends differ by {error} on {background:?}");
            picture
        });
        places.map(|[x, y]| pictures[0].pixels()[y * 64 + x])
    }
}

#[test]
fn each_blend_mode_follows_its_formula() {
    let modes = [
        ("add", [255, 255, 100]),
        ("multiply", [78, 78, 10]),
        ("screen", [222, 222, 90]),
        ("overlay", [188, 157, 20]),
        ("darken", [100, 100, 50]),
        ("lighten", [200, 200, 50]),
        ("color-dodge", [255, 255, 62]),
        ("color-burn", [115, 57, 0]),
        ("hard-light", [157, 188, 20]),
        ("soft-light", [191, 134, 26]),
        ("difference", [100, 100, 0]),
        ("exclusion", [143, 143, 80]),
    ];
    let gpu = &mut gpu::backend();
    for (mode, [r, g, b]) in modes {
        let layers = [
            layer("", 1, &[0, 2]),
            layer(&format!(r#"mode="{mode}""#), 2, &[0, 1]),
            layer(&format!(r#"mode="{mode}" opacity="0.5""#), 2, &[2]),
        ];
        let [mixed, alone] = Scene::flat(&layers).pixels(gpu, [[8, 8], [24, 8]]);
        assert!(
            distance(mixed, Rgba::opaque(r, g, b)) <= 1 && alone == OVER,
            "{mode}: {mixed:?}, {alone:?}"
        );
    }
}

#[test]
fn a_tint_colours_one_cell_whatever_tile_it_gets() {
    let (mut scene, cell) = (Scene::flat(&[layer(r#"name="a""#, 1, &[0, 1])]), CellPos::new(1, 0));
    let (id, gpu) = (scene.map.layer_id("a").unwrap(), &mut gpu::backend());
    scene.map.set_tint(id, cell, Rgba::opaque(255, 0, 255));
    scene.map.commit();
    assert_eq!(scene.pixels(gpu, [[8, 8], [24, 8]]), [UNDER, Rgba::opaque(200, 0, 50)]);
    scene.map.set_now(id, cell, 2.into()).unwrap();
    assert_eq!(scene.pixels(gpu, [[24, 8]]), [Rgba::opaque(100, 0, 50)]);
}

#[test]
fn a_walker_passes_behind_a_tree_and_in_front_of_it() {
    // The first tree is a crown on a trunk, and the second an object. Both stand on the line y = 3.
    let crown = r#"><tile id="1"><properties><property name="y_sort_offset" type="int" value="16"/></properties></tile>"#;
    let object = r#"<objectgroup name="things"><object id="1" gid="2" x="32" y="48" width="16" height="32"><properties>
<property name="y_sort_offset" type="int" value="0"/></properties></object></objectgroup>"#;
    let layers =
        [layer(r#"name="crowns""#, 2, &[4]), layer(r#"name="trunks""#, 1, &[8]), object.to_owned()];
    let (mut scene, gpu) =
        (Scene::new(r#"orientation="orthogonal""#, crown, &layers), &mut gpu::backend());
    let sorted = ["crowns", "trunks", "things"].map(|name| scene.map.any_layer(name).unwrap());
    let order = scene.map.sort_by_y(&sorted).unwrap().into();
    let white = scene
        .textures
        .insert("walker", Picture::filled(PixelSize::new(1, 1), Rgba::WHITE).unwrap());
    for (top, expected) in [(0.75, [OVER, UNDER, OVER]), (1.25, [Rgba::WHITE; 3])] {
        let mut walker = Sprite::new(white, Vec2::new(0.0, top), Vec2::new(4.0, 2.0));
        walker.order = order;
        scene.sprites = vec![walker];
        assert_eq!(scene.pixels(gpu, [[8, 28], [8, 36], [40, 28]]), expected);
    }
}

#[test]
fn a_resized_tile_object_keeps_its_proportions_if_its_tileset_says_so() {
    let wide = [r#"<objectgroup><object id="1" gid="1" x="0" y="16" width="48" height="16"/></objectgroup>"#.to_owned()];
    let gpu = &mut gpu::backend();
    for (tileset, side) in [(">", UNDER), (r#"fillmode="preserve-aspect-fit">"#, Rgba::default())] {
        let scene = Scene::new(r#"orientation="orthogonal""#, tileset, &wide);
        assert_eq!(scene.pixels(gpu, [[8, 8], [24, 8], [40, 8]]), [side, UNDER, side]);
    }
}

#[test]
fn each_row_of_an_oblique_map_moves_by_its_skew() {
    let scene =
        Scene::new(r#"orientation="oblique" skewx="8""#, ">", &[layer(r#"name="solid""#, 1, &[4])]);
    let (cell, layout) = (CellPos::new(0, 1), scene.map.layout());
    assert_eq!(
        (layout.center(cell), layout.cell_at(Vec2::new(1.25, 1.5))),
        (Vec2::new(1.25, 1.5), Some(cell))
    );
    // A tile stands upright on the bottom left corner of its cell.
    let clear = Rgba::default();
    assert_eq!(
        scene.pixels(&mut gpu::backend(), [[15, 24], [16, 24], [31, 24], [32, 24]]),
        [clear, UNDER, UNDER, clear]
    );
}
