//! Terrain where an update of the map or the generator meets the player's changes.

use proptest::prelude::*;
use std::collections::BTreeMap;
use tilewright::prelude::*;
use tilewright::stream::{Margins, MemoryStorage};
use tilewright::world::{NewChunk, SourceError, StreamOptions, World};
use tilewright_oracles::scenes::noise;
use tilewright_tests::terrain::{self, layer};
use tilewright_tests::worlds::{SharedStorage, rect};

/// Terrains that may touch each other, with `""` for none.
const PALETTES: [[&str; 3]; 3] = [["t0", "t1", ""], ["blob", "t1", ""], ["grass", "sand", "water"]];

/// All changes are made round the point where four chunks meet.
const PLAYED: i32 = 5;

fn around(reach: i32) -> CellRect {
    CellRect::between(CellPos::new(-reach, -reach), CellPos::new(reach, reach))
}

/// Which of a palette's terrains some cells have. All others have what noise gives them.
#[derive(Clone, Default)]
struct Drawing(BTreeMap<CellPos, usize>);

impl Drawing {
    fn at(&self, cell: CellPos) -> usize {
        self.0
            .get(&cell)
            .copied()
            .unwrap_or(noise(5, CellPos::new(cell.x >> 1, cell.y >> 1)) as usize % 3)
    }

    /// Painted cell by cell, on a map that has nothing to do with saves.
    fn map(&self, palette: usize) -> LiveMap {
        let mut map = terrain::blank(Extent::Bounded(around(PLAYED + 6)), Layout::default());
        for cell in around(PLAYED + 6).cells() {
            paint(&mut map, palette, cell, self.at(cell));
        }
        map.commit();
        map
    }

    fn start(
        &self,
        palette: usize,
        storage: impl tilewright::stream::Storage + 'static,
        is_endless: bool,
    ) -> World {
        let mut world = World::open(self.map(palette), storage).unwrap();
        if is_endless {
            let (drawing, mut options) = (self.clone(), StreamOptions::default());
            let source = move |chunk: &mut NewChunk| -> Result<(), SourceError> {
                for cell in chunk.rect().intersection(around(PLAYED + 6)).cells() {
                    let terrain =
                        chunk.map().terrains().id(PALETTES[palette][drawing.at(cell)]).ok();
                    chunk.set_terrain(layer(chunk.map()), cell, terrain);
                }
                Ok(())
            };
            options.margins = Margins::new(0, 1).unwrap();
            world.make_endless(Box::new(source), options).unwrap();
        }
        world
    }
}

fn paint(map: &mut LiveMap, palette: usize, cell: CellPos, terrain: usize) {
    map.set_terrain(layer(map), cell, map.terrains().id(PALETTES[palette][terrain]).ok()).unwrap();
}

fn evict_all(world: &mut World) {
    (0..3).for_each(|_| _ = world.commit().unwrap());
}

/// The tiles, read one chunk at a time with no other loaded, from the corner `first` on. Each chunk
/// is stored anew before the next comes.
fn tiles(world: &mut World, first: usize) -> BTreeMap<CellPos, Lookup> {
    let (mut tiles, area) = (BTreeMap::new(), around(PLAYED + 3));
    for chunk in area.chunks().collect::<Vec<_>>().into_iter().cycle().skip(first).take(4) {
        let (part, hash) = (CellRect::of_chunk(chunk).intersection(area), world.state_hash());
        evict_all(world);
        world.wait_for(part).unwrap();
        assert_eq!(world.state_hash(), hash, "the hash depends on what is loaded");
        tiles.extend(part.cells().map(|cell| (cell, world.get(layer(world), cell))));
        let stamp = world.define_data("visits", 0u8).unwrap();
        let visits = world.data(stamp, part.origin()).unwrap();
        world.set_data(stamp, part.origin(), visits + (first % 2) as u8).unwrap();
    }
    tiles
}

fn strokes() -> impl Strategy<Value = Vec<(CellPos, usize)>> {
    let stroke = (-PLAYED..PLAYED, -PLAYED..PLAYED, 0..3usize)
        .prop_map(|(x, y, terrain)| (CellPos::new(x, y), terrain));
    prop::collection::vec(stroke, 0..14)
}

