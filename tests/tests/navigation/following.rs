//! A navigator through the edits, rollbacks and journeys of its map.

use proptest::prelude::*;
use std::collections::BTreeSet;
use tilewright::path::{CellCost, Cost, FlowField, Navigator, NoPath, PathOptions, Search};
use tilewright::prelude::*;
use tilewright::sight::Sight;
use tilewright::store::Object;
use tilewright::stream::{MemoryStorage, ViewerId};
use tilewright::world::{CostRule, CostSource, MapNavigator, Passage, StreamOptions, World};
use tilewright_oracles::{grids::layouts, paths::Maze, seeded, sight::seen_from};
use tilewright_tests::imported::Memory;
use tilewright_tests::worlds::{BRICK, blank, cave, rect, solid};

#[derive(Clone, Copy, Debug)]
enum Edit {
    Wall(bool),
    Mud,
    Heat(u8),
    Lava,
    Remember,
    RollBack,
    Travel,
    Redefine,
}

fn edit() -> impl Strategy<Value = Edit> {
    let rare = prop::sample::select(
        &[Edit::Mud, Edit::Lava, Edit::Remember, Edit::RollBack, Edit::Travel, Edit::Redefine][..],
    );
    prop_oneof![3 => any::<bool>().prop_map(Edit::Wall), 1 => (0..5u8).prop_map(Edit::Heat), 3 => rare]
}

fn rules(map: &LiveMap) -> Vec<CostRule> {
    let mud = CostSource::Terrain(map.terrains().id("t0").unwrap());
    let passages =
        [Passage::Costs(CellCost::new(2.5).unwrap()), Passage::CostsItsNumber, Passage::Blocked];
    let sources = [mud, CostSource::Data("heat".into()), CostSource::Liquid(LiquidKind::Lava)];
    sources
        .into_iter()
        .zip(passages)
        .map(|(source, passage)| CostRule { source, passage })
        .collect()
}

/// The cells within a few steps of one, as the map's own calls describe them.
fn maze_round(map: &LiveMap, center: CellPos) -> Maze {
    let (mud, heat) = (map.terrains().id("t0").ok(), map.find_data::<u8>("heat").unwrap());
    let cost = |cell| {
        let is_open =
            map.is_known(cell) && !map.is_solid(cell) && map.liquid().get(cell).kind().is_none();
        let mud = if map.layers().any(|(id, _)| map.terrain(id, cell) == mud) { 2.5 } else { 1.0 };
        Some((cell, f64::max(mud, map.data(heat, cell)?.into()))).filter(|_| is_open)
    };
    let costs = CellRect::of_cell(center).grown(26).cells().filter_map(cost).collect();
    Maze { layout: map.layout(), open_beside: 2, costs, ..Maze::default() }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn fields_regions_and_sight_follow_the_map(
        layout in prop::sample::select(layouts(PixelSize::new(16, 16))),
        kind in 0..3,
        far in prop::sample::select(&[0, 1_000_000_000][..]),
        edits in prop::collection::vec((edit(), [-8..8, -8..8], [1..9u32, 1..3u32]), 1..12),
    ) {
        let (center, is_endless) = (CellPos::new(far, -far), kind == 2);
        let home = CellRect::of_cell(center).grown(10);
        let mut map = blank(if kind == 0 { Extent::Bounded(home) } else { Extent::Unbounded }, if is_endless { Layout::default() } else { layout });
        let (heat, ground, walls) = (map.define_data("heat", 0u8).unwrap(), map.layer_id("ground").unwrap(), solid(&map));
        let mut walker = MapNavigator::top_down(&map, Default::default(), rules(&map)).unwrap();
        let mut world = World::open(map, MemoryStorage::default()).unwrap();
        if is_endless {
            world.make_endless(Box::new(cave), StreamOptions::default()).unwrap();
            world.set_viewer(ViewerId(0), home).unwrap();
            world.wait_for(home).unwrap();
        }
        let (mut remembered, mut field, mut sight) = (world.snapshot().unwrap(), FlowField::new(), Sight::new());
        for (edit, [x, y], [width, height]) in edits {
            let cells = rect(far + x, y - far, width, height);
            match edit {
                Edit::Wall(is_built) => _ = world.fill_rect(walls, cells, if is_built { BRICK } else { Tile::EMPTY }).unwrap(),
                Edit::Mud => _ = world.fill_rect(ground, cells, Tile::from(3)).unwrap(),
                Edit::Heat(value) => _ = world.fill_data(heat, cells, value).unwrap(),
                Edit::Lava => world.set_liquid(cells.origin(), Liquid::full(LiquidKind::Lava)),
                Edit::Remember => remembered = world.snapshot().unwrap(),
                Edit::RollBack => world.restore(&remembered).unwrap(),
                Edit::Travel if is_endless => world.set_viewer(ViewerId(0), rect(far + 30 * x, -far, 1, 1)).unwrap(),
                Edit::Travel => {}
                Edit::Redefine => world.set_role(walls, if x < 0 { Role::Decoration } else { Role::Colliding }),
            }
            world.commit().unwrap();
            let (navigator, plain) = (walker.follow(&world).unwrap(), maze_round(&world, center).costs_to(&[center]));
            navigator.flow_field(&[center], Some(Cost::new(12.25).unwrap()), &mut field).unwrap();
            let mut fresh = MapNavigator::top_down(&world, Default::default(), rules(&world)).unwrap();
            for cell in home.grown(2).cells() {
                let expected = plain.get(&cell).filter(|&&cost| cost < 12.25).map(|cost| (cost * 1e4).round());
                prop_assert_eq!(field.cost(cell).map(|cost| (cost.in_cells() * 1e4).round()), expected, "at {}", cell);
                prop_assert_eq!(navigator.region(cell), fresh.follow(&world).unwrap().region(cell));
            }

            let is_wall = |cell: CellPos| world.is_solid(cell) || !world.is_loaded(cell.chunk());
            if !is_wall(center) {
                world.compute_sight(center, 9, &mut sight).unwrap();
                let seen = seen_from(world.layout(), is_wall, center, 9).into_iter().filter(|&cell| world.is_known(cell));
                prop_assert_eq!(BTreeSet::from_iter(sight.cells()), seen.collect());
            }
        }
    }
}

