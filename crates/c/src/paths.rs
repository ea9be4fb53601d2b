//! Paths and flow fields.

use crate::open_map::{MAPS, OpenMap};
use crate::pointers::{List, Out, options_or, slice, text};
use crate::status::{Outcome, bad_argument, call};
use crate::walker::{AnyNavigator, Field, Walker, with_navigator};
use crate::{TwCell, TwFlowField, TwMap, TwNavigator, TwStatus};
use std::ffi::c_char;
use tilewright::path::{
    CellCost, Cost, Diagonals, FlowField, NavigatorOptions, PathOptions, Search, SideOptions,
    StepKind,
};
use tilewright::prelude::*;
use tilewright::world::{CostRule, CostSource, MapNavigator, Passage};

/// A diagonal step needs both cells beside it open.
pub const TW_DIAGONALS_ROUND: u32 = 0;
/// A diagonal step needs one cell beside it open.
pub const TW_DIAGONALS_CUTTING: u32 = 1;
/// There are no diagonal steps.
pub const TW_DIAGONALS_NONE: u32 = 2;
/// A cost of the tiles of a terrain.
pub const TW_COST_TERRAIN: u32 = 0;
/// A cost of the tiles for which a property is true.
pub const TW_COST_PROPERTY: u32 = 1;
/// A cost of the cells whose data is not 0.
pub const TW_COST_DATA: u32 = 2;
/// A cost of the cells with a kind of liquid.
pub const TW_COST_LIQUID: u32 = 3;

/// What it costs to enter some cells, where that is not 1.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TwCost {
    /// One of the `TW_COST_` constants.
    pub source: u32,
    /// The name of the terrain, the property, the data or the liquid.
    pub name: *const c_char,
    /// From 0.01 to 500.
    pub cost: f64,
    /// Whether these cells cannot be entered at all.
    pub is_blocked: bool,
}

/// What a walker is like.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TwNavigatorOptions {
    /// The side of the square of cells that it covers, or from the side its width.
    pub size: u32,
    /// One of the `TW_DIAGONALS_` constants.
    pub diagonals: u32,
    /// The costs.
    pub costs: *const TwCost,
    /// The number of costs.
    pub cost_count: usize,
    /// Whether it has gravity, and walks, falls and jumps. Only then do the fields below count.
    pub is_side_view: bool,
    /// The rows that it covers.
    pub height: u32,
    /// The highest step that it walks up or down, in cells.
    pub step_height: f64,
    /// The highest ledge that it gets onto, in cells.
    pub jump_height: u32,
    /// The columns that it crosses in its highest jump.
    pub jump_reach: u32,
    /// The most rows that it goes down at once.
    pub max_fall: u32,
}

/// A walker of one cell, seen from above.
#[unsafe(no_mangle)]
pub extern "C" fn tw_default_navigator_options() -> TwNavigatorOptions {
    let SideOptions { height, step_height, jump_height, jump_reach, max_fall, .. } =
        SideOptions::default();
    TwNavigatorOptions {
        size: 1,
        diagonals: TW_DIAGONALS_ROUND,
        costs: std::ptr::null(),
        cost_count: 0,
        is_side_view: false,
        height,
        step_height,
        jump_height,
        jump_reach,
        max_fall,
    }
}

/// Makes a navigator. It follows the map's commits by itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_create_navigator(
    map: TwMap,
    options: *const TwNavigatorOptions,
    navigator: *mut TwNavigator,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (options, navigator) = unsafe {
            (
                options_or(options, tw_default_navigator_options())?,
                Out::new(navigator, "navigator")?,
            )
        };
        MAPS.with(map, |OpenMap { world, walkers, .. }| {
            // SAFETY: the same rules hold for the pointers in the options.
            let rules = unsafe { cost_rules(world, &options) }?;
            let walker =
                Walker { navigator: new_navigator(world, &options, rules)?, search: Search::new() };
            navigator.set(TwNavigator { map, id: walkers.insert(walker) })
        })
    })
}

