//! Flow fields. A field is computed again when a script reads it after the map has changed.

use super::navigator::{AnyNavigator, LuaNavigator, with_navigator};
use super::options::cost_arg;
use super::step::step_table;
use crate::handle::MapCall;
use crate::lists::cells_arg;
use crate::options::Options;
use crate::xy_arguments::{VectorOr, XyMethods};
use mlua::{IntoLuaMulti, Result, UserData, UserDataMethods, Value};
use tilewright_grid::CellPos;
use tilewright_path::{Cost, FlowField};

struct LuaFlowField {
    navigator: LuaNavigator,
    flow: CachedField,
}

struct CachedField {
    goals: Vec<CellPos>,
    limit: Option<Cost>,
    field: FlowField,
    /// The navigator's revision when the field was last computed.
    revision: Option<u64>,
}

pub(super) fn register(methods: &mut impl UserDataMethods<LuaNavigator>) {
    methods.add_method("FlowField", |_, this, (goals, options)| {
        let (map, mut state) = this.call("FlowField")?;
        let goals = cells_arg(map.arg("goals", &goals))?;
        let limit = Options::new(&map, &options, &["limit"])?.get("limit", cost_arg)?;
        let mut flow = CachedField { goals, limit, field: FlowField::new(), revision: None };
        flow.current(&map, &mut state.navigator)?;
        Ok(LuaFlowField { navigator: this.clone(), flow })
    });
}

impl CachedField {
    fn current(&mut self, map: &MapCall<'_>, navigator: &mut AnyNavigator) -> Result<&FlowField> {
        with_navigator!(&mut *navigator, map, _followed => ());
        if self.revision != Some(navigator.revision()) {
            let filled = with_navigator!(&mut *navigator, map, it => it.flow_field(&self.goals, self.limit, &mut self.field));
            filled.map_err(|error| map.fail(error))?;
            self.revision = Some(navigator.revision());
        }
        Ok(&self.field)
    }
}

impl UserData for LuaFlowField {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_xy_method_mut("Next", |lua, this, (VectorOr(x), y): (VectorOr, Value)| {
            let (map, mut state) = this.navigator.call("Next")?;
            let cell = map.cell_arg(&x, &y)?;
            let Some(next) = this.flow.current(&map, &mut state.navigator)?.next(cell) else {
                return Value::Nil.into_lua_multi(lua);
            };
            let AnyNavigator::Side(navigator) = &mut state.navigator else {
                return (next.x, next.y).into_lua_multi(lua);
            };
            let step = navigator.follow(&map).map_err(|error| map.fail(error))?.step(cell, next);
            (next.x, next.y, step.map(|step| step_table(lua, &step)).transpose()?)
                .into_lua_multi(lua)
        });
        methods.add_xy_method_mut("Cost", |_, this, (VectorOr(x), y): (VectorOr, Value)| {
            let (map, mut state) = this.navigator.call("Cost")?;
            let cell = map.cell_arg(&x, &y)?;
            Ok(this.flow.current(&map, &mut state.navigator)?.cost(cell).map(Cost::in_cells))
        });
    }
}
