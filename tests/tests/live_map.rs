//! The live map against plain versions of its rules.

use proptest::prelude::*;
use tilewright::grid::StateHasher;
use tilewright::light::Margin;
use tilewright::prelude::*;
use tilewright_oracles::autotile::Rule;
use tilewright_oracles::light::{LightScene, PlainLight, Settings};
use tilewright_oracles::{scenes::Scene, seeded};
use tilewright_tests::{edits, maps, saved_text};

fn rect(reach: i32) -> impl Strategy<Value = CellRect> {
    (-reach..reach, -reach..reach, 1..90u32, 1..90u32)
        .prop_map(|(x, y, w, h)| CellRect::new(CellPos::new(x, y), w, h).unwrap())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn after_any_edits_every_cache_equals_a_fresh_one(script in prop::collection::vec(any::<u8>(), 0..1200)) {
        edits::assert_consistent(&script);
    }

    #[test]
    fn light_on_a_map_equals_plain(map in rect(30), view in rect(60), margin in 0..9u32, seed: u64) {
        let scene = LightScene::cave(map, view, 5, seed);
        let (mut lighting, mut ours, mut plain) = (Lighting::default(), Vec::new(), Vec::new());
        lighting.options.margin = Margin::Cells(margin);
        lighting.sources = scene.lamps.iter().map(|lamp| LightSource::new(lamp.cell, lamp.color)).collect();
        let live = LiveMap::from(maps::two_layers(&scene.ground, &scene.solid, Layout::default()));
        live.compute_light(view, &lighting, &mut ours).unwrap();
        PlainLight::default().compute(&scene, &Settings { margin, ..Settings::default() }, &mut plain);
        prop_assert!(ours == plain);
    }

    #[test]
    fn fog_and_the_map_picture_equal_plain(
        bounds in rect(30),
        view in rect(60),
        step in 1..40u32,
        discs in prop::collection::vec((-50..90, -50..90, 0..45i32), 0..5),
    ) {
        let (ground, solid) = (Scene::cave(bounds, 1), Scene::cave(bounds, 2));
        let terrains = maps::terrains(&[1, 17, 33].map(|first| Rule::consecutive(first, 1, false)));
        let mut map = LiveMap::new(maps::two_layers(&ground, &solid, Layout::default()), terrains).unwrap();
        let (mut unexplored, mut colors) = (map.clone(), MapColors::default());
        discs.iter().for_each(|&(x, y, radius)| map.reveal(CellPos::new(x, y), radius as u32).unwrap());
        (colors.step, colors.sky, colors.fog) = (step, Rgba::WHITE, Some(Rgba::opaque(9, 9, 9)));
        map.terrains().iter().take(2).for_each(|(id, _)| colors.set_color(id, Rgba::opaque(id.index() as u8, 0, 0)));

        let plain = |cell: CellPos| {
            let is_near = |&(x, y, radius): &(i32, i32, i32)| (cell.x - x).pow(2) + (cell.y - y).pow(2) <= radius * radius;
            if !bounds.contains(cell) || !discs.iter().any(is_near) {
                return Rgba::opaque(9, 9, 9);
            }
            let id = [&solid, &ground].map(|layer| layer.view().get(cell).unwrap().id()).into_iter().find(|id| (1..=32).contains(id));
            id.map_or(if cell.y < 0 { colors.sky } else { colors.cave }, |id| Rgba::opaque((id as u8 - 1) / 16, 0, 0))
        };
        let is_sampled = |cell: &CellPos| [cell.x - view.origin().x, cell.y - view.origin().y].map(|n| n % step as i32) == [0, 0];
        let mut pixels = Vec::new();
        map.compute_map(view, &colors, &mut pixels).unwrap();
        prop_assert!(view.cells().filter(is_sampled).map(plain).eq(pixels));

        unexplored.load_revealed(&map.save_revealed().unwrap()).unwrap();
        prop_assert_eq!(StateHasher::of(&unexplored), StateHasher::of(&map));
    }

    #[test]
    fn saved_text_is_read_as_by_a_plain_reader(first in 1..99, code in 257..512, at in 0..9usize, stray in "[0-9,:+ -]") {
        let (fog, liquid) = (format!("0,{first},{}", 99 - first), format!("{first}:{code},{}:0", 99 - first));
        prop_assert!(saved_text::assert_fog(&fog) && saved_text::assert_liquid(&liquid));
        let damaged = |mut text: String| {
            text.insert_str(at.min(text.len()), &stray);
            text
        };
        saved_text::assert_fog(&damaged(fog));
        saved_text::assert_liquid(&damaged(liquid));
    }
}

#[test]
fn liquid_and_fog_work_far_out_on_a_map_that_has_no_saved_text() {
    let far = CellPos::new(-1_000_000_000, 1_000_000_000);
    let mut map = LiveMap::from(Map::builder(Extent::Unbounded).build().unwrap());
    let dry = StateHasher::of(&map);
    map.set_liquid(far, Liquid::full(LiquidKind::Water));
    map.step_liquid(&LiquidStep::default()).unwrap();
    let wet = StateHasher::of(&map);
    map.reveal(far, 2).unwrap();
    map.reveal(CellPos::new(i32::MAX, i32::MIN), 1024).unwrap();
    assert_eq!(map.liquid().get(far.offset(0, 1)), Liquid::full(LiquidKind::Water));
    assert!(map.is_revealed(far.offset(-2, 0)) && dry != wet && wet != StateHasher::of(&map));
    assert!(map.save_liquid().is_err() && map.save_revealed().is_err());
}

#[test]
fn a_tile_glows_by_its_property_and_a_wrong_one_is_named() {
    use tilewright::store::Property;
    let mut map =
        tilewright_tests::worlds::blank(Extent::Bounded(CellRect::sized(1, 1)), Layout::default());
    let (tile, mut lighting, mut pixels) = (Tile::from(60), Lighting::default(), Vec::new());
    lighting.options.sky = 0.0;
    map.set_now(map.layer_id("ground").unwrap(), CellPos::new(0, 0), tile).unwrap();
    for (value, light) in [
        (Property::Color(Rgba::opaque(255, 51, 0)), [255, 51, 0]),
        (Property::Text("1, 0.2,0".into()), [255, 51, 0]),
        (Property::Int(1), [255; 3]),
        (Property::Text("bright".into()), [0; 3]),
    ] {
        map.describe_tile(tile, |info| info.properties.set("light_glow", value)).unwrap();
        map.compute_light(CellRect::sized(1, 1), &lighting, &mut pixels).unwrap();
        assert_eq!([pixels[0].r, pixels[0].g, pixels[0].b], light);
    }
    let warnings: Vec<_> = map.warnings().iter().map(ToString::to_string).collect();
    assert!(warnings.len() == 1 && warnings[0].starts_with("tile 60: `light_glow` must be"));
}
