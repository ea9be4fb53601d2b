//! Regions of connected cells. The fields of a region describe it as it was when the script asked
//! for it.

use super::navigator::{AnyNavigator, LuaNavigator};
use crate::handle::MapCall;
use crate::lists::cell_list;
use crate::xy_arguments::{VectorOr, XyMethods};
use mlua::{AnyUserData, MetaMethod, Result, UserData, UserDataFields, UserDataMethods};
use tilewright_grid::CellPos;
use tilewright_path::{Navigator, RegionInfo};

/// The most cells that `GetCells` returns.
const MAX_CELLS: u64 = 1 << 22;

struct LuaRegion {
    navigator: LuaNavigator,
    /// The cell that the script passed to `GetRegion`.
    cell: CellPos,
    info: RegionInfo,
}

pub(super) fn register(methods: &mut impl UserDataMethods<LuaNavigator>) {
    methods.add_xy_method("GetRegion", |_, this, (VectorOr(x), y)| {
        let (map, mut state) = this.call("GetRegion")?;
        let cell = map.cell_arg(&x, &y)?;
        let info = top_down(&map, &mut state.navigator)?.region(cell);
        Ok(info.map(|info| LuaRegion { navigator: this.clone(), cell, info }))
    });
}

fn top_down<'a>(map: &MapCall<'_>, navigator: &'a mut AnyNavigator) -> Result<&'a Navigator> {
    match navigator {
        AnyNavigator::TopDown(navigator) => {
            Ok(navigator.follow(map).map_err(|error| map.fail(error))?)
        }
        AnyNavigator::Side(_) => {
            Err(map.fail("a side view has no regions, since a fall may have no way back"))
        }
    }
}

impl UserData for LuaRegion {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_field_method_get("id", |_, this| {
            Ok((i64::from(this.info.first.y) << 32) + i64::from(this.info.first.x))
        });
        fields.add_field_method_get("size", |_, this| Ok(this.info.size));
        fields.add_field_method_get("enclosed", |_, this| Ok(this.info.is_enclosed));
        fields.add_field_method_get("x", |_, this| Ok(this.info.bounds.origin().x));
        fields.add_field_method_get("y", |_, this| Ok(this.info.bounds.origin().y));
        fields.add_field_method_get("width", |_, this| Ok(this.info.bounds.width()));
        fields.add_field_method_get("height", |_, this| Ok(this.info.bounds.height()));
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("GetCells", |lua, this, ()| {
            let (map, mut state) = this.navigator.call("GetCells")?;
            let navigator = top_down(&map, &mut state.navigator)?;
            if navigator
                .region(this.cell)
                .is_some_and(|region| region.size.is_none_or(|size| size > MAX_CELLS))
            {
                return Err(map.fail(format_args!("the region has more than {MAX_CELLS} cells")));
            }
            cell_list(lua, &navigator.region_cells(this.cell).unwrap_or_default())
        });
        methods.add_meta_method(MetaMethod::Eq, |_, this, other: AnyUserData| {
            Ok(other.borrow::<LuaRegion>().is_ok_and(|other| other.info.first == this.info.first))
        });
    }
}
