//! Paths for a walker with gravity, walked by the mover.

use proptest::prelude::*;
use std::collections::BTreeSet;
use tilewright::grid::{Material, Solidity};
use tilewright::path::{
    Cost, FlowField, NoPath, PathOptions, Search, SideNavigator, SideOptions, StepKind,
};
use tilewright::prelude::*;
use tilewright::store::Object;
use tilewright::world::MapNavigator;
use tilewright_oracles::{paths::dijkstra, scenes::noise, seeded};
use tilewright_tests::worlds::{blank, solid};

const GRAVITY: f64 = 40.0;
const TICK: f64 = 1.0 / 120.0;
/// The tiles from 50 on: a block, a platform, two slopes, a slab, and the halves of a gentle slope.
const LETTERS: &str = "#=/\\_ab";

fn level(rect: CellRect, letter_at: impl Fn(CellPos) -> char) -> LiveMap {
    let mut map = blank(Extent::Bounded(rect), Layout::default());
    let mut one_way = Material::default();
    one_way.solidity = Solidity::OneWay;
    map.set_tile_material(51.into(), one_way).unwrap();
    for (id, [left, right]) in
        (52..).zip([[16.0, 0.0], [0.0, 16.0], [8.0, 8.0], [16.0, 8.0], [8.0, 0.0]])
    {
        let mut corners = [(0.0, 16.0), (0.0, left), (16.0, right), (16.0, 16.0)]
            .map(|(x, y)| Vec2::new(x, y))
            .to_vec();
        corners.dedup();
        map.set_tile_shapes(Tile::from(id), vec![Object::polygon(corners)]).unwrap();
    }
    for cell in rect.cells() {
        let tile = LETTERS
            .find(letter_at(cell))
            .map_or(Tile::EMPTY, |place| Tile::from(50 + place as u16));
        map.set(solid(&map), cell, tile).unwrap();
    }
    map.commit();
    map
}

fn drawn(rows: &[&str]) -> LiveMap {
    level(CellRect::sized(rows[0].len() as u16, rows.len() as u16), |cell| {
        rows[cell.y as usize].as_bytes()[cell.x as usize].into()
    })
}

/// A box that does as the manual says.
struct Walker<'a> {
    map: &'a LiveMap,
    options: SideOptions,
    bounds: Bounds,
}

