use crate::{Contest, job};
use std::hint::black_box;
use tilewright::prelude::*;
use tilewright_oracles::scenes::{STANDARD, Scene, noise};
use tilewright_tests::{maps, worlds};

/// The cell and the tile of an edit. Each one changes its cell, in any chunk.
fn edit(number: i32) -> (CellPos, Tile) {
    let [x, y] = [0, 1].map(|axis| noise(4, CellPos::new(number / 2, axis)) as u32);
    let cell = CellPos::new((x % STANDARD.width()) as i32, (y % STANDARD.height()) as i32);
    (cell, Tile::from(60 + number as u16 % 2))
}

/// The last snapshot is alive during the next edit, which so pays for copying its chunk.
pub(super) fn after_one_edit() -> Contest {
    let mut map = LiveMap::from(maps::cave(STANDARD));
    let (solid, mut snapshot, mut edits) = (worlds::solid(&map), map.snapshot(), 0..);
    let mut layers = [Scene::backdrop(STANDARD, 1), Scene::cave(STANDARD, 1)];
    let (mut copies, mut peer_edits) = (layers.clone(), 0..);
    let mut ours = move |check: &dyn Fn(&tilewright::world::Snapshot)| {
        let (cell, tile) = edit(edits.next().unwrap());
        map.set_now(solid, cell, tile).unwrap();
        drop(std::mem::replace(&mut snapshot, map.snapshot()));
        check(black_box(&snapshot));
    };
    let mut peer = move |copies: &mut [Scene; 2]| {
        let (cell, tile) = edit(peer_edits.next().unwrap());
        layers[1].tiles[STANDARD.index_of(cell).unwrap()] = tile;
        copies
            .iter_mut()
            .zip(&layers)
            .for_each(|(copy, layer)| copy.tiles.copy_from_slice(&layer.tiles));
    };
    peer(&mut copies);
    let copied = LiveMap::from(maps::two_layers(&copies[0], &copies[1], Layout::default()));
    ours(&|snapshot| assert_eq!(snapshot.state_hash(), copied.state_hash()));
    Contest { ours: job(move || ours(&|_| {})), peer: job(move || peer(black_box(&mut copies))) }
}
