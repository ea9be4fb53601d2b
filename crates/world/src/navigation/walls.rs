//! Reading a map's cells for a top-down navigator.

use super::costs::Costs;
use super::{NavigatorKind, shapes};
use crate::{LiveMap, MapError, Region};
use tilewright_grid::{CellPos, ChunkPos, Mask, Obstacles, Solidity, Vec2};
use tilewright_path::{Beyond, Ground, NavError, Navigator, NavigatorOptions};

/// A shape blocks a cell if it overlaps the cell's outline shrunk to this scale about its centre.
const INNER_SHARE: f64 = 0.75;

impl NavigatorKind for Navigator {
    type Options = NavigatorOptions;

    fn start(
        map: &LiveMap,
        mut options: NavigatorOptions,
        beyond: Beyond,
        old: Option<&Self>,
    ) -> Result<Self, MapError> {
        options.beyond = beyond;
        let mut new = Navigator::new(map.layout(), options)?;
        old.iter()
            .flat_map(|old| old.links())
            .try_for_each(|([a, b], cost)| new.add_link(a, b, cost))?;
        Ok(new)
    }

    fn read(&mut self, map: &LiveMap, costs: &Costs<'_>, cells: &Region) -> Result<(), NavError> {
        self.set_cells(cells.masks().flat_map(|(chunk, cells)| {
            let (known, mut costs) = (map.known_cells(chunk), costs.in_chunk(chunk));
            let blocked = map.walls(chunk) | blocked_by_shapes(map, chunk, cells);
            cells.cells().map(move |cell| {
                let ground = match (known.get(cell), blocked.get(cell)) {
                    (false, _) => Ground::Absent,
                    (_, true) => Ground::Blocked,
                    _ => costs.at(cell).map_or(Ground::Blocked, Ground::Open),
                };
                (chunk.cell(cell), ground)
            })
        }))
    }

    fn revision(&self) -> u64 {
        Navigator::revision(self)
    }
}

/// Finds the cells in and near `cells` that shapes block, within one chunk. A shape blocks a cell
/// if it reaches well into it. A thin wall may reach well into no cell, so a shape also blocks a
/// cell if it lies across the way from there to a free neighbour.
fn blocked_by_shapes(map: &LiveMap, chunk: ChunkPos, cells: &Mask) -> Mask {
    if map.obstacles().reach().is_none() {
        return Mask::EMPTY;
    }
    let layout = map.layout();
    let outline: Vec<_> =
        layout.outline().map(|corner| corner / layout.units_per_pixel()).collect();
    let center =
        outline.iter().fold(Vec2::ZERO, |sum, &corner| sum + corner) / outline.len() as f64;
    let inner: Vec<_> =
        outline.iter().map(|&corner| center + (corner - center) * INNER_SHARE).collect();
    let (mut blocked, mut crossed) = (Region::new(), Vec::<[CellPos; 2]>::new());
    let near = Region::in_chunk(chunk, cells).bounds().grown(shapes::MIN_MARGIN);
    shapes::visit_pieces(map, near, |cell, corners, material| {
        if material.solidity != Solidity::Solid || blocked.contains(cell) {
            return;
        }
        if shapes::overlap(corners, &inner) {
            blocked.insert(cell);
        } else {
            let ways = shapes::edges(&outline).zip(layout.neighbors(cell));
            let barred = ways
                .filter(|&([from, to], _)| shapes::overlap(corners, &[center, (from + to) / 2.0]));
            crossed.extend(barred.map(|(_, neighbor)| [cell, neighbor]));
        }
    });
    let mut own = blocked.mask(chunk);
    for [cell, neighbor] in crossed.into_iter().filter(|[cell, _]| cell.chunk() == chunk) {
        if !blocked.contains(neighbor) && !map.walls(neighbor.chunk()).get(neighbor.local()) {
            own.set(cell.local(), true);
        }
    }
    own
}
