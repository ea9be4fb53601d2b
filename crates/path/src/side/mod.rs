//! Maps that are seen from the side, for walkers with gravity.

mod cell;
mod graph;
mod steps;

pub use cell::{Floor, SideCell};
pub use steps::{Step, StepKind};

use crate::links::Links;
use crate::moves::Moves;
use crate::search::Graph;
use crate::{
    Beyond, CellCost, Cost, FlowField, MAX_SIZE, NavError, NoPath, Path, PathOptions, Search,
};
use std::collections::BTreeMap;
use steps::Footing;
use tilewright_grid::{CellPos, CellRect, Field, Layout};

/// What a walker with gravity can do, in cells. Start from the default and set fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SideOptions {
    /// The walker's width, from 1 to 8. Its position is the bottom-left cell of those that it
    /// covers.
    pub width: u32,
    /// The walker's height, from 1 to 8.
    pub height: u32,
    /// The highest step that it walks up or down, from 0 to 1. The default is 0.
    pub step_height: f64,
    /// The highest ledge that the walker jumps onto, up to 32. Its feet must rise half a cell
    /// higher than that. The default is 3, and with 0 it never jumps.
    pub jump_height: u32,
    /// How many columns it crosses in its highest jump over level ground, up to 32. The default is 4.
    pub jump_reach: u32,
    /// The furthest that it goes down in one step, from 1 to 1024. The default is 64.
    pub max_fall: u32,
    /// What lies where no cell has been set.
    pub beyond: Beyond,
}

impl Default for SideOptions {
    fn default() -> SideOptions {
        let beyond = Beyond::default();
        SideOptions {
            width: 1,
            height: 1,
            step_height: 0.0,
            jump_height: 3,
            jump_reach: 4,
            max_fall: 64,
            beyond,
        }
    }
}

/// Finds paths and flow fields for a walker with gravity, on an orthogonal map.
///
/// A path lists the cells in which the walker's feet come to rest, with a [`Step`] between each
/// two.
///
/// A step's length is the columns plus the rows that it crosses, and 1 more for a jump. Its cost is
/// that length times the cost of the cell that it ends in, or of the floor under that cell. If
/// neither of those two costs is 1, the higher one counts.
#[derive(Clone, Debug)]
pub struct SideNavigator {
    options: SideOptions,
    /// The cells that were set. A cell that equals what lies beyond the map is stored as `None`.
    cells: Field<Option<SideCell>>,
    /// How many cells have each cost that is below 1.
    low_costs: BTreeMap<CellCost, u64>,
    links: Links,
    revision: u64,
}

impl SideNavigator {
    /// A navigator with no cells yet.
    pub fn new(options: SideOptions) -> Result<SideNavigator, NavError> {
        NavError::check("width", options.width, [1, MAX_SIZE])?;
        NavError::check("height", options.height, [1, MAX_SIZE])?;
        NavError::check("step_height", options.step_height, [0, 1])?;
        NavError::check("jump_height", options.jump_height, [0, 32])?;
        NavError::check("jump_reach", options.jump_reach, [0, 32])?;
        NavError::check("max_fall", options.max_fall, [1, 1024])?;
        let (cells, low_costs, links, revision) = Default::default();
        Ok(SideNavigator { options, cells, low_costs, links, revision })
    }

    #[inline]
    fn beyond(&self) -> SideCell {
        if self.options.beyond == Beyond::Open {
            SideCell::Air(CellCost::ONE)
        } else {
            SideCell::Absent
        }
    }

    /// Changes any number of cells. Those outside [`CellRect::WORLD`] are ignored.
    pub fn set_cells(&mut self, cells: impl IntoIterator<Item = (CellPos, SideCell)>) {
        cells.into_iter().for_each(|(cell, new)| self.set(cell, new));
    }

    /// Changes one cell.
    pub fn set(&mut self, cell: CellPos, new: SideCell) {
        let (old, stored) = (self.cells.get(cell), Some(new).filter(|&new| new != self.beyond()));
        if old == stored || !CellRect::WORLD.contains(cell) {
            return;
        }
        self.cells.set(cell, stored);
        self.revision += 1;
        for (cell, change) in [(stored, 1), (old, -1)] {
            if let Some(cost) = cell.and_then(SideCell::cost).filter(|&cost| cost < CellCost::ONE) {
                let count = self.low_costs.entry(cost).or_default();
                *count = count.wrapping_add_signed(change);
                if *count == 0 {
                    self.low_costs.remove(&cost);
                }
            }
        }
    }