fn blocked_cells(walker: &mut MapNavigator<Navigator>, map: &LiveMap) -> String {
    let navigator = walker.follow(map).unwrap();
    (0..8).map(|x| if navigator.region(CellPos::new(x, 0)).is_some() { '.' } else { '#' }).collect()
}

#[test]
fn objects_block_the_cells_that_they_reach_well_into_and_thin_walls_always_do() {
    let text = r#"<map orientation="orthogonal" width="8" height="1" tilewidth="16" tileheight="16"><objectgroup name="solid">
<object id="1" x="15" y="0" width="18" height="16"/><object id="2" x="79" y="0" width="2" height="16"/></objectgroup></map>"#;
    let mut map = LiveMap::from(Memory::default().with("a.tmx", text).load("a.tmx").unwrap().map);
    let mut walker = MapNavigator::top_down(&map, Default::default(), Vec::new()).unwrap();
    assert_eq!(blocked_cells(&mut walker, &map), ".#..##..");
    map.edit_object(2, |edit| edit.position = Some(Vec2::new(100.0, 0.0))).unwrap();
    assert_eq!(blocked_cells(&mut walker, &map), ".#....#.");
    [1, 2].into_iter().for_each(|id| map.edit_object(id, |edit| edit.is_removed = true).unwrap());
    assert_eq!(blocked_cells(&mut walker, &map), "........");
}

#[test]
fn a_shape_that_reaches_into_the_next_cell_blocks_it_and_links_outlast_a_new_definition() {
    let mut map = blank(Extent::Bounded(CellRect::sized(8, 1)), Layout::default());
    let (mut walker, search) =
        (MapNavigator::top_down(&map, Default::default(), Vec::new()).unwrap(), &mut Search::new());
    let (west, east) = (CellPos::new(0, 0), CellPos::new(7, 0));
    walker.follow(&map).unwrap().add_link(west, east, Cost::new(20.0).unwrap()).unwrap();
    let wide = Bounds::from_min_size(Vec2::ZERO, Vec2::new(24.0, 16.0));
    map.set_tile_shapes(BRICK, vec![Object::rectangle(wide)]).unwrap();
    assert_eq!(blocked_cells(&mut walker, &map), "........");
    map.set_now(solid(&map), CellPos::new(3, 0), BRICK).unwrap();
    assert_eq!(blocked_cells(&mut walker, &map), "...##...");

    let navigator = walker.follow(&map).unwrap();
    assert_eq!(
        navigator.find_path(west, east, PathOptions::default(), search).unwrap().cells(),
        [west, east]
    );
    navigator.remove_link(west, east);
    assert_eq!(
        navigator.find_path(west, east, PathOptions::default(), search),
        Err(NoPath::Unreachable)
    );
}
