//! Arrays, clips, limits and bad input.

use crate::*;
use tilewright::grid::GridView;
use tilewright::store::FreeTile;
use tilewright::world::{Brush, Clip, Region, WriteOptions};
use tilewright_tests::terrain::{PLAIN, blank, tileset};

const ORIGIN: CellPos = CellPos::new(0, 0);

#[test]
fn an_array_is_written_exactly_and_clipped_to_the_map() {
    let (rect, mut map) = (crossing(40), blank(Extent::Bounded(crossing(35)), layouts()[9]));
    let tile = |cell| Tile::from_bits(noise(1, cell) as u32 & 0xF000_0007);
    let tiles: Vec<_> = rect.cells().map(tile).collect();
    let view = GridView::new(rect, &tiles).unwrap();
    map.set_tiles(layer(&map), view, WriteOptions::default()).unwrap();
    assert_eq!(map.layer(layer(&map)).tile_count(), 0, "it is only queued");
    let inside = |cell| if crossing(35).contains(cell) { tile(cell) } else { Tile::EMPTY };
    assert!(rect.cells().map(inside).map(ClipCell::from).eq(states(&map, rect)));
}

#[test]
fn a_paste_carries_flips_and_values_and_keeps_its_shape_on_every_grid() {
    for layout in layouts() {
        let mut map = blank(Extent::Unbounded, layout);
        let (layer, center) = (layer(&map), CellPos::new(-31, 64));
        let state =
            |n: u32| ClipCell { tile: Tile::from_bits(n << 29 | n), value: n + 1, paint: 0 };
        for (cell, n) in layout.neighbors(center).zip(0..) {
            map.set(layer, cell, state(n).tile).unwrap();
            map.set_value(layer, cell, state(n).value);
        }
        let clip = map.copy(layer, &layout.neighbors(center).collect()).unwrap();
        for at in CellRect::new(CellPos::new(30, -2), 2, 2).unwrap().cells() {
            let mut map = map.clone();
            let pasted = map.paste(layer, at, &clip, WriteOptions::default()).unwrap();
            let is_middle = |&cell: &CellPos| pasted == layout.neighbors(cell).collect();
            let middle = pasted.bounds().cells().find(is_middle).unwrap();
            for (cell, n) in layout.neighbors(middle).zip(0..) {
                assert_eq!(states(&map, CellRect::new(cell, 1, 1).unwrap()), [state(n)]);
            }
        }
    }
}

#[test]
fn pasted_terrain_joins_what_is_there_on_request() {
    let mut map = blank(Extent::Bounded(crossing(20)), Layout::default());
    let (layer, mut options) = (layer(&map), WriteOptions::default());
    (options.skip_empty, options.reframe) = (true, true);
    for name in ["t0", "blob", "road", "water"] {
        let terrain = map.terrains().id(name).unwrap();
        map.fill_circle(layer, ORIGIN, 4, terrain).unwrap();
        let (clip, mut painted) =
            (map.copy(layer, &Region::rect(crossing(9)).unwrap()), map.clone());
        map.paste(layer, CellPos::new(-4, -9), &clip.unwrap(), options).unwrap();
        painted.fill_circle(layer, CellPos::new(5, 0), 4, terrain).unwrap();
        assert_eq!(states(&map, crossing(20)), states(&painted, crossing(20)), "{name}");
        map.discard_pending();
    }
}

#[test]
fn a_fill_replaces_free_tiles() {
    let tile = Tile::from(PLAIN);
    let free = FreeTile { dx: 1, ..FreeTile::new(ORIGIN, tile) };
    let map = Map::builder(Extent::Unbounded).tileset(tileset(Vec::new()));
    let mut map =
        LiveMap::from(map.layer(Layer::new("a").with_free_tiles(vec![free])).build().unwrap());
    assert_eq!(map.fill_circle(layer(&map), ORIGIN, 0, tile).unwrap().len(), 1);
    map.commit();
    assert_eq!(map.layer(layer(&map)).free_tiles(ORIGIN.chunk()), []);
}