impl<'a> Walker<'a> {
    fn standing_in(map: &'a LiveMap, options: SideOptions, cell: CellPos) -> Walker<'a> {
        let size = Vec2::new(f64::from(options.width) - 0.3, f64::from(options.height) - 0.1);
        // It drops onto a slope from the top of its cell.
        let is_raised = (0..options.width as i32)
            .any(|dx| map.layer(solid(map)).tiles().get(cell.offset(dx, 0)).id() > 51);
        let feet = f64::from(cell.y) + if is_raised { 0.0 } else { 1.0 };
        let bounds =
            Bounds::from_min_size(Vec2::new(f64::from(cell.x) + 0.15, feet - size.y - 0.01), size);
        Walker {
            map,
            options,
            bounds: map.move_box(&Mover::default(), bounds, Vec2::new(0.0, 1.1)).unwrap().bounds,
        }
    }

    /// Returns whether it comes to stand in the cell.
    fn take(&mut self, kind: StepKind, to: CellPos) -> bool {
        let launch = |height: f64| (2.0 * GRAVITY * height).sqrt();
        let air_time = 2.0 * launch(f64::from(self.options.jump_height) + 0.5) / GRAVITY;
        let stride = f64::from(self.options.jump_reach) / air_time * TICK;
        let (mut fall, mut steers_below) = match kind {
            StepKind::Jump { height, rise } => (-launch(height), self.bounds.max.y - rise),
            _ => (0.0, f64::MAX),
        };
        let mut mover = Mover::default();
        (mover.step_height, mover.drop_through) =
            (self.options.step_height + 0.01, kind == StepKind::Drop);
        for _ in 0..2000 {
            let way = f64::from(to.x) + 0.15 - self.bounds.min.x;
            steers_below =
                if self.bounds.max.y <= steers_below + 1e-6 { f64::MAX } else { steers_below };
            let across = if steers_below == f64::MAX { way.clamp(-stride, stride) } else { 0.0 };
            let moved = self
                .map
                .move_box(
                    &mover,
                    self.bounds,
                    Vec2::new(across, (fall + GRAVITY * TICK / 2.0) * TICK),
                )
                .unwrap();
            mover.drop_through &= fall < 2.0;
            self.bounds = moved.bounds;
            fall = if moved.ground.is_some() || moved.ceiling.is_some() {
                0.0
            } else {
                fall + GRAVITY * TICK
            };
            if moved.ground.is_some() && way.abs() < 1e-4 {
                // Between two slopes, a box that is narrower than its cells sits a little lower.
                return (f64::from(to.y) - 0.01..f64::from(to.y) + 1.16)
                    .contains(&self.bounds.max.y);
            }
        }
        false
    }
}

fn navigator(map: &LiveMap, options: SideOptions) -> SideNavigator {
    MapNavigator::side_view(map, options, Vec::new()).unwrap().follow(map).unwrap().clone()
}

fn walk(
    map: &LiveMap,
    options: SideOptions,
    from: CellPos,
    to: CellPos,
) -> Result<Vec<StepKind>, NoPath> {
    let path = navigator(map, options)
        .find_path(from, to, PathOptions::default(), &mut Search::new())?
        .clone();
    let mut walker = Walker::standing_in(map, options, path.cells()[0]);
    for (step, pair) in path.steps().iter().zip(path.cells().windows(2)) {
        assert!(
            walker.take(step.kind, pair[1]),
            "{:?} from {} to {} ends at {:?}",
            step.kind,
            pair[0],
            pair[1],
            walker.bounds
        );
    }
    Ok(path.steps().iter().map(|step| step.kind).collect())
}

#[test]
fn a_walker_takes_every_kind_of_step() {
    let map = drawn(&[
        "......................",
        "......................",
        "......................",
        "......................",
        "...............###=###",
        "...............#.....#",
        ".../#\\._.......#.....#",
        "#########.######.....#",
        "########.......###.###",
        "######################",
    ]);
    let (mut options, start, end) =
        (SideOptions::default(), CellPos::new(0, 2), CellPos::new(18, 8));
    options.step_height = 0.5;
    let kinds = walk(&map, options, start, CellPos::new(20, 7)).unwrap();
    let names: BTreeSet<_> = kinds.iter().map(|kind| format!("{kind:?}")[..4].to_owned()).collect();
    assert_eq!(Vec::from_iter(names), ["Drop", "Jump", "Slop", "Step", "Walk"]);
    assert_eq!(walk(&map, options, CellPos::new(17, 7), end), Ok(vec![StepKind::Fall]));

    options.jump_height = 2;
    assert_eq!(walk(&map, options, start, end), Err(NoPath::Unreachable));
    let (mut climber, search) = (navigator(&map, options), &mut Search::new());
    climber.add_link(CellPos::new(14, 6), CellPos::new(15, 3), Cost::new(9.0).unwrap()).unwrap();
    let path = climber.find_path(start, end, PathOptions::default(), search).unwrap();
    assert_eq!(path.steps().iter().filter(|step| step.kind == StepKind::Link).count(), 1);
}

fn options() -> impl Strategy<Value = SideOptions> {
    let sizes = prop::sample::select(&[[1, 1], [1, 1], [1, 2], [2, 2]][..]);
    (sizes, prop::sample::select(&[0.0, 0.5, 1.0][..]), 0..5u32, 2..7u32, 2..20u32).prop_map(
        |(size, step_height, jump_height, jump_reach, max_fall)| {
            let mut options = SideOptions::default();
            [options.width, options.height] = size;
            (options.step_height, options.jump_height, options.jump_reach, options.max_fall) =
                (step_height, jump_height, jump_reach, max_fall);
            options
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_step_can_be_walked_and_paths_and_fields_are_the_cheapest(
        seed: u64,
        options in options(),
        far in prop::sample::select(&[0, 1_000_000_000][..]),
        ends: [prop::sample::Index; 2],
    ) {
        let rect = CellRect::new(CellPos::new(far - 9, -far - 9), 20, 16).unwrap();
        let letter_at = |cell: CellPos| match noise(seed, CellPos::new(cell.x.div_euclid(3), cell.y)) % 7 {
            _ if cell.y == rect.rows().end - 1 => '#',
            0 => "####===/\\_ab..".as_bytes()[noise(!seed, cell) as usize % 14].into(),
            _ => '.',
        };
        let map = level(rect, letter_at);
        let (navigator, search, mut field) = (navigator(&map, options), &mut Search::new(), FlowField::new());
        let places: Vec<_> = rect.cells().filter(|&cell| navigator.is_clear(&[cell])).collect();
        for (&from, &to) in places.iter().flat_map(|from| places.iter().map(move |to| (from, to))) {
            if let Some(step) = navigator.step(from, to) {
                let mut walker = Walker::standing_in(&map, options, from);
                let picture = || Vec::from_iter(rect.rows().map(|y| String::from_iter(rect.columns().map(|x| letter_at(CellPos::new(x, y))))));
                prop_assert!(walker.take(step.kind, to), "{:?} from {} to {} ends at {:?} in {:#?}", step.kind, from, to, walker.bounds, picture());
            }
        }

        let [from, to] = ends.map(|end| *end.get(&places));
        let cost = |from, to| navigator.step(from, to).map(|step| step.cost.in_cells());
        let plain = dijkstra([to], |cell| places.iter().filter_map(|&before| Some((before, cost(before, cell)?))).collect());
        let path = navigator.find_path(from, to, PathOptions::default(), search).ok();
        prop_assert_eq!(path.map(|path| path.cost().in_cells()), plain.get(&from).copied());
        prop_assert!(path.is_none_or(|path| navigator.is_clear(path.cells()) && path.steps().len() + 1 == path.cells().len()));
        navigator.flow_field(&[to], None, &mut field).unwrap();
        for cell in places {
            prop_assert_eq!(field.cost(cell).map(Cost::in_cells), plain.get(&cell).copied());
        }
    }
}

#[test]
fn the_mover_steps_into_a_tunnel_that_is_lower_than_its_step() {
    let (map, mut options) = (drawn(&["..#", "...", "._#", "###"]), SideOptions::default());
    (options.step_height, options.jump_height) = (1.0, 0);
    assert_eq!(
        walk(&map, options, CellPos::new(0, 2), CellPos::new(2, 1)),
        Ok(vec![StepKind::Step; 2])
    );
}
