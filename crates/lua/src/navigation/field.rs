//! Flow fields, which are filled again when they are asked after the map has changed.

use super::walker::{Walker, with_navigator};
use super::{LuaNavigator, cells_arg, cost_arg, step_table};
use crate::handle::Call;
use crate::options::Options;
use crate::pairs::{PairMethods, VectorOr};
use mlua::{IntoLuaMulti, Result, UserData, UserDataMethods, Value};
use tilewright_grid::CellPos;
use tilewright_path::{Cost, FlowField};

struct LuaField {
    navigator: LuaNavigator,
    flow: Flow,
}

struct Flow {
    goals: Vec<CellPos>,
    limit: Option<Cost>,
    field: FlowField,
    /// The navigator's when the field was filled.
    revision: Option<u64>,
}

pub(super) fn register(methods: &mut impl UserDataMethods<LuaNavigator>) {
    methods.add_method("FlowField", |_, this, (goals, options)| {
        let (map, mut state) = this.call("FlowField")?;
        let goals = cells_arg(map.arg("goals", &goals))?;
        let limit = Options::new(&map, &options, &["limit"])?.get("limit", cost_arg)?;
        let mut flow = Flow { goals, limit, field: FlowField::new(), revision: None };
        flow.current(&map, &mut state.walker)?;
        Ok(LuaField { navigator: this.clone(), flow })
    });
}

impl Flow {
    fn current(&mut self, map: &Call<'_>, walker: &mut Walker) -> Result<&FlowField> {
        with_navigator!(&mut *walker, map, _followed => ());
        if self.revision != Some(walker.revision()) {
            let filled = with_navigator!(&mut *walker, map, it => it.flow_field(&self.goals, self.limit, &mut self.field));
            filled.map_err(|error| map.fail(error))?;
            self.revision = Some(walker.revision());
        }
        Ok(&self.field)
    }
}

impl UserData for LuaField {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_call_mut("Next", |lua, this, (VectorOr(x), y): (VectorOr, Value)| {
            let (map, mut state) = this.navigator.call("Next")?;
            let cell = map.cell_arg(&x, &y)?;
            let Some(next) = this.flow.current(&map, &mut state.walker)?.next(cell) else {
                return Value::Nil.into_lua_multi(lua);
            };
            let Walker::Side(walker) = &mut state.walker else {
                return (next.x, next.y).into_lua_multi(lua);
            };
            let step = walker.follow(&map).map_err(|error| map.fail(error))?.step(cell, next);
            (next.x, next.y, step.map(|step| step_table(lua, &step)).transpose()?)
                .into_lua_multi(lua)
        });
        methods.add_call_mut("Cost", |_, this, (VectorOr(x), y): (VectorOr, Value)| {
            let (map, mut state) = this.navigator.call("Cost")?;
            let cell = map.cell_arg(&x, &y)?;
            Ok(this.flow.current(&map, &mut state.walker)?.cost(cell).map(Cost::in_cells))
        });
    }
}
