//! Sand on masks against the plain one.

use crate::at;
use proptest::prelude::*;
use tilewright_grid::{CellRect, Mask};
use tilewright_liquid::{GrainMoves, Grains, Sand};
use tilewright_oracles::liquid::{Grain, PlainSand};
use tilewright_oracles::{scenes::noise, seeded};

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_step_equals_the_plain_one_through_edits_and_all_comes_to_rest(
        [x, y] in [-40..0, -40..0], [width, height] in [1..90u32, 2..80u32], seed: u64, emptiness in 5..30u64,
    ) {
        let rect = CellRect::new(at(x, y), width, height).unwrap();
        let grain = |random: u64| *[Grain::Wall, Grain::Block, Grain::Sand, Grain::Sand].get((random % emptiness) as usize).unwrap_or(&Grain::Air);
        let mut plain = PlainSand { rect, cells: rect.cells().map(|cell| grain(noise(seed, cell))).collect() };
        let (mut cells, mut sand) = (plain.cells.clone(), Sand::new());
        rect.chunks().for_each(|chunk| sand.wake(chunk, &Mask::FULL));
        for step in 0..260 {
            if step < 160 {
                let random = noise(seed, at(step as i32, 999));
                let (place, new) = ((random >> 20) as usize % cells.len(), grain(random));
                let cell = rect.cells().nth(place).unwrap();
                (cells[place], plain.cells[place]) = (new, new);
                sand.wake(cell.chunk(), &Mask::of_cell(cell.local()));
            }
            let moves = sand.step(step, |chunk| {
                let with = |grain| Mask::from_fn(|cell| rect.index_of(chunk.cell(cell)).map_or(Grain::Wall, |it| cells[it]) == grain);
                Grains { falling: with(Grain::Sand) | with(Grain::Block), sliding: with(Grain::Sand), blocked: with(Grain::Wall) }
            });
            let ways_of = |chunk| moves.iter().find(|it| it.chunk == chunk).map(|it| it.ways).unwrap_or_default();
            prop_assert!(moves.iter().all(|it| GrainMoves::arrivals(it.chunk, ways_of) == it.arrived));
            let mut all: Vec<_> = moves.iter().flat_map(GrainMoves::cells).collect();
            all.sort();
            all.iter().rev().for_each(|pair| cells.swap(rect.index_of(pair[0]).unwrap(), rect.index_of(pair[1]).unwrap()));
            prop_assert_eq!(all.len() as u64, plain.step(step));
            prop_assert!(cells == plain.cells, "step {}", step);
        }
        prop_assert_eq!(plain.step(260), 0);
    }
}
