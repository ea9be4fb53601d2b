//! Filling a square with terrain, and the commit.

use crate::{Contest, job_on};
use tilewright::grid::StateHasher;
use tilewright::prelude::*;
use tilewright_tests::terrain::{self, layer};

const SIDE: u16 = 1000;

fn blank() -> LiveMap {
    terrain::blank(Extent::Bounded(CellRect::sized(SIDE, SIDE)), Layout::default())
}

fn fill(map: &mut LiveMap, side: u16, name: &str) {
    let terrain = map.terrains().id(name).unwrap();
    let changed = map.fill_rect(layer(map), CellRect::sized(side, side), terrain).unwrap();
    assert_eq!(changed.len(), u64::from(side).pow(2));
    map.commit();
}

/// One call against a call for each of 1000x1000 cells.
pub(super) fn bulk() -> Contest {
    let at_once = |map: &mut LiveMap| fill(map, SIDE, "t0");
    let singly = |map: &mut LiveMap| {
        let (layer, terrain) = (layer(map), map.terrains().id("t0").ok());
        for cell in CellRect::sized(SIDE, SIDE).cells() {
            map.set_terrain(layer, cell, terrain).unwrap();
        }
        map.commit();
    };
    let (mut ours, mut peer) = (blank(), blank());
    at_once(&mut ours);
    singly(&mut peer);
    assert_eq!(StateHasher::of(&ours), StateHasher::of(&peer));
    Contest { ours: job_on(blank, at_once), peer: job_on(blank, singly) }
}

/// As many cells in one fill as in a hundred small ones. A linear cost gives a ratio of 1.
pub(super) fn linear(name: &'static str) -> Contest {
    let small = move |maps: &mut Vec<_>| maps.iter_mut().for_each(|map| fill(map, SIDE / 10, name));
    Contest {
        ours: job_on(blank, move |map| fill(map, SIDE, name)),
        peer: job_on(|| vec![blank(); 100], small),
    }
}
