//! The rule, on cases small enough to work out on paper.

use crate::{Tank, at, water};
use tilewright_grid::{CellRect, ChunkPos, Mask, StateHasher};
use tilewright_liquid::{Liquid, LiquidGrid, LiquidKind, StepOptions, StepReport};

fn ledge() -> Tank {
    Tank::drawn(&[
        "....WWW....",
        "....WWW....",
        "...........",
        "...#####...",
        "...........",
        "...........",
        ".....#.....",
    ])
}

#[test]
fn a_cell_falls_first_and_then_shares_with_lower_sides() {
    let mut tank = Tank::drawn(&["...", "#.#"]);
    tank.grid.set(at(1, 1), water(200));
    tank.grid.set(at(1, 0), water(156));
    tank.options.level = false;
    tank.step();
    assert_eq!(tank.amounts(), [33, 35, 33, 0, 255, 0]);
}

#[test]
fn lava_moves_every_third_step_and_honey_every_fourth() {
    let mut tank = Tank::drawn(&[&["W#H#L"][..], &[".#.#."; 12]].concat());
    for step in 1..=12 {
        tank.step();
        let depth = |x| (0..13).find(|&y| tank.grid.get(at(x, y)) != Liquid::NONE).unwrap();
        assert_eq!([0, 2, 4].map(depth), [step, step / 4, step / 3]);
    }
}

#[test]
fn lava_hardens_beside_water_at_once_and_honey_reacts_with_nothing() {
    let mut tank = Tank::drawn(&["LWL", "HLH", "LHW"]);
    assert_eq!(tank.step().hardened, [at(0, 0), at(1, 1), at(2, 0)]);
    let totals =
        [LiquidKind::Water, LiquidKind::Lava, LiquidKind::Honey].map(|kind| tank.grid.total(kind));
    assert_eq!(totals, [2 * 255, 255, 3 * 255]);
}

#[test]
fn a_block_pushes_liquid_out_and_only_what_has_no_room_is_lost() {
    let mut tank = Tank::drawn(&[".WH"]);
    tank.grid.set(at(0, 0), water(200));
    tank.set_solid(at(1, 0), true);
    assert_eq!(tank.step().lost, 200);
    assert_eq!(tank.amounts(), [255, 0, 255]);
}

#[test]
fn a_stream_that_splits_on_a_ledge_keeps_its_total_and_then_sleeps() {
    let mut tank = ledge();
    let slept = (0..5000).any(|_| {
        let report = tank.step();
        assert_eq!((tank.grid.total(LiquidKind::Water), report.lost), (6 * 255, 0));
        report.active == 0
    });
    assert!(slept);
    assert!(tank.grid.get(at(0, 6)).amount() > 50 && tank.grid.get(at(10, 6)).amount() > 50);
}

#[test]
fn liquid_saved_in_mid_fall_goes_on_falling() {
    let mut tank = Tank::drawn(&["W", ".", ".", "."]);
    tank.step();
    let mut loaded = Tank::empty(tank.rect);
    loaded.grid.load(tank.rect, &tank.grid.save(tank.rect).unwrap()).unwrap();
    assert_eq!(loaded.amounts(), [0, 255, 0, 0]);
    loaded.settle();
    assert_eq!(loaded.amounts(), [0, 0, 0, 255]);
}

#[test]
fn a_snapshot_taken_in_mid_fall_resumes_exactly() {
    let mut tank = ledge();
    tank.grid.set(at(0, 0), Liquid::full(LiquidKind::Honey));
    tank.options.budget = 4;
    (0..7).for_each(|_| drop(tank.step()));
    let snapshot = tank.clone();
    let future = |mut tank: Tank| -> Vec<_> {
        (0..100).map(|_| (tank.step(), StateHasher::of(&tank.grid))).collect()
    };
    assert_eq!(future(tank), future(snapshot));
}

#[test]
fn resting_liquid_touches_no_cell_until_an_edit_wakes_it() {
    let mut tank = Tank::drawn(&["WWWWWW", "######", "......"]);
    tank.settle();
    let (mut asked, mut report) = (0, None);
    let allocations = allocation_counter::measure(|| {
        let blockers = |_| {
            asked += 1;
            Mask::EMPTY
        };
        report = tank.grid.step(blockers, &tank.options).ok();
    });
    assert_eq!((asked, allocations.count_total, report), (0, 0, Some(StepReport::default())));

    tank.set_solid(at(2, 1), false);
    assert_eq!(tank.step().served, 3);
    assert_eq!(tank.grid.get(at(2, 1)), water(255));
}

#[test]
fn no_kind_starves_under_a_small_budget() {
    // The busy water is lowest, so it comes first whenever the order alone decides.
    let rows = ["L#H#W###", ".#.#.###", "########", "........", "........"];
    for (budget, phase) in (1..=12).flat_map(|budget| (0..12).map(move |phase| (budget, phase))) {
        let mut tank = Tank::drawn(&rows);
        let drops = [0, 2, 4].map(|x| (at(x, 0), tank.grid.get(at(x, 0))));
        tank.grid = LiquidGrid::new();
        tank.options.budget = budget;
        for step in 0..phase + 60 {
            if step == phase {
                drops.iter().for_each(|&(cell, liquid)| tank.grid.set(cell, liquid));
            }
            for cell in CellRect::between(at(0, 3), at(8, 5)).cells() {
                tank.grid.set(cell, water(1 + (step + cell.x) as u8 % 2 * 200));
            }
            assert!(tank.step().served <= budget);
        }
        for (cell, liquid) in drops {
            assert_eq!(tank.grid.get(cell.offset(0, 1)), liquid, "budget {budget}, phase {phase}");
        }
    }
}