proptest! {
    #![proptest_config(tilewright_oracles::seeded(160))]

    #[test]
    fn terrain_is_as_if_the_player_had_painted_on_the_new_map(
        is_endless: bool,
        palette in 0..3usize,
        rounds in prop::collection::vec((strokes(), strokes(), 0..4usize), 1..4),
    ) {
        let (storage, mut authors, mut players) = (SharedStorage::default(), Drawing::default(), BTreeMap::new());
        for (played, updated, first) in rounds {
            let mut world = authors.start(palette, storage.clone(), is_endless);
            world.wait_for(around(PLAYED)).unwrap();
            for (cell, terrain) in played.into_iter().filter(|&(cell, terrain)| terrain != authors.at(cell)) {
                paint(&mut world, palette, cell, terrain);
                players.insert(cell, terrain);
            }
            evict_all(&mut world);
            world.save(&[]).unwrap();
            // A change that an update makes needless may be forgotten, so none is made so here.
            authors.0.extend(updated.into_iter().filter(|(cell, terrain)| players.get(cell) != Some(terrain)));

            let both = Drawing(authors.0.clone().into_iter().chain(players.clone()).collect());
            let expected = tiles(&mut World::open(both.map(palette), MemoryStorage::new()).unwrap(), 0);
            let mut world = authors.start(palette, storage.clone(), is_endless);
            let mut joiner = authors.start(palette, MemoryStorage::new(), is_endless);
            joiner.wait_for(rect(0, 0, 1, 1)).unwrap();
            let now = world.snapshot().unwrap();
            joiner.apply_delta(&world.delta(None, &now).unwrap()).unwrap();
            for world in [&mut world, &mut joiner] {
                for (cell, tile) in tiles(world, first) {
                    prop_assert_eq!(tile, expected[&cell], "at {}", cell);
                }
            }
        }
    }
}

#[test]
fn tiles_placed_by_hand_stay_where_no_update_touches_them() {
    let (storage, mut authors) = (SharedStorage::default(), Drawing::default());
    let mut world = authors.start(0, storage.clone(), false);
    let id = layer(&world);
    rect(-4, -4, 2, 2).cells().for_each(|cell| _ = world.set(id, cell, Tile::from(1)));
    world.save(&[]).unwrap();
    let before = tiles(&mut world, 0);

    let far = CellPos::new(4, 4);
    authors.0.insert(far, (authors.at(far) + 1) % 3);
    let after = tiles(&mut authors.start(0, storage, false), 0);
    assert!(
        rect(-8, -8, 9, 9).cells().all(|cell| before[&cell] == after[&cell])
            && before[&far] != after[&far]
    );
}

#[test]
fn a_terrain_that_a_script_defines_after_the_load_is_fitted_then() {
    let rock =
        || Terrain::new("rock", std::array::from_fn(|mask| vec![Tile::from(mask as u16 + 1)]));
    let map_with = |cells: &[i32]| {
        let bare = || {
            terrain::map_of(
                Extent::Bounded(rect(-3, -3, 9, 9)),
                Layout::default(),
                terrain::tileset(Vec::new()),
            )
        };
        let (mut painted, mut map) = (LiveMap::from(bare()), LiveMap::from(bare()));
        let (id, terrain) = (layer(&map), painted.define_terrain(rock()).unwrap());
        cells.iter().for_each(|&x| _ = painted.set_terrain(id, CellPos::new(x, 0), Some(terrain)));
        painted.commit();
        map.restore(&painted.snapshot()).unwrap();
        map
    };
    let storage = SharedStorage::default();
    let mut world = World::open(map_with(&[]), storage.clone()).unwrap();
    let (id, terrain) = (layer(&world), world.define_terrain(rock()).unwrap());
    world.set_terrain(id, CellPos::new(0, 0), Some(terrain)).unwrap();
    world.save(&[]).unwrap();

    let mut world = World::open(map_with(&[1]), storage).unwrap();
    world.define_terrain(rock()).unwrap();
    assert_eq!(world.state_hash(), map_with(&[0, 1]).state_hash());
}
