//! What is seen from open cells of the maps for paths.

use super::paths::{Round, count_done, maps, over_maps};
use crate::Contest;
use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, MapData};
use std::collections::BTreeSet;
use std::hint::black_box;
use tilewright::grid::{Field, GridView};
use tilewright::prelude::*;
use tilewright::sight::Sight;
use tilewright_oracles::paths::PathMap;

const RADIUS: u32 = 30;

/// What the crate `symmetric-shadowcasting` sees. The timed peer is quicker, but is not symmetric.
fn reference(map: &PathMap, eye: CellPos) -> BTreeSet<CellPos> {
    let (square, mut seen) = (CellRect::of_cell(eye).grown(RADIUS), BTreeSet::new());
    let cell = |(x, y): (isize, isize)| CellPos::new(x as i32, y as i32);
    let mut is_wall = |at| !square.contains(cell(at)) || !map.is_open(cell(at));
    symmetric_shadowcasting::compute_fov(
        (eye.x as isize, eye.y as isize),
        &mut is_wall,
        &mut |at| _ = seen.insert(cell(at)),
    );
    seen.retain(|&it| {
        map.rect.contains(it)
            && it.x.abs_diff(eye.x).pow(2) + it.y.abs_diff(eye.y).pow(2) <= RADIUS.pow(2)
    });
    seen
}

pub(super) fn radius_30() -> Contest {
    over_maps(maps().into_iter().map(|map| {
        let (walls, mut sight) =
            (Field::from(GridView::new(map.rect, &map.walls).unwrap()), Sight::new());
        let eyes: Vec<_> = map.queries.iter().map(|query| query.from).collect();
        for &eye in &eyes {
            sight.compute(Layout::default(), &walls, eye, RADIUS).unwrap();
            assert!(
                BTreeSet::from_iter(sight.cells().filter(|&it| map.rect.contains(it)))
                    == reference(&map, eye)
            );
        }
        let mut data = MapData::new(map.rect.width() as usize, map.rect.height() as usize);
        data.transparent = map.walls.iter().map(|is_wall| !is_wall).collect();
        let (same, mut caster) = (eyes.clone(), FovRecursiveShadowCasting::new());
        let ours =
            move || {
                count_done(eyes.iter().map(|&eye| {
                    black_box(&mut sight).compute(Layout::default(), &walls, eye, RADIUS)
                }))
            };
        // The peer is spared the clearing of its last result.
        let peer = move || {
            count_done(same.iter().map(|eye| {
                caster.compute_fov(&mut data, eye.x as usize, eye.y as usize, RADIUS as usize, true)
            }))
        };
        (Box::new(ours) as Round, Box::new(peer) as Round)
    }))
}
