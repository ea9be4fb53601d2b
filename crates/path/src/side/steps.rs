//! Whether a walker can get from one place to another in one step, and how.
//!
//! A *level* is a height, measured in [`CELL`] units to a cell. Unlike y, it rises toward the top
//! of the map.

use super::cell::CELL;
use super::{SideCell, SideNavigator};
use crate::cost::STRAIGHT;
use crate::{Beyond, CellCost, Cost};
use tilewright_grid::CellPos;

/// How far the top of a jump is above the highest ledge that the jump gets onto.
const JUMP_CLEARANCE: i64 = CELL / 2;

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
pub(super) struct Footing {
    pub(super) cell: CellPos,
    /// The level of the ground at the cell's left and right edges.
    levels: [i64; 2],
    /// The level of the bottom of the cell that has the floor.
    base: i64,
    is_one_way: bool,
    cost: CellCost,
}

impl Footing {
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

/// The row that a level lies in. A level on the line between two rows belongs to the upper one.
fn row_at(level: i64) -> i32 {
    (-level.div_euclid(CELL) - 1) as i32
}

impl SideNavigator {
    fn walker_height(&self) -> i64 {
        i64::from(self.options.height) * CELL
    }

    /// The ground under a walker whose feet are in a cell, or `None` if it cannot stand there.
    pub(super) fn footing(&self, cell: CellPos) -> Option<Footing> {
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
        let footing = Footing {
            cell,
            levels,
            base,
            is_one_way: floor.is_one_way,
            cost: cost.unwrap_or_default(),
        };
        self.has_room(footing, footing.top(), i64::MIN).then_some(footing)
    }

    /// Whether a walker fits in a column with its feet at any level from `low` up to `high`. A
    /// one-way floor is in the way only if it is above `low`, and no higher than `catch`.
    fn is_free(&self, x: i32, [low, high]: [i64; 2], catch: i64) -> bool {
        (row_at(high + self.walker_height() - 1)..=row_at(low)).all(|y| {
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

    /// Like [`SideNavigator::is_free`], from the ground that a walker stands on up to `high`.
    fn has_room(&self, footing: Footing, high: i64, catch: i64) -> bool {
        self.is_free(footing.cell.x, [footing.top(), high], catch)
    }

    /// The cheapest step between two places.
    pub(super) fn step_between(&self, from: Footing, to: Footing) -> Option<Step> {
        let link =
            self.links.cost(from.cell, to.cell).map(|cost| Step { kind: StepKind::Link, cost });
        let own = self.kind_between(from, to).map(|kind| {
            let (across, down) = (from.cell.x.abs_diff(to.cell.x), from.cell.y.abs_diff(to.cell.y));
            let cells = across + down + u32::from(matches!(kind, StepKind::Jump { .. }));
            Step { kind, cost: Cost(to.cost.times(u64::from(cells) * STRAIGHT)) }
        });
        own.into_iter().chain(link).min_by_key(|step| step.cost)
    }

    fn kind_between(&self, from: Footing, to: Footing) -> Option<StepKind> {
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

    /// How a walker walks to the next column, if it can. `edge` is the side by which it leaves its
    /// cell: 0 for the left and 1 for the right.
    fn walk(&self, from: Footing, to: Footing, edge: usize) -> Option<StepKind> {
        let (rise, high) = (to.levels[1 - edge] - from.levels[edge], from.top().max(to.top()));
        let step = (self.options.step_height * CELL as f64) as i64;
        let kind = match rise {
            0 if [from, to].iter().all(|it| it.levels[0] == it.levels[1]) => StepKind::Walk,
            0 => StepKind::Slope,
            // The walker cannot step up if the step is too high, if it would pass through a one-way
            // floor, or if it would pass under a floor that is above its head.
            1.. if rise > step
                || to.is_one_way
                || to.base + CELL / 2 > from.levels[edge] + self.walker_height() =>
            {
                return None;
            }
            _ if -rise > step => StepKind::Fall,
            _ => StepKind::Step,
        };
        (self.has_room(from, high, i64::MIN) && self.has_room(to, high, from.top())).then_some(kind)
    }

    /// The lowest jump from one place to another, if there is any. The walker's sideways speed
    /// takes it across `jump_reach` columns during its highest jump. It moves sideways only while
    /// it is above both ends.
    fn jump(&self, from: Footing, to: Footing, columns: i64) -> Option<StepKind> {
        let (highest, reach) =
            (i64::from(self.options.jump_height) * CELL, i64::from(self.options.jump_reach));
        let level = from.top().max(to.top());
        let rise = level - from.middle();
        if highest == 0 || columns > reach || columns == 0 && !to.is_one_way {
            return None;
        }
        // Half of the walker over a ledge is enough to land on it. To land lower down, the walker
        // must get wholly past the edge.
        let distance = match to.top() >= from.top() {
            true if columns <= 1 => 0,
            true => columns * CELL - CELL / 2,
            false => columns * CELL,
        };
        let mut heights =
            (rise + JUMP_CLEARANCE..=highest + JUMP_CLEARANCE).step_by(CELL as usize / 2);
        let height = heights.find(|height| {
            distance.pow(2) * (highest + JUMP_CLEARANCE) <= (reach * CELL).pow(2) * (height - rise)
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
