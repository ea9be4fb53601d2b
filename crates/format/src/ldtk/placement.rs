//! Decides where each level lies in the map.

use super::schema::{Level, World, WorldLayout};
use crate::LoadErrorKind::{Limit, OutOfRange};
use crate::import::{ImportError, MAX_SIDE};
use std::{ops::RangeInclusive, rc::Rc};
use tilewright_grid::{CellPos, CellRect};

const MAX_LEVELS: usize = 16_384;

pub(super) struct PlacedLevel {
    pub(super) level: Level,
    pub(super) world: Rc<str>,
    /// The level's top-left corner, in map pixels.
    pub(super) corner: [i64; 2],
    /// The level's top-left corner in its LDtk world, if that world's layout lets the author place
    /// levels.
    pub(super) in_world: Option<[i64; 2]>,
    /// Whether any layer has a tile in this level. It is set once the level's separate file has
    /// been read.
    pub(super) has_tiles: bool,
}

impl PlacedLevel {
    pub(super) fn end(&self, axis: usize) -> i64 {
        self.corner[axis] + i64::from([self.level.px_wid, self.level.px_hei][axis])
    }

    fn overlaps(&self, other: &PlacedLevel) -> bool {
        (0..2)
            .all(|axis| self.corner[axis] < other.end(axis) && other.corner[axis] < self.end(axis))
    }
}

pub(super) struct LevelPlacement {
    pub(super) levels: Vec<PlacedLevel>,
    pub(super) bounds: CellRect,
}

impl LevelPlacement {
    /// Places all levels, or only the one named by `only`. `grids` is the range of the layers' grid
    /// sizes.
    pub(super) fn of(
        mut worlds: Vec<World>,
        only: Option<&str>,
        grids: RangeInclusive<u32>,
    ) -> Result<LevelPlacement, ImportError> {
        if worlds.iter().map(|world| world.levels.len()).sum::<usize>() > MAX_LEVELS {
            return Err(ImportError::new(
                Limit,
                format!("the project passes the limit of {MAX_LEVELS} levels"),
            ));
        }
        if let Some(name) = only {
            worlds = vec![find_level(worlds, name)?];
        }
        let (cell, step) = (i64::from(*grids.start()), i64::from(*grids.end()));
        let mut levels = Vec::new();
        for mut group in worlds.into_iter().flat_map(|world| level_groups(world, step)) {
            let top = extreme(&levels, |placed| placed.end(1), i64::max)
                .map_or(0, |end| round_up(end, step) + step);
            let start = [0, 1]
                .map(|axis| extreme(&group, |placed| placed.corner[axis], i64::min).unwrap_or(0));
            // If the levels line up with each other's cells, start exactly at the first of them.
            // Otherwise move by whole cells, which keeps aligned the levels that are on the world's
            // grid.
            let [left, first] = [0, 1].map(|axis| {
                let is_aligned =
                    group.iter().all(|placed| (placed.corner[axis] - start[axis]) % cell == 0);
                if is_aligned { start[axis] } else { start[axis].div_euclid(cell) * cell }
            });
            group.iter_mut().for_each(|placed| {
                placed.corner = [placed.corner[0] - left, placed.corner[1] - first + top]
            });
            levels.extend(group);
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
            return Err(ImportError::new(Limit, cause));
        }
        Ok(LevelPlacement {
            levels,
            bounds: CellRect::between(
                CellPos::default(),
                CellPos::new(width as i32, height as i32),
            ),
        })
    }
}

fn extreme(
    levels: &[PlacedLevel],
    of: impl Fn(&PlacedLevel) -> i64,
    pick: fn(i64, i64) -> i64,
) -> Option<i64> {
    levels.iter().map(of).reduce(pick)
}

fn round_up(pixels: i64, step: i64) -> i64 {
    (pixels + step - 1).div_euclid(step) * step
}

/// Finds the first level with this name, `World/Name` or iid, and returns it as a world of its own.
fn find_level(worlds: Vec<World>, name: &str) -> Result<World, ImportError> {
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
    Err(ImportError::new(
        OutOfRange,
        format!("unknown level {name:?}; the project has {}", known.join(", ")),
    ))
}

/// Positions a world's levels and splits them into groups, which the map puts below each other. A
/// new group starts at each world depth that would overlap a level of the group before it.
fn level_groups(
    World { identifier, world_layout, levels }: World,
    step: i64,
) -> Vec<Vec<PlacedLevel>> {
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
        PlacedLevel { level, world: identifier.clone(), corner, in_world, has_tiles: false }
    };
    let mut levels: Vec<_> = levels.into_iter().map(place).collect();
    levels.sort_by_key(|placed| placed.level.world_depth);

    let (mut groups, mut levels) = (Vec::<Vec<PlacedLevel>>::new(), levels.into_iter().peekable());
    while let Some(depth) = levels.peek().map(|placed| placed.level.world_depth) {
        let at_depth: Vec<_> =
            std::iter::from_fn(|| levels.next_if(|placed| placed.level.world_depth == depth))
                .collect();
        match groups.last_mut() {
            Some(group)
                if !at_depth.iter().any(|new| group.iter().any(|old| old.overlaps(new))) =>
            {
                group.extend(at_depth)
            }
            _ => groups.push(at_depth),
        }
    }
    groups
}
