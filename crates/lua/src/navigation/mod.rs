//! `Navigator`: paths, links, flow fields and regions.

mod field;
mod options;
mod region;
mod walker;

use crate::handle::Call;
use crate::options::Options;
use crate::pairs::{PairMethods, VectorOr};
use crate::{Argument, LuaMap};
use mlua::{IntoLuaMulti, Lua, Result, Table, UserData, UserDataMethods, Value};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tilewright_grid::CellPos;
use tilewright_path::{Cost, NoPath, PathOptions, Search, Step, StepKind};
use walker::{Walker, with_navigator};

/// Its flow fields and regions each hold a clone.
#[derive(Clone)]
struct LuaNavigator {
    map: LuaMap,
    state: Arc<Mutex<State>>,
}

struct State {
    walker: Walker,
    search: Search,
}

pub(crate) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("Navigator", |_, this, options| {
        let map = this.call("Navigator")?;
        map.require_cells()?;
        let state = State { walker: options::walker(&map, &options)?, search: Search::new() };
        Ok(LuaNavigator { map: this.clone(), state: Arc::new(Mutex::new(state)) })
    });
}

impl LuaNavigator {
    /// The map comes first, so no two calls ever wait for the state.
    fn call(&self, name: &'static str) -> Result<(Call<'_>, MutexGuard<'_, State>)> {
        let map = self.map.call(name)?;
        map.require_cells()?;
        Ok((map, self.state.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

impl UserData for LuaNavigator {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_call("FindPath", |lua, this, (VectorOr(x1), y1, VectorOr(x2), y2, options)| {
            let (map, mut state) = this.call("FindPath")?;
            let ([from, to], State { walker, search }) =
                (map.ends_arg([&x1, &y1, &x2, &y2])?, &mut *state);
            let options = path_options(&map, &options, walker)?;
            let found = with_navigator!(walker, map, it => it.find_path(from, to, options, search));
            let path = match found {
                Ok(path) => path,
                Err(why) => return (Value::Nil, reason(why)).into_lua_multi(lua),
            };
            let (cells, cost) = (cell_list(lua, path.cells())?, path.cost().in_cells());
            if matches!(walker, Walker::TopDown(_)) {
                return (cells, cost).into_lua_multi(lua);
            }
            let steps =
                crate::notes::list_of(lua, path.steps().iter().map(|step| step_table(lua, step)))?;
            (cells, cost, steps).into_lua_multi(lua)
        });
        methods.add_method("IsClear", |_, this, path| {
            let (map, mut state) = this.call("IsClear")?;
            let cells = cells_arg(map.arg("path", &path))?;
            Ok(with_navigator!(&mut state.walker, map, it => it.is_clear(&cells)))
        });
        methods.add_call("IsConnected", |_, this, (VectorOr(x1), y1, VectorOr(x2), y2)| {
            let (map, mut state) = this.call("IsConnected")?;
            let ([a, b], State { walker, search }) =
                (map.ends_arg([&x1, &y1, &x2, &y2])?, &mut *state);
            match walker {
                Walker::TopDown(walker) => walker.follow(&map).map(|it| it.is_connected(a, b)),
                Walker::Side(walker) => walker
                    .follow(&map)
                    .map(|it| it.find_path(a, b, PathOptions::default(), search).is_ok()),
            }
            .map_err(|error| map.fail(error))
        });
        methods.add_call("AddLink", |_, this, (VectorOr(x1), y1, VectorOr(x2), y2, cost)| {
            let (map, mut state) = this.call("AddLink")?;
            let ([a, b], cost) =
                (map.ends_arg([&x1, &y1, &x2, &y2])?, cost_arg(map.arg("cost", &cost))?);
            if let Some(outside) =
                [a, b].into_iter().find(|&end| !map.extent().rect().contains(end))
            {
                return Err(map.fail(format_args!("cell {outside} is outside the map")));
            }
            with_navigator!(&mut state.walker, map, it => it.add_link(a, b, cost))
                .map_err(|error| map.fail(error))
        });
        methods.add_call("RemoveLink", |_, this, (VectorOr(x1), y1, VectorOr(x2), y2)| {
            let (map, mut state) = this.call("RemoveLink")?;
            let [a, b] = map.ends_arg([&x1, &y1, &x2, &y2])?;
            Ok(with_navigator!(&mut state.walker, map, it => it.remove_link(a, b)))
        });
        field::register(methods);
        region::register(methods);
    }
}

fn path_options(map: &Call<'_>, value: &Value, walker: &Walker) -> Result<PathOptions> {
    let known: &[_] = match walker {
        Walker::TopDown(_) => &["budget", "nearest", "any_angle"],
        Walker::Side(_) => &["budget", "nearest"],
    };
    let (options, mut chosen) = (Options::new(map, value, known)?, PathOptions::default());
    chosen.budget = options.get("budget", |it| it.integer(1..=u32::MAX))?;
    options.set("nearest", &mut chosen.nearest, |it| it.boolean())?;
    options.set("any_angle", &mut chosen.any_angle, |it| it.boolean())?;
    Ok(chosen)
}

fn reason(why: NoPath) -> &'static str {
    match why {
        NoPath::Budget => "budget",
        NoPath::NotLoaded => "not loaded",
        _ => "unreachable",
    }
}

fn cost_arg(cost: Argument<'_>) -> Result<Cost> {
    Cost::new(cost.number()?).map_err(|error| cost.fail(error))
}

/// Reads `x, y, ...`.
fn cells_arg(list: Argument<'_>) -> Result<Vec<CellPos>> {
    match list.list(|line| line.integer(i32::MIN..=i32::MAX))?.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|&[x, y]| CellPos::new(x, y)).collect()),
        _ => Err(list.fail("expected an x and a y for each cell, but the list has an odd length")),
    }
}

/// Makes `x, y, ...`.
pub(crate) fn cell_list(lua: &Lua, cells: &[CellPos]) -> Result<Table> {
    lua.create_sequence_from(cells.iter().flat_map(|cell| [cell.x, cell.y]))
}

fn step_table(lua: &Lua, step: &Step) -> Result<Table> {
    let kind = match step.kind {
        StepKind::Slope => "slope",
        StepKind::Step => "step",
        StepKind::Fall => "fall",
        StepKind::Drop => "drop",
        StepKind::Jump { .. } => "jump",
        StepKind::Link => "link",
        _ => "walk",
    };
    let table = lua.create_table_from([("kind", kind)])?;
    if let StepKind::Jump { height, rise } = step.kind {
        table.raw_set("height", height)?;
        table.raw_set("rise", rise)?;
    }
    Ok(table)
}