unsafe fn cost_rules(map: &LiveMap, options: &TwNavigatorOptions) -> Outcome<Vec<CostRule>> {
    let rule = |cost: &TwCost| {
        // SAFETY: the caller's promise is passed on.
        let name = unsafe { text(cost.name, "a cost's name") }?;
        let source = match cost.source {
            TW_COST_TERRAIN => CostSource::Terrain(map.terrains().id(name)?),
            TW_COST_PROPERTY => CostSource::Property(name.into()),
            TW_COST_DATA => CostSource::Data(name.into()),
            TW_COST_LIQUID => CostSource::Liquid(map.liquids().kind(name)?),
            other => return Err(bad_argument(format_args!("{other} is no source of a cost"))),
        };
        let passage = if cost.is_blocked {
            Passage::Blocked
        } else {
            Passage::Costs(CellCost::new(cost.cost)?)
        };
        Ok(CostRule { source, passage })
    };
    // SAFETY: the caller's promise is passed on.
    unsafe { slice(options.costs, options.cost_count, "costs") }?.iter().map(rule).collect()
}

fn new_navigator(
    map: &LiveMap,
    options: &TwNavigatorOptions,
    rules: Vec<CostRule>,
) -> Outcome<AnyNavigator> {
    if options.is_side_view {
        let mut side = SideOptions::default();
        (side.width, side.height, side.step_height) =
            (options.size, options.height, options.step_height);
        (side.jump_height, side.jump_reach, side.max_fall) =
            (options.jump_height, options.jump_reach, options.max_fall);
        return Ok(AnyNavigator::SideView(MapNavigator::side_view(map, side, rules)?.into()));
    }
    let mut top = NavigatorOptions::default();
    top.size = options.size;
    top.diagonals = match options.diagonals {
        TW_DIAGONALS_ROUND => Diagonals::RoundCorners,
        TW_DIAGONALS_CUTTING => Diagonals::CutCorners,
        TW_DIAGONALS_NONE => Diagonals::None,
        other => return Err(bad_argument(format_args!("{other} is no rule for diagonals"))),
    };
    Ok(AnyNavigator::TopDown(MapNavigator::top_down(map, top, rules)?.into()))
}

/// Frees a navigator. Its flow fields then give errors.
#[unsafe(no_mangle)]
pub extern "C" fn tw_navigator_destroy(navigator: TwNavigator) -> TwStatus {
    call(|| MAPS.with(navigator.map, |open| open.walkers.remove(navigator.id)))
}

/// Joins two cells both ways, as a door, a ladder or a portal does.
#[unsafe(no_mangle)]
pub extern "C" fn tw_navigator_add_link(
    navigator: TwNavigator,
    a: TwCell,
    b: TwCell,
    cost: f64,
) -> TwStatus {
    call(|| {
        MAPS.with(navigator.map, |OpenMap { world, walkers, .. }| {
            with_navigator!(&mut walkers.get_mut(navigator.id)?.navigator, navigator => {
                Ok(navigator.follow(world)?.add_link(a.into(), b.into(), Cost::new(cost)?)?)
            })
        })
    })
}

/// Removes the link between two cells, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn tw_navigator_remove_link(
    navigator: TwNavigator,
    a: TwCell,
    b: TwCell,
) -> TwStatus {
    call(|| {
        MAPS.with(navigator.map, |OpenMap { world, walkers, .. }| {
            with_navigator!(&mut walkers.get_mut(navigator.id)?.navigator, navigator => {
                navigator.follow(world)?.remove_link(a.into(), b.into())
            });
            Ok(())
        })
    })
}

/// How to search for a path. Zeroed options are the defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwPathOptions {
    /// The most cells that the search may visit, or 0 for no limit.
    pub budget: u32,
    /// Whether a path to the nearest cell that can be reached takes the place of a failure.
    pub takes_nearest: bool,
    /// Whether the path has only the cells where it turns.
    pub is_any_angle: bool,
}

/// How a walker that is seen from the side comes to a cell of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub enum TwStep {
    /// It walks, on the level or over a slope or a step. Every cell of a path seen from above has this.
    #[default]
    TwStepWalk,
    /// It walks off an edge.
    TwStepFall,
    /// It drops through the one-way tile under it.
    TwStepDrop,
    /// It jumps.
    TwStepJump,
    /// It takes a link.
    TwStepLink,
}

/// One cell of a path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwWaypoint {
    /// The cell.
    pub cell: TwCell,
    /// How the walker comes to it.
    pub step: TwStep,
    /// How many cells high a jump is.
    pub jump_height: f64,
    /// How many cells the walker rises before it steers.
    pub jump_rise: f64,
}

