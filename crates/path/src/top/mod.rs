//! Maps that are seen from above.
//!
//! In the submodules, cells are in the coordinates of [`Layout::to_lattice`], so that one code
//! serves every grid.

mod chunk;
mod drafts;
mod edit;
mod graph;
mod grid;
mod jumps;
mod lines;
mod nearest;
mod parts;
mod regions;
mod size;
mod split;
mod toggle;

pub(crate) use jumps::Jumps;

use crate::links::Links;
use crate::moves::Moves;
use crate::{
    Beyond, CellCost, Cost, Diagonals, FlowField, MAX_SIZE, NavError, NoPath, Path, PathOptions,
    Search,
};
use grid::Grid;
use size::LargeWalker;
use tilewright_grid::{CellPos, CellRect, Layout};

/// What a cell is to a walker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ground {
    /// The cell is outside the map, or is not loaded. With [`Beyond::Open`] it simply counts as
    /// blocked.
    #[default]
    Absent,
    /// The cell cannot be entered.
    Blocked,
    /// The cell can be entered at this cost.
    Open(CellCost),
}

impl Ground {
    /// Open ground that costs 1.
    pub const PLAIN: Ground = Ground::Open(CellCost::ONE);

    /// [`Ground::Blocked`] for a wall, and otherwise [`Ground::PLAIN`].
    #[inline]
    pub fn blocked_if(is_wall: bool) -> Ground {
        if is_wall { Ground::Blocked } else { Ground::PLAIN }
    }
}

/// How a walker moves. Start from the default and set fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NavigatorOptions {
    /// Whether the walker steps diagonally, which costs the square root of 2 times as much as a
    /// straight step.
    pub diagonals: Diagonals,
    /// The side of the square of cells that the walker covers, from 1 to 8. Its position is the
    /// covered cell that comes first along both axes. On hexagons it covers every cell that is
    /// fewer than `size` steps from its position.
    pub size: u32,
    /// What lies where no cell has been set.
    pub beyond: Beyond,
}

impl Default for NavigatorOptions {
    fn default() -> NavigatorOptions {
        NavigatorOptions { diagonals: Diagonals::default(), size: 1, beyond: Beyond::default() }
    }
}

/// Describes a *region*: a set of cells that are all reachable from each other, and from no other
/// cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegionInfo {
    /// The region's first cell, row by row, which tells it from every other region. For an endless
    /// region it is the first cell of `bounds`.
    pub first: CellPos,
    /// The number of its cells. `None` if it has no end.
    pub size: Option<u64>,
    /// The smallest rectangle round it, or [`CellRect::WORLD`] if it has no end.
    pub bounds: CellRect,
    /// Whether the region has blocked cells all round, so that it touches no edge of the map and
    /// nothing that is not loaded.
    pub is_enclosed: bool,
}

/// Finds paths, flow fields and regions on a map that is seen from above.
#[derive(Clone, Debug)]
pub struct Navigator {
    grid: Grid,
    large_walker: Option<LargeWalker>,
}

impl Navigator {
    /// A navigator with no cells yet.
    pub fn new(layout: Layout, options: NavigatorOptions) -> Result<Navigator, NavError> {
        NavError::check("size", options.size, [1, MAX_SIZE])?;
        let moves = Moves::new(layout, options.diagonals);
        let large_walker =
            (options.size > 1).then(|| LargeWalker::new(options.size, moves, options.beyond));
        Ok(Navigator { grid: Grid::new(layout, moves, options.beyond), large_walker })
    }

    /// Changes one cell.
    pub fn set(&mut self, cell: CellPos, ground: Ground) -> Result<(), NavError> {
        self.set_cells([(cell, ground)])
    }

    /// Changes any number of cells, in a time that depends on their number. Those outside
    /// [`CellRect::WORLD`] are ignored.
    pub fn set_cells(
        &mut self,
        cells: impl IntoIterator<Item = (CellPos, Ground)>,
    ) -> Result<(), NavError> {
        let layout = self.grid.layout;
        let inside = cells.into_iter().filter(|&(cell, _)| CellRect::WORLD.contains(cell));
        let cells = inside.map(|(cell, ground)| (layout.to_lattice(cell), ground));
        match &mut self.large_walker {
            Some(walker) => walker.set_cells(cells, &mut self.grid),
            None => self.grid.set_cells(cells),
        }
    }

