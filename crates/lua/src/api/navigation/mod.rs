//! `Navigator`: paths, links, flow fields and regions.

mod field;
mod navigator;
mod options;
mod region;
mod step;

use crate::LuaMap;
use crate::lists::{cell_list, cells_arg, list_of};
use crate::xy_arguments::{VectorOr, XyMethods};
use mlua::{IntoLuaMulti, UserData, UserDataMethods, Value};
use navigator::{AnyNavigator, LuaNavigator, NavigatorState, with_navigator};
use options::{cost_arg, new_navigator, path_options};
use std::sync::{Arc, Mutex};
use step::step_table;
use tilewright_path::{NoPath, PathOptions, Search};

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("Navigator", |_, this, options| {
        let map = this.call("Navigator")?;
        map.require_cells()?;
        let state =
            NavigatorState { navigator: new_navigator(&map, &options)?, search: Search::new() };
        Ok(LuaNavigator { map: this.clone(), state: Arc::new(Mutex::new(state)) })
    });
}

impl UserData for LuaNavigator {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_xy_method(
            "FindPath",
            |lua, this, (VectorOr(x1), y1, VectorOr(x2), y2, options)| {
                let (map, mut state) = this.call("FindPath")?;
                let ([from, to], NavigatorState { navigator, search }) =
                    (map.ends_arg([&x1, &y1, &x2, &y2])?, &mut *state);
                let options = path_options(&map, &options, navigator)?;
                let found =
                    with_navigator!(navigator, map, it => it.find_path(from, to, options, search));
                let path = match found {
                    Ok(path) => path,
                    Err(why) => return (Value::Nil, reason(why)).into_lua_multi(lua),
                };
                let (cells, cost) = (cell_list(lua, path.cells())?, path.cost().in_cells());
                if matches!(navigator, AnyNavigator::TopDown(_)) {
                    return (cells, cost).into_lua_multi(lua);
                }
                let steps = list_of(lua, path.steps().iter().map(|step| step_table(lua, step)))?;
                (cells, cost, steps).into_lua_multi(lua)
            },
        );
        methods.add_method("IsClear", |_, this, path| {
            let (map, mut state) = this.call("IsClear")?;
            let cells = cells_arg(map.arg("path", &path))?;
            Ok(with_navigator!(&mut state.navigator, map, it => it.is_clear(&cells)))
        });
        methods.add_xy_method("IsConnected", |_, this, (VectorOr(x1), y1, VectorOr(x2), y2)| {
            let (map, mut state) = this.call("IsConnected")?;
            let ([a, b], NavigatorState { navigator, search }) =
                (map.ends_arg([&x1, &y1, &x2, &y2])?, &mut *state);
            match navigator {
                AnyNavigator::TopDown(navigator) => {
                    navigator.follow(&map).map(|it| it.is_connected(a, b))
                }
                AnyNavigator::Side(navigator) => navigator
                    .follow(&map)
                    .map(|it| it.find_path(a, b, PathOptions::default(), search).is_ok()),
            }
            .map_err(|error| map.fail(error))
        });
        methods.add_xy_method("AddLink", |_, this, (VectorOr(x1), y1, VectorOr(x2), y2, cost)| {
            let (map, mut state) = this.call("AddLink")?;
            let ([a, b], cost) =
                (map.ends_arg([&x1, &y1, &x2, &y2])?, cost_arg(map.arg("cost", &cost))?);
            if let Some(outside) =
                [a, b].into_iter().find(|&end| !map.extent().rect().contains(end))
            {
                return Err(map.fail(format_args!("cell {outside} is outside the map")));
            }
            with_navigator!(&mut state.navigator, map, it => it.add_link(a, b, cost))
                .map_err(|error| map.fail(error))
        });
        methods.add_xy_method("RemoveLink", |_, this, (VectorOr(x1), y1, VectorOr(x2), y2)| {
            let (map, mut state) = this.call("RemoveLink")?;
            let [a, b] = map.ends_arg([&x1, &y1, &x2, &y2])?;
            Ok(with_navigator!(&mut state.navigator, map, it => it.remove_link(a, b)))
        });
        field::register(methods);
        region::register(methods);
    }
}

fn reason(why: NoPath) -> &'static str {
    match why {
        NoPath::Budget => "budget",
        NoPath::NotLoaded => "not loaded",
        _ => "unreachable",
    }
}
