//! `ComputeSight` and `CanSee`.

use crate::handle::Call;
use crate::navigation::cell_list;
use crate::pairs::{PairMethods, VectorOr};
use crate::{Argument, LuaMap};
use mlua::{Result, UserData, UserDataMethods, Value};
use tilewright_grid::CellPos;
use tilewright_sight::{MAX_RADIUS, Sight};

struct LuaSight(Sight);

pub(crate) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_call("ComputeSight", |_, this, (VectorOr(x), y, radius)| {
        let map = this.call("ComputeSight")?;
        compute(&map, map.cell_arg(&x, &y)?, &radius).map(LuaSight)
    });
    methods.add_call("CanSee", |_, this, (VectorOr(x1), y1, VectorOr(x2), y2)| {
        let map = this.call("CanSee")?;
        let [a, b] = map.ends_arg([&x1, &y1, &x2, &y2])?;
        Ok(map.can_see(a, b).map_err(|error| map.fail(error))? && map.has_cells)
    });
}

/// On an empty or a removed map, nothing is seen.
pub(crate) fn compute(map: &Call<'_>, eye: CellPos, radius: &Value) -> Result<Sight> {
    let (radius, mut sight) = (map.arg("radius", radius).integer(0..=MAX_RADIUS)?, Sight::new());
    if map.has_cells {
        map.compute_sight(eye, radius, &mut sight).map_err(|error| map.fail(error))?;
    }
    Ok(sight)
}

impl UserData for LuaSight {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_call("Sees", |_, this, (VectorOr(x), y): (VectorOr, Value)| {
            let line =
                |name, value| Argument::new("Sees", name, value).integer(i32::MIN..=i32::MAX);
            Ok(this.0.sees(CellPos::new(line("x", &x)?, line("y", &y)?)))
        });
        methods.add_method("GetCells", |lua, this, ()| {
            let mut cells: Vec<_> = this.0.cells().collect();
            cells.sort_unstable();
            cell_list(lua, &cells)
        });
    }
}
