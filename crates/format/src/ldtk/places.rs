//! Where the levels lie in the map.

use super::schema::{Level, World, WorldLayout};
use crate::LoadErrorKind::{Limit, OutOfRange};
use crate::import::{MAX_SIDE, Refusal};
use std::{ops::RangeInclusive, rc::Rc};
use tilewright_grid::{CellPos, CellRect};

const MAX_LEVELS: usize = 16_384;

pub(super) struct Placed {
    pub(super) level: Level,
    pub(super) world: Rc<str>,
    /// The map pixel of its top left.
    pub(super) corner: [i64; 2],
    /// The same in its world, if the author places levels there.
    pub(super) in_world: Option<[i64; 2]>,
    /// Whether any layer has a tile in it. That is known once its own file is read.
    pub(super) has_tiles: bool,
}

impl Placed {
    pub(super) fn end(&self, axis: usize) -> i64 {
        self.corner[axis] + i64::from([self.level.px_wid, self.level.px_hei][axis])
    }

    fn overlaps(&self, other: &Placed) -> bool {
        (0..2)
            .all(|axis| self.corner[axis] < other.end(axis) && other.corner[axis] < self.end(axis))
    }
}

pub(super) struct Places {
    pub(super) levels: Vec<Placed>,
    pub(super) bounds: CellRect,
}

impl Places {
    /// Places all levels, or only the one named. `grids` are the sizes of the layers' cells.
    pub(super) fn of(
        mut worlds: Vec<World>,
        only: Option<&str>,
        grids: RangeInclusive<u32>,
    ) -> Result<Places, Refusal> {
        if worlds.iter().map(|world| world.levels.len()).sum::<usize>() > MAX_LEVELS {
            return Err(Refusal::new(
                Limit,
                format!("the project passes the limit of {MAX_LEVELS} levels"),
            ));
        }
        if let Some(name) = only {
            worlds = vec![single(worlds, name)?];
        }
        let (cell, step) = (i64::from(*grids.start()), i64::from(*grids.end()));
        let mut levels = Vec::new();
        for mut sheet in worlds.into_iter().flat_map(|world| sheets(world, step)) {
            let top = extreme(&levels, |placed| placed.end(1), i64::max)
                .map_or(0, |end| round_up(end, step) + step);
            let start = [0, 1]
                .map(|axis| extreme(&sheet, |placed| placed.corner[axis], i64::min).unwrap_or(0));
            // Levels that share a grid stay on the map's, and so else do those on the world's.
            let [left, first] = [0, 1].map(|axis| {
                let in_step =
                    sheet.iter().all(|placed| (placed.corner[axis] - start[axis]) % cell == 0);
                if in_step { start[axis] } else { start[axis].div_euclid(cell) * cell }
            });
            sheet.iter_mut().for_each(|placed| {
                placed.corner = [placed.corner[0] - left, placed.corner[1] - first + top]
            });
            levels.extend(sheet);
        }
        let [width, height] = [0, 1].map(|axis| {
            (round_up(extreme(&levels, |placed| placed.end(axis), i64::max).unwrap_or(0), cell)
                / cell)
                .max(1)
        });
        if width.max(height) > MAX_SIDE.into() {
            let cause = format!(
                "the levels span {width}x{height} cells, past the limit of {MAX_SIDE} a side; load one level"
            );
            return Err(Refusal::new(Limit, cause));
        }
        Ok(Places {
            levels,
            bounds: CellRect::between(
                CellPos::default(),
                CellPos::new(width as i32, height as i32),
            ),
        })
    }
}

fn extreme(
    levels: &[Placed],
    of: impl Fn(&Placed) -> i64,
    pick: fn(i64, i64) -> i64,
) -> Option<i64> {
    levels.iter().map(of).reduce(pick)
}

fn round_up(pixels: i64, step: i64) -> i64 {
    (pixels + step - 1).div_euclid(step) * step
}

/// The first level with this name, this `World/Name` or this iid, as a world of its own.
fn single(worlds: Vec<World>, name: &str) -> Result<World, Refusal> {
    let mut known = Vec::new();
    for World { identifier, world_layout, levels } in worlds {
        let in_world = name.strip_prefix(&identifier).and_then(|rest| rest.strip_prefix('/'));
        for level in levels {
            if [Some(name), in_world].contains(&Some(&level.identifier))
                || level.iid.as_deref() == Some(name)
            {
                return Ok(World { identifier, world_layout, levels: vec![level] });
            }
            known.push(level.identifier);
        }
    }
    Err(Refusal::new(
        OutOfRange,
        format!("unknown level {name:?}; the project has {}", known.join(", ")),
    ))
}

/// A world's levels at their places in it, in sets that go below each other. A depth that would
/// cover a level of a lower one starts a new set.
fn sheets(World { identifier, world_layout, levels }: World, step: i64) -> Vec<Vec<Placed>> {
    let (identifier, mut next) = (Rc::<str>::from(identifier), 0);
    let place = |level: Level| {
        let mut advance = |side: u32| {
            let after = round_up(next + i64::from(side), step);
            std::mem::replace(&mut next, after)
        };
        let corner = match world_layout {
            Some(WorldLayout::Free | WorldLayout::GridVania) => {
                [level.world_x.into(), level.world_y.into()]
            }
            Some(WorldLayout::LinearVertical) => [0, advance(level.px_hei)],
            Some(WorldLayout::LinearHorizontal) | None => [advance(level.px_wid), 0],
        };
        let is_free = matches!(world_layout, Some(WorldLayout::Free | WorldLayout::GridVania));
        let in_world = is_free.then_some(corner);
        Placed { level, world: identifier.clone(), corner, in_world, has_tiles: false }
    };
    let mut levels: Vec<_> = levels.into_iter().map(place).collect();
    levels.sort_by_key(|placed| placed.level.world_depth);

    let (mut sheets, mut levels) = (Vec::<Vec<Placed>>::new(), levels.into_iter().peekable());
    while let Some(depth) = levels.peek().map(|placed| placed.level.world_depth) {
        let floor: Vec<_> =
            std::iter::from_fn(|| levels.next_if(|placed| placed.level.world_depth == depth))
                .collect();
        match sheets.last_mut() {
            Some(sheet) if !floor.iter().any(|new| sheet.iter().any(|old| old.overlaps(new))) => {
                sheet.extend(floor)
            }
            _ => sheets.push(floor),
        }
    }
    sheets
}
