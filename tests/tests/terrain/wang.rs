//! Wang sets, and the nearest tile.

use crate::*;
use proptest::prelude::*;
use tilewright::store::{TileInfo, WangKind, WangSet, WangTile};
use tilewright_oracles::{autotile::sharers, seeded};
use tilewright_tests::terrain::{PLAIN, blank, map_of, tileset, wang_set};

const MIDDLE: CellPos = CellPos::new(0, 0);

fn live(sets: Vec<WangSet>) -> LiveMap {
    map_of(Extent::Bounded(crossing(50)), Layout::default(), tileset(sets)).into()
}

fn fill(map: &mut LiveMap, rect: CellRect, name: &str) {
    map.fill_rect(layer(map), rect, map.terrains().id(name).unwrap()).unwrap();
}

fn dab(map: &mut LiveMap, cell: CellPos, name: &str) {
    fill(map, CellRect::new(cell, 1, 1).unwrap(), name);
}

/// The colours that the tileset gives the tile in a cell.
fn colors(map: &Map, cell: CellPos) -> [u8; 8] {
    let (tileset, index) =
        map.tileset_of(map.get_pending(layer(map), cell).tile().unwrap()).unwrap();
    let mut tiles = tileset.info().wang_sets.iter().flat_map(|set| &set.tiles);
    tiles.find(|tile| tile.index == index).unwrap().colors
}

proptest! {
    #![proptest_config(seeded(36))]

    #[test]
    fn each_part_has_the_latest_colour_that_shares_it(grid in 0..6usize, kind in 0..3usize, seed: u64) {
        let (layout, rect) = (layouts()[grid], crossing(5));
        let (kind, count) = [(WangKind::Corner, 3), (WangKind::Edge, 3), (WangKind::Mixed, 2)][kind];
        let set = wang_set("set", kind, &["1", "2", "3"], &[1, 2, 3][..count], 0);
        let used = set.tiles[0].colors;
        let mut map = LiveMap::from(map_of(Extent::Bounded(rect), layout, tileset(vec![set])));
        let color = |cell| [1, 1, 1, 1, 2, count as u8][noise(seed, cell) as usize % 6];
        let terrains: Vec<_> = rect.cells().map(|cell| map.terrains().id(&color(cell).to_string()).ok()).collect();
        paint_all(&mut map, rect, &terrains);
        for cell in rect.cells() {
            let latest = sharers(layout, cell).map(|cells| cells.into_iter().filter(|&at| rect.contains(at)).map(color).max().unwrap());
            prop_assert_eq!(colors(&map, cell), std::array::from_fn(|part| latest[part] * used[part]));
        }
    }
}

#[test]
fn paint_starts_from_the_tiles_own_ids_and_gives_them_back() {
    let mut map = blank(Extent::Bounded(crossing(4)), Layout::default());
    let (layer, beside) = (layer(&map), MIDDLE.offset(1, 0));
    map.fill_rect(layer, crossing(4), Tile::from(201)).unwrap();
    // Sand in the upper left corner, which the flips move to the lower right.
    let speck = Tile::from(202).with_flips(Flips::HORIZONTAL | Flips::VERTICAL);
    map.set(layer, beside, speck).unwrap();
    assert_eq!(map.terrain_pending(layer, beside), map.terrains().id("grass").ok());

    dab(&mut map, MIDDLE, "water");
    assert_eq!(colors(&map, beside), [0, 1, 0, 2, 0, 3, 0, 3]);
    assert_eq!(map.terrain_pending(layer, beside), map.terrains().id("grass").ok());
    dab(&mut map, MIDDLE, "grass");
    assert_eq!(states(&map, CellRect::new(beside, 1, 1).unwrap()), [speck.into()]);

    // A quarter turn clockwise moves it to the upper right.
    map.set(layer, beside, speck.with_flips(Flips::DIAGONAL | Flips::HORIZONTAL)).unwrap();
    dab(&mut map, MIDDLE, "water");
    assert_eq!(colors(&map, beside), [0, 2, 0, 1, 0, 3, 0, 3]);
}

#[test]
fn a_covered_cell_keeps_its_paint_until_a_tile_is_written_over_it() {
    let mut map = blank(Extent::Bounded(crossing(4)), Layout::default());
    let (layer, [grass, water]) = (layer(&map), ["grass", "water"].map(|n| map.terrains().id(n)));
    fill(&mut map, crossing(4), "water");
    assert_eq!(map.set_terrain(layer, MIDDLE, grass.clone().ok()), Ok(true));
    map.commit();
    assert_eq!(colors(&map, MIDDLE), [0, 3, 0, 3, 0, 3, 0, 3]);
    assert_eq!(map.terrain(layer, MIDDLE), grass.clone().ok());
    let (mut shades, mut pixels) = (MapColors::default(), Vec::new());
    shades.set_color(grass.unwrap(), Rgba::WHITE);
    map.compute_map(crossing(4), &shades, &mut pixels).unwrap();
    assert_eq!(pixels.iter().filter(|&&pixel| pixel == Rgba::WHITE).count(), 1);

    let (tile, mut bulk) = (map.get(layer, MIDDLE).tile().unwrap(), map.clone());
    map.set(layer, MIDDLE, tile.with_flips(Flips::DIAGONAL)).unwrap();
    bulk.fill_circle(layer, MIDDLE, 0, tile).unwrap();
    for map in [map, bulk] {
        assert_eq!(map.terrain_pending(layer, MIDDLE), water.clone().ok());
        assert_eq!(map.value_pending(layer, MIDDLE), 0);
    }
}