#[test]
fn waiting_cells_go_first_and_slow_ones_cost_nothing() {
    let mut tank = Tank::drawn(&["H#W#W#W", ".#.#.#.", ".#.#.#."]);
    tank.options.budget = 2;
    let mut depths = || {
        tank.step();
        [0, 2, 4, 6].map(|x| (0..3).find(|&y| tank.grid.get(at(x, y)) != Liquid::NONE).unwrap())
    };
    assert_eq!([depths(), depths()], [[0, 1, 1, 0], [0, 2, 1, 1]]);
}

#[test]
fn level_turns_a_resting_slope_into_a_flat_pool() {
    let unevenness = |columns: u16, level| {
        let mut tank = Tank::empty(CellRect::new(at(-40, -9), 64, 12).unwrap());
        tank.options.level = level;
        for cell in CellRect::sized(columns, 12).cells() {
            tank.grid.set(cell.offset(-40, -9), water(255));
        }
        // A few spare units, so that some surfaces end just above a border between rows.
        tank.grid.set(at(23, -9), water(9));
        tank.settle();
        let height =
            |x| tank.rect.rows().map(|y| u32::from(tank.grid.get(at(x, y)).amount())).sum();
        let heights: Vec<u32> = tank.rect.columns().map(height).collect();
        heights.iter().max().unwrap() - heights.iter().min().unwrap()
    };
    assert!(unevenness(2, false) > 30);
    for columns in [1, 2, 5, 16, 21, 32, 48] {
        assert!(unevenness(columns, true) <= 1, "{columns} columns");
    }
}

#[test]
fn level_drains_a_film_into_a_distant_dip() {
    let mut tank = Tank::drawn(&["........", "WWWWWWWW"]);
    tank.options.level = true;
    tank.grid.set(at(0, 0), water(1));
    tank.settle();
    tank.grid.set(at(7, 1), water(254));
    tank.settle();
    assert_eq!(tank.amounts(), [[0; 8], [255; 8]].concat());
}

#[test]
fn liquid_never_climbs_the_far_arm_of_a_u() {
    let mut tank = Tank::drawn(&["W#.", "W#.", "W#.", "W#.", "W.."]);
    tank.options.level = true;
    tank.settle();
    assert_eq!(tank.amounts()[6..], [255, 0, 0, 255, 0, 0, 255, 255, 255]);
}

#[test]
fn the_edge_of_the_world_is_a_wall() {
    let corner = at(-(1 << 30), (1 << 30) - 1);
    let mut grid = LiquidGrid::new();
    grid.set(corner, water(200));
    grid.set(at(i32::MAX, i32::MIN), water(1));
    grid.fill(ChunkPos::new(1 << 27, 0), &Mask::FULL, water(1));
    grid.wake_around(at(i32::MAX, i32::MIN));
    grid.step(|_| Mask::EMPTY, &StepOptions::default()).unwrap();
    assert_eq!([0, 1, 2].map(|x| grid.get(corner.offset(x, 0))), [67, 67, 66].map(water));
    assert_eq!(grid.total(LiquidKind::Water), 200);
}

#[test]
fn falling_liquid_leaves_no_memory_behind() {
    let mut grid = LiquidGrid::new();
    let held = allocation_counter::measure(|| {
        grid.set(at(5, 0), water(255));
        (0..5000).for_each(|_| drop(grid.step(|_| Mask::EMPTY, &StepOptions::default())));
    });
    assert_eq!(grid.get(at(5, 5000)), water(255));
    assert!(held.bytes_current < 20_000, "{} bytes", held.bytes_current);
}

#[test]
fn a_bad_budget_is_refused_before_anything_moves() {
    let mut tank = Tank::drawn(&["W", "."]);
    for budget in [0, 10_000_001] {
        tank.options.budget = budget;
        let error = tank.grid.step(|_| Mask::EMPTY, &tank.options).unwrap_err();
        assert_eq!(error.to_string(), format!("`budget` must be in 1..=10000000, found {budget}"));
    }
    assert_eq!(tank.amounts(), [255, 0]);
}

#[test]
fn levelling_counts_against_the_budget_and_the_pools_that_wait_end_flat_too() {
    let rows = ["W.........", "##########"].repeat(6);
    let changed_pools = |budget| {
        let (mut tank, mut unlevelled) = (Tank::drawn(&rows), Tank::drawn(&rows));
        (tank.options.budget, unlevelled.options.level) = (budget, false);
        tank.step();
        unlevelled.step();
        let (ours, theirs) = (tank.amounts(), unlevelled.amounts());
        let changed =
            ours.chunks(10).zip(theirs.chunks(10)).filter(|(ours, theirs)| ours != theirs).count();
        tank.settle();
        assert!(
            tank.amounts().chunks(10).step_by(2).flatten().all(|amount| (25..=26).contains(amount))
        );
        changed
    };
    // The six wet cells are served first, and each run is then two cells long.
    assert_eq!([6, 10, 18].map(changed_pools), [1, 2, 6]);
}
