use crate::{Contest, job};
use std::hint::black_box;
use tilewright::prelude::*;
use tilewright::world::Snapshot;
use tilewright_oracles::scenes::{STANDARD, Scene, noise};
use tilewright_tests::{maps, worlds};

/// The cell and the tile of the next edit. Each one changes its cell, in any chunk.
fn edit(edits: &mut i32) -> (CellPos, Tile) {
    let number = std::mem::replace(edits, *edits + 1);
    let [x, y] = [0, 1].map(|axis| noise(4, CellPos::new(number / 2, axis)) as u32);
    let cell = CellPos::new((x % STANDARD.width()) as i32, (y % STANDARD.height()) as i32);
    (cell, Tile::from(60 + number as u16 % 2))
}

/// The last snapshot is alive during the next edit, which so pays for copying its chunk.
struct Shared {
    map: LiveMap,
    solid: LayerId,
    snapshot: Snapshot,
    edits: i32,
}

impl Shared {
    fn step(&mut self) {
        let (cell, tile) = edit(&mut self.edits);
        self.map.set_now(self.solid, cell, tile).unwrap();
        self.snapshot = black_box(self.map.snapshot());
    }
}

/// Flat layers, and buffers that are reused for their copies.
struct Copied {
    layers: [Scene; 2],
    copies: [Scene; 2],
    edits: i32,
}

impl Copied {
    fn step(&mut self) -> &[Scene; 2] {
        let (cell, tile) = edit(&mut self.edits);
        self.layers[1].tiles[STANDARD.index_of(cell).unwrap()] = tile;
        for (copy, layer) in self.copies.iter_mut().zip(&self.layers) {
            copy.tiles.copy_from_slice(&layer.tiles);
        }
        &self.copies
    }
}

pub(super) fn after_one_edit() -> Contest {
    let map = LiveMap::from(maps::cave(STANDARD));
    let mut shared = Shared { snapshot: map.snapshot(), solid: worlds::solid(&map), map, edits: 0 };
    let layers = [Scene::backdrop(STANDARD, 1), Scene::cave(STANDARD, 1)];
    let mut copied = Copied { copies: layers.clone(), layers, edits: 0 };
    shared.step();
    let [ground, solid] = copied.step();
    let map = LiveMap::from(maps::two_layers(ground, solid, Layout::default()));
    assert_eq!(shared.snapshot.state_hash(), map.state_hash());
    Contest { ours: job(move || shared.step()), peer: job(move || _ = black_box(copied.step())) }
}
