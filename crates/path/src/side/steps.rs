//! Whether a walker can get from one place to another in one step, and how.
//!
//! A *level* is a height in parts of a cell. It rises toward the top of the map.

use super::cell::CELL;
use super::{SideCell, SideNavigator};
use crate::cost::STRAIGHT;
use crate::{Beyond, CellCost, Cost};
use tilewright_grid::CellPos;

/// How far the top of a jump is above the highest ledge that it gets onto.
const SPARE: i64 = CELL / 2;

/// How a walker gets from one cell of a path to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum StepKind {
    /// It walks on level ground.
    Walk,
    /// It walks up or down a slope.
    Slope,
    /// It walks up or down a step.
    Step,
    /// It walks off an edge, stops above the middle of the cell, and falls.
    Fall,
    /// It drops through the one-way platform that it stands on.
    Drop,
    /// It jumps, and steers until it is above the middle of the cell.
    Jump {
        /// How many cells high it jumps.
        height: f64,
        /// How many cells it rises before it moves sideways.
        rise: f64,
    },
    /// It takes a link.
    Link,
}

/// One step of a path in a side view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// What the walker does.
    pub kind: StepKind,
    /// What that costs.
    pub cost: Cost,
}

/// The ground under a walker that stands in a cell.
#[derive(Clone, Copy)]
pub(super) struct Stand {
    pub(super) cell: CellPos,
    /// At the left and at the right edge.
    levels: [i64; 2],
    /// The bottom of the cell that has the floor.
    base: i64,
    is_one_way: bool,
    cost: CellCost,
}

impl Stand {
    fn top(self) -> i64 {
        self.levels[0].max(self.levels[1])
    }

    fn middle(self) -> i64 {
        self.levels[0].midpoint(self.levels[1])
    }
}

fn bottom_of(row: i32) -> i64 {
    -(i64::from(row) + 1) * CELL
}

/// The row whose bottom is at a level, or is the first below it.
fn row_at(level: i64) -> i32 {
    (-level.div_euclid(CELL) - 1) as i32
}

impl SideNavigator {
    fn body(&self) -> i64 {
        i64::from(self.options.height) * CELL
    }

    /// How a walker stands with its feet in a cell, if it can.
    pub(super) fn stand(&self, cell: CellPos) -> Option<Stand> {
        let (own, bottom) = (self.cell(cell), bottom_of(cell.y));
        let (floor, base, floor_cost) = match own {
            SideCell::Floor(floor, cost) if !floor.is_full() => (floor, bottom, cost),
            SideCell::Floor(floor, _) if !floor.is_one_way => return None,
            SideCell::Absent | SideCell::Obstacle => return None,
            _ => match self.cell(cell.offset(0, 1)) {
                SideCell::Floor(floor, cost) if floor.is_full() => (floor, bottom - CELL, cost),
                _ => return None,
            },
        };
        let levels = floor.heights.map(|height| base + i64::from(height));
        let cost =
            [own.cost()?, floor_cost].into_iter().filter(|&cost| cost != CellCost::ONE).max();
        let stand = Stand {
            cell,
            levels,
            base,
            is_one_way: floor.is_one_way,
            cost: cost.unwrap_or_default(),
        };
        self.has_room(stand, stand.top(), i64::MIN).then_some(stand)
    }

    /// Whether a walker fits in a column with its feet anywhere from the level `low` up to `high`.
    /// One-way floors count as in the way if they are above `low`, and no higher than `catch`.
    fn is_free(&self, x: i32, [low, high]: [i64; 2], catch: i64) -> bool {
        (row_at(high + self.body() - 1)..=row_at(low)).all(|y| {
            match self.cell(CellPos::new(x, y)) {
                SideCell::Air(_) => true,
                SideCell::Absent => self.options.beyond != Beyond::NotLoaded,
                SideCell::Obstacle => false,
                SideCell::Floor(floor, _) => {
                    let [left, right] =
                        floor.heights.map(|height| bottom_of(y) + i64::from(height));
                    left.max(right) <= low || floor.is_one_way && left.min(right) > catch
                }
            }
        })
    }

