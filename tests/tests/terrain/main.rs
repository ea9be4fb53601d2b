//! Terrain of every kind, and edits of many cells.

mod bulk;
mod corpus;
mod order;
mod shapes;
mod wang;

use tilewright::autotile::TerrainId;
use tilewright::grid::{Axis, Orientation, Parity, Stagger};
use tilewright::prelude::*;
use tilewright::world::ClipCell;
use tilewright_oracles::scenes::noise;
use tilewright_tests::terrain::layer;

/// The first six have four sides, and the last four have six.
fn layouts() -> Vec<Layout> {
    let staggers = [Axis::X, Axis::Y]
        .map(|axis| [Parity::Odd, Parity::Even].map(|shifted| Stagger { axis, shifted }))
        .concat();
    let orientations = [Orientation::Orthogonal, Orientation::Isometric { rows: 8 }]
        .into_iter()
        .chain(staggers.iter().map(|&stagger| Orientation::Staggered(stagger)))
        .chain(staggers.iter().map(|&stagger| Orientation::Hexagonal { stagger, side: 8 }));
    orientations.map(|kind| Layout::new(kind, PixelSize::new(32, 16)).unwrap()).collect()
}

/// The cells within `reach` of the point where four chunks meet.
fn crossing(reach: i32) -> CellRect {
    CellRect::between(CellPos::new(-reach, -reach), CellPos::new(reach, reach))
}

/// What the cells will hold.
fn states(map: &Map, rect: CellRect) -> Vec<ClipCell> {
    let state = |cell| ClipCell {
        tile: map.get_pending(layer(map), cell).tile().unwrap_or_default(),
        value: map.value_pending(layer(map), cell),
        paint: map.paint_pending(layer(map), cell),
    };
    rect.cells().map(state).collect()
}

/// One of the terrains or none, in patches of 2x2 cells with a few strays.
fn patchwork(map: &LiveMap, seed: u64, cell: CellPos) -> Option<TerrainId> {
    let is_stray = noise(seed, cell).is_multiple_of(5);
    let patch = if is_stray { cell } else { CellPos::new(cell.x >> 1, cell.y >> 1) };
    let count = map.terrains().iter().len() as u64;
    map.terrains().iter().nth((noise(!seed, patch) % (count + 1)) as usize).map(|(id, _)| id)
}

fn paint_all(map: &mut LiveMap, rect: CellRect, terrains: &[Option<TerrainId>]) {
    let view = tilewright::grid::GridView::new(rect, terrains).unwrap();
    map.set_terrains(layer(map), view, Default::default()).unwrap();
}
