//! The jobs of those who walk through a cave, find their ways in it, and look round.

use crate::{Work, hash, scattered, work};
use tilewright::contour::Mover;
use tilewright::grid::{Bounds, Field};
use tilewright::path::{FlowField, Ground, Navigator, PathOptions, Search};
use tilewright::prelude::*;
use tilewright::sight::Sight;
use tilewright::store::Object;
use tilewright_oracles::scenes::is_rock;
use tilewright_tests::maps;

/// A cave in which every step of the floor that rises to the right has a slope before it.
pub(crate) fn cave_with_slopes(rect: CellRect) -> LiveMap {
    let mut map = LiveMap::from(maps::cave(rect));
    let (layer, slope) = (map.layer_id("solid").unwrap(), Tile::from(60));
    let corners = [(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)].map(|(x, y)| Vec2::new(x, y));
    map.set_tile_shapes(slope, vec![Object::polygon(corners)]).unwrap();
    let is_step = |cell: &CellPos| {
        !is_rock(1, *cell) && is_rock(1, cell.offset(1, 0)) && is_rock(1, cell.offset(0, 1))
    };
    rect.cells().filter(is_step).for_each(|cell| _ = map.set(layer, cell, slope).unwrap());
    map.commit();
    map
}

fn open_cells(rect: CellRect) -> Vec<CellPos> {
    scattered(rect).filter(|&cell| !is_rock(1, cell)).collect()
}

/// Boxes all over the cave fall and walk for 60 ticks.
pub(crate) fn move_boxes(rect: CellRect) -> Work {
    let (map, mover, starts) = (cave_with_slopes(rect), Mover::default(), open_cells(rect));
    let walk = move || {
        let end = |cell: CellPos| {
            let start =
                Bounds::from_min_size(Vec2::new(cell.x.into(), cell.y.into()), Vec2::new(0.5, 0.9));
            (0..60)
                .fold(start, |bounds, _| {
                    map.move_box(&mover, bounds, Vec2::new(0.15, 0.3)).unwrap().bounds
                })
                .min
        };
        (Vec::from_iter(starts.into_iter().map(end)), map)
    };
    work(walk, |(ends, _)| {
        hash(Vec::from_iter(ends.iter().map(|at| [at.x, at.y].map(f64::to_bits))))
    })
}

/// A navigator for rooms of 15x15 cells, with a door in each wall.
fn rooms(rect: CellRect) -> Navigator {
    let is_wall = |cell: CellPos| {
        cell.x % 16 == 15 && cell.y % 16 != 3 || cell.y % 16 == 15 && cell.x % 16 != 9
    };
    let mut navigator = Navigator::new(Layout::default(), Default::default()).unwrap();
    navigator
        .set_cells(rect.cells().map(|cell| (cell, Ground::blocked_if(is_wall(cell)))))
        .unwrap();
    navigator
}

/// Walls go up all over the rooms, each with its regions and then a path of three rooms' length.
pub(crate) fn paths(rect: CellRect) -> Work {
    let (mut navigator, mut search) = (rooms(rect), Search::new());
    let find = move || {
        let cost = |cell: CellPos| {
            navigator.set(cell, Ground::Blocked).unwrap();
            let path = navigator.find_path(
                cell.offset(1, 1),
                cell.offset(48, 16),
                PathOptions::default(),
                &mut search,
            );
            path.ok().map(|path| path.cost().in_cells().to_bits())
        };
        Vec::from_iter(scattered(rect).map(cost))
    };
    work(find, hash)
}

pub(crate) fn flow_field(rect: CellRect) -> Work {
    let (navigator, mut field) = (rooms(rect), FlowField::new());
    let fill = move || {
        navigator.flow_field(&[CellPos::new(0, 0)], None, &mut field).map(|()| field).unwrap()
    };
    work(fill, move |field| {
        hash(Vec::from_iter(
            scattered(rect).map(|cell| field.cost(cell).map(|cost| cost.in_cells().to_bits())),
        ))
    })
}

/// What is seen within 30 cells, from all over the cave.
pub(crate) fn sight(rect: CellRect) -> Work {
    let (mut walls, mut sight, eyes) = (Field::new(), Sight::new(), open_cells(rect));
    rect.cells().for_each(|cell| walls.set(cell, is_rock(1, cell)));
    let look = move || {
        let seen = |eye| {
            sight
                .compute(Layout::default(), &walls, eye, 30)
                .map(|()| sight.masks().map(|(_, mask)| mask.count()).sum::<u32>())
        };
        Vec::from_iter(eyes.into_iter().map(seen).map(Result::unwrap))
    };
    work(look, hash)
}