#[test]
fn a_set_with_borders_ends_at_cells_that_are_not_its_own() {
    let mut map = blank(Extent::Bounded(crossing(4)), Layout::default());
    let (layer, road) = (layer(&map), map.terrains().id("road").unwrap());
    map.fill_rect(layer, crossing(1), Tile::from(PLAIN)).unwrap();
    assert_eq!(map.fill_line(layer, MIDDLE, MIDDLE.offset(3, 0), road).unwrap().len(), 4);
    assert_eq!(colors(&map, MIDDLE), [0, 0, 1, 0, 0, 0, 0, 0]);
    assert_eq!(colors(&map, MIDDLE.offset(3, 0)), [0, 0, 1, 0, 0, 0, 1, 0], "the outside joins");
}

#[test]
fn a_missing_wang_tile_gives_way_to_the_nearest_with_most_of_the_cells_colour() {
    let mut set = wang_set("set", WangKind::Corner, &["a", "b"], &[1, 2], 0);
    set.tiles.retain(|tile| tile.colors[1..].iter().step_by(2).all(|&c| c == tile.colors[1]));
    let mut map = live(vec![set]);
    fill(&mut map, crossing(5), "a");
    for (x, y) in [(0, 0), (1, 0), (0, 1)] {
        dab(&mut map, CellPos::new(x, y), "b");
    }
    // One, two and three corners of `b`.
    let shown = [(-1, -1), (0, -1), (1, 1)].map(|(x, y)| colors(&map, CellPos::new(x, y))[1]);
    assert_eq!(shown, [1, 1, 2]);
}

#[test]
fn a_missing_blob_frame_gives_way_to_one_with_the_same_sides() {
    let mut map = live(Vec::new());
    let kept = |mask| matches!(mask, 0 | 85 | 127 | 253);
    let frame = |mask: u8| Vec::from_iter(kept(mask).then(|| Tile::from(u16::from(mask) + 1)));
    map.define_terrain(Terrain::blob("rock", Terrain::BLOB_MASKS.map(frame))).unwrap();
    fill(&mut map, CellRect::sized(3, 3), "rock");
    dab(&mut map, CellPos::new(9, 9), "rock");
    let mask = |x, y| map.get_pending(layer(&map), CellPos::new(x, y)).tile().unwrap().id() - 1;
    assert_eq!([mask(1, 1), mask(1, 0), mask(9, 9)], [127, 127, 0]);
}

#[test]
fn tiles_and_colours_come_as_often_as_their_probabilities_say() {
    let mut set = wang_set("set", WangKind::Edge, &["a", "b", "c"], &[1], 0);
    let colors = set.tiles[0].colors;
    set.tiles.extend((1..3).map(|index| WangTile { index, colors }));
    // Two tiles are equally near to the missing one that is all `c`.
    set.tiles.push(WangTile { index: 3, colors: [3, 0, 3, 0, 3, 0, 1, 0] });
    set.tiles.push(WangTile { index: 4, colors: [3, 0, 3, 0, 3, 0, 2, 0] });
    set.colors[1].probability = 4.0;
    let weighted = |(index, probability)| {
        let mut info = TileInfo::default();
        info.probability = probability;
        (index, info)
    };
    let tileset = tileset(vec![set]).with_tiles([(1, 0.25), (2, 0.0)].map(weighted));
    let rect = crossing(50);
    let mut map = LiveMap::from(map_of(Extent::Bounded(rect), Layout::default(), tileset));
    for (name, often, seldom) in [("a", 1, 2), ("c", 5, 4)] {
        fill(&mut map, rect, name);
        let count = |id| states(&map, rect).iter().filter(|state| state.tile.id() == id).count();
        assert_eq!(count(often) + count(seldom), 10_000);
        assert!(count(seldom).abs_diff(2000) < 150, "{name}: {}", count(seldom));
    }
}

#[test]
fn every_colour_has_a_name_of_its_own() {
    let set = |name, colors: &[&str]| wang_set(name, WangKind::Edge, colors, &[1], 0);
    let map =
        live(vec![set("a", &["x", "", "x"]), set("b", &["x"]), set("b", &["x"]), set("b", &["x"])]);
    let names: Vec<_> = map.terrains().iter().map(|(_, terrain)| terrain.name()).collect();
    assert_eq!(names, ["x", "a/2", "a/3", "b/x", "b/1#4", "b/1#5"]);
    assert_eq!(map.terrains().id("a/x"), map.terrains().id("x"));
}

#[test]
fn a_faulty_set_names_its_tiles_and_paints_with_the_rest() {
    let mut set = wang_set("shore", WangKind::Corner, &["a"], &[1], 0);
    set.tiles.push(WangTile { index: 5000, colors: [1; 8] });
    set.tiles.push(WangTile { index: 7, colors: [9; 8] });
    set.colors[0].probability = f64::NAN;
    let mut map = live(vec![set, wang_set("lost", WangKind::Edge, &["b"], &[1], u32::MAX - 1)]);
    let problems = map.warnings().into_iter().map(|warning| match warning {
        tilewright::world::Warning::Wang(fault) => fault,
        other => panic!("{other}"),
    });
    let problems: Vec<_> = problems.collect();
    assert_eq!(
        problems[0].to_string(),
        r#"tileset "land": Wang set "shore": tile 5000: the tileset has no such tile, so it is left out"#
    );
    let tiles: Vec<_> = problems.iter().map(|problem| problem.tile()).collect();
    assert_eq!(tiles, [Some(5000), None, Some(7), Some(u32::MAX - 1)]);
    fill(&mut map, crossing(9), "a");
    assert!(states(&map, crossing(9)).iter().all(|state| state.tile.id() == 1));
    assert!(map.terrains().id("b").is_err());
}
