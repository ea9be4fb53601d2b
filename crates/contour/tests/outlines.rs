//! Traced outlines against the plain version.

use proptest::prelude::*;
use std::collections::BTreeSet;
use tilewright_contour::{Corner, Outlines};
use tilewright_grid::*;
use tilewright_oracles::contour::{self as plain, Point};
use tilewright_oracles::{scenes::Scene, scenes::noise, seeded};

const CHUNK: ChunkPos = ChunkPos::new(-1, 0);

fn point(corner: Corner) -> Point {
    [corner.x.into(), corner.y.into()]
}

/// Noise of any density in blocks of any size, over the chunk and well past it.
fn scene() -> impl Strategy<Value = Scene> {
    (any::<u64>(), 0..=10u64, 1..12).prop_map(|(seed, density, block)| {
        let rect = CellRect::between(CellPos::new(-66, -34), CellPos::new(34, 66));
        let coarse =
            |cell: CellPos| CellPos::new(cell.x.div_euclid(block), cell.y.div_euclid(block));
        Scene::from_fn(rect, |cell| (noise(seed, coarse(cell)) % 10 < density).into())
    })
}

fn mask(scene: &Scene, chunk: ChunkPos) -> Mask {
    Mask::from_fn(|at| scene.is_solid(chunk.cell(at)))
}

fn loops(scene: &Scene) -> Vec<Vec<Point>> {
    let mut outlines = Outlines::new();
    outlines.trace_loops(&mask(scene, CHUNK));
    assert!(outlines.iter().all(|outline| outline.ghosts.is_none()));
    outlines.iter().map(|outline| outline.corners.iter().copied().map(point).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn tuned_loops_equal_plain(scene in scene()) {
        prop_assert_eq!(plain::canonical(loops(&scene)), plain::canonical(plain::loops(&scene, CHUNK)));
    }

    #[test]
    fn the_area_of_the_loops_is_the_number_of_solid_cells(scene in scene()) {
        let twice_area = |corners: &Vec<Point>| -> i32 {
            corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum()
        };
        prop_assert_eq!(loops(&scene).iter().map(twice_area).sum::<i32>(), 2 * mask(&scene, CHUNK).count() as i32);
    }

    #[test]
    fn chains_cover_the_exposed_edges_and_their_ghosts_lie_on_the_surface(scene in scene()) {
        let mut outlines = Outlines::new();
        outlines.trace_chains(&Halo::gather(CHUNK, |chunk| mask(&scene, chunk)));
        let mut foreign = BTreeSet::new();
        for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))).filter(|&at| at != (0, 0)) {
            let edges = plain::unit_edges(CHUNK.offset(dx, dy), |cell| scene.is_solid(cell));
            foreign.extend(edges.into_iter().map(|edge| edge.map(|[x, y]| [x + 32 * dx, y + 32 * dy])));
        }
        let mut traced = Vec::new();
        for outline in outlines.iter() {
            let mut last_heading = None;
            for [mut from, to] in outline.edges().map(|edge| edge.map(point)) {
                let heading = [(to[0] - from[0]).signum(), (to[1] - from[1]).signum()];
                prop_assert_ne!(last_heading.replace(heading), Some(heading), "collinear edges");
                while from != to {
                    let next = [from[0] + heading[0], from[1] + heading[1]];
                    traced.push([from, next]);
                    from = next;
                }
            }
            if let (Some(ghosts), [first, .., last]) = (outline.ghosts, outline.corners) {
                prop_assert!(foreign.contains(&[ghosts.before, *first].map(point)));
                prop_assert!(foreign.contains(&[*last, ghosts.after].map(point)));
            }
        }
        let mut expected = plain::unit_edges(CHUNK, |cell| scene.is_solid(cell));
        traced.sort();
        expected.sort();
        prop_assert_eq!(traced, expected);
    }
}

#[test]
fn a_checkerboard_gives_512_squares() {
    let loops = loops(&Scene::checkerboard(CellRect::of_chunk(CHUNK)));
    assert_eq!(loops.len(), 512);
    for corners in loops {
        let [x, y] = corners[0];
        assert_eq!(corners, [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]]);
    }
}
