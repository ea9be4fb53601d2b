//! `ComputeSight` and `CanSee`.

use crate::handle::MapCall;
use crate::lists::cell_list;
use crate::xy_arguments::{VectorOr, XyMethods};
use crate::{Argument, LuaMap};
use mlua::{Result, UserData, UserDataMethods, Value};
use tilewright_grid::CellPos;
use tilewright_sight::{MAX_RADIUS, Sight};

struct LuaSight(Sight);

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_xy_method("ComputeSight", |_, this, (VectorOr(x), y, radius)| {
        let map = this.call("ComputeSight")?;
        compute(&map, map.cell_arg(&x, &y)?, &radius).map(LuaSight)
    });
    methods.add_xy_method("CanSee", |_, this, (VectorOr(x1), y1, VectorOr(x2), y2)| {
        let map = this.call("CanSee")?;
        let [a, b] = map.ends_arg([&x1, &y1, &x2, &y2])?;
        Ok(map.can_see(a, b).map_err(|error| map.fail(error))? && map.has_cells)
    });
}

/// Computes the cells that can be seen from `eye`. An empty or a destroyed map has none.
pub(super) fn compute(map: &MapCall<'_>, eye: CellPos, radius: &Value) -> Result<Sight> {
    let (radius, mut sight) = (map.arg("radius", radius).integer(0..=MAX_RADIUS)?, Sight::new());
    if map.has_cells {
        map.compute_sight(eye, radius, &mut sight).map_err(|error| map.fail(error))?;
    }
    Ok(sight)
}

impl UserData for LuaSight {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_xy_method("Sees", |_, this, (VectorOr(x), y): (VectorOr, Value)| {
            let coordinate =
                |name, value| Argument::new("Sees", name, value).integer(i32::MIN..=i32::MAX);
            Ok(this.0.sees(CellPos::new(coordinate("x", &x)?, coordinate("y", &y)?)))
        });
        methods.add_method("GetCells", |lua, this, ()| {
            let mut cells: Vec<_> = this.0.cells().collect();
            cells.sort_unstable();
            cell_list(lua, &cells)
        });
    }
}