/// Finds the cheapest path, with both of its ends, or returns `TW_NO_PATH`. `cost` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_navigator_find_path(
    navigator: TwNavigator,
    start: TwCell,
    goal: TwCell,
    options: *const TwPathOptions,
    waypoints: *mut TwWaypoint,
    capacity: usize,
    count: *mut usize,
    cost: *mut f64,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (options, waypoints, cost) = unsafe {
            (
                options_or(options, TwPathOptions::default())?,
                List::new(waypoints, capacity, count, "waypoints")?,
                Out::optional(cost, "cost")?,
            )
        };
        let mut how = PathOptions::default();
        how.budget = Some(options.budget).filter(|&budget| budget > 0);
        (how.nearest, how.any_angle) = (options.takes_nearest, options.is_any_angle);
        MAPS.with(navigator.map, |OpenMap { world, walkers, .. }| {
            let Walker { navigator, search } = walkers.get_mut(navigator.id)?;
            let path = with_navigator!(navigator, navigator => {
                navigator.follow(world)?.find_path(start.into(), goal.into(), how, search)
            });
            let path = path.map_err(|reason| TwStatus::TwNoPath.because(reason))?;
            let step_to = |place: usize| Some(path.steps().get(place.checked_sub(1)?)?.kind);
            waypoints.fill(
                path.cells()
                    .iter()
                    .enumerate()
                    .map(|(place, &cell)| waypoint(cell, step_to(place))),
            )?;
            cost.set(path.cost().in_cells())
        })
    })
}

fn waypoint(cell: CellPos, step: Option<StepKind>) -> TwWaypoint {
    let walk = TwWaypoint { cell: cell.into(), ..TwWaypoint::default() };
    match step {
        Some(StepKind::Fall) => TwWaypoint { step: TwStep::TwStepFall, ..walk },
        Some(StepKind::Drop) => TwWaypoint { step: TwStep::TwStepDrop, ..walk },
        Some(StepKind::Link) => TwWaypoint { step: TwStep::TwStepLink, ..walk },
        Some(StepKind::Jump { height, rise }) => {
            TwWaypoint { step: TwStep::TwStepJump, jump_height: height, jump_rise: rise, ..walk }
        }
        _ => walk,
    }
}

/// Makes a flow field toward some goals. It reaches as far as the cost `limit`, or with 0 everywhere, and follows the map by itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_navigator_create_flow_field(
    navigator: TwNavigator,
    goals: *const TwCell,
    count: usize,
    limit: f64,
    field: *mut TwFlowField,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (goals, field) = unsafe { (slice(goals, count, "goals")?, Out::new(field, "field")?) };
        let limit = (limit != 0.0).then(|| Cost::new(limit)).transpose()?;
        let goals = goals.iter().map(|&goal| goal.into()).collect();
        let mut new =
            Field { walker: navigator.id, goals, limit, flow: FlowField::new(), filled_at: None };
        MAPS.with(navigator.map, |open| {
            new.refresh(open.walkers.get_mut(navigator.id)?, &open.world)?;
            field.set(TwFlowField { map: navigator.map, id: open.fields.insert(new) })
        })
    })
}

/// Gives the cell to go to from a cell, which on a goal is the goal, or returns `TW_NO_PATH`. `cost` gets what is left, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_flow_field_get_next(
    field: TwFlowField,
    cell: TwCell,
    next: *mut TwCell,
    cost: *mut f64,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (next, cost) = unsafe { (Out::new(next, "next")?, Out::optional(cost, "cost")?) };
        MAPS.with(field.map, |OpenMap { world, walkers, fields, .. }| {
            let field = fields.get_mut(field.id)?;
            field.refresh(walkers.get_mut(field.walker)?, world)?;
            let no_way = || TwStatus::TwNoPath.because("no goal can be reached from this cell");
            cost.set(field.flow.cost(cell.into()).ok_or_else(no_way)?.in_cells())?;
            next.set(field.flow.next(cell.into()).map_or(cell, TwCell::from))
        })
    })
}

/// Frees a flow field.
#[unsafe(no_mangle)]
pub extern "C" fn tw_flow_field_destroy(field: TwFlowField) -> TwStatus {
    call(|| MAPS.with(field.map, |open| open.fields.remove(field.id)))
}