    /// A cell, merged with the cells to its right that the walker also covers.
    #[inline]
    fn cell(&self, cell: CellPos) -> SideCell {
        let at = |dx| self.cells.get(cell.offset(dx, 0)).unwrap_or(self.beyond());
        (1..self.options.width as i32).map(at).fold(at(0), SideCell::merged_with)
    }

    /// Links two cells in both directions at a cost, as a ladder does. The link is usable only
    /// while the walker can stand in both.
    pub fn add_link(&mut self, a: CellPos, b: CellPos, cost: Cost) -> Result<(), NavError> {
        Links::check([a, b])?;
        self.links.set([a, b], Some(cost));
        self.revision += 1;
        Ok(())
    }

    /// Removes the link between two cells, and returns whether there was one.
    pub fn remove_link(&mut self, a: CellPos, b: CellPos) -> bool {
        let was_there = self.links.set([a, b], None);
        self.revision += u64::from(was_there);
        was_there
    }

    /// The ends and the cost of each link, both ways round.
    pub fn links(&self) -> impl Iterator<Item = ([CellPos; 2], Cost)> {
        self.links.all()
    }

    /// A number that rises whenever a cell or a link changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn footing_in_world(&self, cell: CellPos) -> Option<Footing> {
        CellRect::WORLD.contains(cell).then(|| self.footing(cell))?
    }

    /// The cell in which a walker that starts in `cell` comes to stand: either that cell, or the
    /// one that it falls to.
    pub fn ground_under(&self, cell: CellPos) -> Result<CellPos, NoPath> {
        for below in (0..=self.options.max_fall as i32).map(|down| cell.offset(0, down)) {
            match self.cell(below) {
                _ if self.footing_in_world(below).is_some() => return Ok(below),
                SideCell::Absent if self.options.beyond == Beyond::NotLoaded => {
                    return Err(NoPath::NotLoaded);
                }
                SideCell::Air(_) | SideCell::Absent => {}
                SideCell::Floor(floor, _) if floor.is_one_way && below == cell => {}
                _ => break,
            }
        }
        Err(NoPath::Unreachable)
    }

    /// The cheapest step between two cells, if a walker can stand in both and there is one.
    pub fn step(&self, from: CellPos, to: CellPos) -> Option<Step> {
        self.step_between(self.footing_in_world(from)?, self.footing_in_world(to)?)
    }

    /// The cheapest path from the [ground under](SideNavigator::ground_under) one cell to that under another.
    pub fn find_path<'s>(
        &self,
        from: CellPos,
        to: CellPos,
        options: PathOptions,
        search: &'s mut Search,
    ) -> Result<&'s Path, NoPath> {
        let Search { flood, estimate, path, .. } = search;
        let from = self.ground_under(from)?;
        let goal = self.ground_under(to).or_else(|why| {
            (options.nearest && CellRect::WORLD.contains(to)).then_some(to).ok_or(why)
        })?;
        estimate.aim(goal, Moves::Four, self.cheapest(), &self.links);
        match flood.find(self, from, estimate, options.cell_budget()) {
            Ok(()) => flood.trace(goal, path),
            Err(_) if options.nearest => flood.trace(flood.nearest(estimate), path),
            Err(NoPath::Unreachable)
                if flood.cells().any(|(cell, _)| self.is_near_unloaded(cell)) =>
            {
                return Err(NoPath::NotLoaded);
            }
            Err(why) => return Err(why),
        }
        path.steps.clear();
        path.steps.extend(path.cells.windows(2).filter_map(|pair| self.step(pair[0], pair[1])));
        Ok(path)
    }

    /// Whether a path is still usable: the walker can stand in each of its cells, and get from each
    /// to the next.
    pub fn is_clear(&self, path: &[CellPos]) -> bool {
        path.first().is_none_or(|&first| self.footing_in_world(first).is_some())
            && path.windows(2).all(|pair| self.step(pair[0], pair[1]).is_some())
    }

    /// Fills a flow field that leads to the ground under the `goals`. It covers the cells from
    /// which one of those costs no more than `limit` to reach.
    pub fn flow_field(
        &self,
        goals: &[CellPos],
        limit: Option<Cost>,
        field: &mut FlowField,
    ) -> Result<(), NavError> {
        field.layout = Layout::default();
        field.flood.fill(self, goals.iter().filter_map(|&goal| self.ground_under(goal).ok()), limit)
    }
}