    /// Links two cells in both directions at a cost, replacing any link between them. The link is
    /// usable only while both cells are open, and the cells' own costs are not added to it.
    pub fn add_link(&mut self, a: CellPos, b: CellPos, cost: Cost) -> Result<(), NavError> {
        Links::check([a, b])?;
        self.grid.add_link([a, b].map(|end| self.grid.layout.to_lattice(end)), cost)
    }

    /// Removes the link between two cells, and returns whether there was one.
    pub fn remove_link(&mut self, a: CellPos, b: CellPos) -> bool {
        Links::check([a, b]).is_ok()
            && self.grid.remove_link([a, b].map(|end| self.grid.layout.to_lattice(end)))
    }

    /// The ends and the cost of each link, both ways round.
    pub fn links(&self) -> impl Iterator<Item = ([CellPos; 2], Cost)> {
        self.grid
            .links
            .all()
            .map(|(ends, cost)| (ends.map(|end| self.grid.layout.from_lattice(end)), cost))
    }

    /// A number that rises whenever a cell or a link changes.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.grid.revision
    }

    /// A cell's lattice coordinates, if a walker can stand in it.
    #[inline]
    fn open_cell(&self, cell: CellPos) -> Option<CellPos> {
        let on_lattice = CellRect::WORLD.contains(cell).then(|| self.grid.layout.to_lattice(cell));
        on_lattice.filter(|&cell| self.grid.cost_at(cell).is_some())
    }

    /// The cheapest path between two cells.
    pub fn find_path<'s>(
        &self,
        from: CellPos,
        to: CellPos,
        options: PathOptions,
        search: &'s mut Search,
    ) -> Result<&'s Path, NoPath> {
        let grid = &self.grid;
        if !CellRect::WORLD.contains(from) || !CellRect::WORLD.contains(to) {
            return Err(NoPath::Unreachable);
        }
        let [from, to] = [from, to].map(|cell| grid.layout.to_lattice(cell));
        let region = grid.region_at(from).ok_or_else(|| grid.why_unreachable(from, to))?;
        let goal = match grid.region_at(to) {
            Some(other) if other == region => to,
            _ if options.nearest => grid.nearest_in(region, from, to),
            _ => return Err(grid.why_unreachable(from, to)),
        };
        grid.search(from, goal, options, search)?;
        if options.any_angle {
            grid.straighten(&mut search.path);
        }
        if grid.layout.orientation().stagger().is_some() {
            search.path.cells.iter_mut().for_each(|cell| *cell = grid.layout.from_lattice(*cell));
        }
        search.path.steps.clear();
        Ok(&search.path)
    }

    /// Whether a path is still usable. The walker must be able to get from each cell to the next by
    /// a step, by a link, or in a straight line of up to 2^18 cells.
    pub fn is_clear(&self, path: &[CellPos]) -> bool {
        let mut last = None;
        path.iter().all(|&cell| {
            let Some(cell) = self.open_cell(cell) else { return false };
            last.replace(cell).is_none_or(|last| self.grid.leads_to(last, cell))
        })
    }

    /// Fills a flow field that leads to the `goals`. It covers the cells from which a goal costs no
    /// more than `limit` to reach. Blocked goals are ignored. After an error the field leads
    /// nowhere.
    pub fn flow_field(
        &self,
        goals: &[CellPos],
        limit: Option<Cost>,
        field: &mut FlowField,
    ) -> Result<(), NavError> {
        field.layout = self.grid.layout;
        field.flood.fill(&self.grid, goals.iter().filter_map(|&goal| self.open_cell(goal)), limit)
    }

    /// Whether there is a path between two cells. It needs no search.
    #[inline]
    pub fn is_connected(&self, a: CellPos, b: CellPos) -> bool {
        let [a, b] = [a, b].map(|cell| self.grid.region_at(self.open_cell(cell)?));
        a.is_some() && a == b
    }

    /// The region of a cell, unless a walker cannot stand in it.
    pub fn region(&self, cell: CellPos) -> Option<RegionInfo> {
        self.grid.region_info(self.open_cell(cell)?)
    }

    /// The cells of a cell's region, row by row. `None` if the cell is in no region, or in an
    /// endless one.
    pub fn region_cells(&self, cell: CellPos) -> Option<Vec<CellPos>> {
        self.grid.region_cells(self.open_cell(cell)?)
    }
}
