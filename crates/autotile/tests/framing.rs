//! Framing and painting against the plain version.

use proptest::prelude::*;
use tilewright_autotile::*;
use tilewright_grid::*;
use tilewright_oracles::autotile::{self as plain, Rule};
use tilewright_oracles::{scenes::Scene, scenes::noise, seeded};

fn terrains(rules: &[Rule]) -> Terrains {
    let terrain = |(index, rule): (usize, &Rule)| {
        let connect = if rule.same { Connect::Same } else { Connect::Any };
        Terrain::new(format!("t{index}"), rule.frames.clone()).with_connect(connect)
    };
    Terrains::new(rules.iter().enumerate().map(terrain)).unwrap()
}

/// The last is irregular, with a gap and variants out of order.
fn rules() -> [Rule; 4] {
    let scattered = Rule {
        same: false,
        frames: std::array::from_fn(|mask| [300 + mask as u16, 60, 400].map(Tile::from).into()),
    };
    [
        Rule::consecutive(1, 3, false),
        Rule::consecutive(100, 2, true),
        Rule::consecutive(200, 1, true),
        scattered,
    ]
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn tuned_framing_equals_plain(x in -70..40, y in -70..40, w in 1..90u32, h in 1..90u32, kinds in 1..7u64, seed: u64) {
        let rect = CellRect::new(CellPos::new(x, y), w, h).unwrap();
        let mut scene = Scene::from_fn(rect, |cell| [1, 0, 100, 200, 60, 999][(noise(seed, cell) % kinds) as usize]);
        let mut tuned = scene.tiles.clone();
        terrains(&rules()).frame_slice(rect, &mut tuned).unwrap();
        plain::frame(&rules(), &mut scene);
        prop_assert_eq!(tuned, scene.tiles);
    }
}

#[test]
fn a_hundred_painting_orders_give_the_bulk_result() {
    let rect = CellRect::between(CellPos::new(-6, 26), CellPos::new(6, 38));
    let terrains = terrains(&rules());
    let mut bulk = Scene::from_fn(rect, |cell| [0, 1, 100, 200][(noise(7, cell) % 4) as usize]);
    plain::frame(&rules(), &mut bulk);
    for order in 0..100 {
        let mut field = Field::<Tile>::new();
        let mut cells: Vec<_> = rect.cells().collect();
        cells.sort_by_key(|&cell| noise(order, cell));
        // A first round of painting, so that the second also has to clear and replace.
        let first = cells.iter().rev().map(|&cell| (cell, terrains.id("t1").ok()));
        let second =
            cells.iter().map(|&cell| (cell, terrains.terrain_of(bulk.view().get(cell).unwrap())));
        for (cell, terrain) in first.chain(second) {
            let state_at = |at| rect.contains(at).then(|| CellState::from(field.get(at)));
            let stroke = terrains.paint(Layout::default(), cell, terrain, state_at);
            stroke.writes().for_each(|(at, state)| field.set(at, state.tile));
        }
        assert!(field == Field::from(bulk.view()), "order {order}");
    }
}

#[test]
fn chunks_framed_apart_on_threads_give_the_tiles_of_one_pass() {
    let generate =
        |rect| Scene::from_fn(rect, |cell| [0, 1, 100, 60][(noise(3, cell) % 4) as usize]);
    let (terrains, around) = (&terrains(&rules()), |rect: CellRect| {
        CellRect::new(rect.origin().offset(-1, -1), rect.width() + 2, rect.height() + 2).unwrap()
    });
    let framed = &|rect| {
        let mut tiles = Field::from(generate(around(rect)).view());
        terrains.frame(CellRect::WORLD, &mut tiles);
        tiles
    };
    let world = CellRect::between(CellPos::new(-32, -32), CellPos::new(32, 32));
    let whole = framed(world);
    std::thread::scope(|scope| {
        let workers: Vec<_> = world
            .chunks()
            .map(|chunk| (chunk, scope.spawn(move || framed(CellRect::of_chunk(chunk)))))
            .collect();
        for (chunk, worker) in workers {
            assert!(worker.join().unwrap().plane(chunk) == whole.plane(chunk), "{chunk}");
        }
    });
}

/// The variant of each cell in a solid 128x128 block.
fn variants(origin: CellPos, count: u16) -> Vec<usize> {
    let rect = CellRect::new(origin, 128, 128).unwrap();
    let mut tiles = Scene::from_fn(rect, |_| 1).tiles;
    terrains(&[Rule::consecutive(1, count, false)]).frame_slice(rect, &mut tiles).unwrap();
    tiles.iter().map(|tile| (tile.id() as usize - 1) % usize::from(count)).collect()
}

#[test]
fn variants_show_no_pattern_in_any_quadrant() {
    for (x, y) in [(0, 0), (-128, 0), (0, -128), (-128, -128), (1_000_000_000, -1_000_000_000)] {
        for count in 2..=8 {
            let picks = variants(CellPos::new(x, y), count);
            for lag in [1, 2, 3, 4, 8, 32, 127, 128, 129, 256, 512] {
                let equal = picks.iter().zip(&picks[lag..]).filter(|(a, b)| a == b).count();
                let share = equal as f64 / (picks.len() - lag) as f64;
                assert!(
                    (share - 1.0 / f64::from(count)).abs() < 0.02,
                    "{count} variants, lag {lag}: {share}"
                );
            }
        }
    }
}

#[test]
fn the_choice_of_variants_is_frozen() {
    let mut hasher = StateHasher::default();
    variants(CellPos::new(-64, -64), 7)
        .iter()
        .for_each(|pick| std::hash::Hash::hash(pick, &mut hasher));
    assert_eq!(std::hash::Hasher::finish(&hasher), 16_669_594_151_524_640_316);
}

#[test]
fn large_and_flipped_ids_find_their_terrain() {
    let tile = Tile::new(Tile::MAX_ID).unwrap();
    let terrains =
        Terrains::new([Terrain::new("far", std::array::from_fn(|_| vec![tile]))]).unwrap();
    assert_eq!(terrains.terrain_of(tile.with_flips(Flips::DIAGONAL)), terrains.id("far").ok());
    assert_eq!(terrains.terrain_of(Tile::from(1)), None);
}