    /// [`SideNavigator::is_free`] from where a walker stands.
    fn has_room(&self, stand: Stand, high: i64, catch: i64) -> bool {
        self.is_free(stand.cell.x, [stand.top(), high], catch)
    }

    /// The cheapest step between two places.
    pub(super) fn step_between(&self, from: Stand, to: Stand) -> Option<Step> {
        let link =
            self.links.cost(from.cell, to.cell).map(|cost| Step { kind: StepKind::Link, cost });
        let own = self.kind_between(from, to).map(|kind| {
            let (across, down) = (from.cell.x.abs_diff(to.cell.x), from.cell.y.abs_diff(to.cell.y));
            let cells = across + down + u32::from(matches!(kind, StepKind::Jump { .. }));
            Step { kind, cost: Cost(to.cost.times(u64::from(cells) * STRAIGHT)) }
        });
        own.into_iter().chain(link).min_by_key(|step| step.cost)
    }

    fn kind_between(&self, from: Stand, to: Stand) -> Option<StepKind> {
        let across = i64::from(to.cell.x) - i64::from(from.cell.x);
        if from.middle() - to.middle() > i64::from(self.options.max_fall.max(1)) * CELL + CELL / 2
            || from.cell == to.cell
        {
            return None;
        }
        match across {
            0 if to.top() < from.top() => {
                let below = from.levels[0].min(from.levels[1]) - 1;
                (from.is_one_way && self.has_room(to, from.top(), below)).then_some(StepKind::Drop)
            }
            -1 | 1 => {
                self.walk(from, to, usize::from(across == 1)).or_else(|| self.jump(from, to, 1))
            }
            _ => self.jump(from, to, across.abs()),
        }
    }

    /// `edge` is the one by which the walker leaves its cell.
    fn walk(&self, from: Stand, to: Stand, edge: usize) -> Option<StepKind> {
        let (rise, high) = (to.levels[1 - edge] - from.levels[edge], from.top().max(to.top()));
        let step = (self.options.step_height * CELL as f64) as i64;
        let kind = match rise {
            0 if [from, to].iter().all(|it| it.levels[0] == it.levels[1]) => StepKind::Walk,
            0 => StepKind::Slope,
            // It passes through a one-way floor, and under one that its body does not meet.
            1.. if rise > step
                || to.is_one_way
                || to.base + SPARE > from.levels[edge] + self.body() =>
            {
                return None;
            }
            _ if -rise > step => StepKind::Fall,
            _ => StepKind::Step,
        };
        (self.has_room(from, high, i64::MIN) && self.has_room(to, high, from.top())).then_some(kind)
    }

    /// The lowest jump that gets there, for a walker that crosses `jump_reach` columns in the time of
    /// its highest one. It moves sideways only while it is above both ends.
    fn jump(&self, from: Stand, to: Stand, columns: i64) -> Option<StepKind> {
        let (highest, reach) =
            (i64::from(self.options.jump_height) * CELL, i64::from(self.options.jump_reach));
        let level = from.top().max(to.top());
        let rise = level - from.middle();
        if highest == 0 || columns > reach || columns == 0 && !to.is_one_way {
            return None;
        }
        // It lands on a ledge with half of itself. To go on down, it must be wholly past the edge.
        let way = match to.top() >= from.top() {
            true if columns <= 1 => 0,
            true => columns * CELL - CELL / 2,
            false => columns * CELL,
        };
        let mut heights = (rise + SPARE..=highest + SPARE).step_by(SPARE as usize);
        let height = heights.find(|height| {
            way.pow(2) * (highest + SPARE) <= (reach * CELL).pow(2) * (height - rise)
        })?;
        let (apex, [left, right]) =
            (from.top() + height, [from.cell.x.min(to.cell.x), from.cell.x.max(to.cell.x)]);
        let is_free = self.has_room(from, apex, i64::MIN)
            && self.has_room(to, apex, apex)
            && (left..=right).all(|x| self.is_free(x, [level, apex], apex));
        let [height, rise] = [height, rise].map(|parts| parts as f64 / CELL as f64);
        is_free.then_some(StepKind::Jump { height, rise })
    }
}