#[test]
fn a_bulk_edit_wakes_the_liquid_that_single_edits_do() {
    let mut map = blank(Extent::Bounded(crossing(40)), Layout::default());
    crossing(40).cells().for_each(|cell| map.set_liquid(cell, Liquid::full(LiquidKind::Water)));
    map.step_liquid(&LiquidStep::default()).unwrap();
    assert_eq!(map.liquid().active(), 0);
    let (layer, mut singly) = (layer(&map), map.clone());
    map.fill_rect(layer, CellRect::sized(32, 32), Tile::from(PLAIN)).unwrap();
    CellRect::sized(32, 32).cells().for_each(|at| _ = singly.set(layer, at, PLAIN.into()));
    assert_eq!([map.liquid().active(), singly.liquid().active()], [34 * 34; 2]);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut map = blank(Extent::Unbounded, Layout::default());
    let (layer, good, bad) = (layer(&map), Tile::from(1), Tile::from(2000));
    let mut tiles = vec![good; 100 * 100];
    tiles[9999] = bad;
    let view = GridView::new(crossing(50), &tiles).unwrap();
    let clip = Clip::new(Region::rect(crossing(50)).unwrap(), |at| view.get(at).unwrap().into());
    let scattered = (0..20_000).map(|n| CellPos::new(n * 32, 0)).collect();
    let (terrains, rock) = (map.terrains().clone(), |last| {
        Terrain::new(
            "rock",
            std::array::from_fn(|mask| vec![if mask < 15 { PLAIN.into() } else { last }]),
        )
    });
    for (error, words) in [
        (map.set_tiles(layer, view, WriteOptions::default()).err(), "tile id 2000"),
        (map.paste(layer, ORIGIN, &clip.unwrap(), WriteOptions::default()).err(), "tile id 2000"),
        (map.fill_rect(layer, crossing(2), bad).err(), "tile id 2000"),
        (map.fill_rect(layer, CellRect::WORLD, good).err(), "at most 4194304"),
        (map.reframe(layer, CellRect::WORLD).err(), "at most 4194304"),
        (map.paint(layer, &scattered, good).err(), "more than 16384 chunks"),
        (map.fill_circle(layer, ORIGIN, 1025, good).err(), "radius of 1025"),
        (map.fill_line(layer, ORIGIN, CellPos::new(0, i32::MIN), good).err(), "most is 65536"),
        (map.define_terrain(rock(bad)).err(), "tile id 2000"),
        (map.define_terrain(rock(Tile::from(201))).err(), "belongs to terrain \"grass\""),
    ] {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains(words)), "{error:?}");
    }
    assert!(map.commit().is_empty() && *map.terrains() == terrains);
}

#[test]
fn edits_at_the_ends_of_the_coordinates_stay_inside_the_world() {
    let ends = [i32::MIN, -(1 << 30), (1 << 30) - 1, i32::MAX];
    for layout in layouts() {
        for at in ends.into_iter().flat_map(|x| ends.map(|y| CellPos::new(x, y))) {
            let mut map = blank(Extent::Unbounded, layout);
            let (layer, terrain) = (layer(&map), map.terrains().id("water").unwrap());
            let has_terrain = layout.require_four_sides().is_ok();
            let brush = if has_terrain { terrain.into() } else { Brush::Tile(PLAIN.into()) };
            let changed = map.fill_circle(layer, at, 3, brush).unwrap();
            assert_eq!(changed.is_empty(), !CellRect::WORLD.contains(at));
            map.fill_line(layer, at, CellPos::new(at.x ^ 7, at.y ^ 3), brush).unwrap();
            map.paint(layer, &Region::from_iter([at]), brush).unwrap();
            map.flood_fill(layer, at, Some(99), brush).unwrap();
            let clip = map.copy(layer, &changed).unwrap();
            map.paste(layer, CellPos::new(i32::MAX, i32::MIN), &clip, Default::default()).unwrap();
            assert_eq!(map.reframe_border(layer, at.chunk()).is_ok(), has_terrain);
            assert!(map.commit().chunks().iter().all(|change| change.chunk == at.chunk()));
        }
    }
}

#[test]
fn terrain_on_hexagons_is_an_error() {
    let mut map = blank(Extent::Bounded(crossing(4)), layouts()[6]);
    let (layer, terrain) = (layer(&map), map.terrains().id("t0").unwrap());
    let error = map.set_terrain(layer, ORIGIN, Some(terrain)).unwrap_err();
    assert!(error.to_string().contains("the map is hexagonal"));
    assert_eq!(map.fill_rect(layer, crossing(2), terrain), Err(error));
    assert!(map.commit().is_empty());
}
