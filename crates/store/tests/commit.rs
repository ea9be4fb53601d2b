//! The queue and the commit against two plain tables.

use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use tilewright_grid::*;
use tilewright_oracles::{scenes::Scene, seeded};
use tilewright_store::*;

const CELL: CellPos = CellPos::new(-3, 2);

fn atlas() -> Atlas {
    Atlas::new("a.png", 2, 2, PixelSize::new(4, 4)).unwrap()
}

fn map(extent: Extent) -> Map {
    let builder = Map::builder(extent).tileset(atlas()).tileset_at(10, atlas());
    builder
        .layer(Layer::new("back"))
        .layer(Layer::new("rock").with_role(Role::Colliding))
        .build()
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn commits_name_exactly_what_changed(
        ticks in prop::collection::vec(prop::collection::vec((0..2usize, -3..3, 30..35, 0..3u16), 0..12), 1..12),
    ) {
        let rect = CellRect::between(CellPos::new(-2, 0), CellPos::new(40, 34));
        let mut map = map(Extent::Bounded(rect));
        let layers: Vec<_> = map.layers().map(|(id, _)| id).collect();
        let (mut committed, mut revision) = (BTreeMap::new(), 0);
        for edits in ticks {
            let read = |table: &BTreeMap<_, Tile>, key| table.get(&key).copied().unwrap_or_default();
            let mut pending = committed.clone();
            for (layer, x, y, id) in edits {
                let (key @ (layer, cell), tile) = ((layers[layer], CellPos::new(x, y)), Tile::from(id));
                let inside = rect.contains(cell);
                prop_assert_eq!(map.set(layer, cell, tile), Ok(inside && read(&pending, key) != tile));
                if inside {
                    pending.insert(key, tile);
                }
                prop_assert_eq!(map.get(layer, cell).tile(), inside.then(|| read(&committed, key)));
                prop_assert_eq!(map.get_pending(layer, cell).tile(), inside.then_some(tile));
                prop_assert_eq!(map.occupied_pending(layer, cell.chunk()).get(cell.local()), inside && id != 0);
            }
            let differ = |key: &&_| read(&pending, **key) != read(&committed, **key);
            let expected: BTreeSet<_> = pending.keys().filter(differ).copied().collect();
            let before = map.clone();
            let changes = map.commit().clone();
            let named = changes.chunks().iter().flat_map(|c| c.cells.cells().map(|at| (c.layer, c.chunk.cell(at))));
            prop_assert_eq!(named.collect::<BTreeSet<_>>(), expected.clone());
            prop_assert_eq!(map.last_commit(), &changes);
            for (id, layer) in map.layers() {
                for chunk in rect.chunks() {
                    let edited = expected.iter().any(|&(layer, cell)| layer == id && cell.chunk() == chunk);
                    prop_assert_eq!(layer.stamp(chunk) != before.layer(id).stamp(chunk), edited);
                }
            }
            revision += u64::from(!expected.is_empty());
            prop_assert_eq!(map.revision(), revision);
            committed = pending;
        }
    }
}

#[test]
fn instances_do_not_share_edits_or_stamps() {
    let (mut first, rock) =
        (map(Extent::Unbounded), map(Extent::Unbounded).layer_id("rock").unwrap());
    let mut second = first.clone();
    first.set_now(rock, CELL, Tile::from(1)).unwrap();
    assert!(first.is_solid(CELL) && !second.is_solid(CELL));
    second.set_now(rock, CELL, Tile::from(2)).unwrap();
    assert_eq!(first.revision(), second.revision());
    assert_ne!(first.stamp(), second.stamp());
}

#[test]
fn origin_and_enabled_wait_for_the_commit_and_keep_the_revision() {
    let mut map = map(Extent::Unbounded);
    map.set_origin(Vec2::new(-8.0, -8.0)).unwrap();
    map.set_enabled(false);
    assert!(map.set_origin(Vec2::new(1e39, 0.0)).is_err());
    assert!(map.is_enabled() && !map.is_enabled_pending() && map.origin() == Vec2::ZERO);

    let changes = map.commit();
    assert!(changes.origin_changed() && changes.enabled_changed() && changes.chunks().is_empty());
    assert!(!map.is_enabled() && map.revision() == 0);
    assert_eq!(map.cell_at(Vec2::new(-8.001, -8.0)), Some(CellPos::new(-1, 0)));
    assert_eq!(map.cell_center(CellPos::new(8, 8)), Vec2::new(0.5, 0.5));
    assert!(map.commit().is_empty());
}

#[test]
fn ids_between_tilesets_are_refused_and_flips_are_kept() {
    let mut map = map(Extent::Unbounded);
    let (rock, far) = (map.layer_id("rock").unwrap(), CellPos::new(1_000_000_000, -1_000_000_000));
    let flipped = Tile::from(13).with_flips(Flips::VERTICAL);
    map.set(rock, far, flipped).unwrap();
    let error = map.set(rock, far, Tile::from(5)).unwrap_err().to_string();
    assert_eq!(error, "tile id 5 is in no tileset; allowed are 0 and 1 to 4 and 10 to 13");
    map.commit();
    assert_eq!(map.get(rock, far), Lookup::Tile(flipped));
}

#[test]
fn empty_not_loaded_and_outside_are_three_answers() {
    let mut map = map(Extent::Streamed);
    let rock = map.layer_id("rock").unwrap();
    assert_eq!(map.get(rock, CellPos::new(i32::MAX, 0)), Lookup::Outside);
    assert_eq!(map.get(rock, CELL), Lookup::NotLoaded);
    assert_eq!(map.set(rock, CELL, Tile::from(1)), Ok(false));

    map.load_chunk(CELL.chunk(), vec![Plane::default().into(); 2]).unwrap();
    assert_eq!(map.commit().loaded(), [CELL.chunk()]);
    assert_eq!(map.get(rock, CELL), Lookup::Tile(Tile::EMPTY));

    map.set(rock, CELL, Tile::from(1)).unwrap();
    map.evict_chunk(CELL.chunk()).unwrap();
    assert_eq!(map.commit().evicted(), [CELL.chunk()]);
    assert_eq!((map.get(rock, CELL), map.revision()), (Lookup::NotLoaded, 0));
}

#[test]
fn the_builder_refuses_maps_that_break_its_rules() {
    let bounded = || Map::builder(Extent::Bounded(CellRect::sized(4, 4))).tileset(atlas());
    let filled = |width, id| {
        Layer::new("a").with_tiles(Scene::from_fn(CellRect::sized(width, 4), |_| id).view())
    };
    assert!(bounded().layer(filled(4, 4)).build().is_ok());
    assert!(matches!(bounded().layer(filled(5, 4)).build(), Err(BuildError::Outside { .. })));
    assert!(matches!(bounded().layer(filled(4, 5)).build(), Err(BuildError::Tile { .. })));
    assert!(matches!(bounded().tileset_at(4, atlas()).build(), Err(BuildError::TilesetIds(_))));
    assert!(matches!(
        bounded().layout(Layout::orthogonal(1e38).unwrap()).build(),
        Err(BuildError::TooLarge)
    ));
}
