//! Endless worlds, saves, snapshots and deltas.

mod data;
mod faults;
mod feed;
mod formats;
mod frontier;
mod history;
mod killed;
mod liquids;
mod model;
mod objects;
mod owner;
mod samples;
mod saving;
mod seams;
mod sources;
mod streaming;
mod updates;

use tilewright::prelude::*;

/// Everything that a chunk holds, as text, read through the plainest calls there are.
fn describe(map: &LiveMap, chunk: ChunkPos) -> String {
    let mut text = String::new();
    for cell in CellRect::of_chunk(chunk).cells() {
        let layers = map.layers().map(|(id, layer)| {
            (map.get_pending(id, cell), map.value_pending(id, cell), layer.tiles().get(cell))
        });
        let numbers = layers.flat_map(|(pending, value, tile)| {
            [pending.tile().unwrap_or_default().bits(), value, tile.bits()]
        });
        let rest = [map.liquid().get(cell).code().into(), map.is_revealed(cell).into()];
        for (place, number) in numbers.chain(rest).enumerate().filter(|&(_, number)| number != 0) {
            text += &format!("{cell}[{place}]={number} ");
        }
    }
    map.layers().fold(text, |text, (_, layer)| text + &format!("{:?}", layer.free_tiles(chunk)))
}

/// Steps the liquid with a budget so small that cells queue up, and gives the hash after each step.
fn flow(map: &mut LiveMap, steps: usize) -> Vec<u64> {
    let mut step = LiquidStep::default();
    (step.options.budget, step.options.level) = (40, false);
    (0..steps).map(|_| map.step_liquid(&step).map(|_| map.state_hash()).unwrap()).collect()
}

fn pour(map: &mut LiveMap, rect: CellRect, kind: LiquidKind) {
    rect.cells().for_each(|cell| map.set_liquid(cell, Liquid::full(kind)));
}
